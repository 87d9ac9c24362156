//! Plays the matches that say whether some weights are better than others.

use std::time::Duration;

use super::Options;
use crate::{
    Game, Progress, Variant,
    arena::{EnginePlayer, Hypothesis, Match, MatchOptions, Openings, Sprt, Standing},
    diagnostics::Result,
    engine::{self, Evaluation, Limits, Weights},
    jobs::allowing_cancel,
};

/// A match may take a tenth of the training's time, or this if that is longer.
const LEAST_TIME: Duration = Duration::from_secs(10);
/// A round's match stops as soon as one side is clearly the stronger, or after `GAMES_OF_ROUND`.
const TEST: Sprt = Sprt::new(-20.0, 20.0);
const GAMES_OF_ROUND: u64 = 200;
/// Fewer games than this decide nothing, unless the test says that they do.
const FEWEST_TO_DECIDE: u64 = 100;
/// A search has a node for each so many games of the training, within `NODES`. Close rivals then meet in
/// deep searches, and the matches still take a small share of the time.
const GAMES_PER_NODE: u64 = 40;
const NODES: (u64, u64) = (500, 4000);
/// The closing match searches this many times as far.
const CLOSING_DEPTH: u64 = 5;

/// A trial is a match at equal nodes, between some weights and their opponent.
pub(super) struct Trial<'a> {
    pub variant: &'a Variant,
    pub options: &'a Options,
    /// Counts the games that the training has played.
    pub played: u64,
    pub weights: &'a Weights,
    /// With none, the opponent is the hand-crafted evaluation.
    pub opponent: Option<&'a Weights>,
}

impl Trial<'_> {
    /// Plays until it is clear which is the stronger, or for a few hundred games.
    pub fn decide(&self, progress: &Progress) -> Result<Standing> {
        let options = MatchOptions {
            games: Some(GAMES_OF_ROUND),
            seed: self.options.seed.wrapping_add(self.played),
            sprt: Some(TEST),
            ..MatchOptions::default()
        };
        self.play(self.nodes(), options, progress)
    }

    /// Plays a fixed number of deeper games, from openings that chose no weights, for a figure that holds.
    pub fn measure(&self, progress: &Progress) -> Result<Standing> {
        let options = MatchOptions {
            seed: self.options.seed,
            ..MatchOptions::default()
        };
        self.play(CLOSING_DEPTH * self.nodes(), options, progress)
    }

    fn nodes(&self) -> u64 {
        (self.played / GAMES_PER_NODE).clamp(NODES.0, NODES.1)
    }

    fn play(&self, nodes: u64, options: MatchOptions, progress: &Progress) -> Result<Standing> {
        let [own, other] = [Some(self.weights), self.opponent].map(|weights| EnginePlayer {
            options: engine::Options::default(),
            limits: Limits::NONE.with_enough_nodes(nodes),
            evaluation: Evaluation::of(weights),
        });
        let openings = Openings::random(Game::new(self.variant.start()));
        // The built-in weights have no say, or the command that made them could not make them again.
        let mut contest = Match::new([&own, &other], openings, options)
            .with_opening_scorer(Evaluation::HandCrafted);
        let time = LEAST_TIME.max(self.options.time_limit() / 10);
        allowing_cancel(contest.play(&progress.within(time), |_| Ok(())))?;
        Ok(contest.standing().clone())
    }
}

/// Says whether weights with these results have beaten their opponent.
pub(super) fn is_won(standing: &Standing) -> bool {
    let has_most = standing.score().is_some_and(|score| score.value > 0.5);
    has_most
        && (standing.games() >= FEWEST_TO_DECIDE || TEST.accepted(standing) == Some(Hypothesis::H1))
}
