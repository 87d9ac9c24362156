//! Implements a list that grows without moving its items.

use std::ops::{Index, IndexMut};

/// A block holds this many items.
const BLOCK: usize = 1 << 13;

/// This list grows a block at a time. A `Vec` that doubles holds its old contents and its new
/// ones at once, and leaves gaps that the next cannot use, which would pass a limit on memory.
pub(super) struct Blocks<T> {
    /// Each block has room for `BLOCK` items, and they are filled in order.
    blocks: Vec<Vec<T>>,
    len: usize,
}

impl<T> Blocks<T> {
    pub fn new() -> Self {
        Self {
            blocks: Vec::new(),
            len: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Makes room for `more` items. It gives false if the machine has none.
    pub fn reserve(&mut self, more: usize) -> bool {
        while self.blocks.len() * BLOCK < self.len + more {
            let mut block = Vec::new();
            if block.try_reserve_exact(BLOCK).is_err() {
                return false;
            }
            self.blocks.push(block);
        }
        true
    }

    pub fn push(&mut self, item: T) {
        if self.len == self.blocks.len() * BLOCK {
            self.blocks.push(Vec::with_capacity(BLOCK));
        }
        self.blocks[self.len / BLOCK].push(item);
        self.len += 1;
    }

    pub fn iter_from(&self, start: usize) -> impl Iterator<Item = &T> {
        (start..self.len).map(|index| &self[index])
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.blocks.iter_mut().flatten()
    }
}

impl<T> Index<usize> for Blocks<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        &self.blocks[index / BLOCK][index % BLOCK]
    }
}

impl<T> IndexMut<usize> for Blocks<T> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.blocks[index / BLOCK][index % BLOCK]
    }
}

#[test]
fn items_keep_their_places_across_blocks() {
    let mut list = Blocks::new();
    assert!(list.reserve(BLOCK + 1));
    (0..3 * BLOCK).for_each(|item| list.push(item));
    list.iter_mut().for_each(|item| *item += 1);
    assert!(list.iter_from(BLOCK - 1).copied().eq(BLOCK..=3 * BLOCK));
}
