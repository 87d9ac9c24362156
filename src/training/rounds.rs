//! Runs a whole training: its rounds, and the match that closes it.

use std::time::Duration;

use web_time::Instant;

use super::{
    Options, TrainingGames,
    fit::Fit,
    generation::DataGeneration,
    trial::{self, Trial},
};
use crate::{
    Progress, Shard, Variant,
    arena::{Estimate, Standing},
    diagnostics::{Code, Diagnostic, Result},
    engine::Weights,
    jobs::allowing_cancel,
};

/// A round adds half to the games played, within these bounds.
const SHORTEST_ROUND: u64 = 400;
const LONGEST_ROUND: u64 = 20_000;
/// A round of fewer games than this has no fit.
const FEWEST_TO_FIT: u64 = 100;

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
    /// These play the games in place of the best, which they have beaten before any round.
    player: Option<Weights>,
    has_new_best: bool,
    /// Holds how long the last round took to fit and to try its weights, which the next must leave time for.
    /// Before any round it is a guess.
    time_to_judge: Duration,
}

/// A `Round` is what one round of training has found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Round {
    /// Holds the score of the fitted weights against the best. A round of very few games has no fit.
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
        options.start.iter().try_for_each(|it| it.check(variant))?;
        Ok(Self {
            variant: variant.clone(),
            games,
            games_left: options.most_games(),
            time_to_judge: options.time_limit() / 5,
            options,
            first_round_began: None,
            best: champion.clone(),
            champion,
            player: None,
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
        if champion.is_some_and(|it| it.are_same_as(weights)) {
            return Ok(None);
        }
        let standing = self.trial(weights, champion).decide(progress)?;
        if Self::is_won(&standing) {
            self.champion = Some(weights.clone());
            self.best = Some(weights.clone());
            self.options.start = None;
        }
        Ok(Some(standing))
    }

    /// Says whether weights with these results are to take the place of their opponent.
    pub fn is_won(standing: &Standing) -> bool {
        trial::is_won(standing)
    }

    /// Says whether there are games and time left, and `progress` is not cancelled.
    pub fn has_rounds_left(&self, progress: &Progress) -> bool {
        self.games_left > 0 && !self.time_to_play().is_zero() && !progress.is_cancelled()
    }

    /// Plays one round. If its time ends, the games finished by then are the round. If it is cancelled, they are kept
    /// for the next.
    pub fn play_round(&mut self, progress: &Progress) -> Result<Round> {
        if self.first_round_began.is_none() {
            self.first_round_began = Some(Instant::now());
            self.try_start(progress)?;
        }
        let mut round = Round {
            score: None,
            new_best: None,
        };
        let new_games = self.play_games(progress)?;
        if new_games >= FEWEST_TO_FIT {
            let began = Instant::now();
            allowing_cancel(
                self.fit_and_try(new_games, progress)
                    .map(|judged| round = judged),
            )?;
            self.time_to_judge = began.elapsed();
        }
        if let Some(best) = &round.new_best {
            (self.best, self.has_new_best, self.player) = (Some(best.clone()), true, None);
        }
        Ok(round)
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
                self.fit(self.games.len(), &Progress::new())?,
                Origin::LatestFit,
            ),
        };
        let has_match = origin != Origin::Unbeaten && !progress.is_cancelled();
        let play = || {
            self.trial(&weights, self.champion.as_ref())
                .measure(progress)
        };
        Ok(Trained {
            closing_match: has_match.then(play).transpose()?,
            weights,
            origin,
        })
    }

    /// Gives the time that is left for games. A fit takes longer each round, as there are more of them.
    fn time_to_play(&self) -> Duration {
        let spent = self
            .first_round_began
            .map_or(Duration::ZERO, |it| it.elapsed());
        self.options
            .time_limit()
            .saturating_sub(spent + self.time_to_judge * 5 / 4)
    }

    fn trial<'a>(&'a self, weights: &'a Weights, opponent: Option<&'a Weights>) -> Trial<'a> {
        Trial {
            variant: &self.variant,
            options: &self.options,
            played: self.games.played(),
            weights,
            opponent,
        }
    }

    /// Lets the start of the options play the games, if it beats the best.
    fn try_start(&mut self, progress: &Progress) -> Result<()> {
        if let Some(start) = self
            .options
            .start
            .as_ref()
            .filter(|_| self.games.is_empty())
            && trial::is_won(&self.trial(start, self.best.as_ref()).decide(progress)?)
        {
            self.player = Some(start.clone());
        }
        Ok(())
    }

    /// Plays the games of a round, and counts them.
    fn play_games(&mut self, progress: &Progress) -> Result<u64> {
        let usual = (self.games.played() / 2).clamp(SHORTEST_ROUND, LONGEST_ROUND);
        // A last round of a few games would not repay its fit.
        let size = if self.games_left <= usual * 3 / 2 {
            self.games_left
        } else {
            usual
        };
        let generation = DataGeneration {
            variant: &self.variant,
            options: &self.options,
            weights: self.player.as_ref().or(self.best.as_ref()),
            first_game: self.games.played(),
            shard: Shard::WHOLE,
        };
        let (mut played, progress) = (0, &progress.within(self.time_to_play()));
        allowing_cancel(generation.play(size, progress, &mut |game| {
            played += 1;
            self.games.add(game);
        }))?;
        self.games.forget_the_oldest();
        self.games_left -= played;
        Ok(played)
    }

    fn fit_and_try(&self, new_games: u64, progress: &Progress) -> Result<Round> {
        let fitted = self.fit(new_games as usize, progress)?;
        let standing = self.trial(&fitted, self.best.as_ref()).decide(progress)?;
        progress.unless_cancelled()?;
        Ok(Round {
            score: standing.score(),
            new_best: trial::is_won(&standing).then_some(fitted),
        })
    }

    fn fit(&self, new_games: usize, progress: &Progress) -> Result<Weights> {
        let start = self
            .options
            .start
            .as_ref()
            .filter(|_| !self.has_new_best)
            .or(self.best.as_ref());
        let seed = self.options.seed.wrapping_add(self.games.played());
        Fit::new(&self.variant, &self.games, start, new_games).run(seed, progress)
    }
}
