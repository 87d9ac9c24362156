//! The batch path for stacks. A column is a square in each of a few layers of sets, so a vector of
//! positions moves its columns as it would their tops.

mod chains;
mod layers;
mod pass;

use pass::{BATCH, Pass, Shared, Stage};

use super::{
    InstructionSet,
    claims::{Claim, claim},
};
use crate::{
    movegen::{Counting, Generator, Stacks, State, TooManyJumps},
    rules::Side,
};

/// As `Pipeline`, for the stacked model.
pub(crate) struct StackedPipeline<'a> {
    instructions: InstructionSet,
    /// Nearest the leaves first.
    stages: Vec<Stage>,
    shared: Shared<'a>,
}

impl<'a> StackedPipeline<'a> {
    /// `None` if the table has a property that only the general path follows.
    pub fn new(
        generator: &'a Generator<1, Stacks>,
        counting: Counting,
        instructions: InstructionSet,
    ) -> Option<Self> {
        (claim(generator) == Claim::Stacked).then(|| Self {
            instructions,
            stages: Vec::new(),
            shared: Shared {
                generator,
                counting,
                leaves: 0,
                failure: None,
            },
        })
    }

    /// Queues a position, unless a column is too tall. Until `finish`, all must be of one tree.
    pub fn add(&mut self, state: &State<1, Stacks>, depth: u32) -> bool {
        let stage = &mut self.stages_to(depth)[depth as usize - 1];
        if !stage.add(state) {
            return false;
        }
        if stage.len() >= BATCH {
            self.drain(state.side, depth);
        }
        true
    }

    /// The leaves under all that was added, given the side to move and the depth at the root.
    pub fn finish(&mut self, side: Side, depth: u32) -> Result<u64, TooManyJumps> {
        self.drain(side, depth);
        let leaves = std::mem::take(&mut self.shared.leaves);
        self.shared.failure.take().map_or(Ok(leaves), Err)
    }

    fn drain(&mut self, mut side: Side, depth: u32) {
        self.stages_to(depth);
        let mut stages = &mut self.stages[..depth as usize];
        while let Some((stage, deeper)) = stages.split_last_mut() {
            self.instructions.run((
                Pass {
                    shared: &mut self.shared,
                    deeper,
                    side,
                },
                stage,
            ));
            stages = deeper;
            side = side.opponent();
        }
    }

    fn stages_to(&mut self, depth: u32) -> &mut [Stage] {
        while self.stages.len() < depth as usize {
            self.stages
                .push(Stage::new(self.shared.generator, self.stages.len() + 1));
        }
        &mut self.stages
    }
}
