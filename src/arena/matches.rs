//! Plays a match between two players, each taking both sides of every opening.

use super::{Entrant, MatchGame, MatchOptions, OpeningBook, Openings, Standing, USUAL_GAMES};
use crate::{Progress, arena::Pairing, diagnostics::Result, engine::Evaluation};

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
