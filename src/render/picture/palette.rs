//! Holds the colours of a picture, for a screen and for a printer that has only black.

use crate::Side;

/// A palette has a colour for each part of a picture.
pub(super) struct Palette {
    pub frame: &'static str,
    /// This is the colour of light squares.
    pub light: &'static str,
    /// This is the colour of a checkered board's playing squares.
    pub dark: &'static str,
    /// This is the colour of other boards.
    pub wood: &'static str,
    pub hexagons: [&'static str; 3],
    pub cell_edge: &'static str,
    /// Lines, points and holes have this colour.
    pub line: &'static str,
    /// Text on the frame has this colour.
    pub on_frame: &'static str,
    /// Text on the board has this colour.
    pub number: &'static str,
    /// For each side, holds the colours of a piece's face and of its edge.
    pieces: [(&'static str, &'static str); 2],
    crowns: [&'static str; 2],
    pub arrow: &'static str,
    pub warning: &'static str,
    /// Where the ground is white, a white shape needs an outline.
    pub needs_outlines: bool,
}

pub(super) const COLOUR: Palette = Palette {
    frame: "#4a3526",
    light: "#f0dcb8",
    dark: "#a87c52",
    wood: "#d9b98a",
    hexagons: ["#c9a271", "#d9b98a", "#e6cba0"],
    cell_edge: "#8a6a48",
    line: "#4a3526",
    on_frame: "#f0dcb8",
    number: "#2b1d12",
    pieces: [("#faf6ee", "#8d8578"), ("#26221f", "#000")],
    crowns: ["#d9a521"; 2],
    arrow: "#0b57c9",
    warning: "#c22d20",
    needs_outlines: false,
};

pub(super) const BLACK_AND_WHITE: Palette = Palette {
    frame: "#fff",
    light: "#fff",
    dark: "#ccc",
    wood: "#fff",
    hexagons: ["#ccc", "#e6e6e6", "#fff"],
    cell_edge: "#666",
    line: "#777",
    on_frame: "#000",
    number: "#000",
    pieces: [("#fff", "#000"), ("#000", "#000")],
    crowns: ["#000", "#fff"],
    arrow: "#000",
    warning: "#000",
    needs_outlines: true,
};

impl Palette {
    pub fn face(&self, side: Side) -> &'static str {
        self.pieces[side as usize].0
    }

    pub fn edge(&self, side: Side) -> &'static str {
        self.pieces[side as usize].1
    }

    pub fn crown(&self, side: Side) -> &'static str {
        self.crowns[side as usize]
    }

    /// Gives the attribute that outlines a shape, if this palette needs one.
    pub fn outline(&self) -> &'static str {
        if self.needs_outlines {
            r##" stroke="#000""##
        } else {
            ""
        }
    }
}
