//! Caches the counts of subtrees. An entry holds its whole position, so a hit is never a guess.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::counter::KnownCounts;
use crate::movegen::{State, Storage};

/// The cache has this many stripes. Each has its own lock, and takes no memory until it is written
/// to.
const STRIPES: usize = 1024;

#[derive(Clone, Copy)]
struct Entry<const N: usize, S: Storage> {
    state: State<N, S>,
    /// The depth is 0 in an unused entry.
    depth: u8,
    /// Holds the count, low half first. A `u128` would be padded to a larger entry.
    leaves: [u64; 2],
}

/// A bucket keeps the deepest count that came to it, and the latest.
type Bucket<const N: usize, S> = [Entry<N, S>; 2];

pub(super) struct Cache<const N: usize, S: Storage> {
    stripes: Vec<Mutex<Vec<Bucket<N, S>>>>,
    buckets_per_stripe: usize,
}

impl<const N: usize, S: Storage> Cache<N, S> {
    /// Makes a cache, unless `bytes` is too small to be of use.
    pub fn new(bytes: usize) -> Option<Self> {
        let buckets_per_stripe = bytes / STRIPES / size_of::<Bucket<N, S>>();
        (buckets_per_stripe > 0).then(|| Self {
            stripes: (0..STRIPES).map(|_| Mutex::default()).collect(),
            buckets_per_stripe,
        })
    }

    fn locate(
        &self,
        state: &State<N, S>,
        depth: u32,
    ) -> (MutexGuard<'_, Vec<Bucket<N, S>>>, usize) {
        let hash = state.hash().wrapping_add(depth.into());
        let index = (u128::from(hash) * self.buckets_per_stripe as u128) >> 64;
        (
            self.stripes[hash as usize % STRIPES]
                .lock()
                .unwrap_or_else(PoisonError::into_inner),
            index as usize,
        )
    }
}

impl<const N: usize, S: Storage> KnownCounts<N, S> for Cache<N, S> {
    fn get(&self, state: &State<N, S>, depth: u32) -> Option<u128> {
        let (stripe, index) = self.locate(state, depth);
        let entry = stripe
            .get(index)?
            .iter()
            .find(|entry| u32::from(entry.depth) == depth && entry.state == *state)?;
        Some(u128::from(entry.leaves[1]) << 64 | u128::from(entry.leaves[0]))
    }

    fn put(&self, state: &State<N, S>, depth: u32, leaves: u128) {
        let entry = Entry {
            state: *state,
            depth: depth as u8,
            leaves: [leaves as u64, (leaves >> 64) as u64],
        };
        let (mut stripe, index) = self.locate(state, depth);
        // If the memory is not there, the count is only slower.
        if stripe.is_empty() && stripe.try_reserve_exact(self.buckets_per_stripe).is_ok() {
            let unused = Entry { depth: 0, ..entry };
            for _ in 0..self.buckets_per_stripe {
                stripe.push([unused, unused]);
            }
        }
        if let Some([deepest, latest]) = stripe.get_mut(index) {
            *latest = if entry.depth >= deepest.depth {
                std::mem::replace(deepest, entry)
            } else {
                entry
            };
        }
    }
}
