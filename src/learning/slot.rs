//! Where one game after another is played.

use prefetch_index::prefetch_index;

use super::{Options, StepResult, actions::Pair, fork::Fork};
use crate::{
    Game, Position,
    diagnostics::Result,
    game::{Move, Referee},
    movegen::{Generator, RawMove, State, Storage},
};

/// What all the games have in common.
pub(super) struct Shared<const N: usize, S: Storage> {
    generator: Generator<N, S>,
    start: Position,
    first_moves: Vec<RawMove<N, S>>,
    options: Options,
}

impl<const N: usize, S: Storage> Shared<N, S> {
    pub fn new(generator: &Generator<N, S>, start: &Position, options: Options) -> Result<Self> {
        Ok(Self {
            generator: generator.clone(),
            start: start.clone(),
            first_moves: start.moves()?.iter().map(Move::narrow).collect(),
            options,
        })
    }
}

#[derive(Clone)]
pub(super) struct Slot<const N: usize, S: Storage> {
    pub state: State<N, S>,
    pub fork: Option<Box<Fork>>,
    played: Vec<RawMove<N, S>>,
    referee: Referee<N, S>,
    /// Empty once the game has ended.
    legal: Vec<RawMove<N, S>>,
}

impl<const N: usize, S: Storage> Slot<N, S> {
    pub fn new(shared: &Shared<N, S>) -> Self {
        let state = shared.start.state.narrow();
        Self {
            state,
            fork: None,
            played: Vec::new(),
            referee: Referee::new(shared.start.variant(), state),
            legal: shared.first_moves.clone(),
        }
    }

    pub fn restart(&mut self, shared: &Shared<N, S>) {
        for _ in self.played.drain(..) {
            self.referee.pop();
        }
        self.state = self.referee.state(0);
        self.legal.clone_from(&shared.first_moves);
        self.fork = None;
    }

    /// Between two steps, the arrays of a batch push each game's history out of the cache.
    pub fn prefetch(&self) {
        self.referee.prefetch();
        prefetch_index(&self.played, self.played.len());
        prefetch_index(&self.legal, 0);
    }

    /// Adds the next action of each move that can be made.
    pub fn add_choices(&self, choices: &mut Vec<Pair>) {
        match &self.fork {
            Some(fork) => choices.extend(fork.choices().map(|(pair, _)| pair)),
            None => choices.extend(self.legal.iter().map(|mv| [mv.from, mv.to])),
        }
    }

    pub fn choice_for(&self, wanted: &Move) -> Option<Pair> {
        let wanted = wanted.raw();
        match &self.fork {
            Some(fork) => Some(fork.choices().find(|(_, mv)| **mv == wanted)?.0),
            None => self
                .legal
                .contains(&wanted.narrow())
                .then_some([wanted.from, wanted.to]),
        }
    }

    pub fn game(&self, shared: &Shared<N, S>) -> Game {
        let mut game = Game::new(shared.start.clone());
        for mv in &self.played {
            game.push(Move::new(shared.start.variant(), *mv));
        }
        game
    }

    pub fn act(&mut self, shared: &Shared<N, S>, chosen: Chosen) -> Result<StepResult> {
        let decided = match (&mut self.fork, chosen.only) {
            (None, Some(index)) => Some(self.legal[index]),
            (None, None) => {
                let position = Position::new(shared.start.variant(), self.state.widen());
                let fork = self
                    .fork
                    .insert(Box::new(Fork::new(&position, chosen.pair)?));
                fork.decided().map(RawMove::narrow)
            }
            (Some(fork), _) => {
                fork.choose(chosen.pair);
                fork.decided().map(RawMove::narrow)
            }
        };
        let result = decided.map_or(Ok(StepResult::default()), |mv| self.play(shared, mv))?;
        if self.legal.is_empty() && shared.options.restarts {
            self.restart(shared);
        }
        Ok(result)
    }

    fn play(&mut self, shared: &Shared<N, S>, mv: RawMove<N, S>) -> Result<StepResult> {
        let (generator, mover) = (&shared.generator, self.state.side);
        self.fork = None;
        self.state = generator.play(&self.state, &mv);
        self.referee.push(&mv, &self.state);
        self.played.push(mv);
        self.legal.clear();

        let mut winner = generator.material_win(&self.state).map(|win| win.winner);
        if winner.is_none() {
            let listed = generator.list_moves(&self.state, &mut self.legal);
            listed.map_err(|jumps| {
                self.legal.clear();
                shared.start.variant().too_many_jumps(jumps)
            })?;
            winner = self
                .legal
                .is_empty()
                .then(|| generator.winner_without_moves(&self.state));
        }
        let is_over = winner.is_some() || self.referee.draw().is_some();
        let is_cut_short = !is_over && self.played.len() >= shared.options.max_plies;
        if is_over || is_cut_short {
            self.legal.clear();
        }
        Ok(StepResult {
            reward: winner.map_or(0, |winner| if winner == mover { 1 } else { -1 }),
            is_over,
            is_cut_short,
        })
    }
}

/// A legal action.
#[derive(Clone, Copy)]
pub(super) struct Chosen {
    pair: Pair,
    /// Its place among the choices, unless several moves share it.
    only: Option<usize>,
}

impl Chosen {
    pub fn among(choices: &[Pair], pair: Pair) -> Option<Self> {
        // Stopping at a match would be a branch that the processor cannot foresee.
        let (mut matches, mut sum_of_places) = (0, 0);
        for (place, &choice) in choices.iter().enumerate() {
            matches += usize::from(choice == pair);
            sum_of_places += usize::from(choice == pair) * place;
        }
        let only = (matches == 1).then_some(sum_of_places);
        (matches > 0).then_some(Self { pair, only })
    }
}
