//! One thread's depth-first count, which hands the last plies to the batch pipeline.

use super::{
    Counting, Generator, Model, Ply, State, TooManyJumps,
    batch::{InstructionSet, Pipeline},
};

/// Smaller subtrees are counted faster than they are looked up.
const MIN_CACHED_DEPTH: u32 = 4;

/// Counts already made, which many threads may share.
pub(crate) trait KnownCounts<const N: usize, M: Model> {
    fn get(&self, state: &State<N, M>, depth: u32) -> Option<u128>;
    fn put(&self, state: &State<N, M>, depth: u32, leaves: u128);
}

pub(crate) enum CountFailure {
    Jumps(TooManyJumps),
    Overflow,
}

impl From<TooManyJumps> for CountFailure {
    fn from(jumps: TooManyJumps) -> Self {
        Self::Jumps(jumps)
    }
}

pub(crate) fn add_leaves(sum: u128, part: u128) -> Result<u128, CountFailure> {
    sum.checked_add(part).ok_or(CountFailure::Overflow)
}

pub(crate) struct Counter<'a, const N: usize, M: Model> {
    generator: &'a Generator<N, M>,
    counting: Counting,
    cache: Option<&'a dyn KnownCounts<N, M>>,
    pipeline: Option<Pipeline<'a, N>>,
    spare_lists: Vec<Vec<Ply<N, M>>>,
    last_moves: Vec<Ply<N, M>>,
}

impl<'a, const N: usize, M: Model> Counter<'a, N, M> {
    /// With no `instructions`, it counts by the general path alone.
    pub fn new(
        generator: &'a Generator<N, M>,
        counting: Counting,
        instructions: Option<InstructionSet>,
        cache: Option<&'a dyn KnownCounts<N, M>>,
    ) -> Self {
        let pipeline = instructions
            .zip(M::as_flat(generator))
            .and_then(|(instructions, flat)| Pipeline::new(flat, counting, instructions));
        Self {
            generator,
            counting,
            cache,
            pipeline,
            spare_lists: Vec::new(),
            last_moves: Vec::new(),
        }
    }

    pub fn count(&mut self, state: &State<N, M>, depth: u32) -> Result<u128, CountFailure> {
        let Some(cache) = self.cache.filter(|_| depth >= MIN_CACHED_DEPTH) else {
            return self.count_afresh(state, depth);
        };
        if let Some(leaves) = cache.get(state, depth) {
            return Ok(leaves);
        }
        self.count_afresh(state, depth)
            .inspect(|&leaves| cache.put(state, depth, leaves))
    }

    fn count_afresh(&mut self, state: &State<N, M>, depth: u32) -> Result<u128, CountFailure> {
        let hides_cached_depths = self.cache.is_some() && depth > MIN_CACHED_DEPTH;
        if depth == 0 {
            return Ok(1);
        }
        if hides_cached_depths || depth > Pipeline::<N>::MAX_DEPTH {
            return self.sum_over_children(state, |counter, child| counter.count(child, depth - 1));
        }
        let counted = self.feed_pipeline(state, depth)?;
        match &mut self.pipeline {
            Some(pipeline) => add_leaves(counted, pipeline.finish(state.side, depth)?.into()),
            None => Ok(counted),
        }
    }

    /// Hands the pipeline the largest subtrees that it can count, and gives the leaves that are in
    /// none of them.
    fn feed_pipeline(&mut self, state: &State<N, M>, depth: u32) -> Result<u128, CountFailure> {
        match &mut self.pipeline {
            Some(pipeline) if pipeline.can_count(&state.resize(), depth) => {
                pipeline.add(&state.resize(), depth);
                Ok(0)
            }
            _ if depth == 1 => {
                let moves = self
                    .generator
                    .count(state, self.counting, &mut self.last_moves)?;
                Ok(moves as u128)
            }
            _ => self.sum_over_children(state, |counter, child| {
                counter.feed_pipeline(child, depth - 1)
            }),
        }
    }

    pub fn sum_over_children(
        &mut self,
        state: &State<N, M>,
        mut count: impl FnMut(&mut Self, &State<N, M>) -> Result<u128, CountFailure>,
    ) -> Result<u128, CountFailure> {
        let generator = self.generator;
        let mut plies = self.spare_lists.pop().unwrap_or_default();
        generator.list(state, self.counting, &mut plies)?;
        let sum = plies.iter().try_fold(0, |sum, ply| {
            add_leaves(sum, count(self, &generator.play(state, ply))?)
        });
        self.spare_lists.push(plies);
        sum
    }
}
