//! Estimates shares of games and of points, with their confidence intervals.

/// A 95% confidence interval reaches this many standard errors to each side.
pub(super) const Z: f64 = 1.96;

/// An estimate is a share from 0 to 1, with its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// Holds the share that was seen.
    pub value: f64,
    /// Holds the lower end of the interval.
    pub low: f64,
    /// Holds the upper end of the interval.
    pub high: f64,
}

impl Estimate {
    /// Estimates the rate of `cases` out of `all`, with Wilson's interval.
    pub(crate) fn rate(cases: u64, all: u64) -> Option<Self> {
        let all = Some(all as f64).filter(|&all| all > 0.0)?;
        let value = cases as f64 / all;
        let centre = (cases as f64 + Z * Z / 2.0) / (all + Z * Z);
        let margin = Z * (all * value * (1.0 - value) + Z * Z / 4.0).sqrt() / (all + Z * Z);
        Some(Self::around(value, centre, margin))
    }

    /// Estimates a player's share of the points from its losses, draws and wins.
    pub(crate) fn of_results([losses, draws, wins]: [u64; 3]) -> Option<Self> {
        Self::mean(&[
            (1.0, wins as f64),
            (0.5, draws as f64),
            (0.0, losses as f64),
        ])
    }

    /// Estimates the mean of independent trials, given as each score from 0 to 1 with how often it
    /// came.
    pub(super) fn mean(trials: &[(f64, f64)]) -> Option<Self> {
        let total = |power| -> f64 {
            let terms = trials
                .iter()
                .map(|(score, times)| score.powi(power) * times);
            terms.sum()
        };
        let all = Some(total(0)).filter(|&all| all > 0.0)?;
        // About two more wins and two more losses keep the interval honest when all the trials end
        // alike.
        let more = all + Z * Z;
        let centre = (total(1) + Z * Z / 2.0) / more;
        let variance = (total(2) + Z * Z / 2.0) / more - centre * centre;
        let margin = Z * (variance / more).sqrt();
        Some(Self::around(total(1) / all, centre, margin))
    }

    /// Gives the value and the ends of the interval as they are printed in whole percents. Claims
    /// are made of these, so that no printed figure seems to deny one.
    pub(crate) fn percents(self) -> [u32; 3] {
        [self.value, self.low, self.high].map(|share| (100.0 * share).round_ties_even() as u32)
    }

    /// Says whether all the interval is above `percent`.
    pub(crate) fn is_above(self, percent: u32) -> bool {
        self.percents()[1] > percent
    }

    /// Says whether all the interval is below `percent`.
    pub(crate) fn is_below(self, percent: u32) -> bool {
        self.percents()[2] < percent
    }

    /// Says whether all the interval is above all that of `other`.
    pub(crate) fn is_clearly_over(self, other: Self) -> bool {
        self.is_above(other.percents()[2])
    }

    fn around(value: f64, centre: f64, margin: f64) -> Self {
        Self {
            value,
            low: (centre - margin).clamp(0.0, value),
            high: (centre + margin).clamp(value, 1.0),
        }
    }
}

impl std::fmt::Display for Estimate {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [value, low, high] = [self.value, self.low, self.high].map(|share| 100.0 * share);
        let places = out.precision().unwrap_or(1);
        write!(out, "{value:.places$}% ({low:.places$} to {high:.places$})")
    }
}
