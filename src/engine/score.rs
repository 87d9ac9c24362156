//! Defines the engine's scores, and how wins are encoded in them.

use std::fmt;

use crate::{Side, diagnostics::count};

/// Scores a win now. One that is N plies off scores N less.
pub(super) const WIN: i32 = 30_000;
/// Above this, a score is a win; no evaluation reaches it.
pub(super) const DECIDED: i32 = 29_000;

/// A score says how good a position is for the side to move. A greater score is a better one.
///
/// It displays in men, as `+0.25`, or as `wins in 7 plies`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub(crate) i32);

impl Score {
    /// Gives the score in hundredths of a man. A forced win is above any other score, and a forced
    /// loss below.
    pub fn hundredths(self) -> i32 {
        self.0
    }

    /// Gives the same score from White's side, where `side` is to move.
    pub(crate) fn for_white(self, side: Side) -> Self {
        match side {
            Side::White => self,
            Side::Black => Self(-self.0),
        }
    }

    /// Gives the plies to the game's end, if the search sees it: positive for a win, negative for a
    /// loss.
    pub fn plies_to_end(self) -> Option<i32> {
        (self.0.abs() > DECIDED).then(|| (WIN - self.0.abs()) * self.0.signum())
    }
}

impl fmt::Display for Score {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&match self.plies_to_end() {
            Some(plies) => format!(
                "{} in {}",
                if plies > 0 { "wins" } else { "loses" },
                count(plies.unsigned_abs() as usize, "ply")
            ),
            None => format!("{:+.2}", f64::from(self.0) / 100.0),
        })
    }
}
