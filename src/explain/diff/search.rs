//! Searches for a position in which two generators list different moves, or give different results.
//!
//! Its budgets are in positions and its chances are seeded, so the same pair always gives the same
//! witness. Only rules whose positions have a vast number of captures run out of time first.

use std::{collections::HashSet, iter, time::Duration};

use web_time::Instant;

use super::compose::{Composer, simpler};
use crate::{
    Progress,
    game::AnyState,
    jobs::chance,
    movegen::{AnyRawMove, Generator, RawMove, State, Storage, TooManyJumps},
    rules::Verdict,
};

/// This many positions are tried on a board of one word; wider boards get fewer.
const NEAR_START: usize = 600_000;
const COMPOSED: usize = 600_000;
const IN_GAMES: usize = 150_000;
const METHODS: u64 = 4;
const LONGEST_GAME: usize = 400;
const TIME_FOR_EACH_METHOD: Duration = Duration::from_secs(4);

/// A witness line leads from its start to a position where the generators differ.
pub(super) struct WitnessLine {
    pub start: AnyState,
    pub moves: Vec<AnyRawMove>,
    pub is_shortest: bool,
}

/// A question is what the two generators are to differ in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Question {
    Moves,
    /// The generators must list the same moves.
    Results,
}

/// Says why the search found no witness.
pub(super) enum NoWitness {
    After(usize),
    Jumps(TooManyJumps),
}

/// A shared line is a sequence of moves that both generators allow.
struct SharedLine<const N: usize, S: Storage> {
    start: State<N, S>,
    moves: Vec<RawMove<N, S>>,
}

/// Holds a position that the breadth-first search has reached, under each generator.
struct Visit<const N: usize, S: Storage> {
    states: [State<N, S>; 2],
    reached_by: Option<Arrival<N, S>>,
}

#[derive(Clone, Copy)]
struct Arrival<const N: usize, S: Storage> {
    parent: usize,
    mv: RawMove<N, S>,
}

pub(super) struct WitnessSearch<'a, const N: usize, S: Storage> {
    generators: [&'a Generator<N, S>; 2],
    composer: &'a Composer<'a, N>,
    question: Question,
    /// Decides whether a position, as each generator has it, will do for a witness.
    will_do: &'a dyn Fn([AnyState; 2]) -> bool,
    progress: &'a Progress,
    lists: [Vec<RawMove<N, S>>; 2],
    positions: usize,
    methods_tried: u64,
    /// The method in use must give up: its time is over, or a position has passed the limit on
    /// jumps.
    is_stuck: bool,
    deadline: Instant,
    failure: Option<TooManyJumps>,
    random: fastrand::Rng,
}

impl<'a, const N: usize, S: Storage> WitnessSearch<'a, N, S> {
    /// Prepares a search. If only one generator has stacks, it must be the first.
    pub fn new(
        generators: [&'a Generator<N, S>; 2],
        composer: &'a Composer<'a, N>,
        question: Question,
        will_do: &'a dyn Fn([AnyState; 2]) -> bool,
        progress: &'a Progress,
    ) -> Self {
        Self {
            generators,
            composer,
            question,
            will_do,
            progress,
            lists: Default::default(),
            positions: 0,
            methods_tried: 0,
            is_stuck: false,
            deadline: Instant::now(),
            failure: None,
            random: fastrand::Rng::with_seed(0),
        }
    }

    /// Tries each method until one finds a witness. `start` is the setup, if they share one.
    pub fn run(mut self, start: Option<AnyState>) -> Result<WitnessLine, NoWitness> {
        self.progress.begin(METHODS);
        let start = start.map(State::narrow);
        let shortest = start.and_then(|start| self.breadth_first(start));
        let is_shortest = shortest.is_some();
        // A streak is in no composed position, so it takes a game to show one.
        let found = shortest
            .or_else(|| self.composed())
            .or_else(|| self.in_games(start))
            .or_else(|| self.in_games(None));
        let SharedLine { start, moves } = found.ok_or(
            self.failure
                .map_or(NoWitness::After(self.positions), NoWitness::Jumps),
        )?;
        Ok(WitnessLine {
            start: start.widen(),
            moves: moves.into_iter().map(RawMove::widen).collect(),
            is_shortest,
        })
    }

    /// Says whether this is a witness. If not, it leaves the moves to go on with in `lists[0]`. The
    /// two states differ at most in their streaks, and in what one of them has stacked.
    fn differ(&mut self, states: &[State<N, S>; 2]) -> bool {
        self.positions += 1;
        for ((generator, state), list) in self.generators.iter().zip(states).zip(&mut self.lists) {
            if let Err(failure) = generator.list_moves(state, list) {
                self.is_stuck = true;
                self.failure = Some(failure);
                return false;
            }
        }
        self.is_stuck |= Instant::now() > self.deadline || self.progress.is_cancelled();
        let differs = if self.question == Question::Results {
            let [one, other] = [0, 1].map(|it| self.generators[it].verdict(&states[it]));
            if one != Verdict::Ongoing {
                self.lists[0].clear();
            }
            one != other
        } else if self.has_one_model() {
            self.lists_differ() || self.effects_differ(states)
        } else {
            let [stacked, flat] = self.lists.each_ref().map(|list| {
                let mut moves = Vec::from_iter(list.iter().map(|mv| mv.without_effects()));
                moves.sort_unstable();
                moves.dedup();
                moves
            });
            stacked != flat
        };
        if differs && !(self.will_do)(states.map(State::widen)) {
            self.lists[0].clear();
            return false;
        }
        differs
    }

    fn has_one_model(&self) -> bool {
        self.generators[0].prisoners == self.generators[1].prisoners
    }

    fn lists_differ(&mut self) -> bool {
        // Equal rules list in the same order, so sorting is seldom needed.
        self.lists[0] != self.lists[1] && {
            self.lists.iter_mut().for_each(|list| list.sort_unstable());
            self.lists[0] != self.lists[1]
        }
    }

    /// Says whether one of the moves, which both generators list, changes a piece's kind in different ways.
    fn effects_differ(&self, states: &[State<N, S>; 2]) -> bool {
        let differs = |mv| {
            let [one, other] = self.after(states, mv);
            (one.own, one.kings, one.storage) != (other.own, other.kings, other.storage)
        };
        S::HAS_KINDS && self.lists[0].iter().any(differs)
    }

    fn begin_method(&mut self) {
        self.is_stuck = false;
        self.deadline = Instant::now() + TIME_FOR_EACH_METHOD;
        self.progress.reach(self.methods_tried);
        self.methods_tried += 1;
    }

    fn after(&self, states: &[State<N, S>; 2], mv: &RawMove<N, S>) -> [State<N, S>; 2] {
        let other = if self.has_one_model() {
            *mv
        } else {
            mv.without_effects()
        };
        [
            self.generators[0].play(&states[0], mv),
            self.generators[1].play(&states[1], &other),
        ]
    }

    fn breadth_first(&mut self, start: State<N, S>) -> Option<SharedLine<N, S>> {
        let mut nodes = vec![Visit {
            states: [start; 2],
            reached_by: None,
        }];
        let mut seen = HashSet::new();
        self.begin_method();
        let mut index = 0;
        let mut is_full = false;
        while !self.differ(&nodes.get(index)?.states) {
            if self.is_stuck {
                return None;
            }
            is_full |= nodes.len() + self.lists[0].len() > NEAR_START / N;
            for mv in if is_full { &[] } else { &self.lists[0][..] } {
                let next = self.after(&nodes[index].states, mv);
                if seen.insert(next.map(|state| state.hash())) {
                    nodes.push(Visit {
                        states: next,
                        reached_by: Some(Arrival {
                            parent: index,
                            mv: *mv,
                        }),
                    });
                }
            }
            index += 1;
        }
        let steps = iter::successors(nodes[index].reached_by, |step| {
            nodes[step.parent].reached_by
        });
        let mut moves: Vec<RawMove<N, S>> = steps.map(|step| step.mv).collect();
        moves.reverse();
        Some(SharedLine { start, moves })
    }

    fn composed(&mut self) -> Option<SharedLine<N, S>> {
        let composer = self.composer;
        self.begin_method();
        let reaches = Vec::from_iter(self.generators.into_iter().flat_map(|it| &it.reaches));
        for attempt in 0..COMPOSED {
            let mut state = match self.question {
                Question::Moves => composer.position(&mut self.random, 2 + attempt % 8),
                Question::Results => composer.ending(&mut self.random, &reaches),
            };
            if !state.foe.is_empty() && self.differ(&[state; 2]) {
                while let Some(smaller) =
                    simpler(state, composer).find(|&smaller| self.differ(&[smaller; 2]))
                {
                    state = smaller;
                }
                return Some(SharedLine {
                    start: state,
                    moves: Vec::new(),
                });
            }
            if self.is_stuck {
                break;
            }
        }
        None
    }

    /// Finds the shortest of many random games that ends in a difference. Without a `setup`, they
    /// start from composed positions.
    fn in_games(&mut self, setup: Option<State<N, S>>) -> Option<SharedLine<N, S>> {
        let composer = self.composer;
        let last = self.positions + IN_GAMES;
        let mut best: Option<SharedLine<N, S>> = None;
        self.begin_method();
        while self.positions < last && !self.is_stuck {
            let start = setup.unwrap_or_else(|| composer.position(&mut self.random, 4));
            let mut states = [start; 2];
            let mut line = Vec::<RawMove<N, S>>::new();
            while !self.is_stuck
                && line.len() < best.as_ref().map_or(LONGEST_GAME, |best| best.moves.len())
            {
                if self.differ(&states) {
                    best = Some(SharedLine { start, moves: line });
                    break;
                }
                // Moving one piece again and again is what runs a streak out.
                let last_moved = line.len().checked_sub(2).map(|index| line[index].to);
                let again: Vec<RawMove<N, S>> = self.lists[0]
                    .iter()
                    .filter(|mv| Some(mv.from) == last_moved)
                    .copied()
                    .collect();
                let choices = if again.is_empty() {
                    &self.lists[0]
                } else {
                    &again
                };
                let Some(&mv) = chance::choice(choices, &mut self.random) else {
                    break;
                };
                states = self.after(&states, &mv);
                line.push(mv);
            }
            if best.as_ref().is_some_and(|best| best.moves.is_empty()) {
                break;
            }
        }
        best
    }
}
