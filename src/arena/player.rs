//! Defines what can play in a match, with the library's own engine and a random player.

use super::{Clock, MatchGame, PlayerError, TimeControl, random_move};
use crate::{
    Game, Move, Side, Variant,
    diagnostics::Result,
    engine::{Engine, Evaluation, Limits, Options},
    jobs::Progress,
    tablebase::Tablebases,
};

/// An entrant is one side of a match. It has a [`Player`] for each game that is played at once.
pub trait Entrant: Send + Sync {
    /// Makes a player. Starting another program can take long, and should stop with `progress`.
    fn new_player(
        &self,
        variant: &Variant,
        progress: &Progress,
    ) -> Result<Box<dyn Player>, PlayerError>;

    /// Gives false if it cannot be told of a king's streak that bears on the game after `opening`.
    fn can_follow(&self, _opening: &Game) -> bool {
        true
    }

    /// Gives its time for a whole game, if the match is to keep a clock for it. A player whose clock runs out loses.
    fn time_control(&self) -> Option<TimeControl> {
        None
    }
}

/// A player plays one game after another.
pub trait Player: Send {
    /// Tells it that it is to play `side`, from the end of `opening`.
    fn begin(&mut self, opening: &Game, side: Side, seed: u64) -> Result<(), PlayerError>;

    /// Shows it its clock before each move, if its entrant has a time control.
    fn show_clock(&mut self, _clock: Clock) {}

    /// Chooses a move. An illegal one forfeits the game, and `None` leaves it unfinished.
    fn choose(&mut self, game: &Game, progress: &Progress) -> Result<Option<Move>, PlayerError>;

    /// Tells it how the game has ended. It answers whether it can play another.
    fn end(&mut self, _played: &MatchGame) -> bool {
        true
    }
}

/// This entrant is the library's own engine, which starts each game knowing nothing of the last.
#[derive(Clone, Debug)]
pub struct EnginePlayer {
    /// Sets the engine up. The match replaces the seed with one for each game.
    pub options: Options,
    /// Limits the search for each move.
    pub limits: Limits,
    /// Scores its positions.
    pub evaluation: Evaluation,
}

/// This entrant is the engine with tablebases, and perhaps a clock.
pub(super) struct EquippedEngine {
    pub player: EnginePlayer,
    pub tablebases: Tablebases,
    pub time_control: Option<TimeControl>,
}

struct SeatedEngine {
    limits: Limits,
    engine: Engine,
}

impl EnginePlayer {
    /// Gives the same entrant, with the files that `tablebases` has for the rules of the match.
    pub fn with_tablebases(self, tablebases: &Tablebases) -> impl Entrant + use<> {
        EquippedEngine {
            player: self,
            tablebases: tablebases.clone(),
            time_control: None,
        }
    }

    fn seated(
        &self,
        variant: &Variant,
        tablebases: &Tablebases,
    ) -> Result<Box<dyn Player>, PlayerError> {
        let useful = self
            .limits
            .useful_memory()
            .saturating_mul(self.options.threads);
        let memory = match self.options.memory_bytes {
            all if self.options.takes_all_memory => all,
            most => most.min(useful),
        };
        let options = self.options.with_memory(memory).for_many_games(self.limits);
        let engine = Engine::with_evaluation(variant, options, &self.evaluation)?;
        Ok(Box::new(SeatedEngine {
            limits: self.limits,
            engine: engine.with_tablebases(tablebases)?,
        }))
    }
}

impl Entrant for EnginePlayer {
    fn new_player(&self, variant: &Variant, _: &Progress) -> Result<Box<dyn Player>, PlayerError> {
        self.seated(variant, &Tablebases::default())
    }
}

impl Entrant for EquippedEngine {
    fn new_player(&self, variant: &Variant, _: &Progress) -> Result<Box<dyn Player>, PlayerError> {
        self.player.seated(variant, &self.tablebases)
    }

    fn time_control(&self) -> Option<TimeControl> {
        self.time_control
    }
}

impl Player for SeatedEngine {
    fn begin(&mut self, _: &Game, _: Side, seed: u64) -> Result<(), PlayerError> {
        self.engine.restart(seed);
        Ok(())
    }

    fn show_clock(&mut self, clock: Clock) {
        self.limits = self
            .limits
            .with_clock(clock.remaining, clock.increment, clock.moves_to_go);
    }

    fn choose(&mut self, game: &Game, progress: &Progress) -> Result<Option<Move>, PlayerError> {
        let limits = self.limits;
        let found = self.engine.search_with(game, limits, progress, |_| {})?;
        Ok(Some(found.line[0]))
    }
}

/// This entrant makes any legal move, at random.
#[derive(Clone, Copy, Debug)]
pub struct RandomPlayer;

impl Entrant for RandomPlayer {
    fn new_player(&self, _: &Variant, _: &Progress) -> Result<Box<dyn Player>, PlayerError> {
        Ok(Box::new(SeatedRandom(fastrand::Rng::with_seed(0))))
    }
}

struct SeatedRandom(fastrand::Rng);

impl Player for SeatedRandom {
    fn begin(&mut self, _: &Game, _: Side, seed: u64) -> Result<(), PlayerError> {
        self.0.seed(seed);
        Ok(())
    }

    fn choose(&mut self, game: &Game, _: &Progress) -> Result<Option<Move>, PlayerError> {
        Ok(Some(random_move(game, &mut self.0)?))
    }
}
