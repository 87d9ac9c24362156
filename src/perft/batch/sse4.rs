//! Implements two SIMD lanes with SSE4, for x86-64 processors that have no AVX2.

#![allow(
    unsafe_code,
    reason = "vector instructions count several times as fast, and Rust offers them only as unsafe"
)]

use std::arch::x86_64::*;

use super::{
    lanes::{Mask, vector_methods},
    pairs::Half,
};
use crate::cpu;

#[derive(Clone, Copy)]
pub(super) struct Sse4(__m128i);

impl Half for Sse4 {
    type Distance = __m128i;

    #[inline(always)]
    fn enable<T>(work: impl FnOnce() -> T) -> T {
        // SAFETY: `dispatch` uses this type only on a processor that has its instructions.
        unsafe { cpu::with_sse4(work) }
    }

    #[inline(always)]
    fn new(words: [u64; 2]) -> Self {
        Self(bytemuck::cast(words))
    }

    #[inline(always)]
    fn words(self) -> [u64; 2] {
        bytemuck::cast(self.0)
    }

    vector_methods! {
        fn and(self, other: Self) -> Self { Self(_mm_and_si128(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm_or_si128(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm_xor_si128(self.0, other.0)) }
        fn add(self, other: Self) -> Self { Self(_mm_add_epi64(self.0, other.0)) }
        fn negate(self) -> Self { Self(_mm_sub_epi64(_mm_setzero_si128(), self.0)) }
        fn count_ones(self) -> Self {
            let ones_in_nibble = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
            let nibble = _mm_set1_epi8(0x0f);
            let low = _mm_shuffle_epi8(ones_in_nibble, _mm_and_si128(self.0, nibble));
            let high_nibbles = _mm_and_si128(_mm_srli_epi64::<4>(self.0), nibble);
            let high = _mm_shuffle_epi8(ones_in_nibble, high_nibbles);
            Self(_mm_sad_epu8(_mm_add_epi8(low, high), _mm_setzero_si128()))
        }
        fn zeros(self) -> Self { Self(_mm_cmpeq_epi64(self.0, _mm_setzero_si128())) }
        fn zero_lanes(low: Self, high: Self) -> Mask {
            let narrowed = _mm_packs_epi32(low.zeros().0, high.zeros().0);
            _mm_movemask_ps(_mm_castsi128_ps(narrowed)) as Mask
        }
        fn distance(bits: u64) -> __m128i { _mm_cvtsi64_si128(bits as i64) }
        fn shift_left(self, by: __m128i) -> Self { Self(_mm_sll_epi64(self.0, by)) }
        fn shift_right(self, by: __m128i) -> Self { Self(_mm_srl_epi64(self.0, by)) }
    }
}
