//! Merges the candidates that play alike, so that no games are spent on telling them apart.

use super::Candidate;
use crate::{
    Position, Progress, Variant,
    explain::{
        examples::{Contrast, Sampler},
        settings_that_differ,
    },
    rules::{Block, Key},
};

/// Rules that give the same moves in this many random positions play alike.
const SAMPLES: usize = 20_000;

/// Keeps the first of each set of candidates that play alike, with the combinations of the others.
/// Once `progress` is cancelled, it merges only those that have the very same rules.
pub(super) fn merged(candidates: Vec<Candidate>, progress: &Progress) -> Vec<Candidate> {
    let mut kept: Vec<Distinct> = Vec::new();
    for candidate in candidates {
        let quick = Sampler::quick(candidate.variant());
        match kept.iter_mut().position(|it| it.plays_as(&quick, progress)) {
            Some(index) => kept[index].candidate.absorb(candidate),
            None => kept.push(Distinct {
                candidate,
                quick,
                telling: Vec::new(),
            }),
        }
    }
    kept.into_iter().map(|it| it.candidate).collect()
}

/// A distinct candidate plays like none before it.
struct Distinct {
    candidate: Candidate,
    quick: Variant,
    /// These positions have told it from other candidates, so they are tried first.
    telling: Vec<Position>,
}

impl Distinct {
    fn plays_as(&mut self, other: &Variant, progress: &Progress) -> bool {
        if self.quick.plays_as(other) {
            return true;
        }
        let differs = |it: &Position| Contrast::between(it, other).is_some();
        if progress.is_cancelled()
            || !has_same_frame(&self.quick, other)
            || self.telling.iter().any(differs)
        {
            return false;
        }
        let mut sampler = Sampler::new(&self.quick, 0);
        let samples = (0..SAMPLES).take_while(|_| !progress.is_cancelled());
        let telling = samples.map(|_| sampler.any()).find(differs);
        let is_alike = telling.is_none() && !progress.is_cancelled() && {
            let settings = settings_that_differ([&self.quick, other]);
            settings.iter().all(|it| is_seen_in_positions(it.key))
        };
        self.telling.extend(telling);
        is_alike
    }
}

/// Says whether two variants have the same positions, start and ways to draw. This is a quick test.
fn has_same_frame(one: &Variant, other: &Variant) -> bool {
    let [ours, theirs] = [one, other].map(Variant::rules_of_play);
    let is_same = |key: Key| key.value_in(one.rules()) == key.value_in(other.rules());
    ours.board == theirs.board
        && one.start().state == other.start().state
        && Block::Draw.keys().all(is_same)
}

/// Says whether random positions would show what a setting does. They seldom show a way to win.
fn is_seen_in_positions(key: Key) -> bool {
    key.block() != Block::Win && key != Key::Goal
}
