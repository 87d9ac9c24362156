//! Runs a whole training: its rounds, and the match that closes it.

use std::time::Duration;

use web_time::Instant;

use super::{Options, TrainingGames, fit, generation::DataGeneration, quick_match::quick_match};
use crate::{
    Progress, Shard, Variant,
    arena::{Estimate, Standing},
    diagnostics::{Code, Diagnostic, Result},
    engine::Weights,
    jobs::allowing_cancel,
};

/// A round adds a quarter to the games played, within these bounds.
const SHORTEST_ROUND: u64 = 200;
const LONGEST_ROUND: u64 = 20_000;
/// Fewer games than this decide nothing.
const FEWEST_TO_DECIDE: u64 = 100;

/// A `Training` is one that is under way. Its caller plays it a round at a time, and can save it
/// between rounds. All its games run on rayon's current thread pool.
#[derive(Debug)]
pub struct Training {
    variant: Variant,
    options: Options,
    games: TrainingGames,
    games_left: u64,
    first_round_began: Option<Instant>,
    /// Holds what the training has to beat. Here and in `best`, `None` is the hand-crafted
    /// evaluation.
    champion: Option<Weights>,
    best: Option<Weights>,
    has_new_best: bool,
}

/// A `Round` is what one round of training has found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Round {
    /// Holds the score of the fitted weights against the best. The first round has nothing to fit.
    pub score: Option<Estimate>,
    /// Holds the fitted weights, if they have won and are now the best.
    pub new_best: Option<Weights>,
}

/// `Trained` is what a training ends with.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trained {
    /// Holds the best weights of the training.
    pub weights: Weights,
    /// Says where the weights come from.
    pub origin: Origin,
    /// Holds their results against what the training had to beat, unless they are that themselves
    /// or the work was cancelled.
    pub closing_match: Option<Standing>,
}

/// An origin says where the weights of a finished training come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The weights are the last that won a round.
    WonRound,
    /// The training began with them, and they won every round.
    Unbeaten,
    /// The weights are fitted to all the games, though no weights won a round against the
    /// hand-crafted evaluation.
    LatestFit,
}

impl Training {
    /// Begins a training, or goes on from `games`. It fails if the options have weights for other
    /// rules.
    pub fn new(variant: &Variant, options: Options, games: TrainingGames) -> Result<Self> {
        let champion = options.evaluation.weights(variant)?;
        games.check(variant)?;
        Ok(Self {
            variant: variant.clone(),
            games,
            games_left: options.most_games(),
            options,
            first_round_began: None,
            best: champion.clone(),
            champion,
            has_new_best: false,
        })
    }

    /// Plays `weights` from an earlier training against what this one has to beat. If they
    /// [win](Self::is_won), they take its place. There is no match if the two are the same.
    pub fn challenge(
        &mut self,
        weights: &Weights,
        progress: &Progress,
    ) -> Result<Option<Standing>> {
        let champion = self.champion.as_ref();
        if champion.is_some_and(|it| it.contents() == weights.contents()) {
            return Ok(None);
        }
        let standing = quick_match(&self.variant, &self.options, weights, champion, progress)?;
        if Self::is_won(&standing) {
            self.champion = Some(weights.clone());
            self.best = Some(weights.clone());
        }
        Ok(Some(standing))
    }

    /// Says whether weights with these results are to take the place of their opponent.
    pub fn is_won(standing: &Standing) -> bool {
        let has_most = standing.score().is_some_and(|score| score.value > 0.5);
        has_most && standing.games() >= FEWEST_TO_DECIDE
    }

    /// Says whether there are games and time left, and `progress` is not cancelled.
    pub fn has_rounds_left(&self, progress: &Progress) -> bool {
        self.games_left > 0 && !self.time_left().is_zero() && !progress.is_cancelled()
    }

    /// Plays one round. If its time ends or it is cancelled, the games finished by then are the
    /// round.
    pub fn play_round(&mut self, progress: &Progress) -> Result<Round> {
        self.first_round_began.get_or_insert_with(Instant::now);
        let progress = &progress.within(self.time_left());
        let (mut fitted, mut standing) = (None, Standing::default());
        allowing_cancel(self.fit_and_play(&mut fitted, &mut standing, progress))?;
        self.games_left -= standing.games();
        let can_decide = fitted.is_some() && standing.games() >= FEWEST_TO_DECIDE;
        let new_best = fitted.filter(|_| Self::is_won(&standing));
        if new_best.is_some() {
            (self.best, self.has_new_best) = (new_best.clone(), true);
        }
        Ok(Round {
            score: standing.score().filter(|_| can_decide),
            new_best,
        })
    }

    /// Gives the games that it has kept, from which a later training can go on.
    pub fn games(&self) -> &TrainingGames {
        &self.games
    }

    /// Gives the best weights, after a closing match. It fails if it has neither weights nor games.
    pub fn finish(&self, progress: &Progress) -> Result<Trained> {
        let (weights, origin) = match self.best.clone() {
            Some(best) if self.has_new_best => (best, Origin::WonRound),
            Some(first) => (first, Origin::Unbeaten),
            None if self.games.is_empty() => {
                let message = "no game was finished in the time";
                return Err(Diagnostic::error(Code::Cancelled, message).into());
            }
            None => (
                fit(
                    &self.variant,
                    &self.games,
                    self.options.seed,
                    &Progress::new(),
                )?,
                Origin::LatestFit,
            ),
        };
        let has_match = origin != Origin::Unbeaten && !progress.is_cancelled();
        let play = || {
            quick_match(
                &self.variant,
                &self.options,
                &weights,
                self.champion.as_ref(),
                progress,
            )
        };
        Ok(Trained {
            closing_match: has_match.then(play).transpose()?,
            weights,
            origin,
        })
    }

    fn time_left(&self) -> Duration {
        let spent = self
            .first_round_began
            .map_or(Duration::ZERO, |it| it.elapsed());
        self.options.time_limit().saturating_sub(spent)
    }

    fn fit_and_play(
        &mut self,
        fitted: &mut Option<Weights>,
        standing: &mut Standing,
        progress: &Progress,
    ) -> Result<()> {
        if !self.games.is_empty() {
            *fitted = Some(fit(
                &self.variant,
                &self.games,
                self.options.seed,
                progress,
            )?);
        }
        let generation = DataGeneration {
            variant: &self.variant,
            players: [fitted.as_ref().or(self.best.as_ref()), self.best.as_ref()],
            seed: self.options.seed,
            first_game: self.games.played().next_multiple_of(2),
            shard: Shard::WHOLE,
        };
        let size = (self.games.played() / 8 * 2).clamp(SHORTEST_ROUND, LONGEST_ROUND);
        let all_played = generation.play(size.min(self.games_left), progress, &mut |game| {
            standing.add_result(game.number, game.half_points_of_first_player());
            self.games.add(game);
        });
        self.games.forget_the_oldest();
        all_played
    }
}
