//! Learns weights from the engine's own games, in rounds: a fit, and then games between the fitted
//! weights and the best so far, which both test the fit and feed the next.

mod fit;
mod games;
mod practice;
mod samples;

pub(crate) use fit::fit;
pub(crate) use games::Games;
pub(crate) use practice::{Practice, limits};

use crate::{
    Variant,
    arena::{Estimate, Standing},
    diagnostics::Result,
    engine::Weights,
    jobs::{Progress, Shard, allowing_cancel},
};

/// A round adds a quarter to the games played, within these bounds.
const SHORTEST_ROUND: u64 = 200;
const LONGEST_ROUND: u64 = 20_000;
/// A round that is cut shorter than this decides nothing.
const FEWEST_TO_JUDGE_BY: u64 = 100;

pub(crate) struct Training {
    pub variant: Variant,
    pub seed: u64,
    pub games: Games,
    /// `None` is the hand-made evaluation.
    pub best: Option<Weights>,
}

pub(crate) struct Round {
    pub games: u64,
    /// That of the fitted weights against the best. The first round has nothing to fit.
    pub score: Option<Estimate>,
    pub has_new_best: bool,
}

impl Training {
    /// Plays at most `most_games`, on the current thread pool. If it is cancelled, the games
    /// finished by then are the round.
    pub fn round(&mut self, most_games: u64, progress: &Progress) -> Result<Round> {
        let mut standing = Standing::default();
        let mut fitted = None;
        allowing_cancel(self.fit_and_play(most_games, &mut fitted, &mut standing, progress))?;
        let can_judge = fitted.is_some() && standing.games() >= FEWEST_TO_JUDGE_BY;
        let score = standing.score().filter(|_| can_judge);
        let has_new_best = fitted.is_some() && Self::is_won(&standing);
        if has_new_best {
            self.best = fitted;
        }
        Ok(Round {
            games: standing.games(),
            score,
            has_new_best,
        })
    }

    /// Whether weights with these results are to take the place of their opponent.
    pub fn is_won(standing: &Standing) -> bool {
        let has_most = standing.score().is_some_and(|score| score.value > 0.5);
        has_most && standing.games() >= FEWEST_TO_JUDGE_BY
    }

    fn fit_and_play(
        &mut self,
        most_games: u64,
        fitted: &mut Option<Weights>,
        standing: &mut Standing,
        progress: &Progress,
    ) -> Result<()> {
        if !self.games.is_empty() {
            *fitted = Some(fit(&self.variant, &self.games, self.seed, progress)?);
        }
        let practice = Practice {
            variant: &self.variant,
            players: [fitted.as_ref().or(self.best.as_ref()), self.best.as_ref()],
            seed: self.seed,
            first_game: self.games.played().next_multiple_of(2),
            shard: Shard::WHOLE,
        };
        let size = (self.games.played() / 8 * 2).clamp(SHORTEST_ROUND, LONGEST_ROUND);
        let all_played = practice.play(size.min(most_games), progress, |game| {
            standing.add_result(game.number, game.half_points_of_first_player());
            self.games.add(game);
        });
        self.games.forget_the_oldest();
        all_played
    }
}
