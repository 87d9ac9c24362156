//! The game that the page sends with a request.

use std::time::{Duration, Instant};

use serde::Deserialize;

use super::Workbench;
use crate::{
    Game, Move,
    explain::read_explained,
    text::{Code, Diagnostic, Result, grouped},
};

const MAX_PLIES: usize = 2000;
const REPLAY_TIME: Duration = Duration::from_secs(5);

/// A game as the page keeps it. The rules may have changed since its moves were made.
#[derive(Deserialize)]
pub(super) struct Sheet {
    rules: String,
    fen: Option<String>,
    moves: Vec<String>,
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
    fn replay(&self, workbench: &Workbench, plies: usize) -> Result<Replayed> {
        let (variant, started) = (workbench.document.variant(&self.rules)?, Instant::now());
        let start = match self.fen.as_deref().map(|fen| variant.position(fen)).transpose() {
            Ok(start) => start.unwrap_or_else(|| variant.start()),
            Err(error) => {
                return Ok(Replayed {
                    game: Game::new(variant.start()),
                    moves: Vec::new(),
                    notice: Some(error.first().message().to_owned()),
                });
            }
        };
        let mut replayed = Replayed { game: Game::new(start), moves: Vec::new(), notice: None };
        for text in self.moves.iter().take(plies) {
            if replayed.moves.len() >= MAX_PLIES || started.elapsed() > REPLAY_TIME {
                let message = format!(
                    "the game passes the workbench's limit of {} plies, or of {REPLAY_TIME:?} to replay",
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
                Err(error) => return Ok(Replayed { notice: Some(error.first().message().to_owned()), ..replayed }),
            }
        }
        Ok(replayed)
    }

    /// Up to the position on the board.
    pub fn game(&self, workbench: &Workbench) -> Result<Game> {
        Ok(self.replay(workbench, self.ply)?.game)
    }

    pub fn whole_game(&self, workbench: &Workbench) -> Result<Replayed> {
        self.replay(workbench, usize::MAX)
    }
}

/// Names a move whatever the notation, so that a game outlives a change of it.
pub(super) fn key(played: &Move) -> String {
    played.path().map(|square| square.to_string()).collect::<Vec<_>>().join(if played.ply().is_capture() {
        "x"
    } else {
        "-"
    })
}
