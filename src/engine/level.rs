//! Defines the strengths of play that people can choose from.

use std::time::Duration;

use super::{Engine, Evaluation, Limits, MAX_DEPTH, Options};
use crate::{Variant, diagnostics::Result};

/// A level is a strength of play, from 1, which is a beginner's match, to
/// [`STRONGEST`](Self::STRONGEST).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(pub(crate) u8);

struct Handicap {
    depth: u32,
    /// Limits the error added to each evaluation.
    noise: i32,
}

impl Level {
    /// The level with this number has no handicap.
    pub const STRONGEST: u8 = 6;
    /// Below this, the engine knows only what a person could: no tables, and nothing learned.
    const FIRST_SERIOUS: u8 = 4;

    /// Gives the level that has this number, if there is one.
    pub fn new(number: u8) -> Option<Self> {
        (1..=Self::STRONGEST)
            .contains(&number)
            .then_some(Self(number))
    }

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

    /// Gives the limits of its searches, none of which takes longer than `time`.
    pub fn limits(self, time: Duration) -> Limits {
        Limits::depth(self.handicap().depth).with_move_time(time)
    }

    /// Makes an engine that plays at this level when it is given the level's
    /// [`limits`](Self::limits).
    pub fn engine(
        self,
        variant: &Variant,
        options: Options,
        evaluation: &Evaluation,
    ) -> Result<Engine> {
        Engine::with_evaluation(variant, self.options(options), &self.evaluation(evaluation))
    }

    pub(crate) fn options(self, chosen: Options) -> Options {
        Options {
            noise: self.handicap().noise,
            has_tables: chosen.has_tables && self.0 >= Self::FIRST_SERIOUS,
            reads_files: self.0 >= Self::FIRST_SERIOUS,
            ..chosen
        }
    }

    pub(crate) fn evaluation(self, chosen: &Evaluation) -> Evaluation {
        match chosen {
            Evaluation::BuiltIn if self.0 < Self::FIRST_SERIOUS => Evaluation::HandCrafted,
            _ => chosen.clone(),
        }
    }
}
