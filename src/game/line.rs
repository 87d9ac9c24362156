//! Moves in a row, with their numbers.

use super::{Move, Position};

impl Position {
    /// The number of the move that is `plies` plies on from here: `3.`, or `3...` for the second player's.
    pub(crate) fn move_number(&self, plies: usize) -> String {
        let ply = plies + usize::from(self.side_to_move() != self.variant.play().first);
        format!("{}{}", ply / 2 + 1, if ply.is_multiple_of(2) { "." } else { "..." })
    }
}

/// `1. c3-d4 f6-e5 2. d4xf6`, for a line that starts from `start`.
pub(crate) fn numbered_line(start: &Position, moves: &[Move]) -> String {
    let words = moves.iter().enumerate().map(|(plies, played)| match start.move_number(plies) {
        number if plies > 0 && number.ends_with("...") => played.to_string(),
        number => format!("{number} {played}"),
    });
    words.collect::<Vec<_>>().join(" ")
}
