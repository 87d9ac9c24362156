//! Sums up the games of self-play: results, lengths and branching.

use std::collections::BTreeMap;

use super::{Estimate, GameEnd, SelfPlayGame, distinct::Distinct};
use crate::{Diagnostic, Side};

/// A summary holds the figures of some games of the engine against itself.
#[derive(Clone, Debug)]
pub struct Summary {
    /// Holds the side that moves first in them.
    pub first_player: Side,
    /// Counts White's wins, and then Black's.
    pub wins: [u64; 2],
    /// Counts the games that a rule drew.
    pub draws: u64,
    /// Counts the games that were stopped at the limit on length. Every rate counts them as draws.
    pub unfinished: u64,
    /// Counts the games by the name of the rule that ended them.
    pub endings: BTreeMap<&'static str, u64>,
    /// Holds a warning that perfect play decides the start.
    pub(super) forced_result: Option<Diagnostic>,
    /// Counts the games by their length in plies.
    lengths: BTreeMap<usize, u64>,
    choices: u64,
    distinct: Distinct,
}

impl Summary {
    pub(crate) fn new(first_player: Side) -> Self {
        Self {
            first_player,
            wins: [0; 2],
            draws: 0,
            unfinished: 0,
            endings: BTreeMap::new(),
            forced_result: None,
            lengths: BTreeMap::new(),
            choices: 0,
            distinct: Distinct::default(),
        }
    }

    pub(crate) fn add(&mut self, played: &SelfPlayGame) {
        if let GameEnd::ByRule(outcome) = played.end {
            match outcome.winner() {
                Some(winner) => self.wins[winner as usize] += 1,
                None => self.draws += 1,
            }
            *self.endings.entry(outcome.reason().name()).or_default() += 1;
        } else {
            self.unfinished += 1;
        }
        *self.lengths.entry(played.game.moves().len()).or_default() += 1;
        self.choices += played.choices as u64;
        self.distinct.add(&played.game, ());
    }

    /// Counts the games that differ in some move from all those before them.
    pub fn distinct_games(&self) -> u64 {
        self.distinct.len()
    }

    /// Counts the games.
    pub fn games(&self) -> u64 {
        self.wins[0] + self.wins[1] + self.draws + self.unfinished
    }

    fn plies(&self) -> u64 {
        self.lengths
            .iter()
            .map(|(&plies, games)| plies as u64 * games)
            .sum()
    }

    /// Gives the mean length of a game.
    pub fn mean_plies(&self) -> f64 {
        self.plies() as f64 / self.games().max(1) as f64
    }

    /// Gives the mean number of legal moves.
    pub fn branching(&self) -> f64 {
        self.choices as f64 / self.plies().max(1) as f64
    }

    /// Gives the plies of the longest game.
    pub fn longest(&self) -> usize {
        self.lengths.keys().next_back().copied().unwrap_or(0)
    }

    /// Counts the games in bins of `width` plies, up to the bin of a game `longest` plies long.
    pub fn histogram(&self, width: usize, longest: usize) -> Vec<u64> {
        let width = width.max(1);
        (0..=longest / width)
            .map(|bin| {
                self.lengths
                    .range(bin * width..(bin + 1) * width)
                    .map(|(_, games)| games)
                    .sum()
            })
            .collect()
    }

    /// Chooses a round width that gives about ten bins.
    pub(crate) fn bin_width(longest: usize) -> usize {
        [1, 2, 5, 10, 20, 25, 50, 100, 200, 500]
            .into_iter()
            .find(|width| longest / width < 12)
            .unwrap_or(1000)
    }

    /// Gives the share of the games that were drawn or unfinished.
    pub fn draw_rate(&self) -> Option<Estimate> {
        Estimate::rate(self.draws + self.unfinished, self.games())
    }

    /// Gives the first player's share of the points. A half is no edge.
    pub fn first_player_score(&self) -> Option<Estimate> {
        self.first_player_score_with(self.draws + self.unfinished)
    }

    /// Gives the same share, in only the games that a rule has ended.
    pub(crate) fn first_player_score_when_finished(&self) -> Option<Estimate> {
        self.first_player_score_with(self.draws)
    }

    fn first_player_score_with(&self, draws: u64) -> Option<Estimate> {
        let wins = |side: Side| self.wins[side as usize];
        Estimate::of_results([
            wins(self.first_player.opponent()),
            draws,
            wins(self.first_player),
        ])
    }
}

#[cfg(test)]
impl Summary {
    /// Makes a summary of games that all differ, and in which White moves first.
    pub(crate) fn of_results([white, black, draws, unfinished]: [u64; 4]) -> Self {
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
