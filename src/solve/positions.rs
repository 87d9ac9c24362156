//! The position of each node, and the node of each position. Under the counts, those are part of it.

use hashbrown::HashTable;

use super::{graph::NodeId, knowledge::CountsId};
use crate::{
    movegen::{Generator, Model, Packing, State},
    table::Bits,
};

pub(super) struct Positions<const N: usize> {
    packing: Packing<N>,
    /// In the order of their nodes.
    packed: Packed,
    index: HashTable<NodeId>,
    /// The one that is being looked for.
    key: Vec<u64>,
}

struct Packed {
    words: Vec<u64>,
    each: usize,
}

impl Packed {
    fn of(&self, node: NodeId) -> &[u64] {
        &self.words[node as usize * self.each..][..self.each]
    }
}

impl<const N: usize> Positions<N> {
    pub fn new<M: Model>(
        generator: &Generator<N, M>,
        root: &State<N, M>,
        has_counts: bool,
    ) -> Self {
        let packing = Packing::new(generator, root);
        Self {
            packing,
            packed: Packed {
                words: Vec::new(),
                each: packing.words() + usize::from(has_counts),
            },
            index: HashTable::new(),
            key: Vec::new(),
        }
    }

    pub fn state<M: Model>(&self, node: NodeId) -> (State<N, M>, Option<CountsId>) {
        let (position, counts) = self.packed.of(node).split_at(self.packing.words());
        let counts = counts.first().map(|&counts| counts as CountsId);
        (self.packing.unpack(position), counts)
    }

    pub fn find<M: Model>(
        &mut self,
        state: &State<N, M>,
        counts: Option<CountsId>,
    ) -> Option<NodeId> {
        self.packing.pack(state, &mut self.key);
        self.key.extend(counts.map(u64::from));
        let is_it = |&node: &NodeId| self.packed.of(node) == self.key;
        self.index.find(hash(&self.key), is_it).copied()
    }

    /// `add` must give the next node.
    pub fn find_or_add<M: Model>(
        &mut self,
        state: &State<N, M>,
        counts: Option<CountsId>,
        add: impl FnOnce() -> NodeId,
    ) -> NodeId {
        self.find(state, counts).unwrap_or_else(|| {
            let node = add();
            self.packed.words.extend(&self.key);
            self.index
                .insert_unique(hash(&self.key), node, |&it| hash(self.packed.of(it)));
            node
        })
    }

    /// The next node stands for no one position.
    pub fn skip(&mut self) {
        let Packed { words, each } = &mut self.packed;
        words.resize(words.len() + *each, 0);
    }

    /// The most that it takes on the way to holding `more` positions more.
    pub fn bytes_with(&self, more: usize) -> usize {
        // While the index doubles, the old one is still there.
        let grows = self.index.len() + more > self.index.capacity();
        size_of_val(&self.packed.words[..])
            + self.index.allocation_size() * if grows { 3 } else { 1 }
    }

    /// False if the machine has no room.
    pub fn reserve(&mut self, more: usize) -> bool {
        let packed = &mut self.packed;
        packed.words.try_reserve(more * packed.each).is_ok()
            && self
                .index
                .try_reserve(more, |&it| hash(packed.of(it)))
                .is_ok()
    }
}

fn hash(words: &[u64]) -> u64 {
    words.iter().fold(0, |hash, &word| Bits([word]).mix(hash))
}
