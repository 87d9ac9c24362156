//! Implements two SIMD lanes with NEON, for 64-bit ARM processors.

#![allow(
    unsafe_code,
    reason = "vector instructions count several times as fast, and Rust offers them only as unsafe"
)]

use std::arch::aarch64::*;

use super::{
    lanes::{Mask, vector_methods},
    pairs::Half,
};

#[derive(Clone, Copy)]
pub(super) struct Neon(uint64x2_t);

impl Half for Neon {
    /// Holds the distance to the left and to the right: NEON shifts right by a negative number.
    type Distance = [int64x2_t; 2];

    vector_methods! {
        fn new(words: [u64; 2]) -> Self { Self(vld1q_u64(words.as_ptr())) }
        fn words(self) -> [u64; 2] { [vgetq_lane_u64::<0>(self.0), vgetq_lane_u64::<1>(self.0)] }
        fn and(self, other: Self) -> Self { Self(vandq_u64(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(vorrq_u64(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(veorq_u64(self.0, other.0)) }
        fn add(self, other: Self) -> Self { Self(vaddq_u64(self.0, other.0)) }
        fn negate(self) -> Self { Self(vsubq_u64(vdupq_n_u64(0), self.0)) }
        fn count_ones(self) -> Self {
            Self(vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u64(self.0))))))
        }
        fn zeros(self) -> Self { Self(vceqzq_u64(self.0)) }
        fn zero_lanes(low: Self, high: Self) -> Mask {
            let narrowed = vcombine_u32(vmovn_u64(low.zeros().0), vmovn_u64(high.zeros().0));
            vaddvq_u32(vandq_u32(narrowed, vld1q_u32([1, 2, 4, 8].as_ptr()))) as Mask
        }
        fn distance(bits: u64) -> [int64x2_t; 2] {
            [vdupq_n_s64(bits as i64), vdupq_n_s64(-(bits as i64))]
        }
        fn shift_left(self, by: [int64x2_t; 2]) -> Self { Self(vshlq_u64(self.0, by[0])) }
        fn shift_right(self, by: [int64x2_t; 2]) -> Self { Self(vshlq_u64(self.0, by[1])) }
    }
}
