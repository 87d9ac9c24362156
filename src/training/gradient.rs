//! Passes one sample through a network, and its error back.
//!
//! The loops are plain ones that compile to vector instructions. Their order of work is fixed, so every
//! processor gives the same numbers.

use crate::engine::network::{
    Head, PRODUCTS, Parameters, SECOND, SKIP, SUMS, THIRD, clipped, total,
};

/// A dot product is summed in this many lanes.
const LANES: usize = 16;

pub(super) fn logistic(logit: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-logit))
}

/// A pass holds the value of each unit for one position. All but the output are clipped.
pub(super) struct Pass {
    sums: [f32; SUMS],
    products: [f32; PRODUCTS],
    second: [f32; SECOND],
    third: [f32; THIRD],
    hand_crafted: f32,
    /// Holds the output, which is the logarithm of the mover's odds.
    pub logit: f32,
}

impl Pass {
    /// Works out the output for the position that has these `rows`, and this hand-crafted score in men.
    #[inline(always)]
    pub fn forward(parameters: &Parameters, rows: &[u16], hand_crafted: f32) -> Self {
        let (head, weights) = (parameters.head(), parameters.rows());
        let mut sums = [0.0; SUMS];
        for &row in rows {
            add(&mut sums, 1.0, &weights[usize::from(row)]);
        }
        let mut skipped = sums[0];
        clip(&mut sums);
        let mut products = [0.0; PRODUCTS];
        for index in 0..PRODUCTS {
            products[index] = sums[index] * sums[PRODUCTS + index];
        }
        let mut second = head.second_biases;
        for (unit, value) in second.iter_mut().enumerate() {
            *value += dot(&head.second[unit], &products);
        }
        skipped += second[0];
        clip(&mut second);
        let mut third = head.third_biases;
        for (unit, &value) in second.iter().enumerate() {
            add(&mut third, value, &head.third[unit]);
        }
        clip(&mut third);
        Self {
            logit: SKIP * skipped + dot(&head.output, &third) + head.hand_crafted * hand_crafted,
            sums,
            products,
            second,
            third,
            hand_crafted,
        }
    }

    /// Adds to `gradient` that of the cross-entropy between the output and `target`.
    #[inline(always)]
    pub fn backward(&self, head: &Head, rows: &[u16], target: f32, gradient: &mut Parameters) {
        let (of_head, of_rows) = gradient.split_mut();
        let error = logistic(self.logit) - target;
        of_head.hand_crafted += error * self.hand_crafted;
        add(&mut of_head.output, error, &self.third);

        let mut of_third = [0.0; THIRD];
        for (unit, slope) in of_third.iter_mut().enumerate() {
            *slope = unless_clipped(self.third[unit], error * head.output[unit]);
        }
        add(&mut of_head.third_biases, 1.0, &of_third);

        let mut of_products = [0.0; PRODUCTS];
        for unit in 0..SECOND {
            add(&mut of_head.third[unit], self.second[unit], &of_third);
            let skipped = if unit == 0 { SKIP * error } else { 0.0 };
            let slope =
                skipped + unless_clipped(self.second[unit], dot(&head.third[unit], &of_third));
            of_head.second_biases[unit] += slope;
            add(&mut of_head.second[unit], slope, &self.products);
            add(&mut of_products, slope, &head.second[unit]);
        }

        let mut of_sums = [0.0; SUMS];
        for index in 0..PRODUCTS {
            let (one, other) = (self.sums[index], self.sums[PRODUCTS + index]);
            of_sums[index] = unless_clipped(one, of_products[index] * other);
            of_sums[PRODUCTS + index] = unless_clipped(other, of_products[index] * one);
        }
        of_sums[0] += SKIP * error;
        for &row in rows {
            add(&mut of_rows[usize::from(row)], 1.0, &of_sums);
        }
    }
}

/// Gives `slope`, or 0 for a unit whose `value` was clipped.
#[inline(always)]
fn unless_clipped(value: f32, slope: f32) -> f32 {
    if (value > 0.0) & (value < 1.0) {
        slope
    } else {
        0.0
    }
}

#[inline(always)]
fn clip<const COUNT: usize>(values: &mut [f32; COUNT]) {
    for value in values {
        *value = clipped(*value);
    }
}

/// Adds `terms` to `sums`, so many `times`.
#[inline(always)]
fn add<const COUNT: usize>(sums: &mut [f32; COUNT], times: f32, terms: &[f32; COUNT]) {
    for index in 0..COUNT {
        sums[index] += times * terms[index];
    }
}

#[inline(always)]
fn dot<const COUNT: usize>(one: &[f32; COUNT], other: &[f32; COUNT]) -> f32 {
    let mut lanes = [0.0; LANES];
    for chunk in 0..COUNT / LANES {
        for (lane, sum) in lanes.iter_mut().enumerate() {
            *sum += one[chunk * LANES + lane] * other[chunk * LANES + lane];
        }
    }
    total(lanes)
}
