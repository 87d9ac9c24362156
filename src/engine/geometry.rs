//! Measures where pieces stand on the board, for both evaluations.

use crate::{Square, Variant, table::Bitboard};

pub(super) struct Geometry<const N: usize> {
    wings: [Bitboard<N>; 2],
    /// Holds the square of each bit.
    squares: Vec<Square>,
}

impl<const N: usize> Geometry<N> {
    pub fn new(variant: &Variant) -> Self {
        let (board, layout) = (variant.rules_of_play().board, variant.layout());
        let across = |square| board.as_drawn(square).0;
        Self {
            wings: [
                layout.set(|it| across(it) * 5 < board.width * 2),
                layout.set(|it| (board.width - 1 - across(it)) * 5 < board.width * 2),
            ],
            squares: (0..layout.bits_used())
                .map(|bit| layout.square(bit as u8))
                .collect(),
        }
    }

    /// Counts how many more of `men` are on one wing than on the other.
    #[inline(always)]
    pub fn lopsidedness(&self, men: Bitboard<N>) -> u32 {
        (men & self.wings[0])
            .len()
            .abs_diff((men & self.wings[1]).len())
    }

    /// Measures how far short jumpers are from their nearest prey. Closing in is the only way they
    /// can win.
    #[inline(always)]
    pub fn gap(&self, hunters: Bitboard<N>, prey: Bitboard<N>) -> i32 {
        let distance = |one: u8, other: u8| {
            let one = self.squares[usize::from(one)];
            let other = self.squares[usize::from(other)];
            i32::from(
                one.column
                    .abs_diff(other.column)
                    .max(one.row.abs_diff(other.row)),
            )
        };
        if prey.is_empty() {
            return 0;
        }
        let mut sum = 0;
        for hunter in hunters.bits() {
            let mut nearest = i32::MAX;
            for victim in prey.bits() {
                nearest = nearest.min(distance(hunter, victim));
            }
            sum += nearest;
        }
        sum
    }
}
