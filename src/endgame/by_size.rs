//! The tables of all the endings that a position can lead to, solved one piece more at a time.

use super::{
    Armies, Value,
    index::Index,
    plan::{BYTES_PER_CELL, closure_within, pieces},
    retrograde::Slices,
    solution::Solution,
};
use crate::{
    Position, Progress, Side,
    diagnostics::Result,
    movegen::{Generator, State, Storage},
};

pub(crate) struct TablesBySize<const N: usize> {
    ready: Slices<N>,
    root: Armies,
    most_pieces: u16,
}

impl<const N: usize> TablesBySize<N> {
    /// With none solved.
    pub fn new(root: &Position, generator: Generator<N>) -> Self {
        Self {
            ready: Slices::new(root.variant(), generator),
            root: Side::BOTH.map(|side| root.material(side)),
            most_pieces: 0,
        }
    }

    /// They have every position with no more pieces than this, unless it can have a streak.
    pub fn most_pieces(&self) -> u16 {
        self.most_pieces
    }

    pub fn bytes(&self) -> u64 {
        self.ready.size() * BYTES_PER_CELL
    }

    /// What they would take with one piece more. `None` if no table has that many.
    pub fn bytes_when_grown(&self) -> Option<u64> {
        let slices = self.slices_within(self.most_pieces + 1);
        let grows = slices.len() > self.ready.slices.len();
        grows.then(|| self.bytes_of(&slices))
    }

    /// Whether they can grow to hold the root itself within `bytes`.
    pub fn can_reach_root(&self, bytes: u64) -> bool {
        // Listing the smaller sets of a huge one would itself take long.
        self.bytes_of(&[self.root]) <= bytes && {
            let slices = self.slices_within(pieces(self.root));
            slices.contains(&self.root) && self.bytes_of(&slices) <= bytes
        }
    }

    /// Solves those with one piece more, on rayon's current thread pool.
    pub fn grow(&mut self, progress: &Progress) -> Result<()> {
        let mut slices = self.slices_within(self.most_pieces + 1);
        slices.retain(|armies| !self.ready.covers(*armies));
        progress.begin(2 * self.bytes_of(&slices) / BYTES_PER_CELL);
        for armies in slices {
            let index = Index::new(&self.ready.generator, armies);
            self.ready.solve(armies, index, progress)?;
        }
        self.most_pieces += 1;
        Ok(())
    }

    /// For the side to move.
    pub fn value<S: Storage>(&self, state: &State<N, S>) -> Option<Value> {
        if (state.own | state.foe).len() > self.most_pieces.into() {
            return None;
        }
        self.ready.probe(state)
    }

    fn slices_within(&self, most_pieces: u16) -> Vec<Armies> {
        let variant = &self.ready.variant;
        if variant.rules_of_play().has_stacks() {
            return Vec::new();
        }
        closure_within(variant, self.root, most_pieces)
    }

    fn bytes_of(&self, slices: &[Armies]) -> u64 {
        let size = |&armies| Index::new(&self.ready.generator, armies).size();
        let cells = slices.iter().map(size).fold(0, u64::saturating_add);
        cells.saturating_mul(BYTES_PER_CELL)
    }
}
