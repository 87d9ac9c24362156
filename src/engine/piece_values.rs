//! Works out the values of pieces and squares from the rules.

use super::worth;
use crate::{
    Square, Variant,
    rules::{Goal, Kind, RulesOfPlay, Side},
};

pub(crate) const MAN: i32 = 100;
/// Each move that a piece has more than a man adds this much of a man.
pub(super) const PER_MOVE: f64 = 0.21;

/// A tapered value has one number for the start of a game, and one for a nearly empty board.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tapered {
    pub early: i32,
    pub late: i32,
}

/// Gives the value of a man. Where the sides' men follow different rules, the setup is taken to be
/// fair: one fox is worth thirteen geese.
pub(super) fn man_value(rules: &RulesOfPlay, side: Side) -> i32 {
    if rules.is_shared(Kind::Man) {
        return MAN;
    }
    let [own, other] = [side, side.opponent()].map(|it| rules.starting_pieces(it));
    MAN * own.max(other) as i32 / own.max(1) as i32
}

/// Gives the value of a king, from how many more moves than a man it has on an empty board. That is
/// 1.3 men for a short king, and over 3 for a flying one. In a game with kinds, it is the worth of whatever a
/// man is crowned to.
pub(super) fn king_value(rules: &RulesOfPlay, side: Side) -> i32 {
    if rules.has_kinds() {
        return worth::of_kinds(rules, side)
            [rules.crowning(side, Kind::Man).unwrap_or(Kind::King) as usize];
    }
    let gain =
        (mean_moves(rules, side, Kind::King) - mean_moves(rules, side, Kind::Man)) * PER_MOVE;
    (f64::from(MAN) * (1.0 + gain).clamp(0.5, 4.5)) as i32
}

/// Counts a piece's moves, on average over an empty board.
pub(super) fn mean_moves(rules: &RulesOfPlay, side: Side, kind: Kind) -> f64 {
    let squares = || rules.board.squares();
    let moves: usize = squares()
        .map(|square| rules.moves_from(side, kind, square).len())
        .sum();
    moves as f64 / squares().count() as f64
}

/// Gives, for each bit, the quiet moves that a piece needs from there to be crowned, if it
/// can be.
pub(super) fn distances_to_zone(variant: &Variant, side: Side, kind: Kind) -> Vec<Option<u32>> {
    let rules = variant.rules_of_play();
    let layout = variant.layout();
    let mut distances = vec![None; layout.bits_used()];
    let mut moves = vec![Vec::new(); layout.bits_used()];
    for square in rules.board.squares() {
        moves[usize::from(layout.bit(square))] = rules.moves_from(side, kind, square);
    }
    for distance in 0.. {
        let distance_of = |square| distances[usize::from(layout.bit(square))];
        let arrives = |&square: &Square| match distance {
            0 => rules.changes_on(side, kind, square),
            _ => {
                distance_of(square).is_none()
                    && moves[usize::from(layout.bit(square))]
                        .iter()
                        .any(|&to| distance_of(to).is_some())
            }
        };
        let found: Vec<Square> = rules.board.squares().filter(arrives).collect();
        if found.is_empty() {
            break;
        }
        found
            .into_iter()
            .for_each(|square| distances[usize::from(layout.bit(square))] = Some(distance));
    }
    distances
}

/// Gives, for each kind and bit, what standing there adds to a piece of `side`.
pub(super) fn square_values(variant: &Variant, side: Side) -> [Vec<Tapered>; 2] {
    let rules = variant.rules_of_play();
    let layout = variant.layout();
    let distances = distances_to_zone(variant, side, Kind::Man);
    let farthest = f64::from(
        distances
            .iter()
            .flatten()
            .copied()
            .max()
            .unwrap_or(1)
            .max(1),
    );
    let from_middle =
        |index: u8, size: u8| (f64::from(index) / f64::from(size - 1) * 2.0 - 1.0).abs();
    let crown_gain = match rules.goal {
        Goal::FirstKing => 1.5,
        _ => (f64::from(king_value(rules, side) - MAN) / 200.0).clamp(0.4, 1.0),
    };
    Kind::BOTH.map(|kind| {
        let value = |bit: usize| {
            let square = layout.square(bit as u8);
            let (across, level) = rules.board.as_drawn(square);
            let centre = 1.0 - from_middle(across, rules.board.width);
            let (early, late) = if kind == Kind::King {
                let middle = centre + 1.0 - from_middle(level, rules.board.levels());
                (4.0 * middle, 6.0 * middle)
            } else {
                let advance =
                    distances[bit].map_or(0.0, |distance| 1.0 - f64::from(distance) / farthest);
                let guards_zone = f64::from(rules.crowns_on(side.opponent(), square));
                let nearness = crown_gain * 60.0 * advance.powi(5);
                let early = 6.0 * centre + guards_zone * (3.0 + 9.0 * centre) + 0.5 * nearness;
                (early, 3.0 * centre + 24.0 * advance + nearness)
            };
            Tapered {
                early: early.round() as i32,
                late: late.round() as i32,
            }
        };
        (0..layout.bits_used()).map(value).collect()
    })
}

/// Gives, for each bit, the squares that a man of `side` could pass, or be stopped from, on its way
/// to the zone.
pub(super) fn paths_ahead(variant: &Variant, side: Side) -> Vec<Vec<Square>> {
    let board = variant.rules_of_play().board;
    let layout = variant.layout();
    let cone = |from: Square| {
        let is_ahead = move |square: &Square| {
            let rows = board
                .advance(side, *square)
                .saturating_sub(board.advance(side, from));
            let aside = board.as_drawn(*square).0.abs_diff(board.as_drawn(from).0);
            rows > 0 && aside <= rows + 1
        };
        board.squares().filter(is_ahead).collect()
    };
    (0..layout.bits_used())
        .map(|bit| cone(layout.square(bit as u8)))
        .collect()
}
