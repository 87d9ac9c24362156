//! Adjusts a network to batches of samples, by AdamW, on all threads.
//!
//! A batch is cut into parts of a fixed size, whose gradients are added in order. So the number of threads has
//! no bearing on the result.

use rayon::prelude::*;

use super::{
    gradient::Model,
    lanes::{LaneWork, Lanes, with_lanes},
    samples::{Sample, Samples},
};
use crate::{cpu::InstructionSet, engine::network::Parameters};

/// One thread takes this many samples of a batch.
pub(super) const SAMPLES_IN_PART: usize = 256;
/// One thread adjusts this many parameters at a time.
const PARAMETERS_IN_PART: usize = 4096;
/// The running means of the gradient and of its square keep these shares at each step.
const MOMENTUM: [f32; 2] = [0.9, 0.999];
/// Each step takes this share of the learning rate off every parameter, which keeps chance from being learned.
const DECAY: f32 = 0.05;
/// Keeps a step small where the gradient has always been tiny.
const EPSILON: f32 = 1e-3;

/// A descent is a network that is being fitted.
pub(super) struct Descent {
    pub parameters: Parameters,
    /// Holds the running means of each parameter's gradient, and of its square.
    means: [Parameters; 2],
    /// Has room for the gradient of each part of a batch.
    gradients: Vec<Parameters>,
    /// Holds how much of the second mean is still the zero that it began as.
    unfilled: f32,
    instructions: InstructionSet,
}

impl Descent {
    pub fn new(parameters: Parameters) -> Self {
        let zeroed = || Parameters::zeroed(parameters.rows().len());
        Self {
            means: [zeroed(), zeroed()],
            gradients: Vec::new(),
            unfilled: 1.0,
            instructions: InstructionSet::best(),
            parameters,
        }
    }

    /// Takes one step down the gradient of `batch`, which is some of `samples`.
    pub fn step(&mut self, samples: &Samples, batch: &[Sample], rate: f32) {
        let (instructions, parameters) = (self.instructions, &self.parameters);
        let parts = batch.len().div_ceil(SAMPLES_IN_PART);
        self.gradients
            .resize_with(parts, || Parameters::zeroed(parameters.rows().len()));
        let model = &Model::new(parameters);
        let work = self
            .gradients
            .par_iter_mut()
            .zip(batch.par_chunks(SAMPLES_IN_PART));
        work.for_each(|(gradient, part)| {
            with_lanes(
                instructions,
                Part {
                    model,
                    samples,
                    part,
                    gradient,
                },
            );
        });

        self.unfilled *= MOMENTUM[1];
        let (gradients, filled) = (&self.gradients, (1.0 - self.unfilled).sqrt());
        let [means, squares] = &mut self.means;
        let [values, means, squares] = [&mut self.parameters, means, squares]
            .map(|it| it.all_mut().par_chunks_mut(PARAMETERS_IN_PART));
        (values, means, squares)
            .into_par_iter()
            .enumerate()
            .for_each(|(nth, (values, means, squares))| {
                instructions.with_widest_vectors(
                    #[inline(always)]
                    || {
                        let slopes = summed(gradients, nth * PARAMETERS_IN_PART, values.len());
                        adjust(values, [means, squares], &slopes, rate, filled);
                    },
                );
            });
    }
}

/// A part is one thread's share of a batch.
struct Part<'a> {
    model: &'a Model<'a>,
    samples: &'a Samples,
    part: &'a [Sample],
    gradient: &'a mut Parameters,
}

impl LaneWork for Part<'_> {
    #[inline(always)]
    fn run<V: Lanes>(self) {
        self.gradient.all_mut().fill(0.0);
        for (index, sample) in self.part.iter().enumerate() {
            self.samples
                .prefetch(self.part.get(index + 2).unwrap_or(sample));
            let rows = self.samples.rows(sample);
            let pass = self.model.forward::<V>(rows, sample.hand_crafted);
            self.model
                .backward::<V>(&pass, rows, sample.target, self.gradient);
        }
    }
}

/// Adds up `count` numbers of each of `gradients`, from `first` on.
#[inline(always)]
fn summed(gradients: &[Parameters], first: usize, count: usize) -> [f32; PARAMETERS_IN_PART] {
    let mut slopes = [0.0; PARAMETERS_IN_PART];
    for gradient in gradients {
        let (slopes, part) = (&mut slopes[..count], &gradient.all()[first..][..count]);
        for index in 0..count {
            slopes[index] += part[index];
        }
    }
    slopes
}

#[inline(always)]
fn adjust(
    values: &mut [f32],
    [means, squares]: [&mut [f32]; 2],
    slopes: &[f32],
    rate: f32,
    filled: f32,
) {
    let count = values.len();
    let (means, squares, slopes) = (&mut means[..count], &mut squares[..count], &slopes[..count]);
    for index in 0..count {
        let slope = slopes[index];
        means[index] = MOMENTUM[0] * means[index] + (1.0 - MOMENTUM[0]) * slope;
        squares[index] = MOMENTUM[1] * squares[index] + (1.0 - MOMENTUM[1]) * slope * slope;
        let direction = filled * means[index] / (squares[index].sqrt() + EPSILON);
        values[index] -= rate * (direction + DECAY * values[index]);
    }
}
