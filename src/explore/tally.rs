//! Counts the games of one candidate, and measures how sure its figures are.

use std::{collections::HashSet, f64::consts::SQRT_2};

/// Over all its comparisons, an exploration calls chance a difference this often at most.
const FALSE_ALARMS: f64 = 0.05;

/// A tally counts games by the half points that one player has scored in them.
#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    pub results: [u64; 3],
    /// Holds a hash of each game, since a repeat adds no evidence.
    distinct: HashSet<u64>,
}

/// A figure is a measured share, with its standard error.
#[derive(Clone, Copy, Debug)]
pub(super) struct Figure {
    pub value: f64,
    pub error: f64,
}

impl Tally {
    pub fn add(&mut self, half_points: usize, hash: u64) {
        self.results[half_points] += 1;
        self.distinct.insert(hash);
    }

    pub fn games(&self) -> u64 {
        self.results.iter().sum()
    }

    pub fn distinct_games(&self) -> u64 {
        self.distinct.len() as u64
    }

    /// Gives the player's share of the points.
    pub fn score(&self) -> Figure {
        self.mean_of([0.0, 0.5, 1.0])
    }

    pub fn draw_rate(&self) -> Figure {
        self.mean_of([0.0, 1.0, 0.0])
    }

    /// Gives the mean of a loss, a draw and a win that have these `worths`.
    fn mean_of(&self, worths: [f64; 3]) -> Figure {
        let mean = |power: i32, more: f64| {
            let counts = self.results.map(|it| it as f64 + more);
            let sum: f64 = (0..3).map(|it| counts[it] * worths[it].powi(power)).sum();
            sum / counts.iter().sum::<f64>()
        };
        // Two more games of each result keep the error honest when all have ended alike.
        let variance = mean(2, 2.0) - mean(1, 2.0).powi(2);
        Figure {
            value: mean(1, if self.games() == 0 { 1.0 } else { 0.0 }),
            error: (variance / (self.distinct.len() as f64).max(1.0)).sqrt(),
        }
    }
}

impl Figure {
    /// Gives its difference from a figure of other games.
    pub fn minus(self, other: Self) -> Self {
        Self {
            value: self.value - other.value,
            error: (self.error.powi(2) + other.error.powi(2)).sqrt(),
        }
    }

    /// Gives how many standard errors it is above nothing.
    pub fn in_errors(self) -> f64 {
        if self.error > 0.0 {
            self.value / self.error
        } else {
            0.0
        }
    }
}

/// Gives the standard errors past which a difference is beyond chance, if so many `comparisons`
/// are made. This is Bonferroni's correction.
pub(super) fn threshold(comparisons: usize) -> f64 {
    let is_rare = |errors: &f64| libm::erfc(errors / SQRT_2) * comparisons as f64 <= FALSE_ALARMS;
    let mut all = (0..1_000).map(|hundredths| f64::from(hundredths) / 100.0);
    all.find(is_rare).unwrap_or(10.0)
}

#[test]
fn more_comparisons_need_a_larger_difference() {
    assert_eq!([1, 10, 100].map(threshold), [1.96, 2.81, 3.49]);
}

#[test]
fn a_repeated_game_makes_no_figure_surer() {
    let [mut repeated, mut varied] = [Tally::default(), Tally::default()];
    for game in 0..100 {
        repeated.add(game % 2, game as u64 % 4);
        varied.add(game % 2, game as u64);
    }
    let ratio = repeated.draw_rate().error / varied.draw_rate().error;
    assert!((ratio - 5.0).abs() < 1e-9, "{ratio}");
}
