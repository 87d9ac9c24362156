//! Numbers a game's moves.

use std::fmt;

/// A move number is written `3.`, or `3...` for the second player's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MoveNumber {
    /// Turns count from 1.
    pub turn: usize,
    pub is_reply: bool,
}

impl MoveNumber {
    /// Numbers the move at `ply`, which is 0 for the first player's first move.
    pub fn of_ply(ply: usize) -> Self {
        Self {
            turn: ply / 2 + 1,
            is_reply: ply % 2 == 1,
        }
    }
}

impl fmt::Display for MoveNumber {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dots = if self.is_reply { "..." } else { "." };
        write!(out, "{}{dots}", self.turn)
    }
}
