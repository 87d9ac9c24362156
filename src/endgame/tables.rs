//! Owns the solved endgame tables. The engine, the solver and [`Tablebase`](super::Tablebase)
//! differ only in which sets of material they ask for.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    Materials, Value, closure,
    index::Index,
    slice::{Cells, Slice},
};
use crate::{
    Variant,
    game::ImmediateDraws,
    movegen::{Flat, Generator, State, Storage},
};

pub(crate) const BYTES_PER_POSITION: u64 = 2;

/// The tables are the sets of material of one variant that are solved so far. With each set, they
/// hold all that it can turn into.
pub(crate) struct Tables<const N: usize, S: Storage = Flat> {
    variant: Variant,
    pub(super) generator: Generator<N, S>,
    pub(super) draws: ImmediateDraws<N>,
    pub(super) slices: BTreeMap<Materials, Slice<N, S>>,
    most_pieces: u32,
}

impl<const N: usize, S: Storage> Tables<N, S> {
    /// Makes tables with nothing solved.
    pub fn new(variant: &Variant, generator: Generator<N, S>) -> Self {
        Self {
            variant: variant.clone(),
            generator,
            draws: ImmediateDraws::new(variant),
            slices: BTreeMap::new(),
            most_pieces: 0,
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

    pub fn bytes(&self) -> u64 {
        self.positions() * BYTES_PER_POSITION
    }

    /// Counts the positions that tables of `sets` would have.
    pub fn positions_in(&self, sets: &[Materials]) -> u64 {
        let size = |&materials| Index::new(&self.generator, materials).size();
        sets.iter().map(size).fold(0, u64::saturating_add)
    }

    /// Gives the value of a position whose material is known to be solved.
    pub(super) fn value(&self, state: &State<N, S>) -> Value {
        let slice = &self.slices[&state.materials()];
        slice.cells.value(slice.index.number(state))
    }

    /// Gives the value of a position in which the game is over.
    #[inline(always)]
    pub(super) fn value_at_once(&self, state: &State<N, S>, has_no_move: bool) -> Option<Value> {
        let by_line = self.generator.decision(state).map(|end| end.winner);
        let by_moves = has_no_move.then(|| self.generator.winner_without_moves(state));
        match by_line.or(by_moves) {
            Some(Some(winner)) if winner == state.side => Some(Value::Win(0)),
            Some(Some(_)) => Some(Value::Loss(0)),
            Some(None) => Some(Value::Draw),
            None => self.draws.apply_to(state).then_some(Value::Draw),
        }
    }

    /// Lets go of all but `sets`.
    pub fn keep_only(&mut self, sets: &[Materials]) {
        self.slices.retain(|materials, _| sets.contains(materials));
        let sizes = self
            .slices
            .keys()
            .map(|&materials| closure::pieces(materials));
        self.most_pieces = sizes.max().unwrap_or(0).into();
    }

    pub(super) fn insert(&mut self, materials: Materials, index: Index<N, S>, cells: Arc<Cells>) {
        self.slices.insert(materials, Slice { index, cells });
        self.most_pieces = self.most_pieces.max(closure::pieces(materials).into());
    }
}

impl<const N: usize> Tables<N> {
    /// Lists the sets of at most `most_pieces` that `root` can turn into and that a table can hold,
    /// in the order in which they must be solved.
    pub fn sets_within(&self, root: Materials, most_pieces: u16) -> Vec<Materials> {
        closure::closure_within(&self.variant, root, most_pieces)
    }

    /// Gives the value for the side to move, if that material is solved and is all on the board.
    #[inline(always)]
    pub fn probe<S: Storage>(&self, state: &State<N, S>) -> Option<Value> {
        if (state.own | state.foe).len() > self.most_pieces || state.has_men_in_hand() {
            return None;
        }
        let slice = self.slices.get(&state.materials())?;
        Some(slice.cells.value(slice.index.number(&state.tops())))
    }
}
