//! The score of a quiet position.

use super::{Options, hand_made::HandMade, score::DECIDED};
use crate::{
    Variant,
    movegen::{Generator, Model, State, batch::InstructionSet},
};

pub(super) struct Evaluator<const N: usize> {
    generator: Generator<N>,
    method: HandMade<N>,
    options: Options,
    instructions: InstructionSet,
}

impl<const N: usize> Evaluator<N> {
    pub fn new(variant: &Variant, generator: Generator<N>, options: Options) -> Self {
        Self {
            method: HandMade::new(variant, &generator),
            generator,
            options,
            instructions: InstructionSet::best(),
        }
    }

    /// For the side to move, in hundredths of a man.
    pub fn score<M: Model>(&self, state: &State<N, M>) -> i32 {
        let score = self.instructions.with_popcount(
            #[inline(always)]
            || self.method.score(&self.generator, state),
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
