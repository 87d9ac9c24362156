//! The draw rules, applied to a line of positions. Games and the engine's search share it.

use super::{Outcome, Reason, Variant, history::USUAL_PLIES};
use crate::{
    movegen::{Model, Ply, State},
    rules::{Kind, Side, Unchanged},
    table::Bitboard,
};

#[derive(Clone, Debug)]
pub(crate) struct Referee<const N: usize, M: Model> {
    variant: Variant,
    long_diagonal: Bitboard<N>,
    /// With more pieces than this on the board, no ending applies.
    largest_ending: u32,
    recall: Recall,
    line: Vec<Entry<N, M>>,
    /// For each entry that is small enough: the plies that each ending has stood, for White and
    /// then for Black.
    ending_ages: Vec<Option<u32>>,
}

/// How far back a position can be that comes again.
#[derive(Clone, Copy, Debug)]
enum Recall {
    SinceAManMoved,
    SinceProgress,
    /// Prisoners can be freed.
    WholeGame,
}

#[derive(Clone, Copy, Debug)]
struct Entry<const N: usize, M: Model> {
    state: State<N, M>,
    without_progress: u32,
    by_kings_only: u32,
    first_age: usize,
}

impl<const N: usize, M: Model> Referee<N, M> {
    pub fn new(variant: &Variant, start: State<N, M>) -> Self {
        let rules = variant.play();
        let sizes = rules
            .endings
            .iter()
            .map(|ending| ending.armies.most_pieces());
        let mut referee = Self {
            variant: variant.clone(),
            long_diagonal: variant
                .layout()
                .set(|square| rules.board.is_on_long_diagonal(square)),
            largest_ending: sizes.max().unwrap_or(0),
            recall: match Side::BOTH.map(|side| rules.piece(side, Kind::Man).moves.can_hold_back())
            {
                _ if rules.has_stacks() => Recall::WholeGame,
                [false, false] => Recall::SinceAManMoved,
                _ => Recall::SinceProgress,
            },
            line: vec![Entry {
                state: start,
                without_progress: 0,
                by_kings_only: 0,
                first_age: 0,
            }],
            ending_ages: Vec::new(),
        };
        referee.line.reserve(USUAL_PLIES);
        referee.age_endings(&start, 0);
        referee
    }

    #[inline(always)]
    fn last(&self) -> &Entry<N, M> {
        &self.line[self.line.len() - 1]
    }

    /// The position after `plies` plies of the line.
    pub fn state(&self, plies: usize) -> State<N, M> {
        self.line[plies].state
    }

    #[inline(always)]
    pub fn push(&mut self, ply: &Ply<N, M>, next: &State<N, M>) {
        let last = self.last();
        let is_progress = ply.is_capture() || ply.crowns;
        let entry = Entry {
            state: *next,
            without_progress: if is_progress {
                0
            } else {
                last.without_progress + 1
            },
            by_kings_only: if is_progress || !next.kings.has(ply.to) {
                0
            } else {
                last.by_kings_only + 1
            },
            first_age: self.ending_ages.len(),
        };
        if self.largest_ending > 0 {
            self.age_endings(next, last.first_age);
        }
        self.line.push(entry);
    }

    /// There must be a `push` to undo.
    #[inline(always)]
    pub fn pop(&mut self) {
        self.ending_ages.truncate(self.last().first_age);
        self.line.pop();
    }

    /// Appends the ages for `state`, given where those of the position before it start.
    fn age_endings(&mut self, state: &State<N, M>, previous: usize) {
        if (state.own | state.foe).len() > self.largest_ending {
            return;
        }
        let mut previous = previous..self.ending_ages.len();
        for ending in &self.variant.play().endings {
            for first in Side::BOTH {
                let before = previous.next().and_then(|index| self.ending_ages[index]);
                let holds =
                    state.has_armies(&ending.armies, first, self.long_diagonal, before.is_some());
                self.ending_ages
                    .push(holds.then(|| before.map_or(0, |age| age + 1)));
            }
        }
    }

    /// How many times the last position stood before.
    #[inline(always)]
    pub fn earlier_occurrences(&self) -> usize {
        let last = self.last();
        let reach = match self.recall {
            Recall::SinceAManMoved => last.by_kings_only as usize,
            Recall::SinceProgress => last.without_progress as usize,
            Recall::WholeGame => self.line.len(),
        };
        let earlier = self.line.iter().rev().take(reach + 1).step_by(2).skip(1);
        earlier.filter(|entry| entry.state == last.state).count()
    }

    /// The first draw rule that holds in the last position. The caller looks for a win, which
    /// outranks it.
    #[inline(always)]
    pub fn draw(&self) -> Option<Outcome> {
        let rules = self.variant.play();
        let last = self.last();
        let has_run_out = |plies: u32, moves: Option<u16>| {
            moves.is_some_and(|moves| plies >= 2 * u32::from(moves))
        };
        if rules
            .repetition
            .is_some_and(|times| self.earlier_occurrences() + 1 >= times.into())
        {
            Some(Outcome::draw(Reason::Repetition))
        } else if has_run_out(last.without_progress, rules.no_progress) {
            Some(Outcome::draw(Reason::NoProgress))
        } else if has_run_out(last.by_kings_only, rules.kings_only) {
            Some(Outcome::draw(Reason::KingsOnly))
        } else {
            let mut ages = self.ending_ages[last.first_age..].iter().enumerate();
            let over = ages.find(|(index, age)| {
                age.is_some_and(|age| has_run_out(age, Some(rules.endings[index / 2].moves)))
            });
            let ending = over.map(|(index, _)| Outcome::draw(Reason::Ending).by_line(index / 2));
            ending.or_else(|| {
                let has_stood = |line: &Unchanged| {
                    has_run_out(last.without_progress, Some(line.moves))
                        && is_among(line, &last.state)
                };
                let line = rules.unchanged.iter().position(has_stood)?;
                Some(Outcome::draw(Reason::Unchanged).by_line(line))
            })
        }
    }
}

fn is_among<const N: usize, M: Model>(line: &Unchanged, state: &State<N, M>) -> bool {
    let has_kings = state.own.meets(state.kings) && state.foe.meets(state.kings);
    line.pieces
        .contains(&((state.own | state.foe).len() as u16))
        && (has_kings || !line.needs_kings)
}
