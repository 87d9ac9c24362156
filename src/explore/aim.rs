//! Says what makes one candidate better than another.

use std::{fmt, str::FromStr};

use serde::Deserialize;

use super::{Candidate, tally::Figure};

/// The first player's score may be this far from a half in a fair game.
pub(crate) const FAIR: f64 = 0.05;
/// Each point of score past that weighs as much as this many points of draw rate.
const COST_OF_UNFAIRNESS: f64 = 4.0;

/// An aim is what the candidates are ranked by. It is read from, and displays as, `fewer-draws`,
/// `balance` or `skill`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Aim {
    /// The best has the fewest draws, with a first player's score from 45 to 55%.
    #[default]
    FewerDraws,
    /// The best has the first player's score nearest to a half.
    Balance,
    /// In the best, a deeper search scores most against a shallower one.
    Skill,
}

impl Aim {
    /// Gives the merit of a candidate, if each of its figures were so many standard `errors`
    /// better than it was seen to be. The best merit is 1.
    pub(super) fn merit(self, candidate: &Candidate, errors: f64) -> f64 {
        let (score, draws) = (candidate.even.score(), candidate.even.draw_rate());
        let edge = ((score.value - 0.5).abs() - errors * score.error).max(0.0);
        match self {
            Self::FewerDraws => {
                let unfairness = (edge - FAIR).max(0.0);
                1.0 - (draws.value - errors * draws.error) - COST_OF_UNFAIRNESS * unfairness
            }
            Self::Balance => 1.0 - 2.0 * edge,
            Self::Skill => {
                let skill = candidate.uneven.score();
                skill.value + errors * skill.error
            }
        }
    }

    /// Gives what `candidate` gains on `other`, in the figure that this aim is most about.
    pub(super) fn gain(self, candidate: &Candidate, other: &Candidate) -> Figure {
        let edge = |it: &Candidate| Figure {
            value: (it.even.score().value - 0.5).abs(),
            ..it.even.score()
        };
        match self {
            Self::FewerDraws => other.even.draw_rate().minus(candidate.even.draw_rate()),
            Self::Balance => edge(other).minus(edge(candidate)),
            Self::Skill => candidate.uneven.score().minus(other.uneven.score()),
        }
    }

    /// Puts the best first. A figure from few games is worth less, so each counts as if it were one
    /// standard error worse.
    pub(super) fn rank(self, candidates: &mut [Candidate]) {
        for candidate in candidates.iter_mut() {
            candidate.merit = self.merit(candidate, -1.0);
        }
        let key = |it: &Candidate| (it.games() > 0, (it.merit * 1e9) as i64);
        candidates.sort_by_cached_key(|it| std::cmp::Reverse(key(it)));
    }

    /// Completes "Ranked by".
    pub(super) fn description(self) -> &'static str {
        match self {
            Self::FewerDraws => "fewer draws while staying fair",
            Self::Balance => "balance",
            Self::Skill => "depth of skill",
        }
    }
}

impl FromStr for Aim {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().to_lowercase().as_str() {
            "fewer-draws" | "draws" => Ok(Self::FewerDraws),
            "balance" => Ok(Self::Balance),
            "skill" => Ok(Self::Skill),
            _ => Err("write fewer-draws, balance or skill".to_owned()),
        }
    }
}

impl fmt::Display for Aim {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::FewerDraws => "fewer-draws",
            Self::Balance => "balance",
            Self::Skill => "skill",
        })
    }
}
