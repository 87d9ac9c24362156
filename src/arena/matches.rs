//! Plays a match between two players, each taking both sides of every opening.

use super::{
    Entrant, MatchGame, MatchOptions, OpeningBook, Openings, Standing, USUAL_GAMES, letter,
};
use crate::{
    Progress,
    arena::Pairing,
    diagnostics::Result,
    engine::Evaluation,
    jobs::{allowing_cancel, cancelled},
};

/// An SPRT gives up after this many games, unless it is given another number.
const MOST_GAMES_OF_SPRT: u64 = 100_000;

/// A match measures one entrant, A, against another, B. Each takes both sides of every opening.
pub struct Match<'a> {
    entrants: [&'a dyn Entrant; 2],
    openings: Openings,
    options: MatchOptions,
    standing: Standing,
    /// Says which random openings are level.
    opening_scorer: Evaluation,
}

impl<'a> Match<'a> {
    /// Sets the match up, and plays nothing yet.
    pub fn new(entrants: [&'a dyn Entrant; 2], openings: Openings, options: MatchOptions) -> Self {
        Self {
            entrants,
            openings,
            options,
            standing: Standing::default(),
            opening_scorer: Evaluation::BuiltIn,
        }
    }

    /// Has `evaluation` choose the random openings, in place of the built-in weights.
    pub(crate) fn with_opening_scorer(mut self, evaluation: Evaluation) -> Self {
        self.opening_scorer = evaluation;
        self
    }

    /// Plays the games, and gives `keep` each in order. If the work is cancelled or fails, the
    /// games that were finished are still kept and counted. An SPRT in its options stops it once that has decided.
    ///
    /// It fails if a player cannot start, or forfeits before its first move or in most of its
    /// games.
    pub fn play(
        &mut self,
        progress: &Progress,
        mut keep: impl FnMut(&MatchGame) -> Result<()> + Send,
    ) -> Result<()> {
        let book = OpeningBook::new(&self.openings, &self.opening_scorer, &progress.for_part())?;
        let sprt = self.options.sprt;
        let usual = if sprt.is_some() {
            MOST_GAMES_OF_SPRT
        } else {
            USUAL_GAMES
        };
        let games = self.options.games_from(&self.openings).unwrap_or(usual);
        self.standing = Standing::default();
        let is_decided =
            |standing: &Standing| sprt.is_some_and(|it| it.accepted(standing).is_some());
        let played = Pairing::new(&self.entrants, &book, self.options).play(
            games,
            progress,
            &mut |played| {
                // Games that other threads finish after the decision are dropped, so that the threads have no bearing on it.
                if is_decided(&self.standing) {
                    return Ok(());
                }
                self.standing.add(&played);
                keep(&played)?;
                self.standing.unless_disqualified([0, 1].map(letter))?;
                if let Some(sprt) = sprt {
                    progress.set_note(format!(
                        "LLR {:.2}",
                        sprt.log_likelihood_ratio(&self.standing)
                    ));
                }
                if is_decided(&self.standing) {
                    Err(cancelled())
                } else {
                    Ok(())
                }
            },
        );
        if is_decided(&self.standing) {
            allowing_cancel(played)
        } else {
            played
        }
    }

    /// Gives the results of the games that have been played.
    pub fn standing(&self) -> &Standing {
        &self.standing
    }
}
