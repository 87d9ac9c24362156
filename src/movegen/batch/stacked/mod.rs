//! The batch path for stacks. A column is a square in each of a few layers of sets, so a vector of
//! positions moves its columns as it would their tops.

mod chains;
mod layers;
mod pass;

use pass::{BATCH, Pass, Shared, Stage};

use super::{
    InstructionSet, Pipeline,
    claims::{Claim, claim},
    instruction_set::Job,
    lanes::Lanes,
    plan::Plan,
};
use crate::{
    movegen::{Counting, Generator, Stacks, State, TooManyJumps},
    rules::Side,
};

/// `None` if the table has a property that only the general path follows.
pub(crate) fn stacked_pipeline(
    generator: &Generator<1, Stacks>,
    counting: Counting,
    instructions: InstructionSet,
) -> Option<Box<dyn Pipeline<1, Stacks> + '_>> {
    let shared = Shared {
        generator,
        counting,
        leaves: 0,
        failure: None,
    };
    (claim(generator) == Claim::Stacked).then(|| instructions.run(shared))
}

impl<'a> Job for Shared<'a> {
    type Output = Box<dyn Pipeline<1, Stacks> + 'a>;

    fn run<V: Lanes>(self) -> Self::Output {
        Box::new(Stages {
            stages: Vec::new(),
            plans: Side::BOTH.map(|side| Plan::<V, 1>::new(self.generator, side)),
            shared: self,
        })
    }
}

struct Stages<'a, V: Lanes> {
    /// Nearest the leaves first.
    stages: Vec<Stage>,
    plans: [Plan<'a, V, 1>; 2],
    shared: Shared<'a>,
}

impl<V: Lanes> Pipeline<1, Stacks> for Stages<'_, V> {
    /// It cannot count a position with a column that is too tall.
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
