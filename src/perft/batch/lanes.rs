//! Defines what the batch path needs of a SIMD vector, and the portable vector of one lane.

use crate::table::{Bits, Word, unrolled};

/// No vector has more lanes than this.
pub(super) const MAX_LANES: usize = 8;

/// A mask has a bit for each lane, the first lane lowest.
pub(super) type Mask = u8;

/// `Lanes` is a SIMD vector of 64-bit words. Each lane belongs to a different position.
pub(super) trait Lanes: Word + 'static {
    const COUNT: usize;
    /// Holds a number of bits to shift by, in the form that the instructions take.
    type Distance: Copy;

    /// Runs `work` in a function of its own that is compiled for these instructions.
    /// The closure must be `#[inline(always)]` to become part of it.
    fn enable<T>(work: impl FnOnce() -> T) -> T;

    /// Fills the lanes from the start of `words`.
    fn load(words: &[u64; MAX_LANES]) -> Self;
    /// Writes the lanes in `mask` side by side at the start of `words`, and may spoil the rest.
    fn store_packed(self, mask: Mask, words: &mut [u64; MAX_LANES]);
    fn nonzero(self) -> Mask;
    /// Zeroes the lanes that are not in `mask`.
    fn keep(self, mask: Mask) -> Self;
    /// Zeroes the lanes in which `test` is not zero.
    fn unless(self, test: Self) -> Self;
    /// Zeroes the lanes in which `test` is zero.
    fn provided(self, test: Self) -> Self;
    fn distance(bits: u64) -> Self::Distance;
    /// Shifts each lane left. By 64 bits or more, this and `shift_right` may give anything.
    fn shift_left(self, by: Self::Distance) -> Self;
    fn shift_right(self, by: Self::Distance) -> Self;
    fn add(self, other: Self) -> Self;
    fn negate(self) -> Self;
    fn count_ones(self) -> Self;

    /// Gives the mask of the first `count` lanes, or of all. `count` is at least 1.
    #[inline(always)]
    fn first(count: usize) -> Mask {
        if Self::COUNT == 1 || count >= Self::COUNT {
            return Mask::MAX >> (MAX_LANES - Self::COUNT);
        }
        // Only the last vector of a queue is short.
        std::hint::cold_path();
        (1 << count) - 1
    }

    /// Fills the lanes with `first`, `first + 1` and so on.
    #[inline(always)]
    fn counting_from(first: u64) -> Self {
        Self::load(&[0, 1, 2, 3, 4, 5, 6, 7]).add(Self::splat(first))
    }

    #[inline(always)]
    fn sum(self) -> u64 {
        let mut words = [0; MAX_LANES];
        self.store_packed(Self::first(Self::COUNT), &mut words);
        let mut sum = 0;
        for word in &words[..Self::COUNT] {
            sum += word;
        }
        sum
    }
}

impl Lanes for u64 {
    const COUNT: usize = 1;
    type Distance = u32;

    #[inline(never)]
    fn enable<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn load(words: &[u64; MAX_LANES]) -> Self {
        words[0]
    }

    #[inline(always)]
    fn store_packed(self, _: Mask, words: &mut [u64; MAX_LANES]) {
        words[0] = self;
    }

    #[inline(always)]
    fn nonzero(self) -> Mask {
        Mask::from(self != 0)
    }

    #[inline(always)]
    fn keep(self, mask: Mask) -> Self {
        self & u64::from(mask & 1).wrapping_neg()
    }

    #[inline(always)]
    fn unless(self, test: Self) -> Self {
        std::hint::select_unpredictable(test == 0, self, 0)
    }

    #[inline(always)]
    fn provided(self, test: Self) -> Self {
        std::hint::select_unpredictable(test != 0, self, 0)
    }

    #[inline(always)]
    fn distance(bits: u64) -> u32 {
        bits as u32
    }

    #[inline(always)]
    fn shift_left(self, by: u32) -> Self {
        self.wrapping_shl(by)
    }

    #[inline(always)]
    fn shift_right(self, by: u32) -> Self {
        self.wrapping_shr(by)
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.wrapping_add(other)
    }

    #[inline(always)]
    fn negate(self) -> Self {
        self.wrapping_neg()
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        u64::count_ones(self).into()
    }
}

/// Extends the operations of `Lanes` to bitboards of any width.
pub(super) trait LaneSets<V>: Sized {
    /// Gives a vector that is zero in just the lanes that are empty.
    fn any(self) -> V;
    fn nonzero(self) -> Mask;
    fn keep(self, mask: Mask) -> Self;
    fn unless(self, test: V) -> Self;
    fn provided(self, test: V) -> Self;
    /// Keeps the lowest square of each lane.
    fn lowest(self) -> Self;
    fn count_ones(self) -> V;
}

impl<V: Lanes, const N: usize> LaneSets<V> for Bits<V, N> {
    #[inline(always)]
    fn any(self) -> V {
        let mut any = self.0[0];
        unrolled!(index in N - 1 => any = any.or(self.0[index + 1]));
        any
    }

    #[inline(always)]
    fn nonzero(self) -> Mask {
        self.any().nonzero()
    }

    #[inline(always)]
    fn keep(mut self, mask: Mask) -> Self {
        unrolled!(index in N => self.0[index] = self.0[index].keep(mask));
        self
    }

    #[inline(always)]
    fn unless(mut self, test: V) -> Self {
        unrolled!(index in N => self.0[index] = self.0[index].unless(test));
        self
    }

    #[inline(always)]
    fn provided(mut self, test: V) -> Self {
        unrolled!(index in N => self.0[index] = self.0[index].provided(test));
        self
    }

    #[inline(always)]
    #[expect(unused_assignments, reason = "nothing lies above the last word")]
    fn lowest(mut self) -> Self {
        let mut below = V::splat(0);
        unrolled!(index in N => {
            let word = self.0[index];
            self.0[index] = word.and(word.negate()).unless(below);
            below = below.or(word);
        });
        self
    }

    #[inline(always)]
    fn count_ones(self) -> V {
        let mut count = self.0[0].count_ones();
        unrolled!(index in N - 1 => count = count.add(self.0[index + 1].count_ones()));
        count
    }
}

/// Defines methods whose bodies are vector instructions, with the one argument for their safety.
#[allow(unused_macros, reason = "some processors have no vectors")]
macro_rules! vector_methods {
    ($(fn $name:ident($($parameters:tt)*) $(-> $output:ty)? { $($body:tt)* })*) => {$(
        #[inline(always)]
        fn $name($($parameters)*) $(-> $output)? {
            // SAFETY: `dispatch` uses a vector type only on a processor that has its
            // instructions, and the only memory touched is behind a reference to an array that is
            // at least a vector long.
            unsafe { $($body)* }
        }
    )*};
}
#[allow(unused_imports, reason = "some processors have no vectors")]
pub(super) use vector_methods;

/// Runs `$body` with the lowest square of each lane, then the next, until every lane has run out.
/// The first round is made without a test, which would be hard to predict.
macro_rules! for_each_square {
    ($square:ident in $squares:expr => $body:expr) => {{
        let mut left = $squares;
        loop {
            let $square = left.lowest();
            left ^= $square;
            $body;
            if left.nonzero() == 0 {
                break;
            }
        }
    }};
}
pub(super) use for_each_square;
