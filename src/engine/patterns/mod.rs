//! Implements the trained evaluation: a sum of weights, for patterns of men and a few counts.

mod features;
mod kinds;
mod parts;
mod runners;

mod windows;

pub(crate) use features::Features;
pub(crate) use parts::PARTS;

use super::{Weights, piece_values::MAN, weights::UNITS_PER_MAN};
use crate::{
    Side, Variant,
    movegen::{Generator, State, Storage},
};

pub(super) struct Trained<const N: usize> {
    features: Features<N>,
    weights: Weights,
}

impl<const N: usize> Trained<N> {
    /// Makes the evaluation. The `weights` must be for `variant`.
    pub fn new(variant: &Variant, generator: &Generator<N>, weights: &Weights) -> Self {
        Self {
            features: Features::new(variant, generator),
            weights: weights.clone(),
        }
    }

    /// Scores a position for the side to move, in hundredths of a man.
    #[inline(always)]
    pub fn score<S: Storage>(&self, generator: &Generator<N>, state: &State<N, S>) -> i32 {
        let pairs = &self.weights.contents().pairs[..];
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
pub(crate) fn sign(side: Side) -> i32 {
    match side {
        Side::White => 1,
        Side::Black => -1,
    }
}
