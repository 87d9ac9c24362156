//! Works out the layers after the sums with AVX2, several times as fast as the compiler's own vectors do.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{
    layers::{Layers, UNIT_BITS},
    parameters::{PRODUCTS, SECOND, SKIP, THIRD, UNIT},
};

/// A vector has this many sums, or twice as many weights.
const LANES: usize = 8;

/// Does as [`Layers::apply`] does.
#[target_feature(enable = "avx2")]
#[inline]
pub(super) fn apply(layers: &Layers, products: &[i16; PRODUCTS]) -> i32 {
    let mut second: [__m256i; SECOND / LANES] = cast(layers.second_biases);
    for (nth, sums) in second.iter_mut().enumerate() {
        let weights = &layers.second[nth * LANES..][..LANES];
        *sums = _mm256_add_epi32(*sums, eight_dots(weights, products));
    }
    // Packing takes four units from each vector in turn.
    let pairs = _mm256_packs_epi32(clipped(second[0]), clipped(second[1]));
    let mut third: [__m256i; THIRD / LANES] = cast(layers.third_biases);
    for (pair, &lane) in [0, 1, 4, 5, 2, 3, 6, 7].iter().enumerate() {
        let values = _mm256_permutevar8x32_epi32(pairs, _mm256_set1_epi32(lane));
        for (nth, sums) in third.iter_mut().enumerate() {
            let weights = vector(&layers.third[pair], nth);
            *sums = _mm256_add_epi32(*sums, _mm256_madd_epi16(values, weights));
        }
    }
    let weights: [__m256i; THIRD / LANES] = cast(layers.output);
    let mut terms = _mm256_setzero_si256();
    for nth in 0..THIRD / LANES {
        terms = _mm256_add_epi32(terms, _mm256_madd_epi16(clipped(third[nth]), weights[nth]));
    }
    let mut output = _mm256_cvtsi256_si32(second[0]).wrapping_mul(SKIP as i32);
    for term in &cast::<_, [i32; LANES]>(terms) {
        output = output.wrapping_add(*term);
    }
    output
}

/// Gives the dot product of `products` with each of eight units' `weights`.
#[target_feature(enable = "avx2")]
#[inline]
fn eight_dots(weights: &[[i16; PRODUCTS]], products: &[i16; PRODUCTS]) -> __m256i {
    let mut parts = [_mm256_setzero_si256(); LANES];
    for nth in 0..PRODUCTS / (2 * LANES) {
        let values = vector(products, nth);
        for unit in 0..LANES {
            let terms = _mm256_madd_epi16(values, vector(&weights[unit], nth));
            parts[unit] = _mm256_add_epi32(parts[unit], terms);
        }
    }
    let mut fours = [_mm256_setzero_si256(); 2];
    for (nth, four) in fours.iter_mut().enumerate() {
        let low = interleaved_sum(parts[4 * nth], parts[4 * nth + 1]);
        let high = interleaved_sum(parts[4 * nth + 2], parts[4 * nth + 3]);
        *four = _mm256_add_epi32(
            _mm256_unpacklo_epi64(low, high),
            _mm256_unpackhi_epi64(low, high),
        );
    }
    let [low, high] = fours;
    _mm256_add_epi32(
        _mm256_permute2x128_si256::<0x20>(low, high),
        _mm256_permute2x128_si256::<0x31>(low, high),
    )
}

/// Halves the lanes of two vectors by adding them up, and gives those of the one and the other in turn.
#[target_feature(enable = "avx2")]
#[inline]
fn interleaved_sum(one: __m256i, other: __m256i) -> __m256i {
    _mm256_add_epi32(
        _mm256_unpacklo_epi32(one, other),
        _mm256_unpackhi_epi32(one, other),
    )
}

#[target_feature(enable = "avx2")]
#[inline]
fn clipped(sums: __m256i) -> __m256i {
    let values = _mm256_max_epi32(_mm256_srai_epi32::<UNIT_BITS>(sums), _mm256_setzero_si256());
    _mm256_min_epi32(values, _mm256_set1_epi32(UNIT.into()))
}

/// Gives the `nth` vector of `values`.
#[inline(always)]
fn vector(values: &[i16], nth: usize) -> __m256i {
    cast(values.as_chunks::<{ 2 * LANES }>().0[nth])
}
