//! Runs a count at one width of bitboard, on any number of threads.

use std::{panic, sync::atomic::AtomicU64, thread};

use super::{
    Options,
    batch::Batched,
    cache::Cache,
    counter::{CountFailure, Counter, KnownCounts, add_leaves},
    split::Split,
};
use crate::{
    game::AnyState,
    jobs::Progress,
    movegen::{Generator, Storage},
};

/// Hides the width and storage of a `Session`.
pub(super) trait AnySession: Send + Sync {
    /// Counts the leaves under `root`. If `progress` is cancelled, it fails or the count is short.
    fn count(&self, root: &AnyState, depth: u32, progress: &Progress)
    -> Result<u128, CountFailure>;
}

/// A session holds the generator, options and cache that last from one count to the next.
pub(super) struct Session<const N: usize, S: Storage> {
    generator: Generator<N, S>,
    options: Options,
    cache: Option<Cache<N, S>>,
}

impl<const N: usize, S: Storage> Session<N, S>
where
    Generator<N, S>: Batched<N, S>,
{
    pub fn new(generator: &Generator<N, S>, options: Options) -> Self {
        Self {
            generator: generator.clone(),
            options,
            cache: Cache::new(options.cache_bytes),
        }
    }

    fn counter<'a>(&'a self, progress: &'a Progress) -> Counter<'a, N, S> {
        let cache = self
            .cache
            .as_ref()
            .map(|cache| cache as &dyn KnownCounts<N, S>);
        Counter::new(
            &self.generator,
            self.options.counting,
            self.options.instructions,
            cache,
        )
        .heeding(progress)
    }
}

impl<const N: usize, S: Storage> AnySession for Session<N, S>
where
    Generator<N, S>: Batched<N, S>,
{
    fn count(
        &self,
        root: &AnyState,
        depth: u32,
        progress: &Progress,
    ) -> Result<u128, CountFailure> {
        let root = root.narrow();
        let mut counter = self.counter(progress);
        let split = Split::choose(&mut counter, &root, depth, self.options.shard)?;
        let tasks = self.options.shard.share_of(split.tasks);
        progress.begin(tasks);
        let claimed = AtomicU64::new(0);
        let help = || split.work(&mut self.counter(progress), &root, &claimed, progress);
        thread::scope(|scope| {
            // Where the system has no thread to spare, the others do its share.
            let helpers: Vec<_> = (1..tasks.min(self.options.threads as u64))
                .filter_map(|_| thread::Builder::new().spawn_scoped(scope, help).ok())
                .collect();
            let mut leaves = split.work(&mut counter, &root, &claimed, progress)?;
            for helper in helpers {
                let part = helper
                    .join()
                    .unwrap_or_else(|cause| panic::resume_unwind(cause))?;
                leaves = add_leaves(leaves, part)?;
            }
            Ok(leaves)
        })
    }
}
