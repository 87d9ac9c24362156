//! Owns the solved endgame tables. The engine, the solver and [`Tablebase`](super::Tablebase)
//! differ only in which sets of material they ask for.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    Materials, Value,
    index::Index,
    plan,
    retrograde::Retrograde,
    slice::{Cells, Slice},
    store::Store,
};
use crate::{
    Progress, Variant,
    diagnostics::Result,
    game::ImmediateDraws,
    movegen::{Generator, State, Storage},
};

pub(crate) const BYTES_PER_POSITION: u64 = 2;

/// The tables are the sets of material of one variant that are solved so far. With each set, they
/// hold all that it can turn into.
pub(crate) struct Tables<const N: usize> {
    variant: Variant,
    pub(super) generator: Generator<N>,
    pub(super) draws: ImmediateDraws<N>,
    pub(super) slices: BTreeMap<Materials, Slice<N>>,
    most_pieces: u32,
    /// Holds the store that engines share, once it is needed.
    store: Option<Store>,
}

impl<const N: usize> Tables<N> {
    /// Makes tables with nothing solved.
    pub fn new(variant: &Variant, generator: Generator<N>) -> Self {
        Self {
            variant: variant.clone(),
            generator,
            draws: ImmediateDraws::new(variant),
            slices: BTreeMap::new(),
            most_pieces: 0,
            store: None,
        }
    }

    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    pub fn is_empty(&self) -> bool {
        self.slices.is_empty()
    }

    pub fn has(&self, materials: Materials) -> bool {
        self.slices.contains_key(&materials)
    }

    /// Counts the positions that are solved.
    pub fn positions(&self) -> u64 {
        self.slices.values().map(|slice| slice.index.size()).sum()
    }

    /// Counts the positions that tables of `sets` would have.
    pub fn positions_in(&self, sets: &[Materials]) -> u64 {
        let size = |&materials| Index::new(&self.generator, materials).size();
        sets.iter().map(size).fold(0, u64::saturating_add)
    }

    /// Lists the sets of at most `most_pieces` that `root` can turn into and that a table can hold,
    /// in the order in which they must be solved.
    pub fn sets_within(&self, root: Materials, most_pieces: u16) -> Vec<Materials> {
        plan::closure_within(&self.variant, root, most_pieces)
    }

    /// Gives the value for the side to move, if that material is solved.
    #[inline(always)]
    pub fn probe<S: Storage>(&self, state: &State<N, S>) -> Option<Value> {
        if (state.own | state.foe).len() > self.most_pieces {
            return None;
        }
        let slice = self.slices.get(&state.materials())?;
        Some(slice.cells.value(slice.index.number(&state.tops())))
    }

    /// Gives the value of a position whose material is known to be solved.
    pub(super) fn value(&self, state: &State<N>) -> Value {
        let slice = &self.slices[&state.materials()];
        slice.cells.value(slice.index.number(state))
    }

    /// Solves each of `sets` that is missing, in order, on rayon's current thread pool.
    pub fn solve(&mut self, sets: &[Materials], progress: &Progress) -> Result<()> {
        let missing = Vec::from_iter(sets.iter().copied().filter(|&it| !self.has(it)));
        progress.begin(2 * self.positions_in(&missing));
        for materials in missing {
            let index = Index::new(&self.generator, materials);
            let mut analysis = Retrograde::new(index.size())?;
            while !analysis.is_finished() {
                analysis.advance(self, &index, usize::MAX, progress)?;
            }
            self.insert(materials, index, Arc::new(analysis.cells));
        }
        Ok(())
    }

    /// Solves one set on this thread, in the store that all engines share, until it is done or it
    /// `must_stop`. It says whether the set is solved. What was done is kept for the next call.
    pub fn solve_shared(
        &mut self,
        materials: Materials,
        must_stop: &mut dyn FnMut() -> bool,
    ) -> Result<bool> {
        let store = self
            .store
            .get_or_insert_with(|| Store::shared(&self.variant))
            .clone();
        let index = Index::new(&self.generator, materials);
        loop {
            if let Some(cells) = store.step(materials, &index, self)? {
                self.insert(materials, index, cells);
                return Ok(true);
            }
            if must_stop() {
                return Ok(false);
            }
        }
    }

    /// Lets go of all but `sets`.
    pub fn keep_only(&mut self, sets: &[Materials]) {
        self.slices.retain(|materials, _| sets.contains(materials));
        let sizes = self.slices.keys().map(|&materials| plan::pieces(materials));
        self.most_pieces = sizes.max().unwrap_or(0).into();
    }

    fn insert(&mut self, materials: Materials, index: Index<N>, cells: Arc<Cells>) {
        self.slices.insert(materials, Slice { index, cells });
        self.most_pieces = self.most_pieces.max(plan::pieces(materials).into());
    }
}
