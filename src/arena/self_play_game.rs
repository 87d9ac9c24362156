//! One game of the engine against itself.

use super::GameEnd;
use crate::Game;

/// A self-play game is one game of the engine against itself.
#[derive(Clone, Debug)]
pub struct SelfPlayGame {
    /// Games are numbered from 0, through all the shards.
    pub number: u64,
    /// Holds its moves, from the first of its opening.
    pub game: Game,
    /// Says how the game ended.
    pub end: GameEnd,
    /// Sums the legal moves of all its positions.
    pub(super) choices: usize,
}
