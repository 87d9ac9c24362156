//! Turns training games into samples: positions, each with the result that it should have foretold.

use super::games::{MoveCoder, TrainingGame, replay};
use crate::{
    Side, Variant,
    engine::{Evaluator, MAN, Options, network::Inputs},
    movegen::{Generator, Storage, with_generator},
};

/// Sets the λ of TD(λ). A position's target is its own search's estimate, mixed with this share of
/// the next one's target. The last position's is the game's result.
const LAMBDA: f32 = 0.9;
/// A lead keeps this share of its worth for each ply that it takes to tell. Won positions then differ, and the
/// engine can find its way from one to a better.
pub(super) const DISCOUNT: f32 = 0.998;

/// A sample is one position as a network sees it.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    /// Holds where its rows start and end, among those of all the samples.
    rows: [u32; 2],
    /// Holds its hand-crafted score in men, or 0 for a network that does without.
    pub hand_crafted: f32,
    /// Holds the mover's share of the points.
    pub target: f32,
}

/// The samples are those of some games.
#[derive(Default)]
pub(super) struct Samples {
    pub all: Vec<Sample>,
    rows: Vec<u16>,
}

impl Samples {
    /// Gives the rows of the inputs that hold in `sample`.
    #[inline(always)]
    pub fn rows(&self, sample: &Sample) -> &[u16] {
        &self.rows[sample.rows[0] as usize..sample.rows[1] as usize]
    }

    /// Starts to bring those rows into the cache.
    #[inline(always)]
    pub fn prefetch(&self, sample: &Sample) {
        for end in sample.rows {
            prefetch_index::prefetch_index(&self.rows, end as usize);
        }
    }

    pub fn append(&mut self, other: Self) {
        let offset = self.rows.len() as u32;
        self.rows.extend(other.rows);
        for sample in other.all {
            let rows = [sample.rows[0] + offset, sample.rows[1] + offset];
            self.all.push(Sample { rows, ..sample });
        }
    }
}

/// A sampler makes the samples for one network.
pub(super) struct Sampler<'a> {
    pub variant: &'a Variant,
    pub inputs: &'a Inputs,
    pub with_hand_crafted: bool,
}

impl Sampler<'_> {
    /// Makes a sample of each quiet position of `games`, since the search evaluates few others. Where left and
    /// right are alike, `random` mirrors half of them.
    pub fn samples(&self, games: &[&TrainingGame], random: &mut fastrand::Rng) -> Samples {
        let mut samples = with_generator!(self.variant.generator(), it => self.replayed(it, games));
        if let Some(mirrored) = self.inputs.mirrored() {
            for Sample {
                rows: [start, end], ..
            } in samples.all.iter().filter(|_| random.bool())
            {
                for row in &mut samples.rows[*start as usize..*end as usize] {
                    *row = mirrored[usize::from(*row)];
                }
            }
        }
        samples
    }

    fn replayed<const N: usize, S: Storage>(
        &self,
        generator: &Generator<N, S>,
        games: &[&TrainingGame],
    ) -> Samples {
        let coder = MoveCoder::new(self.variant);
        let hand_crafted =
            || Evaluator::new(self.variant, generator.flat(), Options::default(), None);
        let mut evaluator = self.with_hand_crafted.then(hand_crafted);
        let mut samples = Samples::default();
        for game in games {
            let states = replay(self.variant, generator, &coder, game).unwrap_or_default();
            for (state, target) in states.iter().zip(targets(game)) {
                let is_quiet = || {
                    generator.has_only_captures
                        || !generator.must_capture
                        || !(generator.can_capture(state) || generator.can_capture(&state.turned()))
                };
                let Some(whites) = target.filter(|_| is_quiet()) else {
                    continue;
                };
                let start = samples.rows.len() as u32;
                self.inputs.list_rows(state, &mut samples.rows);
                samples.all.push(Sample {
                    rows: [start, samples.rows.len() as u32],
                    hand_crafted: evaluator
                        .as_mut()
                        .map_or(0.0, |it| it.score(state) as f32 / MAN as f32),
                    target: if state.side == Side::White {
                        whites
                    } else {
                        1.0 - whites
                    },
                });
            }
        }
        samples
    }
}

/// Gives White's target before each move of `game`. A random move has none.
fn targets(game: &TrainingGame) -> Vec<Option<f32>> {
    let mut targets = vec![None; game.steps.len()];
    let mut later = Some(f32::from(game.whites_half_points) / 2.0);
    for (target, step) in targets.iter_mut().zip(&game.steps).rev() {
        let discounted = later.map(|share| 0.5 + DISCOUNT * (share - 0.5));
        // What follows a random move says nothing of the positions before it.
        later = step
            .expected()
            .map(|own| own + LAMBDA * (discounted.unwrap_or(own) - own));
        *target = later;
    }
    targets
}
