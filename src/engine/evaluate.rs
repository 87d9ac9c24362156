//! Scores a quiet position, by the hand-crafted or the trained evaluation.

use super::{Options, Weights, hand_crafted::HandCrafted, patterns::Trained, score::DECIDED};
use crate::{
    Variant,
    cpu::InstructionSet,
    movegen::{Generator, State, Storage},
};

pub(super) struct Evaluator<const N: usize> {
    generator: Generator<N>,
    method: Method<N>,
    options: Options,
    instructions: InstructionSet,
}

enum Method<const N: usize> {
    HandCrafted(HandCrafted<N>),
    Trained(Trained<N>),
}

impl<const N: usize> Evaluator<N> {
    /// Makes an evaluator. Any `weights` must be for `variant`.
    pub fn new(
        variant: &Variant,
        generator: Generator<N>,
        options: Options,
        weights: Option<&Weights>,
    ) -> Self {
        Self {
            method: match weights {
                Some(weights) => Method::Trained(Trained::new(variant, &generator, weights)),
                None => Method::HandCrafted(HandCrafted::new(variant, &generator)),
            },
            generator,
            options,
            instructions: InstructionSet::best(),
        }
    }

    /// Sets the seed of the noise.
    pub fn set_seed(&mut self, seed: u64) {
        self.options.seed = seed;
    }

    /// Scores a position for the side to move, in hundredths of a man.
    pub fn score<S: Storage>(&self, state: &State<N, S>) -> i32 {
        let score = self.instructions.with_popcount(
            #[inline(always)]
            || match &self.method {
                Method::HandCrafted(method) => method.score(&self.generator, state),
                Method::Trained(method) => method.score(&self.generator, state),
            },
        );
        let noise = match self.options.noise {
            0 => 0,
            most => {
                (state.own.mix(state.foe.mix(self.options.seed)) % (2 * most as u64 + 1)) as i32
                    - most
            }
        };
        (score + noise).clamp(-DECIDED / 2, DECIDED / 2)
    }
}
