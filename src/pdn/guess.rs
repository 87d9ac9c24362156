//! Guesses the variant of games whose tags name none, from a sample of their file.

use std::sync::{Arc, OnceLock};

use super::{
    Record,
    identity::{IDENTITY_TAGS, VariantCache, opened_from_a1, renumbered},
    interpret::Legality,
    likelihood::{Candidate, rank, squares},
    names::{MOST_PLAYED, may_be_guessed},
};
use crate::{
    Variant,
    diagnostics::{Code, Diagnostic},
    rules::SquareNames,
};

pub(super) const SAMPLE_GAMES: usize = 400;

/// A guess is the variant that some games with no tags are read under, and how sure that is.
#[derive(Debug)]
pub(crate) struct Guess {
    pub variant: Variant,
    /// These bundled variants explain every game of the sample that it does. It comes first, and
    /// then the likeliest.
    pub fits: Vec<&'static str>,
    /// The games may well be of these other variants.
    pub rivals: Vec<Variant>,
    pub sample_games: usize,
    /// A guess is settled if the moves leave no doubt of the rules, other than the draws.
    pub is_settled: bool,
    /// A guess is certain if it is settled, and every game of the sample is legal under it and
    /// under no other. Only then is it written into tags: games left without would be guessed from
    /// a smaller sample next time.
    pub is_certain: bool,
}

/// A file has one guess, and one more for each other kind of board or opening that its games turn
/// out to have.
#[derive(Default)]
pub(super) struct Guesser {
    guesses: Vec<Arc<Guess>>,
    has_sampled: bool,
}

impl Guesser {
    /// Guesses the variant of `record`. `ahead` gives the games after it, and is only asked if a
    /// new guess is needed.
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
        // A faulty game is no sign of another variant. So after the first sample, only a whole game
        // calls for one.
        if !self.has_sampled || self.calls_for_guess(record) {
            self.has_sampled = true;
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

    /// Says whether a game that no guess opens is plainly of another variant. A faulty FEN is often
    /// a sound one on some other board, so it needs moves to bear it out, or several pieces that
    /// are past the boards so far.
    fn calls_for_guess(&self, record: &Record) -> bool {
        const PLIES_AFTER_FEN: usize = 4;
        const PIECES_OFF_BOARD: usize = 3;
        let is_evidence_for = |variant: &Variant| {
            let legality = record.legality(variant, usize::MAX);
            legality.is_whole
                && (record.find_tag("FEN").is_none()
                    || legality.legal_plies >= PLIES_AFTER_FEN
                    || self.pieces_off_board(record, variant) >= PIECES_OFF_BOARD)
        };
        !self.has_faulty_fen(record) && candidates().iter().any(is_evidence_for)
    }

    /// Counts how many pieces of a numbered FEN are past the last square of every guess.
    fn pieces_off_board(&self, record: &Record, variant: &Variant) -> usize {
        let last = self.guesses.iter().map(|it| squares(&it.variant)).max();
        let is_numeric = record.square_names() == Some(SquareNames::Numeric);
        let (Some(last), Ok(start), true) = (last, record.start(variant), is_numeric) else {
            return 0;
        };
        let numbers = start
            .pieces()
            .map(|(square, _)| variant.numbering().number(square));
        numbers.filter(|&number| usize::from(number) > last).count()
    }

    /// Says whether the FEN of a game that no guess opens is of the board of one. Then it is
    /// faulty, though looser rules or a larger board may allow it.
    fn has_faulty_fen(&self, record: &Record) -> bool {
        let is_of_a_guessed_board = |variant: &&Variant| {
            let mut guesses = self.guesses.iter();
            guesses.any(|guess| squares(&guess.variant) == squares(variant))
        };
        let mut alike = candidates().iter().filter(is_of_a_guessed_board);
        record.find_tag("FEN").is_some() && alike.any(|variant| opens(record, variant))
    }

    fn guess_from(&mut self, record: &Record, ahead: &[Record]) {
        let cache = VariantCache::default();
        let readings = ahead.iter().filter_map(|game| cache.readings(game).ok());
        let tagged: Vec<_> = readings
            .filter_map(|readings| readings.first()?.bundled_name())
            .collect();
        let mut sample: Vec<&Record> = [record]
            .into_iter()
            .chain(ahead)
            .filter(|game| needs_guess(game))
            .collect();
        loop {
            sample.retain(|game| self.opening(game).is_none() && !self.has_faulty_fen(game));
            let Some(guess) = self.best_guess(&sample, &tagged) else {
                return;
            };
            self.guesses.push(Arc::new(guess));
            if self.opening(record).is_some() || !self.calls_for_guess(record) {
                return;
            }
        }
    }

    /// Gives the guess for `sample`, or `None` if no variant explains it. `tagged` are the variants
    /// that other games of the file are said to be of.
    fn best_guess(&self, sample: &[&Record], tagged: &[&str]) -> Option<Guess> {
        let candidate = |variant| {
            let legality = |game: &&Record| {
                Some(game.legality(variant, usize::MAX))
                    .filter(|legality| is_opening(game, legality))
                    .unwrap_or_default()
            };
            Candidate::new(variant, sample.iter().map(legality).collect())
        };
        let mut ranked: Vec<Candidate> = candidates().iter().map(candidate).collect();
        ranked.retain(|candidate| candidate.opened() > 0);
        rank(&mut ranked, sample, tagged);
        let best = ranked.remove(
            ranked
                .iter()
                .position(|candidate| candidate.explained() > 0)?,
        );
        if !best.explains_moves() && !best.beats_none() {
            return None;
        }
        let fitting = ranked.iter().filter(|it| it.explains_all_of(&best));
        let fits = names_of([&best].into_iter().chain(fitting).map(|it| it.variant));
        ranked.retain(|it| it.explains_all_of(&best) || it.is_close_to(&best));

        let rules = best.variant.fingerprint_without_draws();
        let is_settled = best.explains_moves()
            && ranked
                .iter()
                .all(|rival| rival.variant.fingerprint_without_draws() == rules);
        let is_certain = is_settled
            && ranked.is_empty()
            && best.explained() == sample.len()
            && self.guesses.is_empty();
        // Under the wrong variant, turning numbers into letters would name other squares.
        let names = sample.iter().find_map(|game| game.square_names());
        let as_in_file = |variant: &Variant| match names {
            Some(names) if !is_certain && names != variant.notation().squares => {
                variant.altered(|rules| rules.notation.squares = names)
            }
            _ => variant.clone(),
        };
        Some(Guess {
            variant: as_in_file(best.variant),
            fits,
            rivals: ranked.iter().map(|it| as_in_file(it.variant)).collect(),
            sample_games: best.opened(),
            is_settled,
            is_certain,
        })
    }
}

impl Record {
    /// Gives the error for work whose result depends on the rules, if those are an open guess.
    pub(crate) fn open_guess(&self) -> Option<Diagnostic> {
        let guess = self.guess.as_ref().filter(|guess| !guess.is_settled)?;
        let message = format!(
            "no tag names the variant, and its moves do not prove it to be {}",
            guess.variant.name()
        );
        Some(Diagnostic::error(Code::VariantNotStated, message).in_file(&self.source.name))
    }

    /// Chooses a variant for a game whose tags name none that is known: `preferred`, unless more of
    /// the game is legal under a bundled one. It gives `None` if it cannot start under any.
    pub(crate) fn likeliest_variant(&self, preferred: Option<&Variant>) -> Option<Variant> {
        let guessed = self.guess.as_ref().map(|guess| &guess.variant);
        let is_open = |variant: &&Variant| self.moves().next().is_none() || opens(self, variant);
        // The last of equals is taken.
        let likeliest = |variants: Vec<&Variant>| {
            let possible = variants.into_iter().filter(is_open);
            possible
                .max_by_key(|it| self.legality(it, usize::MAX).reach())
                .cloned()
        };
        let any_other = || match needs_guess(self) && self.find_tag("FEN").is_some() {
            // Looser rules would only hide what is wrong with the FEN.
            true => guessed.or(nearest(self)).cloned(),
            false => likeliest(candidates().iter().rev().collect()),
        };
        likeliest(guessed.into_iter().chain(preferred).collect()).or_else(any_other)
    }
}

fn needs_guess(record: &Record) -> bool {
    let depends_on_rules = record.moves().next().is_some() || record.find_tag("FEN").is_some();
    depends_on_rules
        && IDENTITY_TAGS
            .iter()
            .all(|name| record.find_tag(name).is_none())
}

/// Says whether the game is of this variant's board: its FEN can be read, or else its first move is
/// legal.
fn opens(record: &Record, variant: &Variant) -> bool {
    is_opening(record, &record.legality(variant, 1))
}

fn is_opening(record: &Record, legality: &Legality) -> bool {
    legality.has_start && (legality.legal_plies > 0 || record.find_tag("FEN").is_some())
}

/// Lists the variants that a game may be of, with the most played first.
fn candidates() -> &'static [Variant] {
    static CANDIDATES: OnceLock<Vec<Variant>> = OnceLock::new();
    CANDIDATES.get_or_init(|| {
        let mut all = Variant::all_bundled().to_vec();
        all.retain(may_be_guessed);
        all.sort_by_key(|variant| {
            MOST_PLAYED
                .iter()
                .position(|&name| name == variant.name())
                .unwrap_or(usize::MAX)
        });
        let turned = all.iter().filter_map(opened_from_a1);
        let others = Vec::from_iter(turned.chain(all.iter().filter_map(renumbered)));
        all.extend(others);
        all
    })
}

/// Says whether a game has moves, and they are all legal under some variant that may be guessed.
pub(super) fn is_of_a_recorded_variant(record: &Record) -> bool {
    let mut legalities = candidates()
        .iter()
        .map(|it| record.legality(it, usize::MAX));
    legalities.any(|it| it.is_whole && it.legal_plies > 0)
}

/// Gives the bundled variants under which the whole of one game is legal.
pub(super) fn fitting_variants(record: &Record) -> Vec<&'static str> {
    let variants = Variant::all_bundled().iter();
    names_of(variants.filter(|variant| record.legality(variant, usize::MAX).is_whole))
}

/// Finds, for a game with no guess, the likeliest of the variants that it goes furthest under
/// before it goes wrong. It gives `None` if it is of no board that is known.
pub(super) fn nearest(record: &Record) -> Option<&'static Variant> {
    let legalities = candidates()
        .iter()
        .map(|it| (it, record.legality(it, usize::MAX)));
    let has_fen = record.find_tag("FEN").is_some();
    let near = legalities
        .filter(|(_, legality)| !legality.is_whole && (has_fen || legality.legal_plies > 0));
    let closeness = |(variant, legality): &(&Variant, Legality)| {
        let is_in_notation = record.square_names() == Some(variant.notation().squares);
        (legality.reach(), is_in_notation)
    };
    // The last of equals is taken.
    near.rev().max_by_key(closeness).map(|(variant, _)| variant)
}

/// Gives each bundled name once, in order.
fn names_of<'a>(variants: impl Iterator<Item = &'a Variant>) -> Vec<&'static str> {
    let mut names = Vec::new();
    for name in variants.filter_map(Variant::bundled_name) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}
