//! Drawings of a position, for a terminal or a page.

mod diagram;
pub(crate) mod figure;
pub(crate) mod picture;

pub(crate) use diagram::Diagram;
pub use picture::svg;

use crate::{Position, Side};

/// Draws `position` in plain text, with White at the bottom.
pub fn text(position: &Position) -> String {
    Diagram {
        position,
        last_move: None,
        bottom: Side::White,
        has_colour: false,
    }
    .draw()
}
