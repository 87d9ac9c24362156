//! Strengths of play for people to choose from.

use std::time::Duration;

use super::{Limits, MAX_DEPTH, Options};

/// From 1, a beginner's match, to `STRONGEST`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Level(pub u8);

struct Handicap {
    depth: u32,
    /// The largest error in each evaluation.
    noise: i32,
}

impl Level {
    pub const STRONGEST: u8 = 6;
    /// Below this, the engine knows only what a person could: no tables, and nothing learned.
    const FIRST_SERIOUS: u8 = 4;

    fn handicap(self) -> Handicap {
        let (depth, noise) = match self.0 {
            ..=1 => (1, 120),
            2 => (2, 50),
            3 => (4, 20),
            4 => (6, 8),
            5 => (10, 0),
            _ => (MAX_DEPTH, 0),
        };
        Handicap { depth, noise }
    }

    pub fn limits(self, time: Duration) -> Limits {
        Limits::depth(self.handicap().depth).with_move_time(time)
    }

    pub fn options(self, seed: u64) -> Options {
        Options {
            noise: self.handicap().noise,
            has_tables: self.0 >= Self::FIRST_SERIOUS,
            has_built_in_weights: self.0 >= Self::FIRST_SERIOUS,
            ..Options::default().with_seed(seed)
        }
    }
}
