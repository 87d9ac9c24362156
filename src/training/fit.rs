//! Fits weights by logistic regression of results on features, with AdaGrad. It runs on one thread
//! and uses only arithmetic that every machine does alike, so the same games and seed give the same
//! weights.

use super::{
    TrainingGames,
    samples::{Sample, samples},
};
use crate::{
    Variant,
    diagnostics::{Code, Diagnostic, Result},
    engine::{
        Weights,
        patterns::{Features, PARTS, sign},
        weights::{Contents, UNITS_PER_MAN},
    },
    jobs::{Progress, chance},
    movegen::{Generator, State, Storage, with_generator},
    table::Bitboard,
};

const LEARNING_RATE: f32 = 0.03;
/// A whole pattern learns more slowly than its parts, which are seen more often.
const WHOLE_PATTERN: f32 = 0.5;
/// A fit makes as many passes over the samples as give this many steps, within `EPOCHS`.
const STEPS: usize = 10_000_000;
const EPOCHS: (usize, usize) = (3, 6);
const SAMPLES_BETWEEN_CHECKS: usize = 1 << 14;
/// Bounds the scale, so that scores stay usable where men have little value, as in a losing game.
const LOGIT_PER_MAN: (f32, f32) = (0.5, 4.0);
const SAMPLES_FOR_SCALE: usize = 4000;

pub(super) fn logistic(logit: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-logit))
}

/// Fits weights to `games`, on this thread. The same games and seed give the same weights on any
/// machine. It fails if there is no game.
pub fn fit(
    variant: &Variant,
    games: &TrainingGames,
    seed: u64,
    progress: &Progress,
) -> Result<Weights> {
    if games.is_empty() {
        return Err(Diagnostic::error(Code::BadGames, "there are no games to fit").into());
    }
    let contents = with_generator!(variant.generator(), generator => {
        let mut samples = samples(variant, generator, games);
        let mut random = fastrand::Rng::with_seed(seed);
        let mut fit = Fit::new(variant, generator.flat());
        fit.learn(&mut samples, &mut random, progress)?;
        let logit_per_man = fit.logit_per_man(&samples, &mut random);
        fit.rounded(games.played(), logit_per_man)
    });
    Ok(Weights::new(variant, contents))
}

/// A parameter is a weight's mean over the game, and its slope from the start to an empty board.
#[derive(Clone, Copy, Default)]
struct Parameter {
    value: [f32; 2],
    squared_gradients: [f32; 2],
}

struct Fit<const N: usize> {
    generator: Generator<N>,
    features: Features<N>,
    /// Has one for each weight, and then one for each part of a pattern.
    parameters: Vec<Parameter>,
    /// Holds, for each weight of a pattern, the parameters of its parts. A pattern is fitted as the
    /// sum of these and its own, so one that is seldom seen takes after those that are like it.
    parts: Vec<Option<[u32; PARTS]>>,
    /// Holds the last position's parameters, with how much each counts.
    active: Vec<(u32, f32)>,
    /// Holds what the mean and the slope count for in the last position.
    phase: [f32; 2],
}

impl<const N: usize> Fit<N> {
    fn new(variant: &Variant, generator: Generator<N>) -> Self {
        let features = Features::new(variant, &generator);
        let (parts, parameters) = features.parts();
        Self {
            generator,
            features,
            parameters: vec![Parameter::default(); parameters],
            parts,
            active: Vec::new(),
            phase: [0.0; 2],
        }
    }

    fn learn<S: Storage>(
        &mut self,
        samples: &mut [Sample<N, S>],
        random: &mut fastrand::Rng,
        progress: &Progress,
    ) -> Result<()> {
        let epochs = (STEPS / samples.len().max(1)).clamp(EPOCHS.0, EPOCHS.1);
        progress.begin((epochs * samples.len()) as u64);
        for epoch in 0..epochs {
            chance::shuffle(samples, random);
            let rate = LEARNING_RATE * (epochs - epoch) as f32 / epochs as f32;
            for batch in samples.chunks(SAMPLES_BETWEEN_CHECKS) {
                progress.unless_cancelled()?;
                batch.iter().for_each(|sample| self.step(sample, rate));
                progress.advance(batch.len() as u64);
            }
        }
        Ok(())
    }

    fn step<S: Storage>(&mut self, sample: &Sample<N, S>, rate: f32) {
        let error = logistic(self.logit(&sample.state)) - sample.target;
        for &(index, times) in &self.active {
            let Parameter {
                value,
                squared_gradients,
            } = &mut self.parameters[index as usize];
            for half in 0..2 {
                let gradient = error * times * self.phase[half];
                squared_gradients[half] += gradient * gradient;
                value[half] -= rate * gradient / (1.0 + squared_gradients[half]).sqrt();
            }
        }
    }

    /// Gives the logarithm of White's odds.
    fn logit<S: Storage>(&mut self, state: &State<N, S>) -> f32 {
        let [left, gone] = self.features.phase(state);
        self.phase = [1.0, (gone - left) as f32 / (gone + left) as f32];
        self.active.clear();
        self.features.visit(&self.generator, state, |index, times| {
            push_parameters(&mut self.active, index, &self.parts[index], times as f32);
        });
        self.sum(self.phase[1])
    }

    /// Sums the active parameters. `lateness` runs from -1 at the start to 1 on an empty board.
    fn sum(&self, lateness: f32) -> f32 {
        let terms = self.active.iter().map(|&(index, times)| {
            let [mean, slope] = self.parameters[index as usize].value;
            (mean + slope * lateness) * times
        });
        terms.sum()
    }

    /// Measures what a side loses, on average, when one of its men is lifted from a game that is
    /// open.
    fn logit_per_man<S: Storage>(
        &mut self,
        samples: &[Sample<N, S>],
        random: &mut fastrand::Rng,
    ) -> f32 {
        let (mut sum, mut count) = (0.0, 0_u16);
        for Sample { state, target } in samples.iter().take(SAMPLES_FOR_SCALE) {
            let men = state.own & !state.kings;
            let man = men.bits().nth(random.u32(..men.len().max(1)) as usize);
            if let Some(man) = man.filter(|_| (0.2..0.8).contains(target)) {
                let own = state.own & !Bitboard::bit(man);
                let loss = self.logit(state) - self.logit(&State { own, ..*state });
                sum += loss * sign(state.side) as f32;
                count += 1;
            }
        }
        (sum / f32::from(count.max(1))).clamp(LOGIT_PER_MAN.0, LOGIT_PER_MAN.1)
    }

    fn rounded(mut self, games: u64, logit_per_man: f32) -> Contents {
        let indices = 0..self.features.weights();
        let units = UNITS_PER_MAN as f32 / logit_per_man;
        let pair = |index: usize| {
            self.active.clear();
            push_parameters(&mut self.active, index, &self.parts[index], units);
            [-1.0, 1.0].map(|lateness| self.sum(lateness).round() as i16)
        };
        Contents {
            games,
            logit_per_man,
            pairs: indices.map(pair).collect(),
        }
    }
}

/// Adds the parameters that make up the weight at `index`.
#[inline(always)]
fn push_parameters(
    active: &mut Vec<(u32, f32)>,
    index: usize,
    parts: &Option<[u32; PARTS]>,
    times: f32,
) {
    match parts {
        _ if times == 0.0 => {}
        None => active.push((index as u32, times)),
        Some(parts) => {
            active.push((index as u32, times * WHOLE_PATTERN));
            active.extend(parts.map(|part| (part, times)));
        }
    }
}
