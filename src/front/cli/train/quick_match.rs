//! The matches that say whether some weights are better than others.

use std::time::Duration;

use rayon::ThreadPool;

use super::Train;
use crate::{
    Game, Variant,
    arena::{Match, Openings, OwnEngine, Series, Standing},
    diagnostics::Result,
    engine::{Evaluation, Options, Weights},
    front::cli::progress_bar::watching,
    jobs::{Progress, Shard, allowing_cancel},
    training,
};

/// A match takes at most a tenth of the training's time, or this.
const LEAST_TIME: Duration = Duration::from_secs(10);

/// This is a match at equal nodes, as played before and after the rounds of a training.
pub(super) struct QuickMatch<'a> {
    pub command: &'a Train,
    pub variant: &'a Variant,
    pub pool: &'a ThreadPool,
    pub whole: &'a Progress,
}

impl QuickMatch<'_> {
    /// Gives the results of `weights`. An `opponent` of `None` is the hand-made evaluation.
    pub fn play(
        &self,
        label: &str,
        weights: &Weights,
        opponent: Option<&Weights>,
    ) -> Result<Standing> {
        let [own, other] = [Some(weights), opponent].map(|weights| OwnEngine {
            options: Options::default(),
            limits: training::limits(),
            evaluation: weights.cloned().into(),
        });
        let contest = Match {
            entrants: [&own, &other],
            openings: Openings::random(
                Game::new(self.variant.start()),
                Openings::USUAL_PLIES,
                &Evaluation::Usual,
                &Progress::new(),
            )?,
            games: Series::DEFAULT.games,
            seed: self.command.seed,
            max_plies: Series::DEFAULT.max_plies,
            shard: Shard::WHOLE,
        };
        let time = self.command.time_limit();
        let time = time.map_or(Duration::MAX, |time| LEAST_TIME.max(time / 10));
        let progress = &self.whole.for_part().with_time_limit(time);
        let mut standing = Standing::default();
        let keep = |played| {
            standing.add(&played);
            Ok(())
        };
        allowing_cancel(watching(label, progress, || {
            self.pool.install(|| contest.run(progress, keep))
        }))?;
        Ok(standing)
    }
}
