//! Implements a priority queue for many items with few priorities.

use std::collections::BTreeMap;

pub(super) struct Buckets<K, T> {
    buckets: BTreeMap<K, Vec<T>>,
}

impl<K: Ord + Copy, T> Buckets<K, T> {
    pub fn new() -> Self {
        Self {
            buckets: BTreeMap::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.buckets.is_empty()
    }

    pub fn push(&mut self, key: K, item: T) {
        self.buckets.entry(key).or_default().push(item);
    }

    /// Takes the item with the least key. Of several, it takes the last that was pushed.
    pub fn pop(&mut self) -> Option<(K, T)> {
        let mut first = self.buckets.first_entry()?;
        let popped = (*first.key(), first.get_mut().pop()?);
        if first.get().is_empty() {
            first.remove();
        }
        Some(popped)
    }
}
