//! Judges the variant of games whose tags name none, from a sample of their file.

use std::sync::{Arc, OnceLock};

use super::{
    Record,
    identity::{Catalogue, IDENTITY_TAGS, opened_from_a1},
};
use crate::{Variant, rules::foreign::MOST_PLAYED};

pub(super) const SAMPLE_GAMES: usize = 400;

#[derive(Debug)]
pub(crate) struct Guess {
    pub variant: Variant,
    /// The bundled variants that fit the sample as well as it does, itself first. The most played
    /// come early.
    pub fits: Vec<&'static str>,
    pub sample_games: usize,
    /// Whether every game of the sample is legal under it, and under no other. Only then is it
    /// written into tags: games left without would be judged from a smaller sample next time.
    pub is_certain: bool,
}

/// A file has one guess, and one more for each other kind of board or opening that its games turn
/// out to have.
#[derive(Default)]
pub(super) struct Guesser {
    guesses: Vec<Arc<Guess>>,
}

impl Guesser {
    /// `ahead` gives the games after `record`, and is only asked if a new guess is needed.
    pub fn guess(
        &mut self,
        record: &Record,
        ahead: impl FnOnce() -> Vec<Record>,
    ) -> Option<Arc<Guess>> {
        if !needs_guess(record) {
            return None;
        }
        if let Some(guess) = self.opening(record) {
            return Some(guess);
        }
        // A faulty game is no sign of another variant. So after the first guess, only a whole game
        // calls for one.
        let is_possible = |variant: &Variant| {
            if self.guesses.is_empty() {
                opens(record, variant)
            } else {
                is_evidence_for(record, variant)
            }
        };
        let is_worth_sampling = candidates().iter().any(is_possible);
        if is_worth_sampling || record.number == 1 {
            self.guess_from(record, &ahead());
        }
        self.opening(record).or(self.guesses.first().cloned())
    }

    fn opening(&self, record: &Record) -> Option<Arc<Guess>> {
        self.guesses
            .iter()
            .find(|guess| opens(record, &guess.variant))
            .cloned()
    }

    fn guess_from(&mut self, record: &Record, ahead: &[Record]) {
        let catalogue = Catalogue::default();
        let readings = ahead
            .iter()
            .filter_map(|game| catalogue.readings(game).ok());
        let tagged: Vec<_> = readings
            .filter_map(|readings| readings.first()?.bundled_name())
            .collect();
        let mut sample: Vec<&Record> = [record]
            .into_iter()
            .chain(ahead)
            .filter(|game| needs_guess(game))
            .collect();
        loop {
            sample.retain(|game| self.opening(game).is_none());
            let Some(mut guess) = judge(&sample, &tagged) else {
                return;
            };
            guess.is_certain &= self.guesses.is_empty();
            self.guesses.push(Arc::new(guess));
            if self.opening(record).is_some()
                || !candidates()
                    .iter()
                    .any(|variant| is_evidence_for(record, variant))
            {
                return;
            }
        }
    }
}

impl Record {
    /// For a game whose tags name no variant that is known: `preferred`, unless more of the game is
    /// legal under a bundled one. `None` if it cannot start under any.
    pub(crate) fn likeliest_variant(&self, preferred: Option<&Variant>) -> Option<Variant> {
        let guessed = self.guess.as_ref().map(|guess| &guess.variant);
        let is_open = |variant: &&Variant| self.moves().next().is_none() || opens(self, variant);
        // The last of equals is taken.
        let likeliest = |variants: Vec<&Variant>| {
            let possible = variants.into_iter().filter(is_open);
            possible
                .max_by_key(|it| self.trial(it, usize::MAX).reach())
                .cloned()
        };
        likeliest(guessed.into_iter().chain(preferred).collect())
            .or_else(|| likeliest(candidates().iter().rev().collect()))
    }
}

fn needs_guess(record: &Record) -> bool {
    let depends_on_rules = record.moves().next().is_some() || record.find_tag("FEN").is_some();
    depends_on_rules
        && IDENTITY_TAGS
            .iter()
            .all(|name| record.find_tag(name).is_none())
}

/// Whether the game is of this variant's board: its FEN can be read, or else its first move is
/// legal.
fn opens(record: &Record, variant: &Variant) -> bool {
    let trial = record.trial(variant, 1);
    trial.has_start && (trial.legal_plies > 0 || record.find_tag("FEN").is_some())
}

/// A faulty FEN is often a sound one on some other board, so a game from a FEN needs moves to bear
/// it out.
fn is_evidence_for(record: &Record, variant: &Variant) -> bool {
    const PLIES_AFTER_FEN: usize = 4;
    let trial = record.trial(variant, usize::MAX);
    trial.is_whole && (record.find_tag("FEN").is_none() || trial.legal_plies >= PLIES_AFTER_FEN)
}

/// The most played first.
fn candidates() -> &'static [Variant] {
    static CANDIDATES: OnceLock<Vec<Variant>> = OnceLock::new();
    CANDIDATES.get_or_init(|| {
        let mut all = Variant::all_bundled().to_vec();
        all.sort_by_key(|variant| {
            MOST_PLAYED
                .iter()
                .position(|&name| name == variant.name())
                .unwrap_or(usize::MAX)
        });
        let turned: Vec<Variant> = all.iter().filter_map(opened_from_a1).collect();
        all.extend(turned);
        all
    })
}

/// The bundled variants under which the whole of one game is legal.
pub(super) fn fitting(record: &Record) -> Vec<&'static str> {
    let fits = Variant::all_bundled()
        .iter()
        .filter(|variant| record.trial(variant, usize::MAX).is_whole);
    fits.filter_map(Variant::bundled_name).collect()
}

/// How a variant fares on a sample.
struct Tally {
    variant: &'static Variant,
    opened: usize,
    whole: usize,
    plies: usize,
    results_for: usize,
    results_against: usize,
}

impl Tally {
    fn new(variant: &'static Variant, sample: &[&Record]) -> Self {
        let mut tally = Self {
            variant,
            opened: 0,
            whole: 0,
            plies: 0,
            results_for: 0,
            results_against: 0,
        };
        for game in sample.iter().filter(|game| opens(game, variant)) {
            let trial = game.trial(variant, usize::MAX);
            tally.opened += 1;
            tally.whole += usize::from(trial.is_whole);
            tally.plies += trial.legal_plies;
            tally.results_for += usize::from(trial.result_agrees == Some(true));
            tally.results_against += usize::from(trial.result_agrees == Some(false));
        }
        tally
    }
}

/// `tagged` are the variants that other games of the file are said to be of. `None` if no variant
/// opens any game.
fn judge(sample: &[&Record], tagged: &[&str]) -> Option<Guess> {
    let mut tallies: Vec<Tally> = candidates()
        .iter()
        .map(|variant| Tally::new(variant, sample))
        .collect();
    tallies.retain(|tally| tally.opened > 0);
    let most_whole = tallies.iter().map(|tally| tally.whole).max()?;
    tallies.retain(|tally| tally.whole == most_whole);
    // That a faulty game goes a ply further under some variant is no evidence for it.
    let most_plies = tallies.iter().map(|tally| tally.plies).max()?;
    tallies.retain(|tally| 10 * tally.plies >= 9 * most_plies);

    let names = sample.iter().find_map(|game| game.square_names());
    let is_certain = tallies.len() == 1 && most_whole == sample.len();
    tallies.sort_by_key(|tally| {
        let is_refuted = tally.results_against > tally.results_for.max(1);
        let is_in_notation = names.is_none_or(|names| names == tally.variant.notation().squares);
        (
            is_refuted,
            !tagged.contains(&tally.variant.name()),
            !is_in_notation,
        )
    });
    let mut fits = Vec::new();
    for name in tallies
        .iter()
        .filter_map(|tally| tally.variant.bundled_name())
    {
        if !fits.contains(&name) {
            fits.push(name);
        }
    }
    let best = &tallies[0];
    // Under the wrong variant, turning numbers into letters would name other squares.
    let kept_names = names
        .filter(|_| !is_certain)
        .unwrap_or(best.variant.notation().squares);
    Some(Guess {
        variant: best
            .variant
            .altered(|rules| rules.notation.squares = kept_names),
        fits,
        sample_games: best.opened,
        is_certain,
    })
}
