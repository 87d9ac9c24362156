//! Does arithmetic on sixteen numbers at once, with whatever vectors the processor has. Each kind gives the
//! same results, bit for bit.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use bytemuck::{Pod, cast};

use crate::cpu::InstructionSet;

/// Counts the numbers in some lanes.
pub(super) const LANES: usize = 16;

/// Lanes are sixteen numbers.
pub(super) trait Lanes: Pod {
    fn plus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    /// Clips each number to between 0 and 1.
    fn clipped(self) -> Self;
    /// Keeps each number whose unit's value in `values` was not clipped, and gives 0 for the others.
    fn unless_clipped(self, values: Self) -> Self;

    #[inline(always)]
    fn all(value: f32) -> Self {
        cast([value; LANES])
    }

    /// Gives the `nth` sixteen of `values`.
    #[inline(always)]
    fn load(values: &[f32], nth: usize) -> Self {
        cast(values.as_chunks::<LANES>().0[nth])
    }

    #[inline(always)]
    fn store(self, values: &mut [f32], nth: usize) {
        values.as_chunks_mut::<LANES>().0[nth] = cast(self);
    }
}

/// Gives the array in which each `$index` has `$value`.
macro_rules! lane_by_lane {
    ($index:ident => $value:expr) => {{
        let mut lanes = [0.0; LANES];
        for ($index, lane) in lanes.iter_mut().enumerate() {
            *lane = $value;
        }
        lanes
    }};
}

impl Lanes for [f32; LANES] {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        lane_by_lane!(lane => self[lane] + other[lane])
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        lane_by_lane!(lane => self[lane] * other[lane])
    }

    #[inline(always)]
    fn clipped(self) -> Self {
        lane_by_lane!(lane => if self[lane] > 0.0 { self[lane].min(1.0) } else { 0.0 })
    }

    #[inline(always)]
    fn unless_clipped(self, values: Self) -> Self {
        lane_by_lane!(lane => if (values[lane] > 0.0) & (values[lane] < 1.0) { self[lane] } else { 0.0 })
    }
}

/// Defines methods whose bodies are vector instructions.
#[cfg(target_arch = "x86_64")]
macro_rules! vector_methods {
    ($(fn $name:ident($($parameters:tt)*) $body:block)*) => {$(
        #[inline(always)]
        #[allow(unsafe_code, reason = "Rust offers vector instructions only as unsafe")]
        fn $name($($parameters)*) -> Self {
            // SAFETY: `with_lanes` uses a kind of lanes only on a processor that has its instructions.
            unsafe { $body }
        }
    )*};
}

#[cfg(target_arch = "x86_64")]
impl Lanes for [__m256; 2] {
    vector_methods! {
        fn plus(self, other: Self) { [_mm256_add_ps(self[0], other[0]), _mm256_add_ps(self[1], other[1])] }
        fn times(self, other: Self) { [_mm256_mul_ps(self[0], other[0]), _mm256_mul_ps(self[1], other[1])] }
        fn clipped(self) {
            let (zero, one) = (_mm256_setzero_ps(), _mm256_set1_ps(1.0));
            [_mm256_min_ps(_mm256_max_ps(self[0], zero), one), _mm256_min_ps(_mm256_max_ps(self[1], zero), one)]
        }
        fn unless_clipped(mut self, values: Self) {
            for half in 0..2 {
                let is_above = _mm256_cmp_ps::<_CMP_GT_OQ>(values[half], _mm256_setzero_ps());
                let is_below = _mm256_cmp_ps::<_CMP_LT_OQ>(values[half], _mm256_set1_ps(1.0));
                self[half] = _mm256_and_ps(self[half], _mm256_and_ps(is_above, is_below));
            }
            self
        }
    }
}

#[cfg(target_arch = "x86_64")]
impl Lanes for __m512 {
    vector_methods! {
        fn plus(self, other: Self) { _mm512_add_ps(self, other) }
        fn times(self, other: Self) { _mm512_mul_ps(self, other) }
        fn clipped(self) { _mm512_min_ps(_mm512_max_ps(self, _mm512_setzero_ps()), _mm512_set1_ps(1.0)) }
        fn unless_clipped(self, values: Self) {
            let is_above = _mm512_cmp_ps_mask::<_CMP_GT_OQ>(values, _mm512_setzero_ps());
            let is_between = _mm512_mask_cmp_ps_mask::<_CMP_LT_OQ>(is_above, values, _mm512_set1_ps(1.0));
            _mm512_maskz_mov_ps(is_between, self)
        }
    }
}

/// Lane work is work that can be done with any kind of lanes.
pub(super) trait LaneWork {
    /// Does the work. It must be `#[inline(always)]`.
    fn run<V: Lanes>(self);
}

/// Runs `work` with the lanes of `instructions`.
pub(super) fn with_lanes(instructions: InstructionSet, work: impl LaneWork) {
    match instructions.vectors() {
        #[cfg(target_arch = "x86_64")]
        crate::cpu::Vectors::Avx512 => instructions.with_widest_vectors(
            #[inline(always)]
            || work.run::<__m512>(),
        ),
        #[cfg(target_arch = "x86_64")]
        crate::cpu::Vectors::Avx2 => instructions.with_popcount(
            #[inline(always)]
            || work.run::<[__m256; 2]>(),
        ),
        _ => work.run::<[f32; LANES]>(),
    }
}
