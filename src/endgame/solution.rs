//! What can be asked of solved material.

use rayon::prelude::*;

use super::{Armies, Value, retrograde::Tablebase};
use crate::{Game, Position, game::AnyState, text::Result};

/// Positions by their value for the side to move.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl Tally {
    fn of(value: Value) -> Self {
        let is = |word| u64::from(value.word() == word);
        Self { wins: is("win"), draws: is("draw"), losses: is("loss") }
    }

    pub fn plus(self, other: Self) -> Self {
        Self { wins: self.wins + other.wins, draws: self.draws + other.draws, losses: self.losses + other.losses }
    }

    pub fn positions(self) -> u64 {
        self.wins + self.draws + self.losses
    }
}

/// Every placement with one side to move.
#[derive(Clone, Copy, Default)]
pub(crate) struct Census {
    /// Where that side can capture at once, and where it cannot.
    pub capturing: Tally,
    pub quiet: Tally,
    /// The first position with the most plies.
    pub longest_win: Option<(u16, AnyState)>,
}

impl Census {
    pub fn all(&self) -> Tally {
        self.capturing.plus(self.quiet)
    }

    fn plus(self, later: Self) -> Self {
        let plies = |census: &Self| census.longest_win.map(|(plies, _)| plies);
        let longest_win = if plies(&later) > plies(&self) { later.longest_win } else { self.longest_win };
        Self { capturing: self.capturing.plus(later.capturing), quiet: self.quiet.plus(later.quiet), longest_win }
    }
}

/// Every position and every set of material that is passed in must be among those solved.
pub(crate) trait Solution: Send + Sync {
    fn value_of(&self, position: &Position) -> Value;

    /// By the `Side` to move.
    fn census(&self, armies: Armies) -> [Census; 2];

    /// Each position with its value, and whether the side to move can capture.
    fn positions(&self, armies: Armies) -> Box<dyn Iterator<Item = (Position, Value, bool)> + '_>;

    /// The positions solved, with all the smaller sets of material.
    fn size(&self) -> u64;

    /// Perfect play to the end, or one move that holds a draw.
    fn best_line(&self, start: &Position) -> Result<Game> {
        let mut game = Game::new(start.clone());
        for _ in 0..self.value_of(start).plies().unwrap_or(1) {
            let position = game.position();
            let best = position
                .plies()?
                .into_iter()
                .max_by_key(|ply| self.value_of(&position.after(ply)).one_ply_earlier().merit());
            best.into_iter().for_each(|ply| game.push(ply));
        }
        Ok(game)
    }
}

impl<const N: usize> Solution for Tablebase<'_, N> {
    fn value_of(&self, position: &Position) -> Value {
        self.value(&position.state.resize())
    }

    fn census(&self, armies: Armies) -> [Census; 2] {
        let slice = &self.slices[&armies];
        let of_chunk = |numbers: std::ops::Range<usize>| {
            let mut both = [Census::default(); 2];
            for (state, value) in numbers.filter_map(|number| Some((slice.index.state(number)?, slice.value(number)))) {
                let census = &mut both[state.side as usize];
                let tally = if self.generator.can_capture(&state) { &mut census.capturing } else { &mut census.quiet };
                *tally = tally.plus(Tally::of(value));
                if let Value::Win(plies) = value
                    && census.longest_win.is_none_or(|(most, _)| plies > most)
                {
                    census.longest_win = Some((plies, state.resize()));
                }
            }
            both
        };
        slice
            .chunks()
            .map(of_chunk)
            .reduce(Default::default, |one, later| [one[0].plus(later[0]), one[1].plus(later[1])])
    }

    fn positions(&self, armies: Armies) -> Box<dyn Iterator<Item = (Position, Value, bool)> + '_> {
        let slice = &self.slices[&armies];
        Box::new((0..slice.index.size() as usize).filter_map(move |number| {
            let state = slice.index.state(number)?;
            Some((Position::new(self.variant, state.resize()), slice.value(number), self.generator.can_capture(&state)))
        }))
    }

    fn size(&self) -> u64 {
        self.slices.values().map(|slice| slice.index.size()).sum()
    }
}
