//! Works out the layers after the sums, in whole numbers. This file defines them, and `avx2` is held to it.

use super::parameters::{Head, PRODUCTS, SECOND, SKIP, THIRD, UNIT, units};

/// A product of two whole numbers is shifted by this much, to be in their own units again.
pub(super) const UNIT_BITS: i32 = UNIT.ilog2() as i32;

/// The layers are a `Head` in whole numbers. A bias is in the units of a product.
#[repr(C, align(64))]
pub(super) struct Layers {
    pub second: [[i16; PRODUCTS]; SECOND],
    pub second_biases: [i32; SECOND],
    /// Holds, for each two units of the second layer, their weights side by side in each of the third.
    pub third: [[i16; 2 * THIRD]; SECOND / 2],
    pub third_biases: [i32; THIRD],
    pub output: [i32; THIRD],
}

impl Layers {
    pub fn new(head: &Head) -> Self {
        let bias = |value| i32::from(units(value)) << UNIT_BITS;
        let two_of_third = |pair: usize| {
            std::array::from_fn(|index| units(head.third[2 * pair + index % 2][index / 2]))
        };
        Self {
            second: head.second.map(|weights| weights.map(units)),
            second_biases: head.second_biases.map(bias),
            third: std::array::from_fn(two_of_third),
            third_biases: head.third_biases.map(bias),
            output: head.output.map(|weight| units(weight).into()),
        }
    }

    /// Gives what the layers add to the output, in the units of a product.
    #[inline(never)]
    pub fn apply(&self, products: &[i16; PRODUCTS]) -> i32 {
        let mut second = self.second_biases;
        for (unit, sum) in second.iter_mut().enumerate() {
            *sum = sum.wrapping_add(dot(&self.second[unit], products));
        }
        let mut third = self.third_biases;
        for (unit, &sum) in second.iter().enumerate() {
            let (value, weights) = (clipped(sum), &self.third[unit / 2]);
            for index in 0..THIRD {
                third[index] =
                    third[index].wrapping_add(value * i32::from(weights[2 * index + unit % 2]));
            }
        }
        let mut output = second[0].wrapping_mul(SKIP as i32);
        for (unit, &sum) in third.iter().enumerate() {
            output = output.wrapping_add(clipped(sum).wrapping_mul(self.output[unit]));
        }
        output
    }
}

#[inline(always)]
fn clipped(sum: i32) -> i32 {
    (sum >> UNIT_BITS).clamp(0, UNIT.into())
}

#[inline(always)]
fn dot(weights: &[i16; PRODUCTS], products: &[i16; PRODUCTS]) -> i32 {
    let mut sum = 0_i32;
    for index in 0..PRODUCTS {
        sum = sum.wrapping_add(i32::from(weights[index]) * i32::from(products[index]));
    }
    sum
}
