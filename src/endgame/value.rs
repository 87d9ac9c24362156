//! Defines a position's value with perfect play, and the two bytes that hold it in a table.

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
            .map(|plies| format!(" in {}", count(plies.into(), "ply")));
        write!(out, "{}{}", self.word(), length.unwrap_or_default())
    }
}

/// A cell is one position's entry in a table. From `DECIDED` up, it encodes a win or a loss. Below
/// that, it counts the moves that are not yet known to lose: the position is a draw unless they all
/// turn out to. 0 is a position that cannot lose.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Cell(pub u16);

impl Cell {
    /// Exceeds the quiet moves of any position that a table has room for: more would need over 16
    /// pieces and over 16 empty squares.
    const DECIDED: u16 = 4096;
    pub const MAX_PLIES: u16 = (u16::MAX - Self::DECIDED) / 2 - 1;

    #[inline]
    pub fn of(value: Value) -> Self {
        Self(value.plies().map_or(0, |plies| {
            Self::DECIDED
                + 2 * plies.min(Self::MAX_PLIES)
                + u16::from(matches!(value, Value::Win(_)))
        }))
    }

    #[inline]
    pub fn value(self) -> Value {
        match self.0.checked_sub(Self::DECIDED) {
            None => Value::Draw,
            Some(code) if code % 2 == 1 => Value::Win(code / 2),
            Some(code) => Value::Loss(code / 2),
        }
    }

    #[inline]
    pub fn is_pending(self) -> bool {
        (1..Self::DECIDED).contains(&self.0)
    }
}
