//! Answers questions about solved tables, whatever the width of their board.

use std::ops::Range;

use super::{
    Census, Materials, SolvedPosition, Tables, Value, closure::classes_within, index::Index, pieces,
};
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

/// The answers are the tables of one set of material and of all that it can turn into.
pub(super) struct Answers<const N: usize, S: Storage> {
    pub tables: Tables<N, S>,
    pub materials: Materials,
    /// Numbers every placement of that material, mirror images too.
    pub placements: Index<N, S>,
}

/// Hides the width of `Answers`. Its numbers are those of the placements of its own material.
pub(super) trait AnyTables: Send + Sync {
    fn value_of(&self, state: &AnyState) -> Option<Value>;

    /// Gives the position that has `number`, unless that stands for no placement.
    fn state(&self, number: usize) -> Option<AnyState>;

    /// Gives the positions in which a win takes more than `plies`, in the order of their numbers.
    fn decided_after(&self, plies: u16) -> Box<dyn Iterator<Item = Decided> + '_>;

    /// Counts the positions by value, for each `Side` to move.
    fn census(&self) -> [Census; 2];

    fn positions(&self) -> Box<dyn Iterator<Item = SolvedPosition> + '_>;

    /// Gives the plies of the longest win in any table whose material `is_wanted`.
    fn longest_among(&self, is_wanted: &dyn Fn(Materials) -> bool) -> u16;

    fn bytes(&self) -> u64;

    /// Counts the numbers of the placements of all its sets of material.
    fn size(&self) -> u64;

    /// Counts the numbers of the placements of its own material.
    fn own_size(&self) -> u64;
}

impl<const N: usize, S: Storage> Answers<N, S> {
    fn solved(&self, number: usize) -> Option<(State<N, S>, Value)> {
        let state = self.placements.state(number)?;
        Some((state, self.tables.probe(&state)?))
    }
}

impl<const N: usize, S: Storage> AnyTables for Answers<N, S> {
    fn value_of(&self, state: &AnyState) -> Option<Value> {
        self.tables.probe(&state.narrow())
    }

    fn state(&self, number: usize) -> Option<AnyState> {
        self.placements.state(number).map(State::widen)
    }

    fn decided_after(&self, plies: u16) -> Box<dyn Iterator<Item = Decided> + '_> {
        let own = self.tables.solved.get(self.materials);
        let has_any = own.is_some_and(|(table, _)| table.cells.longest() > plies);
        let numbers = 0..if has_any {
            self.placements.size() as usize
        } else {
            0
        };
        Box::new(numbers.filter_map(move |number| {
            let (state, value) = self
                .solved(number)
                .filter(|(_, it)| it.plies() > Some(plies))?;
            Some(Decided {
                number,
                state: state.widen(),
                value,
            })
        }))
    }

    fn longest_among(&self, is_wanted: &dyn Fn(Materials) -> bool) -> u16 {
        let wanted = self
            .tables
            .solved
            .iter()
            .filter(|(materials, _)| is_wanted(*materials));
        wanted
            .map(|(_, table)| table.cells.longest())
            .max()
            .unwrap_or(0)
    }

    fn census(&self) -> [Census; 2] {
        let of_chunk = |numbers: Range<usize>| {
            let mut both = [Census::default(); 2];
            for (state, value) in numbers.filter_map(|number| self.solved(number)) {
                let can_capture = self.tables.rules.generator.can_capture(&state);
                both[state.side as usize].add(&state, value, can_capture);
            }
            both
        };
        Census::of_chunks(self.placements.size() as usize, &of_chunk)
    }

    fn positions(&self) -> Box<dyn Iterator<Item = SolvedPosition> + '_> {
        let rules = &self.tables.rules;
        Box::new(
            (0..self.placements.size() as usize).filter_map(move |number| {
                let (state, value) = self.solved(number)?;
                Some(SolvedPosition {
                    number,
                    position: Position::new(&rules.variant, state.widen()),
                    value,
                    can_capture: rules.generator.can_capture(&state),
                })
            }),
        )
    }

    fn bytes(&self) -> u64 {
        self.tables.bytes()
    }

    fn size(&self) -> u64 {
        let rules = &self.tables.rules;
        let all = classes_within(
            rules.variant.rules_of_play(),
            self.materials,
            pieces(self.materials),
            false,
        );
        all.into_iter()
            .flatten()
            .map(|it| Index::of_placements(&rules.generator, it).size())
            .sum()
    }

    fn own_size(&self) -> u64 {
        self.placements.size()
    }
}
