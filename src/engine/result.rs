//! What a search has found.

use std::time::Duration;

use super::Score;
use crate::{Move, Position, diagnostics::Result, game::AnyRawMove};

/// The best line that a search has found so far, and what it is worth.
#[derive(Clone, Debug)]
pub struct SearchResult {
    pub(super) position: Position,
    /// Never empty: the move to make comes first.
    pub(crate) line: Vec<AnyRawMove>,
    pub(crate) score: Score,
    pub(crate) depth: u32,
    pub(crate) nodes: u64,
    pub(crate) time: Duration,
}

impl SearchResult {
    /// The move to make.
    pub fn best_move(&self) -> Result<Move> {
        self.position.to_move(&self.line[0])
    }

    /// The principal variation: the best move, and the play that is expected after it.
    pub fn line(&self) -> Result<Vec<Move>> {
        self.position.to_line(&self.line)
    }

    /// For the side to move.
    pub fn score(&self) -> Score {
        self.score
    }

    /// The plies to which the best move was searched. 0 if a limit came first.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// The positions visited.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How long the search has taken.
    pub fn time(&self) -> Duration {
        self.time
    }
}
