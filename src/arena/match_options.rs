//! How a match is played.

use super::{Openings, Sprt, USUAL_MAX_PLIES, USUAL_SEED};
use crate::Shard;

/// These options say how a match is played.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MatchOptions {
    /// Sets how many games are played. The default is 200, or two for each listed opening.
    pub games: Option<u64>,
    /// The same seed gives the same openings. The default is 1.
    pub seed: u64,
    /// A game is unfinished this many plies after its opening. The default is 400.
    pub max_plies: usize,
    /// Only this part of the pairs of games is played.
    pub shard: Shard,
    /// This test stops a match once it has decided. With random openings, the default number of games is then 100,000.
    pub sprt: Option<Sprt>,
}

impl MatchOptions {
    /// Gives the number of games that it asks for, or else that `openings` have room for, if either is known.
    pub(super) fn games_from(&self, openings: &Openings) -> Option<u64> {
        self.games.or(openings.count().map(|openings| 2 * openings))
    }
}

impl Default for MatchOptions {
    fn default() -> Self {
        Self {
            games: None,
            seed: USUAL_SEED,
            max_plies: USUAL_MAX_PLIES,
            shard: Shard::WHOLE,
            sprt: None,
        }
    }
}
