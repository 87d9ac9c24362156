//! The game that comes with a request.

use std::time::Duration;

use serde::Deserialize;
use web_time::Instant;

use super::Workspace;
use crate::{
    Game, Move,
    explain::read_explained,
    text::{Code, Diagnostic, Result, grouped},
};

const MAX_PLIES: usize = 2000;
const REPLAY_TIME: Duration = Duration::from_secs(5);

/// A game as a client keeps it. The rules may have changed since its moves were made.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Sheet {
    pub rules: String,
    pub fen: Option<String>,
    pub moves: Vec<String>,
    /// How many of the moves are on the board.
    pub ply: usize,
}

/// As much of a sheet as its rules allow.
pub(super) struct Replayed {
    pub game: Game,
    pub moves: Vec<Move>,
    /// Why the rest is left out.
    pub notice: Option<String>,
}

impl Sheet {
    fn replay(&self, workspace: &Workspace, plies: usize) -> Result<Replayed> {
        let variant = workspace.variant(&self.rules)?;
        let started = Instant::now();
        let start = match self
            .fen
            .as_deref()
            .map(|fen| variant.position(fen))
            .transpose()
        {
            Ok(start) => start.unwrap_or_else(|| variant.start()),
            Err(error) => {
                return Ok(Replayed {
                    game: Game::new(variant.start()),
                    moves: Vec::new(),
                    notice: Some(error.first().message().to_owned()),
                });
            }
        };
        let mut replayed = Replayed {
            game: Game::new(start),
            moves: Vec::new(),
            notice: None,
        };
        for text in self.moves.iter().take(plies) {
            if replayed.moves.len() >= MAX_PLIES || started.elapsed() > REPLAY_TIME {
                let message = format!(
                    "the game passes the workbench's limit of {} plies, or of {REPLAY_TIME:?} to \
                     replay",
                    grouped(MAX_PLIES)
                );
                return Err(Diagnostic::error(Code::OutOfRange, message).into());
            }
            let position = replayed.game.position();
            match read_explained(position, text) {
                Ok(ply) => {
                    replayed.moves.push(position.to_move(&ply)?);
                    replayed.game.push(ply);
                }
                Err(error) => {
                    return Ok(Replayed {
                        notice: Some(error.first().message().to_owned()),
                        ..replayed
                    });
                }
            }
        }
        Ok(replayed)
    }

    /// Up to the position on the board.
    pub(super) fn game(&self, workspace: &Workspace) -> Result<Game> {
        Ok(self.replay(workspace, self.ply)?.game)
    }

    pub(super) fn whole_game(&self, workspace: &Workspace) -> Result<Replayed> {
        self.replay(workspace, usize::MAX)
    }
}

/// Names a move whatever the notation, so that a game outlives a change of it.
pub(super) fn key(played: &Move) -> String {
    let squares: Vec<String> = played.path().map(|square| square.to_string()).collect();
    squares.join(if played.ply().is_capture() { "x" } else { "-" })
}
