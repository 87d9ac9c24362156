//! Scores the buried pieces of a game with stacks: those under the tops, or top pieces, of columns.

use super::piece_values::MAN;
use crate::{
    movegen::{Pile, Stacks, State},
    rules::Side,
};

/// Values a piece directly under its own side's. It is a spare life for the column, which no one
/// jump can take.
const GUARD: i32 = MAN * 11 / 10;
/// Values a prisoner with one enemy piece to be taken off it. With two it is half as much, and so
/// on. It falls in the same way with each fellow prisoner above it, or a captor would seem to be
/// losing.
const PRISONER: i32 = MAN * 4 / 10;
/// A buried king counts for this much more than a man, in hundredths.
const KING_BONUS: i32 = 25;

/// Scores all the buried pieces for the side to move.
#[inline(always)]
pub(super) fn score<const N: usize>(tops: &State<N>, stacks: Stacks) -> i32 {
    let mut sum = 0;
    for (square, pile) in stacks.piles() {
        if tops.own.has(square) {
            sum += for_owner(tops.side, pile);
        } else {
            sum -= for_owner(tops.side.opponent(), pile);
        }
    }
    sum
}

#[inline(always)]
fn for_owner(owner: Side, pile: Pile) -> i32 {
    // Counts each side's pieces above the one in hand.
    let mut above = [0; 2];
    above[owner as usize] = 1;
    let mut sum = 0;
    for piece in pile.pieces() {
        let man = match above[piece.side.opponent() as usize] {
            0 => GUARD,
            jailers => PRISONER / (jailers * (1 + above[piece.side as usize])),
        };
        let value = man
            + if piece.is_king() {
                man * KING_BONUS / 100
            } else {
                0
            };
        sum += if piece.side == owner { value } else { -value };
        above[piece.side as usize] += 1;
    }
    sum
}

#[test]
fn depth_counts_for_a_column_and_a_prisoner_near_its_top_against_it() {
    let value = |letters: &str| {
        let pile = letters
            .chars()
            .filter_map(crate::Piece::from_letter)
            .collect();
        for_owner(Side::White, pile)
    };
    let rising = ["B", "b", "", "wb", "w", "W", "ww"].map(value);
    assert!(rising.is_sorted_by(|one, next| one < next), "{rising:?}");
    assert!(value(&"b".repeat(11)) > -MAN * 3 / 2);
    assert!(value("wb") - value("w") > value("b"));
}
