//! Plays the matches that say whether some weights are better than others.

use std::time::Duration;

use super::{Options, generation::NODES_PER_MOVE};
use crate::{
    Game, Progress, Variant,
    arena::{EnginePlayer, Match, MatchOptions, Openings, Standing},
    diagnostics::Result,
    engine::{self, Evaluation, Limits, Weights},
    jobs::allowing_cancel,
};

/// A match may take a tenth of the training's time, or this if that is longer.
const LEAST_TIME: Duration = Duration::from_secs(10);

/// Plays `weights` against `opponent` at equal nodes. With `None`, that is the hand-crafted
/// evaluation.
pub(super) fn quick_match(
    variant: &Variant,
    options: &Options,
    weights: &Weights,
    opponent: Option<&Weights>,
    progress: &Progress,
) -> Result<Standing> {
    let [own, other] = [Some(weights), opponent].map(|weights| EnginePlayer {
        options: engine::Options::default(),
        limits: Limits::NONE.with_nodes(NODES_PER_MOVE),
        evaluation: Evaluation::of(weights),
    });
    let openings = Openings::random(Game::new(variant.start()));
    let mut contest = Match::new(
        [&own, &other],
        openings,
        MatchOptions {
            seed: options.seed,
            ..MatchOptions::default()
        },
    );
    let time = LEAST_TIME.max(options.time_limit() / 10);
    allowing_cancel(contest.play(&progress.within(time), |_| Ok(())))?;
    Ok(contest.standing().clone())
}
