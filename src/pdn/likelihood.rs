//! Weighs how likely each variant is against how many games of a sample it explains.
//!
//! A cost is the negative natural logarithm of a rough chance, so costs add, and the least is the
//! likeliest.

use super::{
    Record,
    interpret::Legality,
    names::{FAR_MOST_PLAYED, MOST_PLAYED},
};
use crate::Variant;

/// A game that a variant does not explain costs this much, since about one game in twenty has a
/// slip.
const FAULT: f64 = 3.0;
/// A variant costs this much for how seldom it is played. The rare ones need two games more.
const MUCH_PLAYED: f64 = 2.0;
const RARE: f64 = 5.0;
/// This share of that is paid again for each game, since the slips that looser rules excuse grow
/// with the file. A position with no moves says far less of the rules.
const PER_GAME: f64 = 1.0 / 32.0;
const PER_POSITION: f64 = 1.0 / 4.0;
/// Naming squares otherwise than the file does costs this much.
const OTHER_NAMES: f64 = 2.5;
/// One FEN costs at most this much for a board that it leaves a part of empty.
const LARGER_BOARD: f64 = 2.0;

/// A candidate is a variant, with how it fares on a sample.
pub(super) struct Candidate {
    pub variant: &'static Variant,
    /// Each game has one of these. A game that does not open under it has the default.
    legalities: Vec<Legality>,
    cost: f64,
}

impl Candidate {
    pub fn new(variant: &'static Variant, legalities: Vec<Legality>) -> Self {
        Self {
            variant,
            legalities,
            cost: 0.0,
        }
    }

    pub fn opened(&self) -> usize {
        self.legalities
            .iter()
            .filter(|legality| legality.has_start)
            .count()
    }

    pub fn explained(&self) -> usize {
        self.legalities
            .iter()
            .filter(|legality| legality.is_whole)
            .count()
    }

    /// Says whether it explains a game that has moves, and not only positions.
    pub fn explains_moves(&self) -> bool {
        let mut legalities = self.legalities.iter();
        legalities.any(|legality| legality.is_whole && legality.legal_plies > 0)
    }

    pub fn explains_all_of(&self, other: &Self) -> bool {
        let mut pairs = self.legalities.iter().zip(&other.legalities);
        pairs.all(|(own, theirs)| own.is_whole || !theirs.is_whole)
    }

    /// Says whether one slip in the file could make up the difference between it and `best`.
    pub fn is_close_to(&self, best: &Self) -> bool {
        self.cost < best.cost + FAULT
    }

    /// Says whether it is clearly likelier than that every game of the sample is faulty. The usual
    /// game of a board always is.
    pub fn beats_none(&self) -> bool {
        let mut others = Variant::all_bundled().iter();
        let has_likelier_twin = others.any(|other| {
            squares(other) == squares(self.variant) && rarity(other) < rarity(self.variant)
        });
        let is_usual = rarity(self.variant) < RARE && !has_likelier_twin;
        is_usual || self.cost + FAULT < FAULT * self.legalities.len() as f64
    }

    /// Says whether the games that end on the board mostly have the other result.
    fn is_refuted(&self) -> bool {
        let count = |agrees| {
            let legalities = self.legalities.iter();
            legalities
                .filter(|it| it.result_agrees == Some(agrees))
                .count()
        };
        count(false) > count(true).max(1)
    }
}

/// Sorts `tallies` with the likeliest first, and equals as they were. `tagged` are the variants that
/// other games of the file are said to be of.
pub(super) fn rank(ranked: &mut [Candidate], sample: &[&Record], tagged: &[&str]) {
    let smallest_board = |game: usize| {
        let explaining = ranked.iter().filter(|it| it.legalities[game].is_whole);
        explaining.map(|it| squares(it.variant)).min().unwrap_or(1)
    };
    let smallest_boards = Vec::from_iter((0..sample.len()).map(smallest_board));
    for candidate in ranked.iter_mut() {
        candidate.cost = cost(candidate, sample, &smallest_boards, tagged);
    }
    // Files get their results wrong wholesale, so those only decide between equally good variants.
    let unrefuted = ranked.iter().filter(|candidate| !candidate.is_refuted());
    let most_explained = unrefuted.map(Candidate::explained).max().unwrap_or(0);
    ranked.sort_by_cached_key(|candidate| !tagged.contains(&candidate.variant.name()));
    for candidate in ranked.iter_mut() {
        if candidate.is_refuted() && candidate.explained() <= most_explained {
            candidate.cost = f64::INFINITY;
        }
    }
    ranked.sort_by(|one, other| one.cost.total_cmp(&other.cost));
}

fn cost(
    candidate: &Candidate,
    sample: &[&Record],
    smallest_boards: &[usize],
    tagged: &[&str],
) -> f64 {
    let rarity = match tagged.contains(&candidate.variant.name()) {
        true => 0.0,
        false => rarity(candidate.variant),
    };
    let mut cost = rarity;
    let names = sample.iter().find_map(|game| game.square_names());
    if names.is_some_and(|names| names != candidate.variant.notation().squares) {
        cost += OTHER_NAMES;
    }
    for (legality, &smallest) in candidate.legalities.iter().zip(smallest_boards) {
        if !legality.is_whole {
            cost += FAULT;
            continue;
        }
        let has_moves = legality.legal_plies > 0;
        cost += rarity * if has_moves { PER_GAME } else { PER_POSITION };
        // Each piece had this many times as many squares to stand on.
        let ratio = squares(candidate.variant) as f64 / smallest as f64;
        cost += (legality.pieces as f64 * libm::log(ratio)).min(LARGER_BOARD);
    }
    cost
}

fn rarity(variant: &Variant) -> f64 {
    match MOST_PLAYED.iter().position(|&name| name == variant.name()) {
        Some(..FAR_MOST_PLAYED) => 0.0,
        Some(_) => MUCH_PLAYED,
        None => RARE,
    }
}

pub(super) fn squares(variant: &Variant) -> usize {
    variant.numbering().squares().len()
}
