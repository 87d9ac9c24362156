//! The numbers of a game's moves.

use std::fmt;

/// It is written `3.`, or `3...` for the second player's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MoveNumber {
    /// From 1.
    pub turn: usize,
    pub is_reply: bool,
}

impl MoveNumber {
    /// `ply` counts from the first player's first move, which is 0.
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
