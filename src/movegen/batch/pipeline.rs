//! A stage of queues for each of the last plies.

use super::{
    InstructionSet,
    claims::{Claim, claim},
    instruction_set::Job,
    lanes::Lanes,
    pass::{BATCH, Pass, Shared, Stage},
};
use crate::{
    movegen::{Counting, Generator, State, TooManyJumps},
    rules::Side,
    table::Bitboard,
};

/// Counts the leaves under positions that are near them.
pub(crate) struct Pipeline<'a, const N: usize> {
    instructions: InstructionSet,
    /// Nearest the leaves first.
    stages: Vec<Stage<N>>,
    shared: Shared<'a, N>,
}

impl<'a, const N: usize> Pipeline<'a, N> {
    /// Deep enough that queues are nearly always full, and shallow enough that no count can
    /// overflow.
    pub const MAX_DEPTH: u32 = 7;

    /// `None` if the table has a property that only the general path follows.
    pub fn new(
        generator: &'a Generator<N>,
        counting: Counting,
        instructions: InstructionSet,
    ) -> Option<Self> {
        (claim(generator) == Claim::Flat).then(|| Self {
            instructions,
            stages: Vec::new(),
            shared: Shared::new(generator, counting),
        })
    }

    /// The queues hold no streaks, so a position is taken only if none can run out within `depth`
    /// plies.
    fn can_count(&self, state: &State<N>, depth: u32) -> bool {
        let is_free = |pieces: Bitboard<N>, made: u8, turns: u32| {
            let king_turns = if pieces.meets(state.kings) {
                turns
            } else {
                turns.saturating_sub(1)
            };
            !pieces.meets(!state.kings)
                || self
                    .shared
                    .generator
                    .streak
                    .is_none_or(|limit| u32::from(made) + king_turns <= limit.into())
        };
        is_free(state.own, state.streaks[0].moves, depth.div_ceil(2))
            && is_free(state.foe, state.streaks[1].moves, depth / 2)
    }

    /// Queues a position if it `can_count` it. Until `finish`, all must be of one tree.
    pub fn add(&mut self, state: &State<N>, depth: u32) -> bool {
        if !self.can_count(state, depth) {
            return false;
        }
        let waiting = &mut self.stages_to(depth)[depth as usize - 1].waiting;
        waiting.push(1, [state.own, state.foe, state.kings], []);
        if waiting.len >= BATCH {
            self.drain(state.side, depth);
        }
        true
    }

    /// The leaves under all that was added, given the side to move and the depth at the root of the
    /// tree.
    pub fn finish(&mut self, side: Side, depth: u32) -> Result<u64, TooManyJumps> {
        self.drain(side, depth);
        let leaves = std::mem::take(&mut self.shared.leaves);
        self.shared.failure.take().map_or(Ok(leaves), Err)
    }

    fn drain(&mut self, side: Side, depth: u32) {
        self.stages_to(depth);
        self.instructions.run(Drain {
            shared: &mut self.shared,
            stages: &mut self.stages[..depth as usize],
            side,
        });
    }

    fn stages_to(&mut self, depth: u32) -> &mut [Stage<N>] {
        self.stages
            .resize_with(self.stages.len().max(depth as usize), Stage::new);
        &mut self.stages
    }
}

/// Empties every queue, from the root down.
struct Drain<'a, 'b, const N: usize> {
    shared: &'a mut Shared<'b, N>,
    stages: &'a mut [Stage<N>],
    side: Side,
}

impl<const N: usize> Job for Drain<'_, '_, N> {
    type Output = ();

    fn run<V: Lanes>(self) {
        let Self {
            shared,
            mut stages,
            mut side,
        } = self;
        while let Some((stage, deeper)) = stages.split_last_mut() {
            Pass {
                shared,
                deeper,
                side,
            }
            .drain::<V>(stage);
            stages = deeper;
            side = side.opponent();
        }
    }
}
