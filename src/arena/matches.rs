//! Plays a match between two players, each taking both sides of every opening.

use std::time::Duration;

use super::{
    Entrant, GameEnd, OpeningBook, Openings, Standing, USUAL_GAMES, USUAL_MAX_PLIES, USUAL_SEED,
};
use crate::{Game, Progress, Shard, Side, arena::Pairing, diagnostics::Result, engine::Evaluation};

/// Reports call the two entrants by these names.
pub(crate) const PLAYERS: [&str; 2] = ["A", "B"];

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
}

impl Default for MatchOptions {
    fn default() -> Self {
        Self {
            games: None,
            seed: USUAL_SEED,
            max_plies: USUAL_MAX_PLIES,
            shard: Shard::WHOLE,
        }
    }
}

/// A match game is one game of a match.
#[derive(Clone, Debug)]
pub struct MatchGame {
    /// Games are numbered from 0. An even one and the next are a pair, with one opening.
    pub number: u64,
    /// Holds its moves, from the first of its opening.
    pub game: Game,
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

/// A match measures one entrant, A, against another, B. Each takes both sides of every opening.
pub struct Match<'a> {
    entrants: [&'a dyn Entrant; 2],
    openings: Openings,
    options: MatchOptions,
    standing: Standing,
}

impl<'a> Match<'a> {
    /// Sets the match up, and plays nothing yet.
    pub fn new(entrants: [&'a dyn Entrant; 2], openings: Openings, options: MatchOptions) -> Self {
        Self {
            entrants,
            openings,
            options,
            standing: Standing::default(),
        }
    }

    /// Plays the games, and gives `keep` each in order. If the work is cancelled or fails, the
    /// games that were finished are still kept and counted.
    ///
    /// It fails if a player cannot start, or forfeits before its first move or in most of its
    /// games.
    pub fn play(
        &mut self,
        progress: &Progress,
        mut keep: impl FnMut(&MatchGame) -> Result<()> + Send,
    ) -> Result<()> {
        let book = OpeningBook::new(&self.openings, &Evaluation::BuiltIn, &progress.for_part())?;
        let listed = self.openings.count().map(|openings| 2 * openings);
        let games = self.options.games.or(listed).unwrap_or(USUAL_GAMES);
        self.standing = Standing::default();
        Pairing::new(self.entrants, &book, self.options).play(games, progress, &mut |played| {
            self.standing.add(&played);
            keep(&played)?;
            self.standing.unless_disqualified()
        })
    }

    /// Gives the results of the games that have been played.
    pub fn standing(&self) -> &Standing {
        &self.standing
    }
}
