//! Describes positions and recorded games.

use indexmap::IndexMap;
use serde::Serialize;

use crate::{
    Game, Outcome,
    diagnostics::Result,
    pdn,
    rules::Choice,
    service::reply::{Diagnostic, Move},
};

/// `Moves` gives the position now, its result and its legal moves.
#[derive(Clone, Debug, Serialize)]
pub struct Moves {
    pub fen: String,
    pub result: &'static str,
    pub reason: Option<&'static str>,
    pub moves: Vec<Move>,
}

impl Moves {
    pub fn new(game: &Game) -> Result<Self> {
        let moves = game.position().routes()?;
        let outcome = game.outcome();
        Ok(Self {
            fen: game.position().fen(),
            result: Outcome::verdict(outcome).word(),
            reason: outcome.map(|it| it.reason().name()),
            moves: moves.iter().map(Move::from).collect(),
        })
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct ReplayedGame {
    pub game: u64,
    pub variant: Option<String>,
    pub plies: usize,
    pub replayed: usize,
    pub fen: Option<String>,
    pub error: Option<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    pub fits: Option<Vec<&'static str>>,
    /// A name that is given twice has the value that counts.
    pub tags: IndexMap<String, String>,
    pub moves: Vec<Move>,
    /// The result is as the file has it.
    pub result: Option<String>,
    /// The outcome is what the rules say of the last position, as `Moves` has it.
    pub outcome: &'static str,
    pub reason: Option<&'static str>,
}

impl ReplayedGame {
    pub fn new(record: &pdn::Record, replay: &pdn::Replay) -> Result<Self> {
        let mut tags = IndexMap::<String, String>::new();
        for (name, value) in record.tags() {
            let kept = tags
                .entry(name.to_owned())
                .or_insert_with(|| value.to_owned());
            if !pdn::says_something(kept) {
                value.clone_into(kept);
            }
        }
        let outcome = replay.outcome();
        Ok(Self {
            game: record.number(),
            variant: replay.game().map(|game| game.variant().name().to_owned()),
            plies: replay.plies,
            replayed: replay.replayed,
            fen: replay.game().map(|game| game.position().fen()),
            error: replay.error().map(Diagnostic::from),
            warnings: replay.warnings().iter().map(Diagnostic::from).collect(),
            fits: replay.fits.clone(),
            tags,
            moves: replay.routes()?.iter().map(Move::from).collect(),
            result: record.result(),
            outcome: Outcome::verdict(outcome).word(),
            reason: outcome.map(|it| it.reason().name()),
        })
    }
}
