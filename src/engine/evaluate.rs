//! Scores a quiet position, by the hand-crafted or the trained evaluation.

use std::sync::Arc;

use super::{
    Options, Weights,
    hand_crafted::HandCrafted,
    network::{Accumulators, Network},
    patterns::PatternEvaluation,
    score::DECIDED,
    weights::Contents,
};
use crate::{
    Variant,
    movegen::{Generator, State, Storage},
};

/// An evaluator is one thread's evaluation, with what it keeps from one position to the next.
#[derive(Clone)]
pub(crate) struct Evaluator<const N: usize> {
    /// Holds the terms that are counted anew in each position, which a network may do without.
    terms: Arc<Terms<N>>,
    network: Option<Arc<Network>>,
    accumulators: Box<Accumulators>,
    options: Options,
}

struct Terms<const N: usize> {
    generator: Generator<N>,
    method: Method<N>,
}

enum Method<const N: usize> {
    HandCrafted(HandCrafted<N>),
    Patterns(PatternEvaluation<N>),
}

impl<const N: usize> Evaluator<N> {
    /// Makes an evaluator. Any `weights` must be for `variant`.
    pub fn new(
        variant: &Variant,
        generator: Generator<N>,
        options: Options,
        weights: Option<&Weights>,
    ) -> Self {
        let method = match weights.map(Weights::contents) {
            Some(Contents::Patterns(weights)) => {
                Method::Patterns(PatternEvaluation::new(variant, &generator, weights))
            }
            _ => Method::HandCrafted(HandCrafted::new(variant, &generator)),
        };
        Self {
            terms: Arc::new(Terms { generator, method }),
            network: weights.and_then(Weights::network).cloned(),
            accumulators: Box::default(),
            options,
        }
    }

    /// Sets the seed of the noise.
    pub fn set_seed(&mut self, seed: u64) {
        self.options.seed = seed;
    }

    /// Scores a position for the side to move, in hundredths of a man.
    #[inline(always)]
    pub fn score<S: Storage>(&mut self, state: &State<N, S>) -> i32 {
        let score = match &self.network {
            None => self.terms.score(state),
            Some(network) => {
                let hand_crafted = if network.needs_hand_crafted() {
                    self.terms.score(state)
                } else {
                    0
                };
                network.score(state, hand_crafted, &mut self.accumulators)
            }
        };
        let noise = match self.options.noise {
            0 => 0,
            most => {
                (state.own.mix(state.foe.mix(self.options.seed)) % (2 * most as u64 + 1)) as i32
                    - most
            }
        };
        score.saturating_add(noise).clamp(-DECIDED / 2, DECIDED / 2)
    }
}

impl<const N: usize> Terms<N> {
    #[inline(never)]
    fn score<S: Storage>(&self, state: &State<N, S>) -> i32 {
        self.generator.instructions.with_popcount(
            #[inline(always)]
            || match &self.method {
                Method::HandCrafted(method) => method.score(&self.generator, state),
                Method::Patterns(method) => method.score(&self.generator, state),
            },
        )
    }
}
