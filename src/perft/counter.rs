//! Counts leaves depth first on one thread, and hands the last plies to the batch pipeline.

use super::batch::{Batched, MAX_DEPTH, Pipeline};
use crate::{
    Variant,
    cpu::InstructionSet,
    diagnostics::{Code, Diagnostic, Error},
    jobs::{Progress, cancelled},
    movegen::{Counting, Generator, RawMove, State, Storage, TooManyJumps},
    rules::Side,
};

/// Smaller subtrees are counted faster than they are looked up.
const MIN_CACHED_DEPTH: u32 = 4;
/// The general path counts this many plies in one go, which cannot overflow.
const LAST_PLIES: usize = 4;
/// About this many leaves at most are counted without a look at whether to stop.
const LEAVES_AT_ONCE: u64 = 1 << 28;

/// Known counts are the counts of subtrees already made, which many threads may share.
pub(crate) trait KnownCounts<const N: usize, S: Storage> {
    fn get(&self, state: &State<N, S>, depth: u32) -> Option<u128>;
    fn put(&self, state: &State<N, S>, depth: u32, leaves: u128);
}

pub(crate) enum CountFailure {
    Jumps(TooManyJumps),
    Overflow,
    Cancelled,
}

impl From<TooManyJumps> for CountFailure {
    fn from(jumps: TooManyJumps) -> Self {
        Self::Jumps(jumps)
    }
}

impl CountFailure {
    pub fn into_error(self, variant: &Variant, depth: u32) -> Error {
        match self {
            Self::Jumps(jumps) => variant.too_many_jumps(jumps),
            Self::Cancelled => cancelled(),
            Self::Overflow => {
                let message = format!("the count at depth {depth} passes the limit of 2^128");
                Diagnostic::error(Code::CountOverflow, message).into()
            }
        }
    }
}

pub(crate) fn add_leaves(sum: u128, part: u128) -> Result<u128, CountFailure> {
    sum.checked_add(part).ok_or(CountFailure::Overflow)
}

/// A counter counts the leaves under positions, on one thread.
pub(crate) struct Counter<'a, const N: usize, S: Storage> {
    generator: &'a Generator<N, S>,
    counting: Counting,
    cache: Option<&'a dyn KnownCounts<N, S>>,
    batch: Option<Box<dyn Pipeline<N, S> + 'a>>,
    /// Holds the side to move and the depth, at the roots of what is in the pipeline.
    unfinished: Option<(Side, u32)>,
    progress: Option<&'a Progress>,
    spare_lists: Vec<Vec<RawMove<N, S>>>,
    /// Has room for the moves of each of the last plies.
    last_lists: [Vec<RawMove<N, S>>; LAST_PLIES],
}

impl<'a, const N: usize, S: Storage> Counter<'a, N, S> {
    /// Makes a counter. With no `instructions`, it uses the general path alone.
    pub fn new(
        generator: &'a Generator<N, S>,
        counting: Counting,
        instructions: Option<InstructionSet>,
        cache: Option<&'a dyn KnownCounts<N, S>>,
    ) -> Self
    where
        Generator<N, S>: Batched<N, S>,
    {
        Self {
            generator,
            counting,
            cache,
            batch: instructions.and_then(|instructions| generator.pipeline(counting, instructions)),
            unfinished: None,
            progress: None,
            spare_lists: Vec::new(),
            last_lists: Default::default(),
        }
    }

    /// Makes its counts fail soon after `progress` is cancelled.
    pub fn heeding(self, progress: &'a Progress) -> Self {
        Self {
            progress: Some(progress),
            ..self
        }
    }

    pub fn count(&mut self, state: &State<N, S>, depth: u32) -> Result<u128, CountFailure> {
        let Some(cache) = self.cache.filter(|_| depth >= MIN_CACHED_DEPTH) else {
            return self.count_afresh(state, depth);
        };
        if let Some(leaves) = cache.get(state, depth) {
            return Ok(leaves);
        }
        self.count_afresh(state, depth)
            .inspect(|&leaves| cache.put(state, depth, leaves))
    }

    /// Does as `count` does, but it may leave some of the leaves for `finish` to give. Small
    /// subtrees fill the pipeline only together. Until `finish`, all must have the same side to
    /// move and depth.
    pub fn begin(&mut self, state: &State<N, S>, depth: u32) -> Result<u128, CountFailure> {
        if self.cache.is_some() || !self.fits_pipeline(state, depth) {
            return self.count(state, depth);
        }
        self.unfinished = Some((state.side, depth));
        self.feed_pipeline(state, depth)
    }

    pub fn finish(&mut self) -> Result<u128, CountFailure> {
        match (&mut self.batch, self.unfinished.take()) {
            (Some(batch), Some((side, depth))) => Ok(batch.finish(side, depth as usize)?.into()),
            _ => Ok(0),
        }
    }

    fn count_afresh(&mut self, state: &State<N, S>, depth: u32) -> Result<u128, CountFailure> {
        if depth == 0 {
            return Ok(1);
        }
        if !self.fits_pipeline(state, depth) {
            if self.progress.is_some_and(Progress::is_cancelled) {
                return Err(CountFailure::Cancelled);
            }
            return self.sum_over_children(state, |counter, child| counter.count(child, depth - 1));
        }
        self.unfinished.get_or_insert((state.side, depth));
        add_leaves(self.feed_pipeline(state, depth)?, self.finish()?)
    }

    fn fits_pipeline(&self, state: &State<N, S>, depth: u32) -> bool {
        let deepest = if self.cache.is_some() {
            MIN_CACHED_DEPTH
        } else {
            MAX_DEPTH
        };
        (1..=deepest).contains(&depth) && !self.is_vast(state, depth)
    }

    /// Guesses whether the subtree is too large to count at once, from how freely each side moves.
    fn is_vast(&self, state: &State<N, S>, depth: u32) -> bool {
        let moves = |state| u64::from(self.generator.count_quiet_moves(&state));
        let leaves = |state, plies| moves(state).saturating_pow(plies);
        depth > MIN_CACHED_DEPTH
            && leaves(*state, depth.div_ceil(2)).saturating_mul(leaves(state.turned(), depth / 2))
                > LEAVES_AT_ONCE
    }

    /// Hands the pipeline the largest subtrees that it can count, and gives the leaves that are in
    /// none of them.
    fn feed_pipeline(&mut self, state: &State<N, S>, depth: u32) -> Result<u128, CountFailure> {
        if self
            .batch
            .as_mut()
            .is_some_and(|batch| batch.add(state, depth as usize))
        {
            Ok(0)
        } else if depth == 1 {
            Ok(self
                .generator
                .count(state, self.counting, &mut self.last_lists[1])? as u128)
        } else if depth as usize <= LAST_PLIES && self.batch.is_none() {
            let lists = &mut self.last_lists[..depth as usize];
            Ok(count_last_plies(
                self.generator,
                state,
                self.counting,
                lists,
            )?)
        } else {
            self.sum_over_children(state, |counter, child| {
                counter.feed_pipeline(child, depth - 1)
            })
        }
    }

    pub fn sum_over_children(
        &mut self,
        state: &State<N, S>,
        mut count: impl FnMut(&mut Self, &State<N, S>) -> Result<u128, CountFailure>,
    ) -> Result<u128, CountFailure> {
        let generator = self.generator;
        let mut moves = self.spare_lists.pop().unwrap_or_default();
        generator.list(state, self.counting, &mut moves)?;
        let sum = moves.iter().try_fold(0, |sum, mv| {
            add_leaves(sum, count(self, &generator.play(state, mv))?)
        });
        self.spare_lists.push(moves);
        sum
    }
}

/// Counts by the general path, a ply for each of `lists`, of which there must be two or more.
#[inline(always)]
fn count_last_plies<const N: usize, S: Storage>(
    generator: &Generator<N, S>,
    state: &State<N, S>,
    counting: Counting,
    lists: &mut [Vec<RawMove<N, S>>],
) -> Result<u128, TooManyJumps> {
    generator.instructions.with_popcount_if_narrow::<N, _>(
        #[inline(always)]
        move || {
            let (state, (moves, later)) = (*state, lists.split_first_mut().expect("a ply is left"));
            match counting {
                Counting::Moves if const { N == 1 } => {
                    generator.list_moves_inline(&state, moves)?
                }
                _ => generator.list(&state, counting, moves)?,
            };
            if let [replies] = later {
                let mut leaves = 0;
                for mv in &*moves {
                    leaves +=
                        generator.count(&generator.play(&state, mv), counting, replies)? as u64;
                }
                return Ok(leaves.into());
            }
            let mut leaves = 0;
            for mv in &*moves {
                leaves +=
                    count_last_plies(generator, &generator.play(&state, mv), counting, later)?;
            }
            Ok(leaves)
        },
    )
}
