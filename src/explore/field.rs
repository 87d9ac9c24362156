//! Makes the field of candidates: every combination, or every single change.

use std::fmt;

use super::{Candidate, Options, VariedSetting, alike, candidate::label_of};
use crate::{
    Diagnostic, Error, Game, Progress, Variant,
    diagnostics::{Code, Result, grouped},
    explain::examples::{Neighbour, Sampler},
    rules::{Breadth, Change},
};

/// No more combinations than this are tried at once.
pub const MAX_CANDIDATES: usize = 1_000;

/// A combination is left out if its rules have an error, or allow no game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LeftOut {
    /// Holds each setting's name and value.
    pub settings: Vec<(String, String)>,
    /// Says what is wrong with it.
    pub reason: Diagnostic,
}

impl fmt::Display for LeftOut {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "`{}` was left out: {}",
            label_of(&self.settings),
            self.reason.message()
        )
    }
}

/// The field is the candidates that are to play. The first is the reference.
pub(super) struct Field {
    pub candidates: Vec<Candidate>,
    pub left_out: Vec<LeftOut>,
    /// This is false if the reference belongs to another shard.
    pub lists_reference: bool,
}

impl Field {
    /// Makes the field. Once `progress` is cancelled, it looks for no more candidates that play alike.
    pub fn new(variant: &Variant, options: &Options, progress: &Progress) -> Result<Self> {
        progress.set_note("comparing the rules".to_owned());
        let (candidates, left_out) = match options.varied.is_empty() {
            true => (single_changes(variant)?, Vec::new()),
            false => combinations(variant, &VariedSetting::joined(&options.varied))?,
        };
        let mut candidates = alike::merged(candidates, progress);
        let is_unchanged = |it: &Candidate| it.has_rules_of(variant);
        let reference = candidates.iter().position(is_unchanged).unwrap_or(0);
        candidates[..=reference].rotate_right(1);
        candidates[0].is_reference = true;

        let shard = options.shard;
        let numbered = (0..).zip(candidates);
        let own = numbered.filter(|(number, it)| it.is_reference || shard.has(*number));
        Ok(Self {
            candidates: own.map(|(_, it)| it).collect(),
            left_out,
            lists_reference: shard.has(0),
        })
    }
}

fn single_changes(variant: &Variant) -> Result<Vec<Candidate>> {
    Game::check_start(variant)?;
    let mut candidates = vec![Candidate::new(variant, variant.clone(), Vec::new())];
    for it in Neighbour::all(variant, Breadth::Ideas) {
        if Game::check_start(&Sampler::quick(&it.variant)).is_ok() && it.is_sound() {
            candidates.push(Candidate::new(variant, it.variant, vec![it.change]));
        }
    }
    Ok(candidates)
}

fn combinations(
    variant: &Variant,
    varied: &[VariedSetting],
) -> Result<(Vec<Candidate>, Vec<LeftOut>)> {
    let sizes = varied.iter().map(|it| it.values.len());
    let total = sizes.fold(1, usize::saturating_mul);
    if total > MAX_CANDIDATES {
        let [total, limit] = [total, MAX_CANDIDATES].map(grouped);
        let message = format!("there are {total} combinations, and the limit is {limit}");
        let error = Diagnostic::error(Code::OutOfRange, message);
        return Err(error.help("vary fewer settings at once").into());
    }
    let mut all = vec![Vec::new()];
    for setting in varied {
        let longer = |changes: &Vec<Change>| {
            Vec::from_iter(
                setting
                    .values
                    .iter()
                    .map(|it| [changes.clone(), vec![it.clone()]].concat()),
            )
        };
        all = all.iter().flat_map(longer).collect();
    }

    let mut candidates = Vec::new();
    let mut failures: Vec<(Vec<Change>, Error)> = Vec::new();
    for changes in all {
        let changed = variant.changed(variant.title(), &changes);
        match changed.and_then(|it| Game::check_start(&it).map(|()| it)) {
            Ok(changed) => candidates.push(Candidate::new(variant, changed, changes)),
            Err(error) => failures.push((changes, error)),
        }
    }

    // A value that works in no combination is a mistake, and is told of before any game.
    let works = |change: &Change| {
        candidates
            .iter()
            .any(|it| it.combinations[0].contains(change))
    };
    if let Some((_, error)) = failures
        .iter()
        .find(|(changes, _)| !changes.iter().all(works))
    {
        return Err(error.clone());
    }
    let left_out = failures.into_iter().map(|(changes, error)| LeftOut {
        settings: Change::named_values(&changes, &variant.rules_of_play().kinds),
        reason: error.first().clone(),
    });
    let left_out = left_out.collect();
    Ok((candidates, left_out))
}
