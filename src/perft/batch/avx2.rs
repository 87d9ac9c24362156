//! Implements four SIMD lanes with AVX2. It has no rotate, no population count and no packing
//! store, so each is built from other steps.

#![allow(
    unsafe_code,
    reason = "vector instructions count several times as fast, and Rust offers them only as unsafe"
)]

use std::arch::x86_64::*;

use super::lanes::{Lanes, MAX_LANES, Mask, vector_methods};
use crate::{cpu, table::Word};

/// Holds, for each mask, the permutation of 32-bit halves that packs its lanes, and the lanes as
/// all ones or zero.
static BY_MASK: [([u32; 8], [u64; 4]); 16] = {
    let mut table = [([0; 8], [0; 4]); 16];
    let mut mask = 0;
    while mask < 16 {
        let mut lane = 0;
        let mut packed = 0;
        while lane < 4 {
            if mask >> lane & 1 != 0 {
                table[mask].0[2 * packed] = 2 * lane as u32;
                table[mask].0[2 * packed + 1] = 2 * lane as u32 + 1;
                table[mask].1[lane] = u64::MAX;
                packed += 1;
            }
            lane += 1;
        }
        mask += 1;
    }
    table
};

#[derive(Clone, Copy)]
pub(super) struct Avx2(__m256i);

impl Word for Avx2 {
    vector_methods! {
        fn splat(value: u64) -> Self { Self(_mm256_set1_epi64x(value as i64)) }
        fn and(self, other: Self) -> Self { Self(_mm256_and_si256(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm256_or_si256(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm256_xor_si256(self.0, other.0)) }
        fn funnel(self, lower: Self, by: u64) -> Self {
            let by = Self::splat(by).0;
            let rest = _mm256_sub_epi64(_mm256_set1_epi64x(64), by);
            Self(_mm256_or_si256(_mm256_sllv_epi64(self.0, by), _mm256_srlv_epi64(lower.0, rest)))
        }
    }

    #[inline(always)]
    fn rotate(self, by: u64) -> Self {
        self.funnel(self, by)
    }
}

impl Lanes for Avx2 {
    const COUNT: usize = 4;
    type Distance = Self;

    #[inline(always)]
    fn enable<T>(work: impl FnOnce() -> T) -> T {
        // SAFETY: `dispatch` uses this type only on a processor that has its instructions.
        unsafe { cpu::with_avx2(work) }
    }

    vector_methods! {
        fn load(words: &[u64; MAX_LANES]) -> Self {
            Self(_mm256_loadu_si256(words.as_ptr().cast()))
        }
        fn store_packed(self, mask: Mask, words: &mut [u64; MAX_LANES]) {
            let order = _mm256_loadu_si256(BY_MASK[usize::from(mask % 16)].0.as_ptr().cast());
            let packed = _mm256_permutevar8x32_epi32(self.0, order);
            _mm256_storeu_si256(words.as_mut_ptr().cast(), packed);
        }
        fn nonzero(self) -> Mask {
            let is_zero = _mm256_cmpeq_epi64(self.0, _mm256_setzero_si256());
            _mm256_movemask_pd(_mm256_castsi256_pd(is_zero)) as Mask ^ 0b1111
        }
        fn keep(self, mask: Mask) -> Self {
            let kept = _mm256_loadu_si256(BY_MASK[usize::from(mask % 16)].1.as_ptr().cast());
            Self(_mm256_and_si256(self.0, kept))
        }
        fn unless(self, test: Self) -> Self {
            Self(_mm256_and_si256(_mm256_cmpeq_epi64(test.0, _mm256_setzero_si256()), self.0))
        }
        fn provided(self, test: Self) -> Self {
            Self(_mm256_andnot_si256(_mm256_cmpeq_epi64(test.0, _mm256_setzero_si256()), self.0))
        }
        fn distance(bits: u64) -> Self { Self(_mm256_set1_epi64x(bits as i64)) }
        fn shift_left(self, by: Self) -> Self { Self(_mm256_sllv_epi64(self.0, by.0)) }
        fn shift_right(self, by: Self) -> Self { Self(_mm256_srlv_epi64(self.0, by.0)) }
        fn add(self, other: Self) -> Self { Self(_mm256_add_epi64(self.0, other.0)) }
        fn negate(self) -> Self { Self(_mm256_sub_epi64(_mm256_setzero_si256(), self.0)) }
        fn count_ones(self) -> Self {
            let ones_in_nibble = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
            let ones_in_nibble = _mm256_broadcastsi128_si256(ones_in_nibble);
            let nibble = _mm256_set1_epi8(0x0f);
            let low = _mm256_shuffle_epi8(ones_in_nibble, _mm256_and_si256(self.0, nibble));
            let high_nibbles = _mm256_and_si256(_mm256_srli_epi64::<4>(self.0), nibble);
            let high = _mm256_shuffle_epi8(ones_in_nibble, high_nibbles);
            Self(_mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256()))
        }
    }
}
