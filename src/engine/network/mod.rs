//! Implements the network: the evaluation that training learns.
//!
//! ```text
//! inputs ──► 256 sums ──► 128 products ──► 16 ──► 32 ──► the logarithm of the mover's odds
//! ```
//!
//! An input is one fact about a position, such as an enemy man on one square, and has a row of weights. The
//! sums are those of the rows of the facts that hold. A move changes few facts, so the search updates the sums
//! and does not add them up again.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod inference;
mod inputs;
mod layers;
mod parameters;

use std::sync::Arc;

pub(crate) use inference::Accumulators;
use inference::Inference;
pub(crate) use inputs::{Input, Inputs};
pub(crate) use parameters::{PRODUCTS, Parameters, Row, SECOND, SKIP, SUMS, THIRD};
use serde::{Deserialize, Serialize};

use super::piece_values::MAN;
use crate::{
    Variant,
    movegen::{State, Storage},
};

/// A stored network is one as a file of weights has it. It names its inputs, so other rules can borrow it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredNetwork {
    /// Counts the games that it has learned from.
    pub games: u64,
    /// Holds what a lead of one man adds to the logarithm of the odds.
    pub logit_per_man: f32,
    /// Names the input of each row.
    pub inputs: Vec<Input>,
    /// Holds the `Parameters` in their order, as whole numbers.
    pub units: Vec<i16>,
}

impl StoredNetwork {
    /// Says whether its numbers fit together.
    pub fn is_whole(&self) -> bool {
        self.units.len() == Parameters::count(self.inputs.len())
            && self.logit_per_man.is_normal()
            && self.logit_per_man > 0.0
    }

    /// Gives its parameters, with a row for each of `inputs`. An input that it lacks gets an empty row.
    pub fn parameters_for(&self, inputs: &Inputs) -> Parameters {
        let stored = Parameters::from_units(&self.units);
        let mut parameters = Parameters::zeroed(inputs.all().len());
        let (head, rows) = parameters.split_mut();
        *head = *stored.head();
        for (row, input) in rows.iter_mut().zip(inputs.all()) {
            if let Some(index) = input.find_among(&self.inputs) {
                *row = stored.rows()[index];
            }
        }
        parameters
    }
}

/// A network is a stored one that is laid out to score the positions of one variant.
pub(crate) struct Network {
    pub stored: StoredNetwork,
    inputs: Inputs,
    inference: Inference,
    /// Holds what a hand-crafted score counts for in the network's own.
    hand_crafted_share: f32,
    hundredths_per_logit: f32,
}

impl Network {
    /// Lays out `stored`, which must be whole.
    pub fn new(variant: &Variant, stored: StoredNetwork) -> Arc<Self> {
        let inputs = Inputs::new(variant);
        let parameters = stored.parameters_for(&inputs);
        Arc::new(Self {
            inference: Inference::new(&parameters),
            hand_crafted_share: parameters.head().hand_crafted / stored.logit_per_man,
            hundredths_per_logit: MAN as f32 / stored.logit_per_man,
            inputs,
            stored,
        })
    }

    /// Says whether it only corrects the hand-crafted evaluation.
    #[inline(always)]
    pub fn needs_hand_crafted(&self) -> bool {
        self.hand_crafted_share != 0.0
    }

    /// Scores a position for the side to move, in hundredths of a man. `hand_crafted` is its hand-crafted
    /// score, if that is needed.
    #[inline(always)]
    pub fn score<const N: usize, S: Storage>(
        &self,
        state: &State<N, S>,
        hand_crafted: i32,
        accumulators: &mut Accumulators,
    ) -> i32 {
        let words = self.inputs.write(state, &mut accumulators.next);
        let logit = self.inference.logit(
            self.inputs.rows(state.side),
            state.side,
            words,
            accumulators,
        );
        (logit * self.hundredths_per_logit + hand_crafted as f32 * self.hand_crafted_share) as i32
    }
}
