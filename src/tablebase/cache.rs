//! Keeps the blocks that were read last, for all threads to share.

use std::sync::{
    Mutex, PoisonError,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use super::{
    codec::{BLOCK_SYMBOLS, Block},
    symbols::Contents,
};
use crate::diagnostics::Result;

/// The caches are one for values and one for distances, whose blocks are larger.
pub(super) struct Caches([Cache; 2]);

/// A cache has one slot for each block, which it shares with others if there are more blocks than slots.
pub(super) struct Cache {
    slots: Vec<Mutex<(usize, Block)>>,
    /// Counts the keys that are given out. No block has the key 0.
    keys: AtomicUsize,
}

impl Caches {
    /// Makes caches that never hold much more than `bytes`, three quarters of them for values.
    pub fn new(bytes: usize) -> Self {
        let cache = |bytes: usize, contents: Contents| {
            let slots = (bytes / (BLOCK_SYMBOLS * contents.most_bits() / 8)).clamp(16, 1 << 20);
            Cache {
                slots: (0..slots).map(|_| Mutex::default()).collect(),
                keys: AtomicUsize::new(1),
            }
        };
        Self([
            cache(bytes / 4 * 3, Contents::Values),
            cache(bytes / 4, Contents::Distances),
        ])
    }

    #[inline(always)]
    pub fn of(&self, contents: Contents) -> &Cache {
        &self.0[contents as usize]
    }
}

impl Cache {
    /// Gives the first of so many keys that no other block has.
    pub fn new_keys(&self, blocks: usize) -> usize {
        self.keys.fetch_add(blocks, Relaxed)
    }

    /// Gives one symbol of the block that has `key`, which it will `read` if it does not hold it.
    #[inline(always)]
    pub fn symbol(
        &self,
        key: usize,
        index: usize,
        read: impl FnOnce() -> Result<Block>,
    ) -> Result<u16> {
        let slot = self.slots[key % self.slots.len()].lock();
        let mut slot = slot.unwrap_or_else(PoisonError::into_inner);
        if slot.0 != key {
            *slot = (key, read()?);
        }
        Ok(slot.1.symbol(index))
    }
}
