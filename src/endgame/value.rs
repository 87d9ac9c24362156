//! Defines a position's value with perfect play.

use std::fmt;

use crate::diagnostics::count;

/// A value is the result for the side to move, with perfect play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// The side to move wins in this many plies at most.
    Win(u16),
    /// Neither side can force a win.
    Draw,
    /// The side to move loses, and can hold out for this many plies.
    Loss(u16),
}

impl Value {
    /// Gives the value of a move that leads to a position of this value.
    #[inline]
    pub(crate) fn one_ply_earlier(self) -> Self {
        match self {
            Self::Win(plies) => Self::Loss(plies + 1),
            Self::Draw => Self::Draw,
            Self::Loss(plies) => Self::Win(plies + 1),
        }
    }

    /// Gives a key to sort by. Higher is better: a quick win, then a draw, then a slow loss.
    #[inline]
    pub(crate) fn merit(self) -> i32 {
        match self {
            Self::Win(plies) => i32::MAX - i32::from(plies),
            Self::Draw => 0,
            Self::Loss(plies) => i32::MIN + i32::from(plies),
        }
    }

    /// Gives the plies to the end of the game, or `None` for a draw.
    #[inline]
    pub fn plies(self) -> Option<u16> {
        match self {
            Self::Win(plies) | Self::Loss(plies) => Some(plies),
            Self::Draw => None,
        }
    }

    /// Gives `win`, `draw` or `loss`.
    pub fn word(self) -> &'static str {
        match self {
            Self::Win(_) => "win",
            Self::Draw => "draw",
            Self::Loss(_) => "loss",
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let length = self
            .plies()
            .map(|plies| format!(" in {}", count(plies, "ply")));
        write!(out, "{}{}", self.word(), length.unwrap_or_default())
    }
}
