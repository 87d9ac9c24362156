//! One game of a match.

use std::time::Duration;

use super::GameEnd;
use crate::{Game, Side};

/// Gives the letter by which reports call an entrant: A for the first.
pub(crate) fn letter(entrant: usize) -> char {
    char::from(b'A' + entrant as u8)
}

/// A match game is one game of a match.
#[derive(Clone, Debug)]
pub struct MatchGame {
    /// Games are numbered from 0. An even one and the next are a pair, with one opening.
    pub number: u64,
    /// Holds its moves, from the first of its opening.
    pub game: Game,
    /// Holds the indices of its two entrants among those of a tournament. In a match they are 0 and 1.
    pub entrants: [usize; 2],
    /// Holds the side of the first entrant.
    pub side_of_a: Side,
    /// Says how the game ended.
    pub end: GameEnd,
    /// Says whether it starts where its opening ends, with no king on a streak.
    pub(super) is_streak_cleared: bool,
    /// Holds the time that A and B each took, and the moves that they made in it.
    pub(super) time_used: [(Duration, u32); 2],
}

impl MatchGame {
    /// Says who played `side`: 0 for the first entrant, and 1 for the second.
    pub fn entrant_of(&self, side: Side) -> usize {
        usize::from(side != self.side_of_a)
    }
}
