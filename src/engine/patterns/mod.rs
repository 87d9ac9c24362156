//! Implements the evaluation that weights of format 1 hold: a sum of weights, for patterns of men and a few counts.

mod features;
mod kinds;
mod runners;
mod windows;

use std::sync::Arc;

use features::Features;
use serde::{Deserialize, Serialize};

use super::piece_values::MAN;
use crate::{
    Side, Variant,
    movegen::{Generator, State, Storage, with_generator},
};

const UNITS_PER_MAN: i32 = 800;

/// The pattern weights are the contents of a file of format 1.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PatternWeights {
    /// Counts the games that had been played when these were fitted.
    pub games: u64,
    /// Holds what a lead of one man adds to the logarithm of the odds.
    pub logit_per_man: f32,
    /// Holds two weights for each of the `Features`: for the start of a game, and for an empty
    /// board.
    pairs: Vec<[i16; 2]>,
}

impl PatternWeights {
    /// Says whether they fit the features of `variant`.
    pub fn are_whole(&self, variant: &Variant) -> bool {
        let needed = with_generator!(variant.generator(), generator => {
            Features::new(variant, &generator.flat()).weights()
        });
        self.pairs.len() == needed && self.logit_per_man.is_normal()
    }
}

pub(super) struct PatternEvaluation<const N: usize> {
    features: Features<N>,
    weights: Arc<PatternWeights>,
}

impl<const N: usize> PatternEvaluation<N> {
    /// Makes the evaluation. The `weights` must be for `variant`.
    pub fn new(variant: &Variant, generator: &Generator<N>, weights: &Arc<PatternWeights>) -> Self {
        Self {
            features: Features::new(variant, generator),
            weights: weights.clone(),
        }
    }

    /// Scores a position for the side to move, in hundredths of a man.
    #[inline(always)]
    pub fn score<S: Storage>(&self, generator: &Generator<N>, state: &State<N, S>) -> i32 {
        let pairs = &self.weights.pairs[..];
        let (mut early, mut late) = (0, 0);
        self.features.visit(
            generator,
            state,
            #[inline(always)]
            |index, times| {
                early += i64::from(pairs[index][0]) * i64::from(times);
                late += i64::from(pairs[index][1]) * i64::from(times);
            },
        );
        let [left, gone] = self.features.phase(state);
        let sum = (early * i64::from(left) + late * i64::from(gone)) as f32;
        let divisor = (left + gone) * (UNITS_PER_MAN / MAN);
        (sum / divisor as f32) as i32 * sign(state.side)
    }
}

/// Turns a score for `side` into one for White, or back.
#[inline(always)]
fn sign(side: Side) -> i32 {
    match side {
        Side::White => 1,
        Side::Black => -1,
    }
}
