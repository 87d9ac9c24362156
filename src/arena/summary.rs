//! What a series of games says of a variant.

use std::collections::BTreeMap;

use super::{Estimate, Played, distinct::Distinct};
use crate::Side;

pub(crate) struct Summary {
    pub first_player: Side,
    /// By `Side`.
    pub wins: [u64; 2],
    pub draws: u64,
    /// Stopped at the cap on length. Every rate counts them as draws, as a match does.
    pub unfinished: u64,
    /// Games by the rule that ended them.
    pub endings: BTreeMap<&'static str, u64>,
    /// Games by their plies.
    lengths: BTreeMap<usize, u64>,
    choices: u64,
    distinct: Distinct,
}

impl Summary {
    pub fn new(first_player: Side) -> Self {
        Self {
            first_player,
            wins: [0; 2],
            draws: 0,
            unfinished: 0,
            endings: BTreeMap::new(),
            lengths: BTreeMap::new(),
            choices: 0,
            distinct: Distinct::default(),
        }
    }

    pub fn add(&mut self, played: &Played) {
        match played.outcome.map(|outcome| outcome.winner()) {
            Some(Some(winner)) => self.wins[winner as usize] += 1,
            Some(None) => self.draws += 1,
            None => self.unfinished += 1,
        }
        if let Some(outcome) = played.outcome {
            *self.endings.entry(outcome.reason().name()).or_default() += 1;
        }
        *self.lengths.entry(played.game.moves().len()).or_default() += 1;
        self.choices += played.choices as u64;
        self.distinct.add(&played.game, ());
    }

    /// The games that differ in some move from all those before them.
    pub fn distinct_games(&self) -> u64 {
        self.distinct.len()
    }

    pub fn games(&self) -> u64 {
        self.wins[0] + self.wins[1] + self.draws + self.unfinished
    }

    fn plies(&self) -> u64 {
        self.lengths
            .iter()
            .map(|(&plies, games)| plies as u64 * games)
            .sum()
    }

    pub fn mean_plies(&self) -> f64 {
        self.plies() as f64 / self.games().max(1) as f64
    }

    /// The mean number of legal moves.
    pub fn branching(&self) -> f64 {
        self.choices as f64 / self.plies().max(1) as f64
    }

    pub fn longest(&self) -> usize {
        self.lengths.keys().next_back().copied().unwrap_or(0)
    }

    /// Games in bins of `width` plies, up to the bin of a game `longest` plies long.
    pub fn histogram(&self, width: usize, longest: usize) -> Vec<u64> {
        (0..=longest / width)
            .map(|bin| {
                self.lengths
                    .range(bin * width..(bin + 1) * width)
                    .map(|(_, games)| games)
                    .sum()
            })
            .collect()
    }

    /// A round width that gives about ten bins.
    pub fn bin_width(longest: usize) -> usize {
        [1, 2, 5, 10, 20, 25, 50, 100, 200, 500]
            .into_iter()
            .find(|width| longest / width < 12)
            .unwrap_or(1000)
    }

    pub fn draw_rate(&self) -> Option<Estimate> {
        Estimate::rate(self.draws + self.unfinished, self.games())
    }

    /// The first player's share of the points. A half is no edge.
    pub fn first_player_score(&self) -> Option<Estimate> {
        self.first_player_score_with(self.draws + self.unfinished)
    }

    /// The same share, in only the games that a rule has ended.
    pub fn first_player_score_when_finished(&self) -> Option<Estimate> {
        self.first_player_score_with(self.draws)
    }

    fn first_player_score_with(&self, draws: u64) -> Option<Estimate> {
        let wins = |side: Side| self.wins[side as usize] as f64;
        Estimate::mean(&[
            (1.0, wins(self.first_player)),
            (0.5, draws as f64),
            (0.0, wins(self.first_player.opponent())),
        ])
    }
}

#[cfg(test)]
impl Summary {
    /// Makes one of games that all differ, and in which White moves first.
    pub fn of_results([white, black, draws, unfinished]: [u64; 4]) -> Self {
        let mut summary = Self::new(Side::White);
        (summary.wins, summary.draws, summary.unfinished) = ([white, black], draws, unfinished);
        let game = crate::Game::new(crate::Variant::bundled("english").unwrap().start());
        (0..summary.games()).for_each(|number| summary.distinct.add(&game, number));
        summary
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_match_their_formulas() {
        let mut summary = Summary::new(Side::Black);
        (summary.wins, summary.draws, summary.unfinished) = ([20, 50], 23, 7);
        let in_thousandths = |it: Option<Estimate>| {
            it.map(|it| [it.low, it.value, it.high].map(|share| (share * 1000.0).round() as u32))
        };
        assert_eq!(in_thousandths(summary.draw_rate()), Some([219, 300, 396]));
        assert_eq!(
            in_thousandths(summary.first_player_score()),
            Some([568, 650, 721])
        );
    }
}
