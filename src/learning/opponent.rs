//! Lets a player of matches take one side of every game in a batch.

use std::{fmt, sync::Arc};

use crate::{
    Game, Move, Position, Progress, Side,
    arena::{Entrant, Player, PlayerError},
    diagnostics::{Code, Diagnostic, Error, Result},
};

/// An opponent plays one side of every game in a batch, and leaves the other to the agent.
///
/// Its player begins afresh for each move, with a seed that follows from the batch's. So unless it
/// searches against a clock, the games are the same on any number of threads, and after a
/// [`Snapshot`](super::Snapshot).
///
/// ```
/// use draughtsman::arena::PlayerText;
/// use draughtsman::learning::{Batch, Opponent, Options};
/// use draughtsman::{Progress, Side, Variant};
///
/// let variant = Variant::bundled("russian")?;
/// let engine = "depth=2".parse::<PlayerText>().unwrap().entrant(&variant)?;
/// let mut options = Options::default();
/// options.opponent = Some(Opponent::new(Side::White, engine));
///
/// let batch = Batch::new(&[variant.start()], options, &Progress::new())?;
/// assert_eq!(batch.game(0).unwrap().moves().len(), 1);
/// # Ok::<(), draughtsman::Error>(())
/// ```
#[derive(Clone)]
pub struct Opponent {
    pub(super) side: Side,
    entrant: Arc<dyn Entrant>,
}

impl Opponent {
    /// Makes an opponent for which `entrant` plays `side`.
    pub fn new(side: Side, entrant: Box<dyn Entrant>) -> Self {
        Self {
            side,
            entrant: entrant.into(),
        }
    }

    /// Refuses a start from which a game could end before the agent has acted, since no step could
    /// report that end.
    pub(super) fn check_start(&self, start: &Position, max_plies: usize) -> Result<()> {
        if start.side_to_move() != self.side {
            return Ok(());
        }
        for mv in start.moves()? {
            let mut game = Game::new(start.clone());
            game.push(mv);
            if max_plies == 1 || game.outcome().is_some() {
                let fen = start.written_fen();
                let message = format!("the opponent's first move could end the game from {fen}");
                let help = "choose another start, or let the agent move first";
                return Err(Diagnostic::error(Code::GameOver, message).help(help).into());
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Opponent {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Opponent").field(&self.side).finish()
    }
}

/// A replier finds the opponent's moves for one thread, during one step.
pub(super) struct Replier<'a> {
    opponent: &'a Opponent,
    player: Option<Box<dyn Player>>,
    /// This is the seed of the thread's first game. Each later game has the next number.
    seed: u64,
    progress: &'a Progress,
}

impl<'a> Replier<'a> {
    pub fn new(opponent: &'a Opponent, seed: u64, progress: &'a Progress) -> Self {
        Self {
            opponent,
            player: None,
            seed,
            progress,
        }
    }

    pub fn side(&self) -> Side {
        self.opponent.side
    }

    /// Chooses a legal move in `game`, which is number `index` among the thread's games.
    pub fn choose(&mut self, index: usize, game: &Game) -> Result<Move> {
        let progress = &self.progress.for_part();
        let player = match &mut self.player {
            Some(player) => player,
            none => {
                let made = self.opponent.entrant.new_player(game.variant(), progress);
                none.insert(made.map_err(failure)?)
            }
        };
        let seed = self.seed.wrapping_add(index as u64) ^ ((game.moves().len() as u64) << 32);
        player
            .begin(game, self.opponent.side, seed)
            .map_err(failure)?;
        match player.choose(game, progress).map_err(failure)? {
            Some(mv) if game.position().allows(&mv)? => Ok(mv),
            _ => {
                Err(Diagnostic::error(Code::IllegalMove, "the opponent gave no legal move").into())
            }
        }
    }
}

fn failure(error: PlayerError) -> Error {
    match error {
        PlayerError::Fatal(error) => error,
        PlayerError::Forfeit(foul) => foul.to_error("the opponent cannot play").into(),
    }
}
