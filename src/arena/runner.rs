//! Plays games out, in the one loop that self-play, matches and training share.

use super::{Foul, PlayerError};
use crate::{
    Game, Move, Outcome, Progress, Side, diagnostics::Result, jobs::in_order, rules::Verdict,
};

/// A game end says how a game between players came to its end.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum GameEnd {
    /// The rules of the variant ended it.
    ByRule(Outcome),
    /// It was stopped at a limit on its length. Every score counts it as a draw.
    Unfinished,
    /// A player lost it by a foul, or resigned.
    Forfeit {
        /// Holds the side of that player.
        loser: Side,
        /// Says what the player did.
        foul: Foul,
    },
}

impl GameEnd {
    /// Gives the side that won, or `None` if the game was drawn or unfinished.
    pub fn winner(&self) -> Option<Side> {
        match self {
            Self::ByRule(outcome) => outcome.winner(),
            Self::Unfinished => None,
            Self::Forfeit { loser, .. } => Some(loser.opponent()),
        }
    }

    pub(crate) fn verdict(&self) -> Verdict {
        match self {
            Self::ByRule(outcome) => Outcome::verdict(Some(*outcome)),
            Self::Unfinished => Verdict::Ongoing,
            Self::Forfeit { loser, .. } => Verdict::won_by(loser.opponent()),
        }
    }
}

/// Plays on until the rules end `game`, it is `max_plies` long, or `choose` gives no move or fails.
pub(crate) fn play_out(
    game: &mut Game,
    max_plies: usize,
    progress: &Progress,
    choose: &mut dyn FnMut(&Game) -> Result<Option<Move>, PlayerError>,
) -> Result<GameEnd> {
    loop {
        progress.unless_cancelled()?;
        if let Some(outcome) = game.outcome() {
            return Ok(GameEnd::ByRule(outcome));
        }
        if game.moves().len() >= max_plies {
            return Ok(GameEnd::Unfinished);
        }
        let foul = match choose(game) {
            Ok(Some(mv)) if game.position().allows(&mv)? => {
                game.push(mv);
                continue;
            }
            Ok(Some(mv)) => Foul::new(format!("played the illegal move {mv:?}")),
            Ok(None) => return Ok(GameEnd::Unfinished),
            Err(PlayerError::Forfeit(foul)) => foul,
            Err(PlayerError::Fatal(error)) => return Err(error),
        };
        // Ctrl-C can reach engines in subprocesses too, and they are not to lose for that.
        progress.unless_cancelled()?;
        return Ok(GameEnd::Forfeit {
            loser: game.position().side_to_move(),
            foul,
        });
    }
}

/// Plays `games` on the current thread pool, and gives `keep` each in order. If the work is
/// cancelled or fails, `keep` still gets every game that was finished.
pub(crate) fn play_all<T: Send>(
    games: u64,
    progress: &Progress,
    play: &(dyn Fn(u64, &Progress) -> Result<T> + Sync),
    keep: &mut (dyn FnMut(T) -> Result<()> + Send),
) -> Result<()> {
    progress.begin(games);
    let play = |nth| {
        progress.unless_cancelled()?;
        play(nth, &progress.for_part()).inspect(|_| progress.advance(1))
    };
    in_order(games, &play, &mut |_, played| keep(played))
}
