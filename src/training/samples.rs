//! Turns training games into samples: positions, each with the result that it should have foretold.

use super::games::{MoveCoder, TrainingGames, replay};
use crate::{
    Variant,
    movegen::{Generator, State, Storage},
};

/// Sets the λ of TD(λ). A position's target is its own search's estimate, mixed with this share of
/// the next one's target. The last position's is the game's result.
const LAMBDA: f32 = 0.8;

pub(super) struct Sample<const N: usize, S: Storage> {
    pub state: State<N, S>,
    /// Holds White's share of the points.
    pub target: f32,
}

/// Makes a sample of each quiet position of `games`. The search evaluates no others.
pub(super) fn samples<const N: usize, S: Storage>(
    variant: &Variant,
    generator: &Generator<N, S>,
    games: &TrainingGames,
) -> Vec<Sample<N, S>> {
    let coder = MoveCoder::new(variant);
    let mut samples = Vec::new();

    for record in &games.records {
        let states = replay(variant, generator, &coder, record).unwrap_or_default();
        let mut later = Some(f32::from(record.whites_half_points) / 2.0);
        for (state, step) in states.into_iter().zip(&record.steps).rev() {
            // What follows a random move says nothing of the positions before it.
            later = step
                .expected()
                .map(|own| own + LAMBDA * (later.unwrap_or(own) - own));
            let is_quiet =
                !generator.can_capture(&state) && !generator.can_capture(&state.turned());
            samples.extend(
                later
                    .filter(|_| is_quiet)
                    .map(|target| Sample { state, target }),
            );
        }
    }
    samples
}
