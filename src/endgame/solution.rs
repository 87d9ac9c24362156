//! What can be asked of solved material.

use std::ops::Range;

use rayon::prelude::*;

use super::{Armies, Value, retrograde::Slices};
use crate::{Position, game::AnyState, movegen::State};

/// Positions by their value for the side to move.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl Tally {
    pub fn plus(self, other: Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
        }
    }
}

/// Every placement with one side to move.
#[derive(Clone, Copy, Default)]
pub(crate) struct Census {
    /// Where that side can capture at once, and where it cannot.
    pub capturing: Tally,
    pub quiet: Tally,
    pub longest_win: Option<LongestWin>,
}

/// The first position with the most plies.
#[derive(Clone, Copy)]
pub(crate) struct LongestWin {
    plies: u16,
    pub start: AnyState,
}

impl Census {
    pub fn all(&self) -> Tally {
        self.capturing.plus(self.quiet)
    }

    fn add<const N: usize>(&mut self, state: &State<N>, value: Value, can_capture: bool) {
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

/// One position of a set of material.
pub(crate) struct Solved {
    /// Its place in the table.
    pub number: usize,
    pub position: Position,
    pub value: Value,
    /// Whether the side to move can.
    pub can_capture: bool,
}

/// This is a position of a table that one side wins.
pub(crate) struct Decided {
    pub number: usize,
    pub state: AnyState,
    pub value: Value,
}

/// `Slices` of any width. The material that is asked about must be among that solved.
pub(super) trait Solution: Send + Sync {
    fn covers(&self, armies: Armies) -> bool;

    fn value_of(&self, state: &AnyState) -> Value;

    /// There is none for a number that stands for no placement.
    fn state(&self, armies: Armies, number: usize) -> Option<AnyState>;

    /// Gives the positions in which a win takes more than `plies`, in the order of their numbers.
    fn decided_after(&self, armies: Armies, plies: u16) -> Box<dyn Iterator<Item = Decided> + '_>;

    /// By the `Side` to move.
    fn census(&self, armies: Armies) -> [Census; 2];

    fn positions(&self, armies: Armies) -> Box<dyn Iterator<Item = Solved> + '_>;

    /// Gives the plies of the longest win in any table whose material `is_wanted`.
    fn longest_among(&self, is_wanted: &dyn Fn(Armies) -> bool) -> u16;

    /// The numbers in all the tables.
    fn size(&self) -> u64;

    /// The numbers in one table.
    fn size_of(&self, armies: Armies) -> u64;
}

impl<const N: usize> Solution for Slices<N> {
    fn covers(&self, armies: Armies) -> bool {
        self.slices.contains_key(&armies)
    }

    fn value_of(&self, state: &AnyState) -> Value {
        self.value(&state.narrow())
    }

    fn state(&self, armies: Armies, number: usize) -> Option<AnyState> {
        self.slices[&armies].index.state(number).map(State::widen)
    }

    fn decided_after(&self, armies: Armies, plies: u16) -> Box<dyn Iterator<Item = Decided> + '_> {
        let slice = &self.slices[&armies];
        Box::new((0..slice.index.size() as usize).filter_map(move |number| {
            let value = Some(slice.value(number)).filter(|it| it.plies() > Some(plies))?;
            let state = slice.index.state(number)?.widen();
            Some(Decided {
                number,
                state,
                value,
            })
        }))
    }

    fn longest_among(&self, is_wanted: &dyn Fn(Armies) -> bool) -> u16 {
        let wanted = self.slices.iter().filter(|(armies, _)| is_wanted(**armies));
        let lengths = wanted.flat_map(|(_, slice)| {
            (0..slice.index.size() as usize).filter_map(|number| slice.value(number).plies())
        });
        lengths.max().unwrap_or(0)
    }

    fn size_of(&self, armies: Armies) -> u64 {
        self.slices[&armies].index.size()
    }

    fn census(&self, armies: Armies) -> [Census; 2] {
        let slice = &self.slices[&armies];
        let of_chunk = |numbers: Range<usize>| {
            let mut both = [Census::default(); 2];
            for number in numbers {
                let Some(state) = slice.index.state(number) else {
                    continue;
                };
                let can_capture = self.generator.can_capture(&state);
                both[state.side as usize].add(&state, slice.value(number), can_capture);
            }
            both
        };
        let join =
            |one: [Census; 2], later: [Census; 2]| [one[0].plus(later[0]), one[1].plus(later[1])];
        slice.chunks().map(of_chunk).reduce(Default::default, join)
    }

    fn positions(&self, armies: Armies) -> Box<dyn Iterator<Item = Solved> + '_> {
        let slice = &self.slices[&armies];
        Box::new((0..slice.index.size() as usize).filter_map(move |number| {
            let state = slice.index.state(number)?;
            Some(Solved {
                number,
                position: Position::new(&self.variant, state.widen()),
                value: slice.value(number),
                can_capture: self.generator.can_capture(&state),
            })
        }))
    }

    fn size(&self) -> u64 {
        self.slices.values().map(|slice| slice.index.size()).sum()
    }
}
