//! Who can play in a match.

use super::{Foul, openings::random_move};
use crate::{
    Error, Game, Move, Side, Variant,
    diagnostics::Result,
    engine::{Engine, Evaluation, Limits, Options},
    jobs::Progress,
    rules::Verdict,
};

/// One side of a match. It has a [`Player`] for each game that is played at once.
pub(crate) trait Entrant: Sync {
    fn new_player(
        &self,
        variant: &Variant,
        progress: &Progress,
    ) -> Result<Box<dyn Player>, Failing>;

    /// False if it cannot be told of a king's streak that bears on the game after `opening`.
    fn can_follow(&self, _opening: &Game) -> bool {
        true
    }
}

/// Plays one game after another.
pub(crate) trait Player: Send {
    /// It is to play `side`, from the end of `opening`.
    fn begin(&mut self, opening: &Game, side: Side, seed: u64) -> Result<(), Failing>;

    /// A legal move, or `None` if it stops the game at a limit on moves that it was given.
    fn choose(&mut self, game: &Game, progress: &Progress) -> Result<Option<Move>, Failing>;

    /// Whether it can play another game.
    fn end(&mut self, _game: &Game, _verdict: Verdict) -> bool {
        true
    }
}

pub(crate) enum Failing {
    /// It loses the game.
    Forfeit(Foul),
    /// The match cannot go on.
    Fatal(Error),
}

impl From<Foul> for Failing {
    fn from(foul: Foul) -> Self {
        Self::Forfeit(foul)
    }
}

impl From<Error> for Failing {
    fn from(error: Error) -> Self {
        Self::Fatal(error)
    }
}

/// This crate's engine, which starts each game knowing nothing of the last.
#[derive(Clone)]
pub(crate) struct OwnEngine {
    pub options: Options,
    pub limits: Limits,
    pub evaluation: Evaluation,
}

struct OwnPlayer {
    settings: OwnEngine,
    engine: Engine,
}

impl OwnEngine {
    fn engine(&self, variant: &Variant, seed: u64) -> Result<Engine> {
        let memory = self.options.memory_bytes.min(self.limits.useful_memory());
        let options = self.options.with_memory(memory).with_seed(seed);
        self.evaluation.engine(variant, options)
    }
}

impl Entrant for OwnEngine {
    fn new_player(&self, variant: &Variant, _: &Progress) -> Result<Box<dyn Player>, Failing> {
        Ok(Box::new(OwnPlayer {
            settings: self.clone(),
            engine: self.engine(variant, 0)?,
        }))
    }
}

impl Player for OwnPlayer {
    fn begin(&mut self, opening: &Game, _: Side, seed: u64) -> Result<(), Failing> {
        self.engine = self.settings.engine(opening.variant(), seed)?;
        self.engine.claim_memory();
        Ok(())
    }

    fn choose(&mut self, game: &Game, progress: &Progress) -> Result<Option<Move>, Failing> {
        let limits = self.settings.limits;
        let found = self.engine.search_with(game, limits, progress, |_| {})?;
        Ok(Some(found.line[0]))
    }
}

/// Makes any legal move.
#[cfg(feature = "cli")]
pub(crate) struct RandomMover;

#[cfg(feature = "cli")]
impl Entrant for RandomMover {
    fn new_player(&self, _: &Variant, _: &Progress) -> Result<Box<dyn Player>, Failing> {
        Ok(Box::new(fastrand::Rng::with_seed(0)))
    }
}

impl Player for fastrand::Rng {
    fn begin(&mut self, _: &Game, _: Side, seed: u64) -> Result<(), Failing> {
        self.seed(seed);
        Ok(())
    }

    fn choose(&mut self, game: &Game, _: &Progress) -> Result<Option<Move>, Failing> {
        Ok(Some(random_move(game, self)?))
    }
}
