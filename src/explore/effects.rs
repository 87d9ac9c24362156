//! Measures differences: of a candidate from the reference, and of one value from another.

use std::fmt;

use super::{Aim, Candidate, Options, VariedSetting, candidate::label_of, tally::Figure};
use crate::{Variant, rules::Change};

/// A gap is the difference in one share, from -1 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Gap {
    /// Holds the difference that was seen.
    pub value: f64,
    /// Says whether it is too large for chance, allowing for all the comparisons that were made.
    pub is_beyond_chance: bool,
}

/// A shift is how the figures of some games differ from those of others.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Shift {
    /// Holds the gap in the draw rate.
    pub draw_rate: Gap,
    /// Holds the gap in the first player's score.
    pub first_player_score: Gap,
    /// Holds the gap in the deeper search's score, if that was measured.
    pub skill: Option<Gap>,
}

/// An effect is what one value of a setting does by itself.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Effect {
    /// Names the setting, such as `king.landing`.
    pub setting: String,
    /// Holds the value that has the effect.
    pub value: String,
    /// Holds the value that it is compared with, which is the reference's.
    pub against: String,
    /// Holds the mean shift over all the values of the other settings.
    pub shift: Shift,
}

impl fmt::Display for Gap {
    /// Writes it in points, with `*` if it is beyond chance.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = if self.is_beyond_chance { "*" } else { "" };
        write!(out, "{:+}{mark}", (100.0 * self.value).round() as i32)
    }
}

impl Effect {
    /// Names the setting and its value, as in `king.landing behind`.
    pub fn label(&self) -> String {
        label_of(&[(self.setting.clone(), self.value.clone())])
    }
}

impl Shift {
    /// Gives the shift that is the sum of these candidates' figures, each times its weight.
    pub(super) fn between(terms: &[(&Candidate, f64)], aim: Aim, threshold: f64) -> Self {
        let gap = |figure: fn(&Candidate) -> Figure| {
            let (mut value, mut variance) = (0.0, 0.0);
            for &(candidate, weight) in terms {
                value += weight * figure(candidate).value;
                variance += (weight * figure(candidate).error).powi(2);
            }
            Gap {
                value,
                is_beyond_chance: value.abs() > threshold * f64::sqrt(variance),
            }
        };
        if terms.iter().any(|(it, _)| it.games() == 0) {
            return Self::default();
        }
        Self {
            draw_rate: gap(|it| it.even.draw_rate()),
            first_player_score: gap(|it| it.even.score()),
            skill: (aim == Aim::Skill).then(|| gap(|it| it.uneven.score())),
        }
    }

    /// Names the figures whose gaps are beyond chance, such as `draw_rate`.
    pub fn beyond_chance(&self) -> Vec<&'static str> {
        let gaps = [
            ("first_player_score", self.first_player_score),
            ("draw_rate", self.draw_rate),
            ("skill", self.skill.unwrap_or_default()),
        ];
        let clear = gaps.into_iter().filter(|(_, gap)| gap.is_beyond_chance);
        clear.map(|(name, _)| name).collect()
    }
}

/// Gives the effect of each value that is not the reference's. The reference is the first candidate.
pub(super) fn of_settings(
    variant: &Variant,
    candidates: &[Candidate],
    options: &Options,
    threshold: f64,
) -> Vec<Effect> {
    let reference = &candidates[0].combinations[0];
    let mut values = Vec::from_iter(
        VariedSetting::joined(&options.varied)
            .into_iter()
            .flat_map(|it| it.values),
    );
    if values.is_empty() {
        values.extend(candidates.iter().flat_map(|it| it.combinations[0].clone()));
    }

    let mut effects = Vec::new();
    for change in values.iter().filter(|it| !reference.contains(it)) {
        let against = reference.iter().find(|it| it.key == change.key);
        if let Some(weights) = weights_of(change, against, candidates) {
            let terms = Vec::from_iter(candidates.iter().zip(weights).filter(|it| it.1 != 0.0));
            effects.push(Effect {
                setting: change.key.path(&variant.rules_of_play().kinds),
                value: change.value.clone(),
                against: against.map_or_else(
                    || change.key.value_in(variant.rules()),
                    |it| it.value.clone(),
                ),
                shift: Shift::between(&terms, options.aim, threshold),
            });
        }
    }
    effects
}

/// Pairs each combination that has `change` with the same that has `against` in its place, and gives
/// each candidate's weight in the mean of their differences. It gives `None` if no pair has played.
fn weights_of(
    change: &Change,
    against: Option<&Change>,
    candidates: &[Candidate],
) -> Option<Vec<f64>> {
    let find = |wanted: &Vec<Change>| {
        candidates
            .iter()
            .position(|it| it.combinations.contains(wanted))
    };
    let mut times = vec![0_i32; candidates.len()];
    let mut pairs = 0;
    for (index, candidate) in candidates.iter().enumerate() {
        for combination in candidate
            .combinations
            .iter()
            .filter(|it| it.contains(change))
        {
            let swapped = |it: &Change| {
                if it == change {
                    against.cloned()
                } else {
                    Some(it.clone())
                }
            };
            let partner = find(&combination.iter().filter_map(swapped).collect());
            if let Some(partner) =
                partner.filter(|&it| candidates[it].games().min(candidate.games()) > 0)
            {
                times[index] += 1;
                times[partner] -= 1;
                pairs += 1;
            }
        }
    }
    (pairs > 0).then(|| {
        times
            .iter()
            .map(|&it| f64::from(it) / f64::from(pairs))
            .collect()
    })
}
