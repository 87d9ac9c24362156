//! Measures what a man is worth to a network, so that its scores can be given in men.

use super::{games::TrainingGame, gradient::Model, lanes::LANES, samples::Sampler};
use crate::engine::network::Parameters;

/// Bounds the scale, so that scores stay usable where men have little value, as in a losing game.
const LOGIT_PER_MAN: (f32, f32) = (0.5, 4.0);
const GAMES: usize = 200;
/// A game is open while the mover's share of the points is in this range.
const OPEN: std::ops::Range<f32> = 0.2..0.8;

/// Measures what a side loses, on average, when one of its men is lifted from one of `games` while it is open.
pub(super) fn logit_per_man(
    sampler: &Sampler<'_>,
    parameters: &Parameters,
    games: &[&TrainingGame],
    random: &mut fastrand::Rng,
) -> f32 {
    let samples = sampler.samples(&games[..games.len().min(GAMES)], random);
    let model = &Model::new(parameters);
    let is_man = |row: u16| sampler.inputs.all()[usize::from(row)].is_own_man();
    let (mut sum, mut count) = (0.0, 0_u32);
    for sample in samples.all.iter().filter(|it| OPEN.contains(&it.target)) {
        let mut rows = samples.rows(sample).to_vec();
        let men = rows.iter().take_while(|&&row| is_man(row)).count() as u32;
        if men > 0 {
            let with = logit(model, &rows, sample.hand_crafted);
            rows.remove(random.u32(..men) as usize);
            let lighter = if sampler.with_hand_crafted {
                sample.hand_crafted - 1.0
            } else {
                0.0
            };
            sum += with - logit(model, &rows, lighter);
            count += 1;
        }
    }
    (sum / count.max(1) as f32).clamp(LOGIT_PER_MAN.0, LOGIT_PER_MAN.1)
}

#[inline(never)]
fn logit(model: &Model<'_>, rows: &[u16], hand_crafted: f32) -> f32 {
    model.forward::<[f32; LANES]>(rows, hand_crafted).logit
}
