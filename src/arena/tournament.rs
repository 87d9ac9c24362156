//! Plays a round-robin tournament, in which every entrant has a match against every other.

use super::{
    Entrant, MatchGame, MatchOptions, OpeningBook, Openings, Pairing, Rating, Standing,
    USUAL_GAMES, letter, ratings::rate,
};
use crate::{
    Progress,
    diagnostics::{Code, Diagnostic, Result},
    engine::Evaluation,
};

/// A tournament measures several entrants against each other. All its matches have the same openings.
pub struct Tournament<'a> {
    entrants: Vec<&'a dyn Entrant>,
    openings: Openings,
    options: MatchOptions,
    meetings: Vec<([usize; 2], Standing)>,
}

impl<'a> Tournament<'a> {
    /// A tournament has at most this many entrants, so that a letter can stand for each.
    pub const MAX_ENTRANTS: usize = 26;

    /// Sets the tournament up, and plays nothing yet. The `options` are those of each match.
    ///
    /// It fails with fewer than two entrants or more than 26, and if the options have an SPRT.
    pub fn new(
        entrants: &[&'a dyn Entrant],
        openings: Openings,
        options: MatchOptions,
    ) -> Result<Self> {
        let count = entrants.len();
        if !(2..=Self::MAX_ENTRANTS).contains(&count) {
            let message = format!(
                "a tournament has from 2 to {} players, and not {count}",
                Self::MAX_ENTRANTS
            );
            return Err(Diagnostic::error(Code::OutOfRange, message).into());
        }
        if options.sprt.is_some() {
            let message = "an SPRT compares two players, and cannot stop a tournament";
            return Err(Diagnostic::error(Code::Unsupported, message).into());
        }
        let pairs =
            (0..count).flat_map(|first| (first + 1..count).map(move |second| [first, second]));
        Ok(Self {
            entrants: entrants.to_vec(),
            openings,
            options,
            meetings: pairs.map(|pair| (pair, Standing::default())).collect(),
        })
    }

    /// Plays the games, and gives `keep` each in order. Every match has one opening before any has the next, so a
    /// tournament that is cut short is still even. Otherwise it does as [`Match::play`](super::Match::play) does.
    pub fn play(
        &mut self,
        progress: &Progress,
        mut keep: impl FnMut(&MatchGame) -> Result<()> + Send,
    ) -> Result<()> {
        let book = OpeningBook::new(&self.openings, &Evaluation::BuiltIn, &progress.for_part())?;
        let games = self
            .options
            .games_from(&self.openings)
            .unwrap_or(USUAL_GAMES);
        let pairs = Vec::from_iter(self.meetings.iter().map(|(pair, _)| *pair));
        self.meetings = pairs
            .iter()
            .map(|&pair| (pair, Standing::default()))
            .collect();
        Pairing::new(&self.entrants, &book, self.options).play_each(
            &pairs,
            games,
            progress,
            &mut |meeting, played| {
                let (pair, standing) = &mut self.meetings[meeting];
                standing.add(&played);
                keep(&played)?;
                standing.unless_disqualified(pair.map(letter))
            },
        )
    }

    /// Gives each pair of entrants by their indices, with the results of the first against the second.
    pub fn meetings(&self) -> &[([usize; 2], Standing)] {
        &self.meetings
    }

    /// Gives the entrants' ratings, the highest first. There are none if one of them cannot play the rules, or has
    /// finished no game.
    pub fn ratings(&self) -> Option<Vec<Rating>> {
        let is_void =
            |(_, standing): &(_, Standing)| standing.games() > 0 && standing.score().is_none();
        if self.meetings.iter().any(is_void) {
            return None;
        }
        let ratings = rate(self.entrants.len(), &self.meetings);
        ratings.iter().all(|it| it.games() > 0).then_some(ratings)
    }
}
