//! Counts the positions of a set of material by their values.

use std::ops::Range;

use rayon::prelude::*;

use super::Value;
use crate::{
    Position,
    game::AnyState,
    movegen::{State, Storage},
};

/// A tally counts positions by their value for the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Counts the positions that the side to move wins.
    pub wins: u64,
    /// Counts the positions that neither side wins.
    pub draws: u64,
    /// Counts the positions that the side to move loses.
    pub losses: u64,
}

impl Tally {
    pub(crate) fn plus(self, other: Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
        }
    }
}

/// A census counts every placement of some material, with one side to move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Census {
    /// Counts the positions in which the side to move can capture at once.
    pub capturing: Tally,
    /// Counts the positions in which it cannot capture.
    pub quiet: Tally,
    pub(super) longest_win: Option<LongestWin>,
}

/// The longest win starts from the first position that has the most plies.
#[derive(Clone, Copy, Debug)]
pub(super) struct LongestWin {
    plies: u16,
    pub start: AnyState,
}

impl Census {
    /// Counts the capturing and the quiet positions together.
    pub fn all(&self) -> Tally {
        self.capturing.plus(self.quiet)
    }

    /// Adds up the counts of all the chunks of a table, for each side to move.
    pub(super) fn of_chunks(
        size: usize,
        count: &(dyn Fn(Range<usize>) -> [Self; 2] + Sync),
    ) -> [Self; 2] {
        let join =
            |one: [Self; 2], later: [Self; 2]| [one[0].plus(later[0]), one[1].plus(later[1])];
        const CHUNK: usize = 1 << 14;
        let chunks = (0..size).into_par_iter().step_by(CHUNK);
        chunks
            .map(|start| count(start..size.min(start + CHUNK)))
            .reduce(Default::default, join)
    }

    pub(super) fn add<const N: usize, S: Storage>(
        &mut self,
        state: &State<N, S>,
        value: Value,
        can_capture: bool,
    ) {
        let tally = if can_capture {
            &mut self.capturing
        } else {
            &mut self.quiet
        };
        match value {
            Value::Win(_) => tally.wins += 1,
            Value::Draw => tally.draws += 1,
            Value::Loss(_) => tally.losses += 1,
        }
        if let Value::Win(plies) = value
            && self.longest_win.is_none_or(|longest| plies > longest.plies)
        {
            self.longest_win = Some(LongestWin {
                plies,
                start: state.widen(),
            });
        }
    }

    fn plus(self, later: Self) -> Self {
        let plies = |census: &Self| census.longest_win.map(|win| win.plies);
        let longest_win = if plies(&later) > plies(&self) {
            later.longest_win
        } else {
            self.longest_win
        };
        Self {
            capturing: self.capturing.plus(later.capturing),
            quiet: self.quiet.plus(later.quiet),
            longest_win,
        }
    }
}

/// A solved position is one position of a table, with its value.
#[derive(Clone, Debug)]
pub struct SolvedPosition {
    /// Holds its number in the table.
    pub(crate) number: usize,
    /// Holds the position itself.
    pub position: Position,
    /// Holds its value for the side to move.
    pub value: Value,
    /// Says whether the side to move can capture.
    pub can_capture: bool,
}
