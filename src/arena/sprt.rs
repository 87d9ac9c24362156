//! Implements the sequential probability ratio test, which stops a match as soon as its games are enough.

use std::str::FromStr;

use super::Standing;

const USUAL_RISK: f64 = 0.05;
const LARGEST_ELO: f64 = 1000.0;
/// Each of the five results of a pair counts as having come this much more often, so that a few pairs that end
/// alike decide nothing.
const PRIOR: f64 = 0.5;

/// An SPRT asks whether the first entrant's lead is `elo0`, which is called H0, or the greater `elo1`, which is H1.
///
/// It is written as its bounds, such as `0,10`, or with the risks too, as in `elo0=0,elo1=10,alpha=0.05,beta=0.1`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sprt {
    /// Holds the lead in Elo that H0 stands for.
    pub elo0: f64,
    /// Holds the lead in Elo that H1 stands for.
    pub elo1: f64,
    /// Holds the risk of accepting H1 where H0 is true. The default is 0.05.
    pub alpha: f64,
    /// Holds the risk of accepting H0 where H1 is true. The default is 0.05.
    pub beta: f64,
}

/// A hypothesis is one of the two that an [`Sprt`] decides between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hypothesis {
    /// The lead is no more than `elo0`.
    H0,
    /// The lead is at least `elo1`.
    H1,
}

impl Sprt {
    /// Makes a test with the default risks. `elo0` must be less than `elo1`.
    pub const fn new(elo0: f64, elo1: f64) -> Self {
        Self {
            elo0,
            elo1,
            alpha: USUAL_RISK,
            beta: USUAL_RISK,
        }
    }

    /// Gives the logarithm of how many times likelier the results are under H1 than under H0. Each pair of
    /// games is one trial, and its mean score is taken to be normally distributed.
    pub fn log_likelihood_ratio(&self, standing: &Standing) -> f64 {
        let (mut trials, mut sum, mut squares) = (0.0, 0.0, 0.0);
        for (half_points, times) in (0..).zip(standing.pairs()) {
            let (score, times) = (f64::from(half_points) / 4.0, times as f64 + PRIOR);
            trials += times;
            sum += times * score;
            squares += times * score * score;
        }
        let mean = sum / trials;
        let variance = squares / trials - mean * mean;
        let [low, high] = [self.elo0, self.elo1].map(Standing::share_of_elo);
        let pairs: u64 = standing.pairs().iter().sum();
        pairs as f64 * (high - low) * (2.0 * mean - low - high) / (2.0 * variance)
    }

    /// Gives the ratios at which H0 is accepted, and at which H1 is.
    pub fn bounds(&self) -> [f64; 2] {
        [
            self.beta / (1.0 - self.alpha),
            (1.0 - self.beta) / self.alpha,
        ]
        .map(libm::log)
    }

    /// Gives the hypothesis that the results accept, or `None` while more games are needed.
    pub fn accepted(&self, standing: &Standing) -> Option<Hypothesis> {
        let [lower, upper] = self.bounds();
        match self.log_likelihood_ratio(standing) {
            ratio if ratio <= lower => Some(Hypothesis::H0),
            ratio if ratio >= upper => Some(Hypothesis::H1),
            _ => None,
        }
    }
}

impl FromStr for Sprt {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const NAMES: [&str; 4] = ["elo0", "elo1", "alpha", "beta"];
        const USAGE: &str =
            "write two leads in Elo such as 0,10, or elo0=0,elo1=10,alpha=0.05,beta=0.05";

        let mut values = [None; 4];
        for (place, part) in text
            .split([',', ' '])
            .filter(|it| !it.is_empty())
            .enumerate()
        {
            let (index, number) = match part.split_once('=') {
                Some((name, number)) => (
                    NAMES.iter().position(|&it| it == name).ok_or(USAGE)?,
                    number,
                ),
                None => (place, part),
            };
            let number: f64 = number.parse().or(Err(USAGE))?;
            if values
                .get_mut(index)
                .ok_or(USAGE)?
                .replace(number)
                .is_some()
            {
                return Err(format!("`{}` is set twice", NAMES[index]));
            }
        }
        let [Some(elo0), Some(elo1), alpha, beta] = values else {
            return Err(USAGE.to_owned());
        };
        let [alpha, beta] = [alpha, beta].map(|risk| risk.unwrap_or(USUAL_RISK));
        if !(-LARGEST_ELO <= elo0 && elo0 < elo1 && elo1 <= LARGEST_ELO) {
            return Err(format!(
                "the first lead must be less than the second, and both within {LARGEST_ELO} Elo of 0"
            ));
        }
        if ![alpha, beta].iter().all(|&risk| risk > 0.0 && risk < 0.5) {
            return Err("`alpha` and `beta` must be above 0 and below 0.5".to_owned());
        }
        Ok(Self {
            elo0,
            elo1,
            alpha,
            beta,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays tests out between players of a known lead, who draw half of their games.
    fn share_accepting_h1(test: Sprt, elo: f64) -> f64 {
        const TESTS: u32 = 400;
        let wins = Standing::share_of_elo(elo) - 0.25;
        let mut random = fastrand::Rng::with_seed(1);
        let mut accepts_h1 = |_: &u32| {
            let mut standing = Standing::default();
            while test.accepted(&standing).is_none() {
                let chance = random.f64();
                standing.add_result(
                    standing.games(),
                    usize::from(chance < wins) + usize::from(chance < wins + 0.5),
                );
            }
            test.accepted(&standing) == Some(Hypothesis::H1)
        };
        (0..TESTS).filter(&mut accepts_h1).count() as f64 / f64::from(TESTS)
    }

    #[test]
    fn it_errs_about_as_often_as_its_risks_say() {
        let test = Sprt {
            beta: 0.2,
            ..Sprt::new(0.0, 30.0)
        };
        assert!((0.02..0.08).contains(&share_accepting_h1(test, 0.0)));
        assert!((0.75..0.88).contains(&share_accepting_h1(test, 30.0)));
    }

    #[test]
    fn it_is_read_with_or_without_names() {
        let risky = Sprt {
            beta: 0.1,
            ..Sprt::new(-5.0, 2.5)
        };
        assert_eq!("0,10".parse(), Ok(Sprt::new(0.0, 10.0)));
        assert_eq!("-5, 2.5, 0.05, 0.1".parse(), Ok(risky));
        assert_eq!("beta=0.1 elo1=2.5 elo0=-5".parse(), Ok(risky));
        for text in [
            "",
            "5",
            "5,5",
            "0,nan",
            "0,inf",
            "0,5,0",
            "0,5,.1,.1,.1",
            "elo=1,2",
            "0,elo0=5",
        ] {
            assert!(text.parse::<Sprt>().is_err(), "{text}");
        }
    }
}
