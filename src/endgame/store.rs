//! The tables that engines share. They are solved a step at a time, so that any engine can stop
//! when its clock says so, and any can go on from there.

use std::{
    any::Any,
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError, atomic::Ordering::Relaxed},
};

use super::{
    Armies,
    index::Index,
    retrograde::{Slice, Slices, Work},
    value::Cell,
};
use crate::Variant;

/// 32 MB.
pub(super) const MAX_CELLS: u64 = 1 << 24;
/// Each takes about a millisecond at most.
const CELLS_IN_STEP: usize = 1 << 12;

#[derive(Default)]
pub(super) struct Store<const N: usize> {
    solved: BTreeMap<Armies, Arc<Slice<N>>>,
    unfinished: BTreeMap<Armies, Unfinished<N>>,
}

pub(super) enum Step<const N: usize> {
    Solved(Arc<Slice<N>>),
    GoesOn,
    /// The material is past a limit of the solver's, or of the machine's.
    Failed,
}

struct Unfinished<const N: usize> {
    slice: Slice<N>,
    /// The length of the values that this pass spreads. The first pass judges instead.
    pass: Option<u16>,
    next_cell: usize,
    longest: u16,
}

impl<const N: usize> Store<N> {
    /// The store of the rules that asked last is kept, so a new engine finds the tables of the one
    /// before it.
    pub fn shared(variant: &Variant) -> Arc<Mutex<Self>> {
        static LAST: Mutex<Option<(Variant, Arc<dyn Any + Send + Sync>)>> = Mutex::new(None);
        let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = last.clone().filter(|(owner, _)| owner.plays_as(variant));
        kept.and_then(|(_, store)| store.downcast().ok())
            .unwrap_or_else(|| {
                let store = Arc::<Mutex<Self>>::default();
                *last = Some((variant.clone(), store.clone()));
                store
            })
    }

    /// `base` must have all that `armies` can turn into.
    pub fn step(&mut self, armies: Armies, base: &Slices<N>) -> Step<N> {
        if let Some(slice) = self.solved.get(&armies) {
            return Step::Solved(Arc::clone(slice));
        }
        let Some(mut job) = self
            .unfinished
            .remove(&armies)
            .or_else(|| self.begin(armies, base))
        else {
            return Step::Failed;
        };
        match job.step(base) {
            None => Step::Failed,
            Some(false) => {
                self.unfinished.insert(armies, job);
                Step::GoesOn
            }
            Some(true) => {
                let slice = Arc::new(job.slice);
                self.solved.insert(armies, Arc::clone(&slice));
                Step::Solved(slice)
            }
        }
    }

    fn begin(&mut self, armies: Armies, base: &Slices<N>) -> Option<Unfinished<N>> {
        let index = Index::new(&base.generator, armies);
        let solved = self.solved.values().map(|slice| slice.index.size());
        let unfinished = self.unfinished.values().map(|job| job.slice.index.size());
        if solved.chain(unfinished).sum::<u64>() + index.size() > MAX_CELLS {
            self.unfinished.clear();
            self.solved.retain(|it, _| base.slices.contains_key(it));
        }
        Some(Unfinished {
            slice: Slice::new(index).ok()?,
            pass: None,
            next_cell: 0,
            longest: 0,
        })
    }
}

impl<const N: usize> Unfinished<N> {
    /// Whether that was the last step. `None` if it failed.
    fn step(&mut self, base: &Slices<N>) -> Option<bool> {
        let size = self.slice.index.size() as usize;
        let cells = self.next_cell..size.min(self.next_cell + CELLS_IN_STEP);
        self.next_cell = cells.end;
        let work = Work::new(base, &self.slice);
        match self.pass {
            None => work.initialise(cells).ok()?,
            Some(Cell::MAX_PLIES) => return None,
            Some(plies) => _ = work.propagate(cells, plies).ok()?,
        }
        self.longest = self.longest.max(work.longest.load(Relaxed));
        if self.next_cell < size {
            return Some(false);
        }
        let next_pass = self.pass.map_or(0, |plies| plies + 1);
        (self.pass, self.next_cell) = (Some(next_pass), 0);
        Some(next_pass > self.longest)
    }
}
