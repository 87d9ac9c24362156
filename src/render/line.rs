//! Writes moves in a row, with their numbers.

use crate::{Position, Route};

/// Writes a line from `start` with its move numbers: `1. c3-d4 f6-e5 2. d4xf6`.
pub(crate) fn numbered_line(start: &Position, moves: &[Route]) -> String {
    numbered_line_after(start, 0, moves)
}

/// Writes a numbered line that starts `earlier` plies on from `start`.
pub(crate) fn numbered_line_after(start: &Position, earlier: usize, moves: &[Route]) -> String {
    let words =
        moves
            .iter()
            .enumerate()
            .map(|(plies, played)| match start.move_number(earlier + plies) {
                number if plies > 0 && number.is_reply => played.to_string(),
                number => format!("{number} {played}"),
            });
    words.collect::<Vec<_>>().join(" ")
}
