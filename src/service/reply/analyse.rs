//! What `analyse` finds.

use serde::Serialize;

use super::Diagnostic;

#[derive(Clone, Debug, Serialize)]
pub struct AnalysedGame {
    pub game: u64,
    pub variant: Option<String>,
    pub moves: Vec<AnalysedMove>,
    pub loser: Option<&'static str>,
    /// The index of the move that lost the game.
    pub lost_at: Option<usize>,
    pub error: Option<Diagnostic>,
}

/// Scores are in hundredths of a man, for White.
#[derive(Clone, Debug, Serialize)]
pub struct AnalysedMove {
    /// `23.`, or `23...` for the second player's move.
    pub number: String,
    pub text: String,
    pub side: &'static str,
    /// The position after the move.
    pub fen: String,
    pub score: i32,
    pub best: String,
    pub best_score: i32,
    pub line: Vec<String>,
    /// What the move gave away, for the side that made it.
    pub loss: i32,
    pub mark: Option<&'static str>,
    pub depth: u32,
}
