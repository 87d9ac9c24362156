//! Cuts a count into tasks, for threads, shards and progress.
//!
//! The tasks are the positions at one depth, numbered in the generator's order. They are never
//! stored: each thread walks the top of the tree itself and stops at the numbers that it has
//! claimed.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::counter::{CountFailure, Counter, add_leaves};
use crate::{
    jobs::{Progress, Shard},
    movegen::{State, Storage},
};

/// This many tasks for each part are enough for even shares.
const TASKS_PER_PART: u64 = 64;
/// This many tasks are enough for a steady estimate of the time left.
const TASKS_IN_LONG_RUN: u64 = 20_000;
/// No task is made smaller than this, unless shards need it.
const TASK_DEPTH: u32 = 5;
/// Small tasks are finished together, in groups of about this many leaves.
const LEAVES_IN_GROUP: u128 = 1 << 21;
const MOST_TASKS_IN_GROUP: u64 = 256;
/// No task has this number, so a thread that claims it stops.
const STOPPED: u64 = 1 << 40;

/// A split says at which depth a count is cut into tasks.
pub(super) struct Split {
    pub tasks: u64,
    depth_above: u32,
    depth_below: u32,
    shard: Shard,
}

impl Split {
    /// Chooses a split from the position, the depth and the number of shards alone, so that shards
    /// fit together on any machines.
    pub fn choose<const N: usize, S: Storage>(
        counter: &mut Counter<'_, N, S>,
        root: &State<N, S>,
        depth: u32,
        shard: Shard,
    ) -> Result<Self, CountFailure> {
        let mut split = Self {
            tasks: 1,
            depth_above: 0,
            depth_below: depth,
            shard,
        };
        while split.needs_more_tasks() {
            split.depth_above += 1;
            split.depth_below -= 1;
            split.tasks = counter
                .count(root, split.depth_above)?
                .try_into()
                .map_err(|_| CountFailure::Overflow)?;
        }
        Ok(split)
    }

    fn needs_more_tasks(&self) -> bool {
        let for_shards = self.shard.count > 1
            && self.depth_below > 0
            && self.tasks < TASKS_PER_PART * self.shard.count;
        for_shards
            || (self.depth_below > TASK_DEPTH && self.tasks < TASKS_IN_LONG_RUN)
            || (self.depth_below == TASK_DEPTH && self.tasks < TASKS_PER_PART)
    }

    /// Counts tasks until none is left unclaimed.
    pub fn work<const N: usize, S: Storage>(
        &self,
        counter: &mut Counter<'_, N, S>,
        root: &State<N, S>,
        claimed: &AtomicU64,
        progress: &Progress,
    ) -> Result<u128, CountFailure> {
        let mut walk = Walk {
            split: self,
            claimed,
            progress,
            passed: 0,
            next_own: 0,
            group: Group {
                size: 1,
                tasks: 0,
                leaves: 0,
            },
        };
        walk.claim();
        walk.count(counter, root, self.depth_above)
            .and_then(|leaves| add_leaves(leaves, walk.finish_group(counter)?))
            .inspect_err(|_| claimed.store(STOPPED, Relaxed))
    }
}

/// A walk is one thread's way through the top of the tree.
struct Walk<'a> {
    split: &'a Split,
    claimed: &'a AtomicU64,
    progress: &'a Progress,
    passed: u64,
    next_own: u64,
    group: Group,
}

/// A group is some small tasks that share the batch pipeline.
struct Group {
    size: u64,
    /// Counts the tasks that have begun; `leaves` is what they have given so far.
    tasks: u64,
    leaves: u128,
}

impl Walk<'_> {
    fn claim(&mut self) {
        let nth = if self.progress.is_cancelled() {
            STOPPED
        } else {
            self.claimed.fetch_add(1, Relaxed)
        };
        self.next_own = self.split.shard.task(nth);
    }

    fn count<const N: usize, S: Storage>(
        &mut self,
        counter: &mut Counter<'_, N, S>,
        state: &State<N, S>,
        depth: u32,
    ) -> Result<u128, CountFailure> {
        if self.next_own >= self.split.tasks {
            return Ok(0);
        }
        if depth > 0 {
            return counter.sum_over_children(state, |counter, child| {
                self.count(counter, child, depth - 1)
            });
        }
        self.passed += 1;
        if self.passed - 1 != self.next_own {
            return Ok(0);
        }
        let begun = counter.begin(state, self.split.depth_below)?;
        self.group.leaves = add_leaves(self.group.leaves, begun)?;
        self.group.tasks += 1;
        let is_full = self.group.tasks == self.group.size;
        let leaves = if is_full {
            self.finish_group(counter)?
        } else {
            0
        };
        self.claim();
        Ok(leaves)
    }

    /// Finishes the group's tasks, and gives all their leaves.
    fn finish_group<const N: usize, S: Storage>(
        &mut self,
        counter: &mut Counter<'_, N, S>,
    ) -> Result<u128, CountFailure> {
        let leaves = add_leaves(self.group.leaves, counter.finish()?)?;
        self.progress.advance(self.group.tasks);
        let size = if leaves < LEAVES_IN_GROUP {
            2 * self.group.size
        } else {
            self.group.size / 2
        };
        self.group = Group {
            size: size.clamp(1, MOST_TASKS_IN_GROUP),
            tasks: 0,
            leaves: 0,
        };
        Ok(leaves)
    }
}
