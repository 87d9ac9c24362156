//! Defines the result of a search.

use std::time::Duration;

use super::Score;
use crate::{Move, Position, Route, diagnostics::Result};

/// A search result is the best line that a search has found so far, with its score.
#[derive(Clone, Debug)]
pub struct SearchResult {
    pub(crate) position: Position,
    /// Starts with the move to make, and is never empty.
    pub(crate) line: Vec<Move>,
    pub(crate) score: Score,
    pub(crate) depth: u32,
    pub(crate) nodes: u64,
    pub(crate) time: Duration,
}

impl SearchResult {
    /// Gives the move to make.
    pub fn best_move(&self) -> Move {
        self.line[0]
    }

    /// Gives the principal variation: the best move, and the play that is expected after it.
    pub fn line(&self) -> &[Move] {
        &self.line
    }

    /// Traces the [`line`](Self::line), which gives its text.
    pub fn routes(&self) -> Result<Vec<Route>> {
        self.position.routes_of_line(&self.line)
    }

    /// Gives the score for the side to move.
    pub fn score(&self) -> Score {
        self.score
    }

    /// Gives the plies to which the best move was searched, or 0 if a limit came first.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// Counts the positions visited.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Says how long the search has taken.
    pub fn time(&self) -> Duration {
        self.time
    }
}
