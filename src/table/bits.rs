//! Defines bitboards: sets of squares that are one, two or four words wide.
//!
//! A word is a `u64`, or a SIMD vector that holds the same word of many positions, so the code that
//! shifts and floods one position serves a whole vector of them. Everything is inlined by force,
//! because vector instructions are only available inside the function that enables them.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

/// Runs `$body` for each `$index` below `$count`, which is a constant of at most 4.
///
/// A loop would compile to the same instructions. But these bodies are inlined at thousands of
/// places, and the compiler would unroll the loop anew at each, which slows the build greatly.
macro_rules! unrolled {
    ($index:ident in $count:expr => $body:expr) => {{
        const { assert!($count <= 4) };
        unrolled!(@each $index, $count, $body, [0 1 2 3]);
    }};
    (@each $index:ident, $count:expr, $body:expr, [$($value:literal)*]) => {$(
        if const { $value < $count } {
            let $index: usize = $value;
            $body;
        }
    )*};
}
pub(crate) use unrolled;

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
        unrolled!(index in N => all.0[index] = W::splat(squares.0[index]));
        all
    }

    /// Rotates left by less than the whole width, which serves as a shift of either sign.
    #[inline(always)]
    pub fn rotate(self, by: u64) -> Self {
        if const { N == 1 } {
            return Self([self.0[0].rotate(by); N]);
        }
        let mut moved = self;
        if by & 64 != 0 {
            moved = moved.rotate_words(1);
        }
        if const { N > 2 } && by & 128 != 0 {
            moved = moved.rotate_words(2);
        }
        let mut rotated = moved;
        unrolled!(index in N => {
            rotated.0[index] = moved.0[index].funnel(moved.0[(index + N - 1) % N], by % 64);
        });
        rotated
    }

    #[inline(always)]
    fn rotate_words(self, words: usize) -> Self {
        let mut moved = self;
        unrolled!(index in N => moved.0[(index + words) % N] = self.0[index]);
        moved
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
                unrolled!(index in N => self.0[index] = self.0[index].$word_method(other.0[index]));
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
        unrolled!(index in N => {
            words[index] = u64::from(N == 1 || index == usize::from(bit / 64)) << (bit % 64);
        });
        Self(words)
    }

    /// Gives these squares or none, with no branch for the processor to foresee.
    #[inline(always)]
    pub fn only_if(self, is_wanted: bool) -> Self {
        self & Self([u64::from(is_wanted).wrapping_neg(); N])
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        let mut all = 0;
        unrolled!(index in N => all |= self.0[index]);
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
        unrolled!(index in N => count += self.0[index].count_ones());
        count
    }

    /// Lists the bit numbers, lowest first.
    #[inline(always)]
    pub fn bits(self) -> BitNumbers<N> {
        BitNumbers(self)
    }

    /// Gives those of the squares that are below `bit`.
    #[inline(always)]
    pub fn below(mut self, bit: u8) -> Self {
        unrolled!(index in N => {
            self.0[index] &= match usize::from(bit / 64) {
                word if N == 1 || index == word => (1 << (bit % 64)) - 1,
                word => u64::from(index < word).wrapping_neg(),
            };
        });
        self
    }

    /// Gives all the squares up to the lowest of these, and that one. With none, it gives all.
    #[inline(always)]
    pub fn up_to_lowest(self) -> Self {
        let mut all = Self::none();
        for index in 0..N {
            let word = self.0[index];
            all.0[index] = word ^ word.wrapping_sub(1);
            if word != 0 {
                break;
            }
        }
        all
    }

    /// Gives all the squares down to the highest of these, and that one. With none, it gives all.
    #[inline(always)]
    pub fn down_to_highest(self) -> Self {
        let mut all = Self::none();
        for from_top in 0..N {
            let word = self.0[N - 1 - from_top];
            all.0[N - 1 - from_top] = u64::MAX << (word | 1).ilog2();
            if word != 0 {
                break;
            }
        }
        all
    }

    /// Gives the bit that has `nth` others below it. There must be so many.
    #[inline(always)]
    pub fn nth(self, mut nth: u32) -> u8 {
        let mut index = 0;
        while index + 1 < N && self.0[index].count_ones() <= nth {
            nth -= self.0[index].count_ones();
            index += 1;
        }
        let mut bit = 0;
        for width in [32, 16, 8, 4, 2, 1] {
            let lower = (self.0[index] >> bit & ((1 << width) - 1)).count_ones();
            let is_above = u32::from(lower <= nth).wrapping_neg();
            nth -= lower & is_above;
            bit += width & is_above;
        }
        (64 * index as u32 + bit) as u8
    }

    /// Gives the same squares at another width, which must hold them.
    #[inline(always)]
    pub fn resize<const M: usize>(self) -> Bitboard<M> {
        let mut words = [0; M];
        unrolled!(index in if N < M { N } else { M } => words[index] = self.0[index]);
        Bits(words)
    }

    /// Folds the squares into a hash whose high and low bits are both well mixed.
    #[inline(always)]
    pub fn mix(self, mut hash: u64) -> u64 {
        unrolled!(index in N => {
            let word = hash ^ self.0[index] ^ 0x2545_f491_4f6c_dd1d;
            let product = u128::from(word) * 0x9e37_79b9_7f4a_7c15;
            hash = (product >> 64) as u64 ^ product as u64;
        });
        hash
    }
}

/// This iterator takes the bits out of a bitboard, the lowest first.
pub(crate) struct BitNumbers<const N: usize>(Bitboard<N>);

impl<const N: usize> Iterator for BitNumbers<N> {
    type Item = u8;

    #[inline(always)]
    fn next(&mut self) -> Option<u8> {
        unrolled!(index in N => {
            let word = self.0.0[index];
            if word != 0 {
                self.0.0[index] = word & (word - 1);
                return Some((index as u32 * 64 + word.trailing_zeros()) as u8);
            }
        });
        None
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
