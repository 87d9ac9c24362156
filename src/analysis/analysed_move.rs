//! Holds what the engine makes of one move.

use super::Mark;
use crate::{
    Position, Route, Side,
    engine::{MAN, Score},
    notation::MoveNumber,
};

/// An analysed move is a move of a game, weighed against the best that the engine found.
#[derive(Clone, Debug)]
pub struct AnalysedMove {
    /// The index is its place in the main line, from 0.
    pub(super) index: usize,
    /// Its number counts `plies` on from this position.
    pub(crate) numbered_from: Position,
    pub(crate) plies: usize,
    pub(super) side: Side,
    pub(super) played: Route,
    /// Both scores are kept for the side that moved.
    pub(super) own_score: Score,
    pub(super) own_best_score: Score,
    pub(super) depth: u32,
    pub(super) best_line: Vec<Route>,
}

impl AnalysedMove {
    /// Writes its number: `23.`, or `23...` for the second player's move.
    pub fn number(&self) -> String {
        self.move_number().to_string()
    }

    /// Gives the side that moved.
    pub fn side(&self) -> Side {
        self.side
    }

    /// Gives the move that was played.
    pub fn played(&self) -> &Route {
        &self.played
    }

    /// Gives White's score after the move that was played.
    pub fn score(&self) -> Score {
        self.own_score.for_white(self.side)
    }

    /// Gives the best move, which is the one played unless another scores more.
    pub fn best(&self) -> &Route {
        &self.best_line[0]
    }

    /// Gives White's score after the best move.
    pub fn best_score(&self) -> Score {
        self.own_best_score.for_white(self.side)
    }

    /// Gives the best move and the play that is expected after it, up to eight plies in all.
    pub fn best_line(&self) -> &[Route] {
        &self.best_line
    }

    /// Grades the move, if it is an error.
    pub fn mark(&self) -> Option<Mark> {
        Mark::between(self.own_best_score, self.own_score)
    }

    /// Gives what the move threw away for its side, in hundredths of a man.
    pub fn loss(&self) -> i32 {
        // No score counts for more, so that a slower win loses nothing.
        const WON: i32 = 10 * MAN;
        self.own_best_score.0.clamp(-WON, WON) - self.own_score.0.clamp(-WON, WON)
    }

    /// Gives the depth to which the played move was searched, in plies.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// Writes the played move with its mark, as in `11-15??`.
    pub fn text(&self) -> String {
        format!("{}{}", self.played, self.mark().map_or("", Mark::sign))
    }

    /// Writes the score, and then the best score. A forced win is given by its winner alone.
    pub fn score_texts(&self) -> [String; 2] {
        [self.score(), self.best_score()].map(|score| match score.is_decided() {
            true if score.0 > 0 => "White wins".to_owned(),
            true => "Black wins".to_owned(),
            false => score.to_string(),
        })
    }

    pub(crate) fn move_number(&self) -> MoveNumber {
        self.numbered_from.move_number(self.plies)
    }

    /// Says whether it is an error, made while its side was less than a man behind.
    pub(super) fn spoils_a_fair_game(&self) -> bool {
        self.mark().is_some() && self.own_best_score.0 > -MAN
    }
}
