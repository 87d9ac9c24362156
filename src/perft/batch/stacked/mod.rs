//! Implements the batch path for stacks. A column is a square in each of a few layers of bitboards,
//! so a vector of positions moves whole columns as it would their top pieces.

mod chains;
mod layers;
mod pass;

use pass::{BATCH, Pass, Shared, Stage};

use super::{
    Batched, Pipeline,
    claims::{Claim, claim},
    dispatch::{VectorWork, dispatch},
    lanes::Lanes,
    plan::Plan,
};
use crate::{
    cpu::InstructionSet,
    movegen::{Counting, Generator, Stacks, State, TooManyJumps},
    rules::Side,
};

impl Batched<1, Stacks> for Generator<1, Stacks> {
    fn pipeline(
        &self,
        counting: Counting,
        instructions: InstructionSet,
    ) -> Option<Box<dyn Pipeline<1, Stacks> + '_>> {
        if claim(self) != Claim::Stacked {
            return None;
        }
        let shared = Shared {
            generator: self,
            counting,
            leaves: 0,
            failure: None,
        };
        dispatch(instructions, shared)
    }
}

impl<'a> VectorWork for Shared<'a> {
    type Output = Box<dyn Pipeline<1, Stacks> + 'a>;
    const WORDS: usize = 1;

    fn run<V: Lanes>(self) -> Self::Output {
        Box::new(Stages {
            stages: Vec::new(),
            plans: Side::each(|side| Plan::<V, 1>::new(self.generator, side)),
            shared: self,
        })
    }
}

struct Stages<'a, V: Lanes> {
    /// Holds a stage for each ply, the nearest to the leaves first.
    stages: Vec<Stage>,
    plans: [Plan<'a, V, 1>; 2],
    shared: Shared<'a>,
}

impl<V: Lanes> Pipeline<1, Stacks> for Stages<'_, V> {
    /// Queues a position, or gives false if one of its columns is too tall.
    fn add(&mut self, state: &State<1, Stacks>, depth: usize) -> bool {
        while self.stages.len() < depth {
            self.stages
                .push(Stage::new(self.shared.generator, self.stages.len() + 1));
        }
        let stage = &mut self.stages[depth - 1];
        let is_added = stage.add(state);
        if stage.len() >= BATCH {
            self.drain(state.side, depth);
        }
        is_added
    }

    fn drain(&mut self, side: Side, depth: usize) {
        if let Some([deeper @ .., stage]) = self.stages.get_mut(..depth) {
            let mut pass = Pass {
                shared: &mut self.shared,
                plans: &self.plans,
                deeper,
                side,
            };
            pass.expand(stage);
        }
    }

    fn take_leaves(&mut self) -> Result<u64, TooManyJumps> {
        let leaves = std::mem::take(&mut self.shared.leaves);
        self.shared.failure.take().map_or(Ok(leaves), Err)
    }
}
