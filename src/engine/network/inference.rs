//! Works a network's output out quickly, with whole numbers in its two large layers.
//!
//! The loops are plain ones that compile to vector instructions. Their order of work is fixed, so every
//! processor gives the same output.

use super::{
    inputs::{MOST_WORDS, RowTable},
    parameters::{
        Head, PRODUCTS, Parameters, SECOND, SKIP, SUMS, THIRD, UNIT, clipped, total, units,
    },
};
use crate::{Side, cpu::InstructionSet};

/// Holds whole numbers from the start of a cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Units<const COUNT: usize>([i16; COUNT]);

/// The accumulators hold the sums of the last position that was scored, for each side to move. The next one
/// is most often a few moves away from it.
#[derive(Clone)]
pub(in crate::engine) struct Accumulators {
    sums: [Units<SUMS>; 2],
    /// Holds the inputs of those two positions.
    last: [[u64; MOST_WORDS]; 2],
    /// Has room for the inputs of the position to score.
    pub(super) next: [u64; MOST_WORDS],
}

impl Default for Accumulators {
    fn default() -> Self {
        Self {
            sums: [Units([0; SUMS]); 2],
            last: [[0; MOST_WORDS]; 2],
            next: [0; MOST_WORDS],
        }
    }
}

pub(super) struct Inference {
    rows: Vec<Units<SUMS>>,
    second: [Units<PRODUCTS>; SECOND],
    head: Head,
    instructions: InstructionSet,
}

impl Inference {
    pub fn new(parameters: &Parameters) -> Self {
        let head = *parameters.head();
        Self {
            rows: Vec::from_iter(parameters.rows().iter().map(|row| Units(row.map(units)))),
            second: head.second.map(|weights| Units(weights.map(units))),
            head,
            instructions: InstructionSet::best(),
        }
    }

    /// Gives the logarithm of the odds of `side`, which is to move. Its inputs are the first `words` of the
    /// accumulators' `next`, and `table` has their rows.
    #[inline(never)]
    pub fn logit(
        &self,
        table: &[RowTable],
        side: Side,
        words: usize,
        accumulators: &mut Accumulators,
    ) -> f32 {
        self.instructions.with_widest_vectors(
            #[inline(always)]
            move || {
                let Accumulators { sums, last, next } = accumulators;
                let sums = &mut sums[side as usize].0;
                self.update(
                    sums,
                    table,
                    &mut last[side as usize][..words],
                    &next[..words],
                );
                self.output(sums)
            },
        )
    }

    /// Adds the rows of the inputs that have come to hold since the `last`, and takes away those that have ceased to.
    #[inline(always)]
    fn update(&self, kept: &mut [i16; SUMS], table: &[RowTable], last: &mut [u64], next: &[u64]) {
        // A copy stays in registers.
        let mut sums = *kept;
        for word in 0..next.len() {
            let mut changed = last[word] ^ next[word];
            last[word] = next[word];
            while changed != 0 {
                let bit = changed.trailing_zeros();
                changed &= changed - 1;
                let row = &self.rows[usize::from(table[word][bit as usize])].0;
                let sign = (next[word] >> bit & 1) as i16 * 2 - 1;
                for index in 0..SUMS {
                    sums[index] = sums[index].wrapping_add(row[index].wrapping_mul(sign));
                }
            }
        }
        *kept = sums;
    }

    #[inline(always)]
    fn output(&self, sums: &[i16; SUMS]) -> f32 {
        let mut products = [0; PRODUCTS];
        for index in 0..PRODUCTS {
            products[index] = product(sums[index], sums[PRODUCTS + index]);
        }
        let mut dots = [0; SECOND];
        for (unit, sum) in dots.iter_mut().enumerate() {
            *sum = dot(&self.second[unit].0, &products);
        }
        let mut second = self.head.second_biases;
        for unit in 0..SECOND {
            second[unit] += dots[unit] as f32 / (f32::from(UNIT) * f32::from(UNIT));
        }
        let skipped = SKIP * (f32::from(sums[0]) / f32::from(UNIT) + second[0]);
        for value in &mut second {
            *value = clipped(*value);
        }
        // Two sums are worked on at once, so that each waits for half as many additions.
        let [mut even, mut odd] = [self.head.third_biases, [0.0; THIRD]];
        for pair in 0..SECOND / 2 {
            for index in 0..THIRD {
                even[index] += second[2 * pair] * self.head.third[2 * pair][index];
                odd[index] += second[2 * pair + 1] * self.head.third[2 * pair + 1][index];
            }
        }
        for index in 0..THIRD {
            even[index] = clipped(even[index] + odd[index]) * self.head.output[index];
        }
        skipped + total(even)
    }
}

/// Multiplies two sums, each clipped to between 0 and 1. It takes the high half of a product, as one instruction does.
#[inline(always)]
fn product(one: i16, other: i16) -> i16 {
    let clip = |sum: i16| sum.clamp(0, UNIT - 1) as u16;
    let raised = clip(one) << (u16::BITS - UNIT.ilog2());
    ((u32::from(raised) * u32::from(clip(other))) >> u16::BITS) as i16
}

#[inline(always)]
fn dot(weights: &[i16; PRODUCTS], products: &[i16; PRODUCTS]) -> i32 {
    let mut sum = 0_i32;
    for index in 0..PRODUCTS {
        sum = sum.wrapping_add(i32::from(weights[index]) * i32::from(products[index]));
    }
    sum
}
