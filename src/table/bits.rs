//! Defines bitboards: sets of squares that are one, two or four words wide.
//!
//! A word is a `u64`, or a SIMD vector that holds the same word of many positions, so the code that
//! shifts and floods one position serves a whole vector of them. Everything is inlined by force and
//! written as plain loops, because vector instructions are only available inside the function that
//! enables them.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

/// A word is 64 bits of a bitboard: of one position, or of one in each SIMD lane.
pub(crate) trait Word: Copy {
    fn splat(value: u64) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// Rotates left by less than 64 bits.
    fn rotate(self, by: u64) -> Self;
    /// Shifts left by less than 64 bits, filling from the top of `lower`.
    fn funnel(self, lower: Self, by: u64) -> Self;
}

impl Word for u64 {
    #[inline(always)]
    fn splat(value: u64) -> Self {
        value
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self & other
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self | other
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self ^ other
    }

    #[inline(always)]
    fn rotate(self, by: u64) -> Self {
        self.rotate_left(by as u32)
    }

    #[inline(always)]
    fn funnel(self, lower: Self, by: u64) -> Self {
        (((u128::from(self) << 64 | u128::from(lower)) << (by % 64)) >> 64) as u64
    }
}

/// `Bits` is a set of squares in `N` words, the lowest word first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Bits<W, const N: usize>(pub [W; N]);

/// A bitboard is a set of the squares of one position.
pub(crate) type Bitboard<const N: usize> = Bits<u64, N>;

impl<W: Word, const N: usize> Bits<W, N> {
    #[inline(always)]
    pub fn none() -> Self {
        Self([W::splat(0); N])
    }

    #[inline(always)]
    pub fn splat(squares: Bitboard<N>) -> Self {
        let mut all = Self::none();
        for index in 0..N {
            all.0[index] = W::splat(squares.0[index]);
        }
        all
    }

    /// Rotates left by less than the whole width, which serves as a shift of either sign.
    #[inline(always)]
    pub fn rotate(self, by: u64) -> Self {
        if N == 1 {
            return Self([self.0[0].rotate(by); N]);
        }
        let mut moved = self;
        for words in [1, 2] {
            if words < N && by & (64 * words as u64) != 0 {
                let before = moved;
                for index in 0..N {
                    moved.0[(index + words) % N] = before.0[index];
                }
            }
        }
        let mut rotated = moved;
        for index in 0..N {
            rotated.0[index] = moved.0[index].funnel(moved.0[(index + N - 1) % N], by % 64);
        }
        rotated
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident, $assign_trait:ident $assign:ident: $word_method:ident;)*) => {$(
        impl<W: Word, const N: usize> $trait for Bits<W, N> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                self.$assign(other);
                self
            }
        }

        impl<W: Word, const N: usize> $assign_trait for Bits<W, N> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                for index in 0..N {
                    self.0[index] = self.0[index].$word_method(other.0[index]);
                }
            }
        }
    )*};
}

operators! {
    BitAnd bitand, BitAndAssign bitand_assign: and;
    BitOr bitor, BitOrAssign bitor_assign: or;
    BitXor bitxor, BitXorAssign bitxor_assign: xor;
}

impl<W: Word, const N: usize> Not for Bits<W, N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self([W::splat(u64::MAX); N])
    }
}

impl<const N: usize> Bitboard<N> {
    #[inline(always)]
    pub fn bit(bit: u8) -> Self {
        let mut words = [0; N];
        for (index, word) in words.iter_mut().enumerate() {
            *word = u64::from(N == 1 || index == usize::from(bit / 64)) << (bit % 64);
        }
        Self(words)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        let mut all = 0;
        for word in &self.0 {
            all |= word;
        }
        all == 0
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub fn has(self, bit: u8) -> bool {
        self.0[usize::from(bit / 64) % N] >> (bit % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        let mut count = 0;
        for word in &self.0 {
            count += word.count_ones();
        }
        count
    }

    /// Lists the bit numbers, lowest first.
    #[inline(always)]
    pub fn bits(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || {
            let index = self.0.iter().position(|&word| word != 0)?;
            let bit = self.0[index].trailing_zeros();
            self.0[index] &= self.0[index] - 1;
            Some((index as u32 * 64 + bit) as u8)
        })
    }

    /// Gives the bit that has `nth` others below it, if there are so many.
    #[inline(always)]
    pub fn nth(self, nth: usize) -> Option<u8> {
        let mut bits = self.bits();
        for _ in 0..nth {
            bits.next();
        }
        bits.next()
    }

    /// Gives the same squares at another width, which must hold them.
    #[inline(always)]
    pub fn resize<const M: usize>(self) -> Bitboard<M> {
        let mut words = [0; M];
        for (index, word) in words.iter_mut().enumerate() {
            if index < N {
                *word = self.0[index];
            }
        }
        Bits(words)
    }

    /// Folds the squares into a hash whose high and low bits are both well mixed.
    #[inline(always)]
    pub fn mix(self, mut hash: u64) -> u64 {
        for word in &self.0 {
            let product = u128::from(hash ^ word ^ 0x2545_f491_4f6c_dd1d) * 0x9e37_79b9_7f4a_7c15;
            hash = (product >> 64) as u64 ^ product as u64;
        }
        hash
    }
}

impl<const N: usize> Default for Bitboard<N> {
    #[inline(always)]
    fn default() -> Self {
        Self::none()
    }
}

impl<const N: usize> FromIterator<u8> for Bitboard<N> {
    fn from_iter<I: IntoIterator<Item = u8>>(bits: I) -> Self {
        bits.into_iter()
            .fold(Self::none(), |all, bit| all | Self::bit(bit))
    }
}
