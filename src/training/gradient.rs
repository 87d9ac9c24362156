//! Passes one sample through a network, and its error back.

use bytemuck::cast;

use super::lanes::{LANES, Lanes};
use crate::engine::network::{PRODUCTS, Parameters, Row, SECOND, SKIP, SUMS, THIRD};

pub(super) fn logistic(logit: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-logit))
}

/// A model is a network's parameters, with two layers' weights the other way round too. Both passes then only
/// add rows up, which suits vectors.
pub(super) struct Model<'a> {
    parameters: &'a Parameters,
    second_by_product: [[f32; SECOND]; PRODUCTS],
    third_by_unit: [[f32; SECOND]; THIRD],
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

impl<'a> Model<'a> {
    pub fn new(parameters: &'a Parameters) -> Self {
        Self {
            parameters,
            second_by_product: transposed(&parameters.head().second),
            third_by_unit: transposed(&parameters.head().third),
        }
    }

    /// Works out the output for the position that has these `rows`, and this hand-crafted score in men.
    #[inline(always)]
    pub fn forward<V: Lanes>(&self, rows: &[u16], hand_crafted: f32) -> Pass {
        let head = self.parameters.head();
        let mut sums = sum_of_rows::<V>(self.parameters.rows(), rows);
        let first_sum = sums[0];
        clip::<V>(&mut sums);
        let mut products = [0.0; PRODUCTS];
        for nth in 0..PRODUCTS / LANES {
            let [one, other] = [V::load(&sums, nth), V::load(&sums[PRODUCTS..], nth)];
            one.times(other).store(&mut products, nth);
        }
        let mut second = mix::<V, _, _>(&products, &self.second_by_product);
        add::<V>(&mut second, 1.0, &head.second_biases);
        let mut logit = SKIP * (first_sum + second[0]) + head.hand_crafted * hand_crafted;
        clip::<V>(&mut second);
        let mut third = mix::<V, _, _>(&second, &head.third);
        add::<V>(&mut third, 1.0, &head.third_biases);
        clip::<V>(&mut third);
        let terms = |nth| V::load(&third, nth).times(V::load(&head.output, nth));
        for term in &cast::<V, [f32; LANES]>(terms(0).plus(terms(1))) {
            logit += term;
        }
        Pass {
            sums,
            products,
            second,
            third,
            hand_crafted,
            logit,
        }
    }

    /// Adds to `gradient` that of the cross-entropy between the output of `pass` and `target`.
    #[inline(always)]
    pub fn backward<V: Lanes>(
        &self,
        pass: &Pass,
        rows: &[u16],
        target: f32,
        gradient: &mut Parameters,
    ) {
        let (head, (of_head, of_rows)) = (self.parameters.head(), gradient.split_mut());
        let error = logistic(pass.logit) - target;
        of_head.hand_crafted += error * pass.hand_crafted;
        add::<V>(&mut of_head.output, error, &pass.third);

        let mut of_third = [0.0; THIRD];
        add::<V>(&mut of_third, error, &head.output);
        drop_clipped::<V>(&mut of_third, &pass.third);
        add::<V>(&mut of_head.third_biases, 1.0, &of_third);

        let mut of_second = mix::<V, _, _>(&of_third, &self.third_by_unit);
        drop_clipped::<V>(&mut of_second, &pass.second);
        add::<V>(&mut of_second, SKIP * error, &FIRST_LANE);
        add::<V>(&mut of_head.second_biases, 1.0, &of_second);
        for (unit, &slope) in of_second.iter().enumerate() {
            add::<V>(&mut of_head.third[unit], pass.second[unit], &of_third);
            add::<V>(&mut of_head.second[unit], slope, &pass.products);
        }

        let of_products = mix::<V, _, _>(&of_second, &head.second);
        let mut of_sums = [0.0; SUMS];
        for nth in 0..SUMS / LANES {
            let partner = V::load(&pass.sums, (nth + PRODUCTS / LANES) % (SUMS / LANES));
            let slopes = V::load(&of_products, nth % (PRODUCTS / LANES)).times(partner);
            slopes
                .unless_clipped(V::load(&pass.sums, nth))
                .store(&mut of_sums, nth);
        }
        add::<V>(&mut of_sums[..LANES], SKIP * error, &FIRST_LANE);
        for &row in rows {
            add::<V>(&mut of_rows[usize::from(row)], 1.0, &of_sums);
        }
    }
}

const FIRST_LANE: [f32; LANES] = {
    let mut lanes = [0.0; LANES];
    lanes[0] = 1.0;
    lanes
};

fn transposed<const ROWS: usize, const COLUMNS: usize>(
    matrix: &[[f32; COLUMNS]; ROWS],
) -> [[f32; ROWS]; COLUMNS] {
    let mut turned = [[0.0; ROWS]; COLUMNS];
    for (row, values) in matrix.iter().enumerate() {
        for (column, &value) in values.iter().enumerate() {
            turned[column][row] = value;
        }
    }
    turned
}

#[inline(always)]
fn sum_of_rows<V: Lanes>(weights: &[Row], rows: &[u16]) -> Row {
    let mut sums = [0.0; SUMS];
    for &row in rows {
        add::<V>(&mut sums, 1.0, &weights[usize::from(row)]);
    }
    sums
}

/// Adds up `rows`, each as many times as its own of `values` says. Four sums are kept, so that no addition waits
/// for the last.
#[inline(always)]
fn mix<V: Lanes, const ROWS: usize, const COLUMNS: usize>(
    values: &[f32; ROWS],
    rows: &[[f32; COLUMNS]; ROWS],
) -> [f32; COLUMNS] {
    let mut mixed = [0.0; COLUMNS];
    for nth in 0..COLUMNS / LANES {
        let mut sums = [V::all(0.0); 4];
        for four in 0..ROWS / 4 {
            for (offset, sum) in sums.iter_mut().enumerate() {
                let row = 4 * four + offset;
                *sum = sum.plus(V::all(values[row]).times(V::load(&rows[row], nth)));
            }
        }
        sums[0]
            .plus(sums[1])
            .plus(sums[2].plus(sums[3]))
            .store(&mut mixed, nth);
    }
    mixed
}

/// Adds `terms` to `sums`, so many `times`.
#[inline(always)]
fn add<V: Lanes>(sums: &mut [f32], times: f32, terms: &[f32]) {
    for nth in 0..sums.len() / LANES {
        V::load(sums, nth)
            .plus(V::all(times).times(V::load(terms, nth)))
            .store(sums, nth);
    }
}

#[inline(always)]
fn clip<V: Lanes>(values: &mut [f32]) {
    for nth in 0..values.len() / LANES {
        V::load(values, nth).clipped().store(values, nth);
    }
}

/// Sets each of `slopes` to 0 whose unit's value was clipped.
#[inline(always)]
fn drop_clipped<V: Lanes>(slopes: &mut [f32], values: &[f32]) {
    for nth in 0..slopes.len() / LANES {
        V::load(slopes, nth)
            .unless_clipped(V::load(values, nth))
            .store(slopes, nth);
    }
}
