//! Answers questions about solved tables, whatever the width of their board.

use std::ops::Range;

use super::{Census, Materials, SolvedPosition, Tables, Value};
use crate::{
    Position,
    game::AnyState,
    movegen::{State, Storage},
};

/// A decided position is one of a table that a side wins.
pub(crate) struct Decided {
    pub number: usize,
    pub state: AnyState,
    pub value: Value,
}

/// Hides the width of `Tables`. The material that is asked about must be solved.
pub(super) trait AnyTables: Send + Sync {
    fn covers(&self, materials: Materials) -> bool;

    fn value_of(&self, state: &AnyState) -> Value;

    /// Gives the position that has `number`, unless that stands for no placement.
    fn state(&self, materials: Materials, number: usize) -> Option<AnyState>;

    /// Gives the positions in which a win takes more than `plies`, in the order of their numbers.
    fn decided_after(
        &self,
        materials: Materials,
        plies: u16,
    ) -> Box<dyn Iterator<Item = Decided> + '_>;

    /// Counts the positions by value, for each `Side` to move.
    fn census(&self, materials: Materials) -> [Census; 2];

    fn positions(&self, materials: Materials) -> Box<dyn Iterator<Item = SolvedPosition> + '_>;

    /// Gives the plies of the longest win in any table whose material `is_wanted`.
    fn longest_among(&self, is_wanted: &dyn Fn(Materials) -> bool) -> u16;

    /// Counts the numbers in all the tables.
    fn size(&self) -> u64;

    /// Counts the numbers of the positions in one table that have no offenders.
    fn size_of(&self, materials: Materials) -> u64;
}

impl<const N: usize, S: Storage> AnyTables for Tables<N, S> {
    fn covers(&self, materials: Materials) -> bool {
        self.has(materials)
    }

    fn value_of(&self, state: &AnyState) -> Value {
        self.value(&state.narrow())
    }

    fn state(&self, materials: Materials, number: usize) -> Option<AnyState> {
        self.slices[&materials]
            .index
            .state(number)
            .map(State::widen)
    }

    fn decided_after(
        &self,
        materials: Materials,
        plies: u16,
    ) -> Box<dyn Iterator<Item = Decided> + '_> {
        let slice = &self.slices[&materials];
        Box::new((0..slice.index.placements()).filter_map(move |number| {
            let value = Some(slice.cells.value(number)).filter(|it| it.plies() > Some(plies))?;
            let state = slice.index.state(number)?.widen();
            Some(Decided {
                number,
                state,
                value,
            })
        }))
    }

    fn longest_among(&self, is_wanted: &dyn Fn(Materials) -> bool) -> u16 {
        let wanted = self
            .slices
            .iter()
            .filter(|(materials, _)| is_wanted(**materials));
        let lengths = wanted.flat_map(|(_, slice)| {
            (0..slice.index.size() as usize).filter_map(|number| slice.cells.value(number).plies())
        });
        lengths.max().unwrap_or(0)
    }

    fn size_of(&self, materials: Materials) -> u64 {
        self.slices[&materials].index.placements() as u64
    }

    fn census(&self, materials: Materials) -> [Census; 2] {
        let slice = &self.slices[&materials];
        let of_chunk = |numbers: Range<usize>| {
            let mut both = [Census::default(); 2];
            for number in numbers {
                let Some(state) = slice.index.state(number) else {
                    continue;
                };
                let can_capture = self.generator.can_capture(&state);
                both[state.side as usize].add(&state, slice.cells.value(number), can_capture);
            }
            both
        };

        Census::of_chunks(slice.index.placements(), &of_chunk)
    }

    fn positions(&self, materials: Materials) -> Box<dyn Iterator<Item = SolvedPosition> + '_> {
        let slice = &self.slices[&materials];
        Box::new((0..slice.index.placements()).filter_map(move |number| {
            let state = slice.index.state(number)?;
            Some(SolvedPosition {
                number,
                position: Position::new(self.variant(), state.widen()),
                value: slice.cells.value(number),
                can_capture: self.generator.can_capture(&state),
            })
        }))
    }

    fn size(&self) -> u64 {
        Tables::positions(self)
    }
}
