//! Measures the depth of skill: what a deeper search gains on a shallower one.

use std::ops::RangeInclusive;

use super::{DEPTH_STEP, DepthSample, Survey, verdict::LEAST_GAMES};
use crate::{Side, arena::Standing};

/// Where one side wins this many games in a hundred, whoever plays it, skill has no room to show.
const DECIDED_BY_SIDE: u64 = 90;

impl DepthSample {
    /// Gives the side that won nearly all the games against the shallower search, if one did.
    pub(super) fn side_that_always_wins(&self) -> Option<Side> {
        let games = self.against_shallower.games();
        let always_wins =
            |&side: &Side| 100 * self.wins_by_side[side as usize] >= DECIDED_BY_SIDE * games;
        Side::BOTH
            .into_iter()
            .find(always_wins)
            .filter(|_| games >= LEAST_GAMES)
    }

    fn measures_skill(&self) -> bool {
        self.against_shallower.games() >= LEAST_GAMES && self.side_that_always_wins().is_none()
    }
}

impl Survey {
    /// Gives the first run of depths in which each was measured against the one before.
    pub fn skill_depths(&self) -> Option<RangeInclusive<u32>> {
        let samples = self.samples.iter().skip_while(|it| !it.measures_skill());
        let depths: Vec<u32> = samples
            .take_while(|it| it.measures_skill())
            .map(|it| it.depth)
            .collect();
        Some(depths.first()? - DEPTH_STEP..=*depths.last()?)
    }

    /// Gives the results of each search in `depths` against the one before it.
    pub(super) fn steps(&self, depths: &RangeInclusive<u32>) -> impl Iterator<Item = &Standing> {
        let is_step =
            |sample: &&DepthSample| sample.depth > *depths.start() && sample.depth <= *depths.end();
        self.samples
            .iter()
            .filter(is_step)
            .map(|sample| &sample.against_shallower)
    }

    /// Gives the Elo that the last of `depths` gains on the first, step by step.
    pub fn elo_over(&self, depths: &RangeInclusive<u32>) -> f64 {
        // One draw more keeps a clean sweep from standing for no number.
        let elo = |step: &Standing| {
            let half_points = 2 * step.wins + step.draws + 1;
            Standing::elo(half_points as f64 / (2 * step.games() + 2) as f64)
        };
        self.steps(depths).filter_map(elo).sum()
    }
}
