//! Several moves in a row.

use crate::{Move, Position};

/// The moves of `1. c3-d4 f6-e5, 2. d4xf6`: numbers and commas are dropped.
pub(crate) fn move_words(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split(|letter: char| letter.is_whitespace() || letter == ',');
    let without_number = |word| match str::rsplit_once(word, '.') {
        Some((number, rest)) if number.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') => rest,
        _ => word,
    };
    words.map(without_number).filter(|word| !word.is_empty())
}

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
