//! Works out the rating of each entrant of a tournament from all its results.

use super::{Standing, estimate::Z};

const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
/// The ratings are adjusted until none moves by more than this, in the logarithm of the odds.
const SETTLED: f64 = 1e-9;
const MOST_ITERATIONS: usize = 100_000;

/// A rating is how one entrant has done in a tournament.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// Holds its index among the entrants.
    pub entrant: usize,
    /// Holds its lead in Elo over the mean of all the entrants.
    pub elo: f64,
    /// Its 95% confidence interval reaches this far to each side.
    pub margin: f64,
    /// Counts the games that it won.
    pub wins: u64,
    /// Counts the games that were drawn or unfinished.
    pub draws: u64,
    /// Counts the games that it lost.
    pub losses: u64,
}

impl Rating {
    /// Counts its games.
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// Counts its points: one for a win, and half for a draw.
    pub fn points(&self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }
}

/// Gives the ratings that make the results of these `meetings` likeliest, the highest first. Each meeting counts
/// one draw more than it had, so that a perfect score has a rating too.
pub(super) fn rate(entrants: usize, meetings: &[([usize; 2], Standing)]) -> Vec<Rating> {
    let mut ratings = Vec::from_iter((0..entrants).map(|entrant| Rating {
        entrant,
        ..Rating::default()
    }));
    for &([first, second], ref standing) in meetings {
        for (entrant, wins, losses) in [
            (first, standing.wins, standing.losses),
            (second, standing.losses, standing.wins),
        ] {
            let rating = &mut ratings[entrant];
            rating.wins += wins;
            rating.draws += standing.draws;
            rating.losses += losses;
        }
    }
    let logits = logits(&ratings, meetings);
    for rating in &mut ratings {
        rating.elo = ELO_PER_LOGIT * logits[rating.entrant];
        rating.margin = ELO_PER_LOGIT * Z * standard_error(rating.entrant, &logits, meetings);
    }
    ratings.sort_by(|one, other| other.elo.total_cmp(&one.elo));
    ratings
}

/// Gives the share of the points that the first of two entrants can expect.
fn expected(logits: &[f64], [first, second]: [usize; 2]) -> f64 {
    Standing::share_of_elo(ELO_PER_LOGIT * (logits[first] - logits[second]))
}

/// Fits the Bradley-Terry model, by scaling each strength by its points over those that it could expect.
fn logits(ratings: &[Rating], meetings: &[([usize; 2], Standing)]) -> Vec<f64> {
    let mut logits = vec![0.0; ratings.len()];
    for _ in 0..MOST_ITERATIONS {
        let mut largest_change: f64 = 0.0;
        for rating in ratings {
            let (mut points, mut foreseen) = (rating.points(), 0.0);
            for (pair, standing) in meetings
                .iter()
                .filter(|(pair, _)| pair.contains(&rating.entrant))
            {
                let opponent = pair[usize::from(pair[0] == rating.entrant)];
                points += 0.5;
                foreseen +=
                    (standing.games() + 1) as f64 * expected(&logits, [rating.entrant, opponent]);
            }
            let change = libm::log(points / foreseen);
            logits[rating.entrant] += change;
            largest_change = largest_change.max(change.abs());
        }
        if largest_change < SETTLED {
            break;
        }
    }
    let mean = logits.iter().sum::<f64>() / logits.len() as f64;
    logits.iter().map(|logit| logit - mean).collect()
}

/// Gives the standard error of one entrant's logit: that of its points, over how fast they rise with the logit.
fn standard_error(entrant: usize, logits: &[f64], meetings: &[([usize; 2], Standing)]) -> f64 {
    let (mut variance, mut slope) = (0.0, 0.0);
    for (pair, standing) in meetings.iter().filter(|(pair, _)| pair.contains(&entrant)) {
        let (games, share) = ((standing.games() + 1) as f64, expected(logits, *pair));
        let error = standing
            .score()
            .map_or(0.5, |it| (it.high - it.low) / (2.0 * Z));
        variance += (games * error) * (games * error);
        slope += games * share * (1.0 - share);
    }
    // Its own result moves the mean too, which its rating is measured from.
    let others = (logits.len() - 1) as f64 / logits.len() as f64;
    others * variance.sqrt() / slope
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays a tournament out between entrants of known ratings, who draw a fifth of their games.
    fn played(elos: [f64; 3], random: &mut fastrand::Rng) -> Vec<Rating> {
        let meetings = [[0, 1], [0, 2], [1, 2]].map(|pair @ [first, second]| {
            let wins = Standing::share_of_elo(elos[first] - elos[second]) - 0.1;
            let mut standing = Standing::default();
            for number in 0..200 {
                let chance = random.f64();
                standing.add_result(
                    number,
                    usize::from(chance < wins) + usize::from(chance < wins + 0.2),
                );
            }
            (pair, standing)
        });
        rate(3, &meetings)
    }

    #[test]
    fn about_nineteen_intervals_in_twenty_hold_the_true_rating() {
        let (elos, mut random) = ([-100.0, 130.0, -30.0], fastrand::Rng::with_seed(1));
        let ratings = (0..300).flat_map(|_| played(elos, &mut random));
        let held = ratings
            .filter(|it| (it.elo - elos[it.entrant]).abs() <= it.margin)
            .count();
        assert!((830..=880).contains(&held), "{held} of 900");
    }

    #[test]
    fn a_perfect_score_has_a_rating() {
        let mut standing = Standing::default();
        (0..4).for_each(|number| standing.add_result(number, 0));
        let ratings = rate(2, &[([0, 1], standing)]);
        // With the extra draw it has 4.5 points of 5, which is a lead of 382.
        assert_eq!(
            (
                ratings[0].entrant,
                ratings[0].elo.round(),
                ratings[1].elo.round()
            ),
            (1, 191.0, -191.0)
        );
    }
}
