//! Makes four SIMD lanes from two vectors of 128 bits.
//!
//! One such vector holds too little to pay for the loops and the flags around it.

use super::lanes::{Lanes, MAX_LANES, Mask};
use crate::table::Word;

/// A half is a vector of two lanes. Its methods mean the same as those of `Word` and `Lanes`.
pub(super) trait Half: Copy + 'static {
    type Distance: Copy;

    #[inline(never)]
    fn enable<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    fn new(words: [u64; 2]) -> Self;
    fn words(self) -> [u64; 2];
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn add(self, other: Self) -> Self;
    fn negate(self) -> Self;
    fn count_ones(self) -> Self;
    /// Gives all ones in the lanes that are zero, and zero in the others.
    fn zeros(self) -> Self;
    /// Gives the lanes of both that are zero.
    fn zero_lanes(low: Self, high: Self) -> Mask;
    fn distance(bits: u64) -> Self::Distance;
    fn shift_left(self, by: Self::Distance) -> Self;
    fn shift_right(self, by: Self::Distance) -> Self;
}

#[derive(Clone, Copy)]
pub(super) struct Pair<H>(H, H);

/// Defines methods that do to each half what it would do alone.
macro_rules! by_halves {
    ($(fn $name:ident(self $(, $other:ident)? $(; $by:ident)?);)*) => {$(
        #[inline(always)]
        fn $name(self $(, $other: Self)? $(, $by: H::Distance)?) -> Self {
            Self(self.0.$name($($other.0)? $($by)?), self.1.$name($($other.1)? $($by)?))
        }
    )*};
}

impl<H: Half> Word for Pair<H> {
    #[inline(always)]
    fn splat(value: u64) -> Self {
        Self(H::new([value; 2]), H::new([value; 2]))
    }

    by_halves! {
        fn and(self, other);
        fn or(self, other);
        fn xor(self, other);
    }

    #[inline(always)]
    fn rotate(self, by: u64) -> Self {
        self.shift_left(H::distance(by))
            .or(self.shift_right(H::distance(by.wrapping_neg() % 64)))
    }

    #[inline(always)]
    fn funnel(self, lower: Self, by: u64) -> Self {
        let top = lower
            .shift_right(H::distance(1))
            .shift_right(H::distance(63 - by));
        self.shift_left(H::distance(by)).or(top)
    }
}

impl<H: Half> Lanes for Pair<H> {
    const COUNT: usize = 4;
    type Distance = H::Distance;

    #[inline(always)]
    fn enable<T>(work: impl FnOnce() -> T) -> T {
        H::enable(work)
    }

    #[inline(always)]
    fn load(&[first, second, third, fourth, ..]: &[u64; MAX_LANES]) -> Self {
        Self(H::new([first, second]), H::new([third, fourth]))
    }

    #[inline(always)]
    fn store_packed(self, mask: Mask, words: &mut [u64; MAX_LANES]) {
        let mut index = 0;
        for (lane, &word) in [self.0.words(), self.1.words()]
            .as_flattened()
            .iter()
            .enumerate()
        {
            words[index] = word;
            index += usize::from(mask >> lane & 1);
        }
    }

    #[inline(always)]
    fn nonzero(self) -> Mask {
        H::zero_lanes(self.0, self.1) ^ 0b1111
    }

    #[inline(always)]
    fn keep(self, mask: Mask) -> Self {
        self.provided(Self::splat(mask.into()).and(Self(H::new([1, 2]), H::new([4, 8]))))
    }

    #[inline(always)]
    fn unless(self, test: Self) -> Self {
        self.and(Self(test.0.zeros(), test.1.zeros()))
    }

    #[inline(always)]
    fn provided(self, test: Self) -> Self {
        self.xor(self.unless(test))
    }

    #[inline(always)]
    fn distance(bits: u64) -> H::Distance {
        H::distance(bits)
    }

    by_halves! {
        fn shift_left(self; by);
        fn shift_right(self; by);
        fn add(self, other);
        fn negate(self);
        fn count_ones(self);
    }
}
