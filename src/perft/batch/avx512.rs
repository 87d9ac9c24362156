//! Implements eight SIMD lanes with AVX-512, for Intel from Ice Lake and AMD from Zen 4.

#![allow(
    unsafe_code,
    reason = "vector instructions count several times as fast, and Rust offers them only as unsafe"
)]

use std::arch::x86_64::*;

use super::lanes::{Lanes, MAX_LANES, Mask, vector_methods};
use crate::{cpu, table::Word};

#[derive(Clone, Copy)]
pub(super) struct Avx512(__m512i);

impl Word for Avx512 {
    vector_methods! {
        fn splat(value: u64) -> Self { Self(_mm512_set1_epi64(value as i64)) }
        fn and(self, other: Self) -> Self { Self(_mm512_and_si512(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm512_or_si512(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm512_xor_si512(self.0, other.0)) }
        fn rotate(self, by: u64) -> Self { Self(_mm512_rolv_epi64(self.0, Self::splat(by).0)) }
        fn funnel(self, lower: Self, by: u64) -> Self {
            Self(_mm512_shldv_epi64(self.0, lower.0, Self::splat(by).0))
        }
    }
}

impl Lanes for Avx512 {
    const COUNT: usize = 8;
    type Distance = Self;

    #[inline(always)]
    fn enable<T>(work: impl FnOnce() -> T) -> T {
        // SAFETY: `dispatch` uses this type only on a processor that has its instructions.
        unsafe { cpu::with_avx512(work) }
    }

    vector_methods! {
        fn load(words: &[u64; MAX_LANES]) -> Self {
            Self(_mm512_loadu_si512(words.as_ptr().cast()))
        }
        // Compressing straight to memory is very slow on Zen 4.
        fn store_packed(self, mask: Mask, words: &mut [u64; MAX_LANES]) {
            let packed = _mm512_maskz_compress_epi64(mask, self.0);
            _mm512_storeu_si512(words.as_mut_ptr().cast(), packed);
        }
        fn nonzero(self) -> Mask { _mm512_test_epi64_mask(self.0, self.0) }
        fn keep(self, mask: Mask) -> Self { Self(_mm512_maskz_mov_epi64(mask, self.0)) }
        fn unless(self, test: Self) -> Self {
            Self(_mm512_maskz_mov_epi64(_mm512_testn_epi64_mask(test.0, test.0), self.0))
        }
        fn provided(self, test: Self) -> Self {
            Self(_mm512_maskz_mov_epi64(_mm512_test_epi64_mask(test.0, test.0), self.0))
        }
        fn distance(bits: u64) -> Self { Self(_mm512_set1_epi64(bits as i64)) }
        fn shift_left(self, by: Self) -> Self { Self(_mm512_sllv_epi64(self.0, by.0)) }
        fn shift_right(self, by: Self) -> Self { Self(_mm512_srlv_epi64(self.0, by.0)) }
        fn add(self, other: Self) -> Self { Self(_mm512_add_epi64(self.0, other.0)) }
        fn negate(self) -> Self { Self(_mm512_sub_epi64(_mm512_setzero_si512(), self.0)) }
        fn count_ones(self) -> Self { Self(_mm512_popcnt_epi64(self.0)) }
    }
}
