//! Adds up the results of a match, from the side of its first entrant.

use std::time::Duration;

use super::{Estimate, Foul, GameEnd, MatchGame, distinct::Distinct};

/// So many fouls, if they are in most of the games, show that a player cannot play these rules.
const TOO_MANY_FOULS: u64 = 4;

/// A standing holds the results of a match, as its first entrant has them.
#[derive(Clone, Debug, Default)]
pub struct Standing {
    /// Counts the games that it won.
    pub wins: u64,
    /// Counts the games that were drawn or unfinished.
    pub draws: u64,
    /// Counts the games that it lost.
    pub losses: u64,
    /// Counts the draws that were stopped at a limit on length.
    pub unfinished: u64,
    /// Counts the games that started without their opening's streak, of which a player could not be
    /// told.
    pub streaks_cleared: u64,
    /// Lists the games that either entrant lost by a foul.
    pub forfeits: Vec<Forfeit>,
    /// Holds the index of the forfeit that showed that a player cannot play these rules.
    disqualifying: Option<usize>,
    /// Counts the pairs of games by their half points.
    pairs: [u64; 5],
    /// Holds the last game's number and half points, if it has no partner yet.
    unpaired: Option<(u64, usize)>,
    distinct: Distinct,
    time_used: [(Duration, u64); 2],
}

/// A forfeit is a game that a player lost by a foul.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Forfeit {
    /// Holds the number of the game, from 0.
    pub game: u64,
    /// Says who lost it: 0 for the first entrant, and 1 for the second.
    pub entrant: usize,
    /// Holds the position in which the game was lost.
    pub fen: String,
    /// Says what the player did.
    pub foul: Foul,
}

impl Standing {
    /// Adds a game. Games must come in the order of their numbers.
    pub(crate) fn add(&mut self, played: &MatchGame) {
        let half_points = match played.end.winner() {
            None => 1,
            Some(winner) if winner == played.side_of_a => 2,
            Some(_) => 0,
        };
        self.add_result(played.number, half_points);
        match &played.end {
            GameEnd::ByRule(_) => {}
            GameEnd::Unfinished => self.unfinished += 1,
            GameEnd::Forfeit { loser, foul } => self.forfeits.push(Forfeit {
                game: played.number,
                entrant: played.entrant_of(*loser),
                fen: played.game.position().written_fen(),
                foul: foul.clone(),
            }),
        }
        self.streaks_cleared += u64::from(played.is_streak_cleared);
        self.distinct.add(&played.game, played.side_of_a);
        for (sum, (time, moves)) in self.time_used.iter_mut().zip(played.time_used) {
            *sum = (sum.0 + time, sum.1 + u64::from(moves));
        }
        if let GameEnd::Forfeit { loser, .. } = played.end
            && self.cannot_play(played.entrant_of(loser))
        {
            self.disqualifying.get_or_insert(self.forfeits.len() - 1);
        }
    }

    fn cannot_play(&self, entrant: usize) -> bool {
        let is_foul = |it: &&Forfeit| it.entrant == entrant && !it.foul.is_resignation;
        let fouls = self.forfeits.iter().filter(is_foul).count() as u64;
        let (_, moves) = self.time_used[entrant];
        (fouls > 0 && moves == 0) || (fouls >= TOO_MANY_FOULS && 2 * fouls > self.games())
    }

    /// Fails once a player has fouled before its first move, or in most of its games.
    pub(super) fn unless_disqualified(&self, letters: [char; 2]) -> crate::diagnostics::Result<()> {
        let Some(forfeit) = self.disqualifying.map(|index| &self.forfeits[index]) else {
            return Ok(());
        };
        let (player, game) = (letters[forfeit.entrant], forfeit.game + 1);
        let error = forfeit.foul.to_error(&format!("{player} cannot play"));
        let location = format!("that was in game {game}, at {}", forfeit.fen);
        let grounds =
            "there is no score, since it forfeited before its first move or in most games";
        Err(error.more_help(location).more_help(grounds).into())
    }

    pub(crate) fn add_result(&mut self, number: u64, half_points: usize) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][half_points] += 1;
        self.unpaired = match self.unpaired {
            Some((first, earlier)) if first / 2 == number / 2 => {
                self.pairs[earlier + half_points] += 1;
                None
            }
            _ => Some((number, half_points)),
        };
    }

    /// Counts the games.
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// Counts the games that repeat an earlier one move for move, and so add no evidence.
    pub fn repeated_games(&self) -> u64 {
        self.games() - self.distinct.len()
    }

    /// Gives the first entrant's share of the points, unless a player cannot play the rules. The
    /// games of a pair share an opening, so the interval takes each pair as one trial.
    pub fn score(&self) -> Option<Estimate> {
        if self.disqualifying.is_some() {
            return None;
        }
        let pairs = (0..).zip(self.pairs);
        let mut trials: Vec<(f64, f64)> = pairs
            .map(|(half_points, times)| (f64::from(half_points) / 4.0, times as f64))
            .collect();
        // The games with no partner count half as much.
        let paired: f64 = trials
            .iter()
            .map(|(score, times)| 2.0 * score * times)
            .sum();
        let single = (self.games() - 2 * self.pairs.iter().sum::<u64>()) as f64;
        if single > 0.0 {
            let points = self.wins as f64 + self.draws as f64 / 2.0 - paired;
            trials.push((points / single, single / 2.0));
        }
        Estimate::mean(&trials)
    }

    /// Gives the lead in rating that a share of the points stands for. All or none stands for no
    /// number.
    pub fn elo(share: f64) -> Option<f64> {
        Some(400.0 * (share / (1.0 - share)).log10()).filter(|elo| elo.is_finite())
    }

    /// Gives the share of the points that a lead in rating stands for.
    pub(super) fn share_of_elo(elo: f64) -> f64 {
        1.0 / (1.0 + libm::exp10(-elo / 400.0))
    }

    /// Counts the pairs of games in which the first entrant has 0, ½, 1, 1½ and 2 points.
    pub fn pairs(&self) -> [u64; 5] {
        self.pairs
    }

    /// Gives the mean time that each entrant took for a move.
    pub fn seconds_per_move(&self) -> [f64; 2] {
        self.time_used
            .map(|(time, moves)| time.as_secs_f64() / moves.max(1) as f64)
    }

    /// Gives the entrant that thought much longer for a move than the other, and how many times as
    /// long.
    pub fn unequal_time(&self) -> Option<(usize, f64)> {
        const LEAST_RATIO: f64 = 1.5;
        /// Shorter times measure the machine more than the player.
        const LEAST_SECONDS: f64 = 0.001;

        let seconds = self.seconds_per_move();
        let slower = usize::from(seconds[1] > seconds[0]);
        let ratio = seconds[slower] / seconds[1 - slower];
        let is_unequal =
            ratio.is_finite() && ratio >= LEAST_RATIO && seconds[slower] >= LEAST_SECONDS;
        is_unequal.then_some((slower, ratio))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn score_in_thousandths(results: &[usize], times: usize) -> [u32; 3] {
        let mut standing = Standing::default();
        for (number, half_points) in (0..).zip(results.repeat(times)) {
            standing.add_result(number, half_points);
        }
        let score = standing.score().unwrap();
        [score.low, score.value, score.high].map(|share| (share * 1000.0).round() as u32)
    }

    #[test]
    fn wins_that_the_opening_decides_do_not_widen_the_interval() {
        assert_eq!(score_in_thousandths(&[2, 0], 100), [482, 500, 518]);
        assert_eq!(score_in_thousandths(&[2, 2, 0, 0], 50), [404, 500, 596]);
    }

    #[test]
    fn a_game_with_no_partner_counts_once() {
        assert_eq!(score_in_thousandths(&[2, 2, 0], 1)[1], 667);
    }

    #[test]
    fn times_are_unequal_from_half_as_much_again() {
        let unequal = |microseconds: [u64; 2]| {
            let time_used = microseconds.map(|it| (Duration::from_micros(it), 1));
            let standing = Standing {
                time_used,
                ..Standing::default()
            };
            standing
                .unequal_time()
                .map(|(slower, ratio)| (slower, ratio.round()))
        };
        assert_eq!(unequal([100_000, 1_400_000]), Some((1, 14.0)));
        assert_eq!(unequal([160_000, 100_000]), Some((0, 2.0)));
        assert_eq!(unequal([100_000, 140_000]), None);
        assert_eq!(unequal([10, 500]), None);
        assert_eq!(unequal([0, 100_000]), None);
    }

    #[test]
    fn elo_follows_the_logistic_curve() {
        let elo = [0.0, 0.5, 0.76, 1.0].map(|share| Standing::elo(share).map(f64::round));
        assert_eq!(elo, [None, Some(0.0), Some(200.0), None]);
    }
}
