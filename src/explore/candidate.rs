//! Holds one set of rules that is tried, with its games.

use super::{
    Aim, Shift,
    aim::FAIR,
    tally::{Figure, Tally},
};
use crate::{Variant, arena::Estimate, rules::Change};

/// A candidate is the variant with some settings changed.
#[derive(Clone, Debug)]
pub struct Candidate {
    original: Variant,
    variant: Variant,
    /// Holds its own changes, and then those of the candidates that play alike.
    pub(super) combinations: Vec<Vec<Change>>,
    /// Holds the fingerprint of each of those.
    fingerprints: Vec<u64>,
    /// Counts the first player's results, in the games between equal searches.
    pub(super) even: Tally,
    /// Counts the deeper search's results, in the games that measure skill.
    pub(super) uneven: Tally,
    pub(super) unfinished: u64,
    pub(super) plies: u64,
    pub(super) is_reference: bool,
    pub(super) is_dropped: bool,
    pub(super) merit: f64,
    pub(super) shift: Shift,
    is_unfair: bool,
}

impl Candidate {
    pub(super) fn new(original: &Variant, variant: Variant, changes: Vec<Change>) -> Self {
        Self {
            original: original.clone(),
            fingerprints: vec![variant.fingerprint()],
            variant,
            combinations: vec![changes],
            even: Tally::default(),
            uneven: Tally::default(),
            unfinished: 0,
            plies: 0,
            is_reference: false,
            is_dropped: false,
            merit: 0.0,
            shift: Shift::default(),
            is_unfair: false,
        }
    }

    /// Takes over the combinations of one that plays alike. It goes by the one that changes least.
    pub(super) fn absorb(&mut self, mut other: Self) {
        if other.real_changes().len() < self.real_changes().len() {
            std::mem::swap(self, &mut other);
        }
        self.combinations.extend(other.combinations);
        self.fingerprints.extend(other.fingerprints);
    }

    pub(super) fn has_rules_of(&self, variant: &Variant) -> bool {
        self.fingerprints.contains(&variant.fingerprint())
    }

    pub(super) fn compare_with(&mut self, reference: &Self, aim: Aim, threshold: f64) {
        if !self.is_reference {
            self.shift = Shift::between(&[(self, 1.0), (reference, -1.0)], aim, threshold);
        }
        let Figure { value, error } = self.even.score();
        self.is_unfair = (value - 0.5).abs() > FAIR.max(threshold * error);
    }

    /// Lists its changes, without those that give a setting the value that it had.
    fn real_changes(&self) -> Vec<Change> {
        let [before, after] = [&self.original, &self.variant].map(Variant::rules);
        let mut changes = self.combinations[0].clone();
        changes.retain(|it| it.key.value_in(before) != it.key.value_in(after));
        changes
    }

    /// Gives its rules.
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// Lists the name and the value of each setting that was varied for it.
    pub fn settings(&self) -> Vec<(String, String)> {
        self.named(&self.combinations[0])
    }

    /// Lists the settings of each other combination that plays as it does.
    pub fn alike(&self) -> Vec<Vec<(String, String)>> {
        let others = self.combinations[1..].iter();
        others.map(|it| self.named(it)).collect()
    }

    fn named(&self, changes: &[Change]) -> Vec<(String, String)> {
        Change::named_values(changes, &self.original.rules_of_play().kinds)
    }

    /// Says in a few words how it differs from the variant, as in `king.landing behind`.
    pub fn label(&self) -> String {
        label_of(&self.named(&self.real_changes()))
    }

    /// Writes it as a short rule file. `extends` is the name or the quoted path by which that file
    /// can find the variant.
    pub fn rule_file(&self, title: &str, extends: &str) -> String {
        let kinds = &self.original.rules_of_play().kinds;
        Change::file(title, Some(extends), &self.real_changes(), kinds)
    }

    /// Counts its games between equal searches, which give its score and its draw rate.
    pub fn games(&self) -> u64 {
        self.even.games()
    }

    /// Counts those of its games that are no repeat of an earlier one.
    pub fn distinct_games(&self) -> u64 {
        self.even.distinct_games()
    }

    /// Counts those of its games that were stopped for their length. They count as draws.
    pub fn unfinished(&self) -> u64 {
        self.unfinished
    }

    /// Gives the mean length of its games.
    pub fn mean_plies(&self) -> f64 {
        self.plies as f64 / self.games().max(1) as f64
    }

    /// Gives the first player's share of the points, if it has played.
    pub fn first_player_score(&self) -> Option<Estimate> {
        Estimate::of_results(self.even.results)
    }

    /// Gives the share of its games that were drawn or unfinished.
    pub fn draw_rate(&self) -> Option<Estimate> {
        Estimate::rate(self.even.results[1], self.games())
    }

    /// Gives a search's score against a shallower one. Only [`Aim::Skill`] measures it.
    pub fn skill(&self) -> Option<Estimate> {
        Estimate::of_results(self.uneven.results)
    }

    /// Gives the number that it is ranked by. The best possible is 1.
    pub fn merit(&self) -> f64 {
        self.merit
    }

    /// Says how its figures differ from the reference's.
    pub fn shift(&self) -> &Shift {
        &self.shift
    }

    /// Says whether the first player's score is outside 45 to 55%, and beyond chance no half.
    pub fn is_unfair(&self) -> bool {
        self.is_unfair
    }

    /// Says whether the others are compared with it.
    pub fn is_reference(&self) -> bool {
        self.is_reference
    }

    /// Says whether it stopped playing because it was clearly behind.
    pub fn is_dropped(&self) -> bool {
        self.is_dropped
    }
}

/// Writes some settings with their values, on one line.
pub(super) fn label_of(settings: &[(String, String)]) -> String {
    let words = settings
        .iter()
        .map(|(name, value)| format!("{name} {}", value.replace('\n', " | ")));
    match settings.is_empty() {
        true => "no change".to_owned(),
        false => Vec::from_iter(words).join("; "),
    }
}
