//! Defines the engine's scores, and how wins are encoded in them.

use std::fmt;

use crate::{Side, diagnostics::count};

/// Scores a win now. One that is N plies off scores N less.
pub(super) const WIN: i32 = 30_000;
/// Above this, a score is a win whose length is known.
pub(super) const DECIDED: i32 = 29_000;
/// Scores a position that the tablebases on disk call a win, of no known length. One that is N plies off
/// scores N less.
pub(super) const TABLEBASE_WIN: i32 = 25_000;
/// Above this, a score is a win of either kind; no evaluation reaches it.
pub(super) const PROVED: i32 = 24_000;

/// Gives the plies from the root to the position that proves `score`, if it is a win or a loss.
#[inline(always)]
pub(super) fn plies_to_proof(score: i32) -> Option<i32> {
    match score.abs() {
        ..=PROVED => None,
        size @ ..=DECIDED => Some(TABLEBASE_WIN - size),
        size => Some(WIN - size),
    }
}

/// A score says how good a position is for the side to move. A greater score is a better one.
///
/// It displays in men, as `+0.25`, as `wins in 7 plies`, or as `wins` where tablebases prove a win
/// and do not say how long it takes.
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

    /// Says whether it is a forced win or a forced loss, whether or not its length is known.
    pub fn is_decided(self) -> bool {
        self.0.abs() > PROVED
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
                count(plies.unsigned_abs(), "ply")
            ),
            None if self.is_decided() => if self.0 > 0 { "wins" } else { "loses" }.to_owned(),
            None => format!("{:+.2}", f64::from(self.0) / 100.0),
        })
    }
}
