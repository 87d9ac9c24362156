//! Counts the leaves of the move tree.

mod cache;
mod counter;
mod split;

use std::sync::atomic::AtomicU64;

use cache::Cache;
use counter::{Counter, Failure};
use split::Split;

use crate::{
    Move, Position, Variant,
    movegen::{Counting, Generator, State, batch::InstructionSet, with_generator},
    text::{Code, Diagnostic, Error, Result},
    work::{Progress, Shard},
};

pub(crate) const MAX_DEPTH: u32 = 64;

/// How to count. Only `counting` and `shard` change the result.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    pub counting: Counting,
    pub threads: usize,
    pub cache_bytes: usize,
    pub shard: Shard,
    /// `None` leaves out the batch code, and counts by the general path alone.
    pub instructions: Option<InstructionSet>,
}

impl Plan {
    pub fn simple(counting: Counting) -> Self {
        Self { counting, threads: 1, cache_bytes: 0, shard: Shard::WHOLE, instructions: Some(InstructionSet::best()) }
    }
}

impl Position {
    /// The number of lines of `depth` moves from here, at most 64. Draws are ignored.
    pub fn perft(&self, depth: u32) -> Result<u128> {
        perft(&self.variant, Plan::simple(Counting::Moves)).count(self, depth, &Progress::default())
    }
}

/// Counts positions of one variant, keeping its cache from one count to the next.
pub(crate) trait Perft: Sync {
    fn count(&self, position: &Position, depth: u32, progress: &Progress) -> Result<u128>;

    /// The count, and its part under each first move. `depth` is at least 1.
    fn divide(&self, position: &Position, depth: u32, progress: &Progress) -> Result<(u128, Vec<(Move, u128)>)>;
}

pub(crate) fn perft(variant: &Variant, plan: Plan) -> Box<dyn Perft + '_> {
    with_generator!(variant.generator(), generator => Box::new(Session { generator, plan, cache: Cache::new(plan.cache_bytes) }))
}

struct Session<'a, const N: usize> {
    generator: &'a Generator<N>,
    plan: Plan,
    cache: Option<Cache<N>>,
}

impl<const N: usize> Perft for Session<'_, N> {
    fn count(&self, position: &Position, depth: u32, progress: &Progress) -> Result<u128> {
        if depth > MAX_DEPTH {
            return Err(
                Diagnostic::error(Code::OutOfRange, format!("depth {depth} is past the limit of {MAX_DEPTH}")).into()
            );
        }
        let leaves = self.count_state(&position.state.resize(), depth, progress).map_err(|failure| match failure {
            Failure::Jumps(jumps) => position.variant.too_many_jumps(jumps),
            Failure::Overflow => overflow(depth),
        })?;
        progress.unless_cancelled().map(|()| leaves)
    }

    fn divide(&self, position: &Position, depth: u32, progress: &Progress) -> Result<(u128, Vec<(Move, u128)>)> {
        let mut plies = Vec::new();
        let listed = self.generator.list(&position.state.resize(), self.plan.counting, &mut plies);
        listed.map_err(|jumps| position.variant.too_many_jumps(jumps))?;
        plies.sort_unstable();
        let (mut total, mut branches) = (0_u128, Vec::new());
        for first in position.moves()? {
            let ply = first.ply().resize();
            let routes = plies.partition_point(|it| *it <= ply) - plies.partition_point(|it| *it < ply);
            let leaves = self.count(&position.after(first.ply()), depth - 1, progress)?.checked_mul(routes as u128);
            total = leaves.and_then(|leaves| total.checked_add(leaves)).ok_or_else(|| overflow(depth))?;
            branches.extend(leaves.map(|leaves| (first, leaves)));
        }
        Ok((total, branches))
    }
}

fn overflow(depth: u32) -> Error {
    Diagnostic::error(Code::CountOverflow, format!("the count at depth {depth} passes the limit of 2^128")).into()
}

impl<const N: usize> Session<'_, N> {
    fn count_state(&self, root: &State<N>, depth: u32, progress: &Progress) -> Result<u128, Failure> {
        let new_counter = || Counter::new(self.generator, self.plan, self.cache.as_ref());
        let mut counter = new_counter();
        let split = Split::choose(&mut counter, root, depth, self.plan.shard)?;
        let tasks = self.plan.shard.share_of(split.tasks);
        progress.begin(tasks);
        let claimed = AtomicU64::new(0);
        let work = |counter: &mut Counter<'_, N>| split.work(counter, root, &claimed, progress);
        std::thread::scope(|scope| {
            let helpers = (1..tasks.min(self.plan.threads as u64))
                // Where the system has no thread to spare, the others do its share.
                .filter_map(|_| std::thread::Builder::new().spawn_scoped(scope, || work(&mut new_counter())).ok());
            let helpers: Vec<_> = helpers.collect();
            let own = work(&mut counter);
            let theirs = helpers
                .into_iter()
                .map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            theirs.chain([own]).try_fold(0, |sum, part| counter::add(sum, part?))
        })
    }
}
