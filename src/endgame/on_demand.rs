//! The small tables that a search can use, chosen by the material at its root.

use std::{
    sync::{Arc, Mutex, TryLockError},
    thread,
};

use super::{
    Armies, Value,
    index::Index,
    plan::{closure_within, pieces},
    retrograde::Slices,
    store::{MAX_CELLS, Step, Store},
};
use crate::{
    Side, Variant,
    movegen::{Generator, State, Storage},
};

/// With at most `root` pieces on the board, the engine takes the tables of up to `solved` pieces
/// that can arise, if they have no more than `cells` positions. It takes the first that fits.
struct Tier {
    root: u32,
    solved: u16,
    cells: u64,
}

#[rustfmt::skip]
const TIERS: [Tier; 3] = [
    Tier { root: 3, solved: 3, cells: MAX_CELLS },
    Tier { root: 4, solved: 4, cells: 800_000 },
    Tier { root: 5, solved: 3, cells: 2_000_000 },
];

pub(crate) struct OnDemand<const N: usize> {
    ready: Slices<N>,
    /// The most of any table that is ready.
    most_pieces: u32,
    /// The material that tables were last chosen for.
    root: Option<Armies>,
    /// The next to solve is last.
    missing: Vec<Armies>,
    store: Option<Arc<Mutex<Store<N>>>>,
}

impl<const N: usize> OnDemand<N> {
    pub fn new(variant: &Variant, generator: Generator<N>) -> Self {
        Self {
            ready: Slices::new(variant, generator),
            most_pieces: 0,
            root: None,
            missing: Vec::new(),
            store: None,
        }
    }

    /// Solves the tables for a search from `root`, until they are done or it `must_stop`.
    pub fn prepare<S: Storage>(&mut self, root: &State<N, S>, mut must_stop: impl FnMut() -> bool) {
        let armies = Side::BOTH.map(|side| root.material(side));
        if self.root.replace(armies) != Some(armies) {
            self.missing = self.wanted(armies);
            self.ready.slices.retain(|it, _| self.missing.contains(it));
            self.missing
                .retain(|it| !self.ready.slices.contains_key(it));
            self.missing.reverse();
        }
        while let Some(&armies) = self.missing.last() {
            match self.step(armies) {
                Step::Solved(slice) => {
                    self.ready.slices.insert(armies, slice);
                    self.missing.pop();
                }
                Step::GoesOn if must_stop() => break,
                Step::GoesOn => {}
                Step::Failed => self.missing.clear(),
            }
        }
        let sizes = self.ready.slices.keys().map(|&armies| pieces(armies));
        self.most_pieces = sizes.max().unwrap_or(0).into();
    }

    pub fn is_empty(&self) -> bool {
        self.ready.slices.is_empty()
    }

    /// For the side to move, if its table is ready. Those of all that it can turn into then are.
    #[inline(always)]
    pub fn value<S: Storage>(&self, state: &State<N, S>) -> Option<Value> {
        if (state.own | state.foe).len() > self.most_pieces {
            return None;
        }
        self.ready.probe(state)
    }

    fn wanted(&self, root: Armies) -> Vec<Armies> {
        let Slices {
            variant, generator, ..
        } = &self.ready;
        let fits = |tier: &Tier| {
            let slices = closure_within(variant, root, tier.solved);
            let cells = slices.iter().map(|&it| Index::new(generator, it).size());
            (cells.sum::<u64>() <= tier.cells).then_some(slices)
        };
        TIERS
            .iter()
            .filter(|tier| {
                u32::from(pieces(root)) <= tier.root && !variant.rules_of_play().has_stacks()
            })
            .find_map(fits)
            .unwrap_or_default()
    }

    fn step(&mut self, armies: Armies) -> Step<N> {
        let store = self
            .store
            .get_or_insert_with(|| Store::shared(&self.ready.variant));
        match store.try_lock() {
            Ok(mut store) => store.step(armies, &self.ready),
            // Waiting for the lock could outlast the clock.
            Err(TryLockError::WouldBlock) => {
                thread::yield_now();
                Step::GoesOn
            }
            Err(TryLockError::Poisoned(_)) => Step::Failed,
        }
    }
}
