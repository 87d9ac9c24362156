//! Maps each node to its position, and each position to its node. In a search under the counts (the
//! draw rules that count moves or repeats), a position includes them.

use hashbrown::HashTable;

use super::{blocks::Blocks, graph::NodeId, knowledge::CountsId};
use crate::{
    movegen::{Generator, Packing, State, Storage},
    table::Bits,
};

/// The positions are those of a graph's nodes. Each method takes a `key`, which is room for the words of one.
pub(super) struct Positions<const N: usize> {
    packing: Packing<N>,
    /// Holds the positions in the order of their nodes.
    packed: Packed,
    index: HashTable<NodeId>,
}

struct Packed {
    words: Blocks<u64>,
    each: usize,
}

impl Packed {
    fn of(&self, node: NodeId) -> impl Iterator<Item = u64> {
        self.words
            .iter_from(node as usize * self.each)
            .take(self.each)
            .copied()
    }
}

impl<const N: usize> Positions<N> {
    pub fn new<S: Storage>(
        generator: &Generator<N, S>,
        root: &State<N, S>,
        has_counts: bool,
    ) -> Self {
        let packing = Packing::new(generator, root);
        Self {
            packing,
            packed: Packed {
                words: Blocks::new(),
                each: packing.words() + usize::from(has_counts),
            },
            index: HashTable::new(),
        }
    }

    pub fn state<S: Storage>(
        &self,
        node: NodeId,
        key: &mut Vec<u64>,
    ) -> (State<N, S>, Option<CountsId>) {
        key.clear();
        key.extend(self.packed.of(node));
        let (position, counts) = key.split_at(self.packing.words());
        let counts = counts.first().map(|&counts| counts as CountsId);
        (self.packing.unpack(position), counts)
    }

    pub fn find<S: Storage>(
        &self,
        state: &State<N, S>,
        counts: Option<CountsId>,
        key: &mut Vec<u64>,
    ) -> Option<NodeId> {
        self.packing.pack(state, key);
        key.extend(counts.map(u64::from));
        let is_it = |&node: &NodeId| self.packed.of(node).eq(key.iter().copied());
        self.index.find(hash(key.iter().copied()), is_it).copied()
    }

    /// Gives the node of a position, and calls `add` if it has none. `add` must give the next node.
    pub fn find_or_add<S: Storage>(
        &mut self,
        state: &State<N, S>,
        counts: Option<CountsId>,
        key: &mut Vec<u64>,
        add: impl FnOnce() -> NodeId,
    ) -> NodeId {
        self.find(state, counts, key).unwrap_or_else(|| {
            let node = add();
            key.iter().for_each(|&word| self.packed.words.push(word));
            self.index
                .insert_unique(hash(key.iter().copied()), node, |&it| {
                    hash(self.packed.of(it))
                });
            node
        })
    }

    /// Skips the next node, which stands for no one position.
    pub fn skip(&mut self) {
        let Packed { words, each } = &mut self.packed;
        (0..*each).for_each(|_| words.push(0));
    }

    /// Gives the most bytes that it takes on the way to holding `more` positions more.
    pub fn bytes_with(&self, more: usize) -> usize {
        // While the index doubles, the old one is still there.
        let grows = self.index.len() + more > self.index.capacity();
        (self.packed.words.len() + more * self.packed.each) * size_of::<u64>()
            + self.index.allocation_size() * if grows { 3 } else { 1 }
    }

    /// Makes room for `more` positions. It gives false if the machine has none.
    pub fn reserve(&mut self, more: usize) -> bool {
        let packed = &mut self.packed;
        packed.words.reserve(more * packed.each)
            && self
                .index
                .try_reserve(more, |&it| hash(packed.of(it)))
                .is_ok()
    }
}

fn hash(words: impl Iterator<Item = u64>) -> u64 {
    words.fold(0, |hash, word| Bits([word]).mix(hash))
}
