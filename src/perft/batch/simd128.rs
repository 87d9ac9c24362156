//! Implements two SIMD lanes for WebAssembly that is built with `simd128`.

use std::arch::wasm32::*;

use super::{lanes::Mask, pairs::Half};

#[derive(Clone, Copy)]
pub(super) struct Simd128(v128);

macro_rules! inlined {
    ($($method:item)*) => {$(
        #[inline(always)]
        $method
    )*};
}

impl Half for Simd128 {
    type Distance = u32;

    inlined! {
        fn new([low, high]: [u64; 2]) -> Self { Self(u64x2(low, high)) }
        fn words(self) -> [u64; 2] {
            [u64x2_extract_lane::<0>(self.0), u64x2_extract_lane::<1>(self.0)]
        }
        fn and(self, other: Self) -> Self { Self(v128_and(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(v128_or(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(v128_xor(self.0, other.0)) }
        fn add(self, other: Self) -> Self { Self(u64x2_add(self.0, other.0)) }
        fn negate(self) -> Self { Self(i64x2_neg(self.0)) }
        fn count_ones(self) -> Self {
            let [low, high] = self.words();
            Self::new([low.count_ones().into(), high.count_ones().into()])
        }
        fn zeros(self) -> Self { Self(u64x2_eq(self.0, u64x2_splat(0))) }
        fn zero_lanes(low: Self, high: Self) -> Mask {
            u32x4_bitmask(i16x8_narrow_i32x4(low.zeros().0, high.zeros().0))
        }
        fn distance(bits: u64) -> u32 { bits as u32 }
        fn shift_left(self, by: u32) -> Self { Self(u64x2_shl(self.0, by)) }
        fn shift_right(self, by: u32) -> Self { Self(u64x2_shr(self.0, by)) }
    }
}
