//! Plays one game after another from the same start.

use prefetch_index::prefetch_index;

use super::{Options, actions::Pair, fork::Fork, opponent::Replier, planes::Planes};
use crate::{
    Game, Position, Side, Variant,
    diagnostics::Result,
    game::{Move, Referee},
    movegen::{Generator, RawMove, State, Storage},
};

/// A step result says what one step has done to one game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StepResult {
    /// The reward is 1 if the side that gave the action has won, -1 if it has lost, and otherwise 0.
    pub reward: i8,
    /// The rules have ended the game.
    pub is_over: bool,
    /// The game has reached [`Options::max_plies`] without being over.
    pub is_cut_short: bool,
}

impl StepResult {
    /// Says whether the game is over or cut short.
    pub fn has_ended(self) -> bool {
        self.is_over || self.is_cut_short
    }
}

/// The games of one thread share these rules and limits.
pub(super) struct Shared<const N: usize, S: Storage> {
    generator: Generator<N, S>,
    variant: Variant,
    max_plies: usize,
    pub restarts: bool,
}

impl<const N: usize, S: Storage> Shared<N, S> {
    pub fn new(generator: &Generator<N, S>, variant: &Variant, options: &Options) -> Self {
        Self {
            generator: generator.clone(),
            variant: variant.clone(),
            max_plies: options.max_plies,
            restarts: options.restarts,
        }
    }
}

/// A slot is one place in a batch, with the game that is now played there.
pub(super) struct Slot<const N: usize, S: Storage> {
    pub state: State<N, S>,
    fork: Option<Box<Fork>>,
    played: Vec<RawMove<N, S>>,
    referee: Referee<N, S>,
    /// The list of legal moves is empty once the game has ended.
    legal: Vec<RawMove<N, S>>,
    first_moves: Vec<RawMove<N, S>>,
}

impl<const N: usize, S: Storage> Slot<N, S> {
    pub fn new(shared: &Shared<N, S>, start: &Position) -> Result<Self> {
        let state = start.state.narrow();
        let first_moves: Vec<_> = start.moves()?.iter().map(Move::narrow).collect();
        Ok(Self {
            state,
            fork: None,
            played: Vec::new(),
            referee: Referee::new(&shared.variant, state),
            legal: first_moves.clone(),
            first_moves,
        })
    }

    /// Goes back to the start, and lets an opponent make the first move.
    pub fn restart(
        &mut self,
        shared: &Shared<N, S>,
        replier: &mut Option<Replier<'_>>,
        index: usize,
    ) -> Result<()> {
        for _ in self.played.drain(..) {
            self.referee.pop();
        }
        self.state = self.referee.state(0);
        self.legal.clone_from(&self.first_moves);
        self.fork = None;
        if let Some(replier) = replier {
            self.reply(shared, replier, index)?;
        }
        Ok(())
    }

    /// Makes `moves` from the start, and then takes the `pending` actions. It gives false if the game
    /// ends before them, or if they leave the turn with the opponent of `agent`.
    pub fn resume(
        &mut self,
        shared: &Shared<N, S>,
        moves: &[Move],
        pending: &[Pair],
        agent: Option<Side>,
    ) -> Result<bool> {
        for mv in moves {
            if self.legal.is_empty() {
                return Ok(false);
            }
            self.play(shared, mv.narrow())?;
        }
        for &pair in pending {
            let mut choices = Vec::new();
            self.add_choices(&mut choices);
            let Some(chosen) = Chosen::among(&choices, pair) else {
                return Ok(false);
            };
            self.act(shared, chosen)?;
        }
        Ok(self.legal.is_empty() || agent.is_none_or(|agent| agent == self.state.side))
    }

    /// Makes the opponent's move, if it is to move. The result is for the agent.
    pub fn reply(
        &mut self,
        shared: &Shared<N, S>,
        replier: &mut Replier<'_>,
        index: usize,
    ) -> Result<Option<StepResult>> {
        if self.legal.is_empty() || self.state.side != replier.side() {
            return Ok(None);
        }
        // If the opponent fails, the agent must not be offered its moves.
        self.legal.clear();
        let mv = replier.choose(index, &self.game(shared))?;
        let mut result = self.play(shared, mv.narrow())?;
        result.reward = -result.reward;
        Ok(Some(result))
    }

    /// Writes the observation of `observer` into `numbers`.
    pub fn observe(&self, planes: &Planes, observer: Side, numbers: &mut [u8]) {
        planes.write(&self.state, self.fork.as_deref(), observer, numbers);
        if planes.has_draw_counts {
            planes.write_draw_counts(self.referee.draw_counts(), numbers);
        }
    }

    /// Gives the actions that have been taken toward a move that is not complete.
    pub fn pending(&self) -> &[Pair] {
        self.fork.as_ref().map_or(&[], |fork| &fork.taken)
    }

    /// Starts to fetch the game's history, which the arrays of a batch push out of the cache.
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
        let mut game = Game::new(Position::new(
            &shared.variant,
            self.referee.state(0).widen(),
        ));
        for mv in &self.played {
            game.push(Move::new(&shared.variant, *mv));
        }
        game
    }

    pub fn act(&mut self, shared: &Shared<N, S>, chosen: Chosen) -> Result<StepResult> {
        let decided = match (&mut self.fork, chosen.only) {
            (None, Some(index)) => Some(self.legal[index]),
            (None, None) => {
                let position = Position::new(&shared.variant, self.state.widen());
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
        decided.map_or(Ok(StepResult::default()), |mv| self.play(shared, mv))
    }

    #[inline]
    fn play(&mut self, shared: &Shared<N, S>, mv: RawMove<N, S>) -> Result<StepResult> {
        let (generator, mover) = (&shared.generator, self.state.side);
        self.fork = None;
        self.state = generator.play(&self.state, &mv);
        self.referee.push(&mv, &self.state);
        self.played.push(mv);
        self.legal.clear();

        let mut end = generator.decision(&self.state).map(|it| it.winner);
        if end.is_none() {
            let listed = generator.list_moves(&self.state, &mut self.legal);
            listed.map_err(|jumps| {
                self.legal.clear();
                shared.variant.too_many_jumps(jumps)
            })?;
            end = self
                .legal
                .is_empty()
                .then(|| generator.winner_without_moves(&self.state));
        }
        let is_over = end.is_some() || self.referee.draw().is_some();
        let is_cut_short = !is_over && self.played.len() >= shared.max_plies;
        if is_over || is_cut_short {
            self.legal.clear();
        }
        Ok(StepResult {
            reward: end
                .flatten()
                .map_or(0, |winner| if winner == mover { 1 } else { -1 }),
            is_over,
            is_cut_short,
        })
    }
}

/// A chosen action is one that has proved legal.
#[derive(Clone, Copy)]
pub(super) struct Chosen {
    pair: Pair,
    /// This is its place among the choices, unless several moves share it.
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
