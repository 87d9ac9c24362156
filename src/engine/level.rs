//! Strengths of play for people to choose from.

use std::time::Duration;

use super::{Limits, MAX_DEPTH, Options};

/// From 1, a beginner's match, to `STRONGEST`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Level(pub u8);

impl Level {
    pub const STRONGEST: u8 = 6;

    /// Depth, and the error in each evaluation.
    fn handicap(self) -> (u32, i32) {
        match self.0 {
            ..=1 => (1, 120),
            2 => (2, 50),
            3 => (4, 20),
            4 => (6, 8),
            5 => (10, 0),
            _ => (MAX_DEPTH, 0),
        }
    }

    pub fn limits(self, time: Duration) -> Limits {
        Limits::depth(self.handicap().0).with_move_time(time)
    }

    pub fn options(self, seed: u64) -> Options {
        Options { noise: self.handicap().1, ..Options::with_seed(seed) }
    }
}
