//! Works a network's output out quickly, in whole numbers, so that every processor gives the same.

use super::{
    inputs::{MOST_WORDS, RowTable},
    layers::{Layers, UNIT_BITS},
    parameters::{PRODUCTS, Parameters, SKIP, SUMS, UNIT, units},
};
use crate::{Side, cpu::InstructionSet};

/// Holds the sums, or what one input adds to them, from the start of a cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Sums([i16; SUMS]);

/// The accumulators hold the sums of the last position that was scored, for each side to move. The next one
/// is most often a few moves away from it.
#[derive(Clone)]
pub(crate) struct Accumulators {
    sums: [Sums; 2],
    /// Holds the inputs of those two positions.
    last: [[u64; MOST_WORDS]; 2],
    /// Has room for the inputs of the position to score.
    pub(super) next: [u64; MOST_WORDS],
}

impl Default for Accumulators {
    fn default() -> Self {
        Self {
            sums: [Sums([0; SUMS]); 2],
            last: [[0; MOST_WORDS]; 2],
            next: [0; MOST_WORDS],
        }
    }
}

pub(super) struct Inference {
    rows: Vec<Sums>,
    layers: Layers,
    instructions: InstructionSet,
}

impl Inference {
    pub fn new(parameters: &Parameters) -> Self {
        Self {
            rows: Vec::from_iter(parameters.rows().iter().map(|row| Sums(row.map(units)))),
            layers: Layers::new(parameters.head()),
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
                self.output(sums) as f32 / (f32::from(UNIT) * f32::from(UNIT))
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

    /// Gives the output, in the units of a product.
    #[inline(always)]
    fn output(&self, sums: &[i16; SUMS]) -> i32 {
        let mut products = [0; PRODUCTS];
        for index in 0..PRODUCTS {
            products[index] = product(sums[index], sums[PRODUCTS + index]);
        }
        let skipped = (i32::from(sums[0]) << UNIT_BITS) * SKIP as i32;
        skipped.wrapping_add(self.apply_layers(&products))
    }

    #[inline(always)]
    #[allow(unsafe_code, reason = "Rust offers vector instructions only as unsafe")]
    fn apply_layers(&self, products: &[i16; PRODUCTS]) -> i32 {
        match self.instructions.vectors() {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: an `InstructionSet` is one of these only on a processor that has AVX2.
            crate::cpu::Vectors::Avx2 | crate::cpu::Vectors::Avx512 => unsafe {
                super::avx2::apply(&self.layers, products)
            },
            _ => self.layers.apply(products),
        }
    }
}

/// Multiplies two sums, each clipped to between 0 and 1. It takes the high half of a product, as one instruction does.
#[inline(always)]
fn product(one: i16, other: i16) -> i16 {
    let clip = |sum: i16| sum.clamp(0, UNIT - 1) as u16;
    let raised = clip(one) << (u16::BITS - UNIT.ilog2());
    ((u32::from(raised) * u32::from(clip(other))) >> u16::BITS) as i16
}

#[test]
fn every_instruction_set_gives_the_same_output() {
    let mut random = fastrand::Rng::with_seed(1);
    // The largest weights make the sums overflow, which must wrap alike.
    for most in [100, 1000, i16::MAX] {
        let units = Vec::from_iter((0..Parameters::count(0)).map(|_| random.i16(-most..=most)));
        let mut inference = Inference::new(&Parameters::from_units(&units));
        for _ in 0..100 {
            let products = [(); PRODUCTS].map(|()| random.i16(-UNIT..UNIT).max(0));
            for name in InstructionSet::NAMES {
                inference.instructions =
                    InstructionSet::named(name).unwrap_or(inference.instructions);
                assert_eq!(
                    inference.apply_layers(&products),
                    inference.layers.apply(&products),
                    "{name}"
                );
            }
        }
    }
}
