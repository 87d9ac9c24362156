//! Draws the board of a picture: its squares or lines, its marked squares, and its labels.

use super::{CELL, Picture, Pixel, Purpose};
use crate::{Side, Square, render::figure::Style, rules::SquareNames};

/// A crowning ring's dashes and gaps are this long: twelve of each go round it.
const DASH: f32 = 5.625;

impl Picture<'_> {
    pub(super) fn draw_board(&self) -> Vec<String> {
        let (variant, palette, margin) = (self.position.variant(), self.palette, self.margin);
        let rules = variant.rules_of_play();
        let ground = match self.figure.style {
            Style::Checkered | Style::Plain => palette.light,
            Style::Points => palette.wood,
            Style::Hexagons => palette.frame,
        };
        let (width, height) = self.size();
        let (across, down) = (width - 2 * margin, height - 2 * margin);
        let area = format!(r#"x="{margin}" y="{margin}" width="{across}" height="{down}""#);
        let mut parts = vec![format!(r#"<rect {area} fill="{ground}"/>"#)];
        parts.extend(self.draw_lines());

        let holes = self
            .figure
            .holes
            .values()
            .filter(|_| self.figure.has_squares());
        let fill = format!(r#"fill="{}""#, palette.line);
        parts.extend(holes.map(|&hole| draw_square(self.pixel(hole), &fill)));
        let has_numbers = variant.notation().squares == SquareNames::Numeric
            && self.options.purpose != Purpose::Thumbnail;
        for square in rules.board.squares() {
            let centre = self.centre(square);
            parts.push(self.draw_cell(square, centre));
            parts.extend(
                rules
                    .goal_of(square)
                    .into_iter()
                    .map(|side| self.draw_goal(side, centre)),
            );
            let crowned = rules.named_crowning(square).into_iter();
            parts.extend(crowned.map(|side| self.draw_crowning_ring(side, centre)));
            parts.extend(
                has_numbers.then(|| self.draw_number(&variant.square_name(square), centre)),
            );
        }
        if palette.needs_outlines && self.figure.has_squares() {
            parts.push(format!(
                r#"<rect {area} fill="none"{} stroke-width="2"/>"#,
                palette.outline()
            ));
        }
        parts.extend(self.draw_labels());
        parts
    }

    fn draw_lines(&self) -> impl Iterator<Item = String> {
        // A curve needs more than whole pixels.
        let exact =
            |length: f32| (10.0 * (self.margin as f32 + length * CELL as f32)).round() / 10.0;
        self.figure.lines.iter().map(move |line| {
            let bends = line
                .iter()
                .map(|&[x, y]| format!("{} {}", exact(x), exact(y)));
            format!(
                r#"<path d="M{}" fill="none" stroke="{}" stroke-width="1.5"/>"#,
                Vec::from_iter(bends).join("L"),
                self.palette.line
            )
        })
    }

    fn draw_labels(&self) -> impl Iterator<Item = String> {
        let ink = if self.has_points() && !self.palette.needs_outlines {
            self.palette.line
        } else {
            self.palette.on_frame
        };
        let size = match self.options.purpose {
            Purpose::Screen | Purpose::Playing => 12,
            Purpose::Diagram => 15,
            Purpose::Thumbnail if self.figure.style == Style::Hexagons => 15,
            Purpose::Thumbnail => 20,
        };
        self.figure.labels.iter().map(move |label| {
            let (x, middle) = self.pixel(label.at);
            format!(
                r#"<text x="{x}" y="{}" font-size="{size}" text-anchor="middle" fill="{ink}">{}</text>"#,
                middle + size / 3,
                label.text
            )
        })
    }

    fn draw_cell(&self, square: Square, (x, y): Pixel) -> String {
        let palette = self.palette;
        let outlined = |fill| format!(r#"fill="{fill}" stroke="{}""#, palette.cell_edge);
        match self.figure.style {
            Style::Checkered => draw_square((x, y), &format!(r#"fill="{}""#, palette.dark)),
            Style::Plain => draw_square((x, y), &outlined(palette.wood)),
            Style::Points => format!(
                r#"<circle cx="{x}" cy="{y}" r="4" fill="{}"/>"#,
                palette.line
            ),
            Style::Hexagons => format!(
                r#"<path d="M{x} {y}m-28 0l14-24h28l14 24-14 24h-28z" {}/>"#,
                outlined(palette.hexagons[usize::from(square.column + square.row) % 3])
            ),
        }
    }

    /// Draws a ring of dashes that shows around a piece. Where both sides have one, the dashes
    /// alternate.
    fn draw_crowning_ring(&self, side: Side, (x, y): Pixel) -> String {
        let colour = match side {
            Side::White if self.palette.needs_outlines => "#888",
            _ => self.palette.face(side),
        };
        format!(
            r#"<circle class="crowning" cx="{x}" cy="{y}" r="21.5" fill="none" stroke="{colour}" stroke-width="3" stroke-dasharray="{DASH}" stroke-dashoffset="{}"/>"#,
            DASH * f32::from(side as u8)
        )
    }

    /// Draws two corners of a frame, which show around a piece. White's and Black's are opposite pairs.
    fn draw_goal(&self, side: Side, (x, y): Pixel) -> String {
        let corners = match side {
            Side::White => "m-23-23h15l-15 15zm46 46h-15l15-15z",
            Side::Black => "m23-23h-15l15 15zm-46 46h15l-15-15z",
        };
        let (colour, outline) = (self.palette.face(side), self.palette.outline());
        format!(r#"<path class="goal" d="M{x} {y}{corners}" fill="{colour}"{outline}/>"#)
    }

    /// Draws a square's number clear of the piece, and of any line.
    fn draw_number(&self, number: &str, (x, y): Pixel) -> String {
        let (x, y) = match self.figure.style {
            Style::Checkered | Style::Plain => (x - 22, y - 15),
            Style::Points => (x + 3, y - 17),
            Style::Hexagons => (x - 15, y - 16),
        };
        let (size, x, y) = match self.options.purpose {
            Purpose::Diagram => (11, x - 1, y + 1),
            _ => (9, x, y),
        };
        let ink = self.palette.number;
        format!(r#"<text x="{x}" y="{y}" font-size="{size}" fill="{ink}">{number}</text>"#)
    }
}

fn draw_square((x, y): Pixel, paint: &str) -> String {
    let (left, top) = (x - CELL / 2, y - CELL / 2);
    format!(r#"<rect x="{left}" y="{top}" width="{CELL}" height="{CELL}" {paint}/>"#)
}
