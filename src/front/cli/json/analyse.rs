//! Describes what `analyse` finds.

use serde::Serialize;

use crate::{
    Route,
    analysis::{self, Analysis, Mark},
    pdn::{Record, Replay},
    rules::Choice,
    service::reply::Diagnostic,
};

#[derive(Clone, Debug, Serialize)]
pub struct AnalysedGame {
    pub game: u64,
    pub variant: Option<String>,
    pub moves: Vec<AnalysedMove>,
    pub loser: Option<&'static str>,
    /// The move at this index lost the game.
    pub lost_at: Option<usize>,
    pub error: Option<Diagnostic>,
}

/// An analysed move has its scores in hundredths of a man, for White.
#[derive(Clone, Debug, Serialize)]
pub struct AnalysedMove {
    /// The number is `23.`, or `23...` for the second player's move.
    pub number: String,
    pub text: String,
    pub side: &'static str,
    /// The FEN is of the position after the move.
    pub fen: String,
    pub score: i32,
    pub best: String,
    pub best_score: i32,
    pub line: Vec<String>,
    /// The loss is what the move gave away, for the side that made it.
    pub loss: i32,
    pub mark: Option<&'static str>,
    pub depth: u32,
}

impl AnalysedGame {
    pub fn new(record: &Record, replay: &Replay, analysis: &Analysis) -> Self {
        Self {
            game: record.number(),
            variant: replay.game().map(|game| game.variant().name().to_owned()),
            moves: analysis.moves().iter().map(AnalysedMove::new).collect(),
            loser: analysis.loser().map(Choice::word),
            lost_at: analysis.lost_at(),
            error: replay.error().map(Diagnostic::from),
        }
    }
}

impl AnalysedMove {
    fn new(analysed: &analysis::AnalysedMove) -> Self {
        Self {
            number: analysed.number(),
            text: analysed.played().to_string(),
            side: analysed.side().word(),
            fen: analysed.played().position_after().fen(),
            score: analysed.score().hundredths(),
            best: analysed.best().to_string(),
            best_score: analysed.best_score().hundredths(),
            line: analysed.best_line().iter().map(Route::to_string).collect(),
            loss: analysed.loss(),
            mark: analysed.mark().map(Mark::sign),
            depth: analysed.depth(),
        }
    }
}
