//! Implements the batch pipeline for games without stacks.

use super::{
    Batched, Pipeline,
    capture_search::CaptureSearch,
    claims::{Claim, claim},
    dispatch::{VectorWork, dispatch},
    lanes::Lanes,
    pass::{BATCH, Pass, Shared, Stage},
    plan::Plan,
};
use crate::{
    cpu::InstructionSet,
    movegen::{Counting, Flat, Generator, State, TooManyJumps},
    rules::Side,
    table::Bitboard,
};

impl<const N: usize> Batched<N, Flat> for Generator<N> {
    fn pipeline(
        &self,
        counting: Counting,
        instructions: InstructionSet,
    ) -> Option<Box<dyn Pipeline<N, Flat> + '_>> {
        if claim(self) != Claim::Flat {
            return None;
        }
        dispatch(instructions, Build(self, counting))
    }
}

struct Build<'a, const N: usize>(&'a Generator<N>, Counting);

impl<'a, const N: usize> VectorWork for Build<'a, N> {
    type Output = Box<dyn Pipeline<N, Flat> + 'a>;
    const WORDS: usize = N;

    fn run<V: Lanes>(self) -> Self::Output {
        let Self(generator, counting) = self;
        let plans = Side::each(|side| Plan::<V, N>::new(generator, side));
        Box::new(Stages {
            stages: Vec::new(),
            shared: Shared::new(generator, counting, CaptureSearch::new(&plans)),
            plans,
        })
    }
}

struct Stages<'a, V: Lanes, const N: usize> {
    /// Holds a stage for each ply, the nearest to the leaves first.
    stages: Vec<Stage<N>>,
    plans: [Plan<'a, V, N>; 2],
    shared: Shared<'a, N>,
}

impl<V: Lanes, const N: usize> Pipeline<N, Flat> for Stages<'_, V, N> {
    fn add(&mut self, state: &State<N>, depth: usize) -> bool {
        let streak = self.shared.generator.streak;
        if streak.is_some_and(|limit| may_run_out(limit, state, depth)) {
            return false;
        }
        self.stages
            .resize_with(self.stages.len().max(depth), Stage::new);
        let waiting = &mut self.stages[depth - 1].waiting;
        waiting.push(1, [state.own, state.foe, state.kings], []);
        if waiting.len >= BATCH {
            self.drain(state.side, depth);
        }
        true
    }

    fn drain(&mut self, side: Side, depth: usize) {
        if let Some([deeper @ .., stage]) = self.stages.get_mut(..depth) {
            let mut pass = Pass {
                shared: &mut self.shared,
                plans: &self.plans,
                deeper,
                side,
            };
            pass.work(stage, 1);
        }
    }

    fn take_leaves(&mut self) -> Result<u64, TooManyJumps> {
        let leaves = std::mem::take(&mut self.shared.leaves);
        self.shared.failure.take().map_or(Ok(leaves), Err)
    }
}

/// Says whether a streak could forbid a move within `depth` plies. The queues hold no streaks.
fn may_run_out<const N: usize>(limit: u8, state: &State<N>, depth: usize) -> bool {
    let binds = |pieces: Bitboard<N>, made: u8, turns: usize| {
        let king_turns = if pieces.meets(state.kings) {
            turns
        } else {
            turns.saturating_sub(1)
        };
        pieces.meets(!state.kings) && usize::from(made) + king_turns > limit.into()
    };
    binds(
        state.own,
        state.off_board.streaks[0].moves,
        depth.div_ceil(2),
    ) || binds(state.foe, state.off_board.streaks[1].moves, depth / 2)
}
