//! Fits a network to games: it chooses where the fit starts, how long it goes on and how fast it learns.

use super::{
    TrainingGames,
    descent::{Descent, SAMPLES_IN_PART},
    games::TrainingGame,
    samples::{Sampler, Samples},
    scale::logit_per_man,
    start::{is_plain, needs_hand_crafted, untrained},
};
use crate::{
    Variant,
    diagnostics::{Code, Diagnostic, Result},
    engine::{
        Weights,
        network::{Inputs, StoredNetwork},
    },
    jobs::{Progress, chance, in_order},
};

/// A fit sees about this many samples for each new one.
const REUSE: f32 = 12.0;
/// A network learns few games by heart if it sees them often. So a fit goes through its games at most once for each
/// so many of them, or `PASSES_OF_FEW` times.
const GAMES_PER_PASS: f32 = 4000.0;
const PASSES_OF_FEW: f32 = 2.0;
/// A network with nothing to forget learns at this rate from the largest batches. The rate falls to 0 over a fit.
const LEARNING_RATE: f32 = 0.009;
/// The rate rises over this share of a fit, while the running means are still rough.
const WARM_UP: f32 = 0.02;
/// A batch is as large as leaves a fit this many steps, and has at most `MOST_PARTS`.
const STEPS: usize = 4000;
const MOST_PARTS: usize = 16;
/// The samples of this many games are in memory at a time, and shuffled together.
const GAMES_AT_ONCE: usize = 12_000;
const GAMES_FOR_ONE_THREAD: usize = 250;

/// Fits new weights to `games`, on rayon's current thread pool. The same games and seed give the same weights
/// on any machine and any number of threads. It fails if there is no game.
pub fn fit(
    variant: &Variant,
    games: &TrainingGames,
    seed: u64,
    progress: &Progress,
) -> Result<Weights> {
    Fit::new(variant, games, None, games.len()).run(seed, progress)
}

/// Does as [`fit`] does, and goes on from `start`, which must be for `variant`. That takes fewer games for the
/// same strength. It takes all the games as new to `start`. Weights of format 1 hold no network to go on from, and
/// the fit then starts anew.
pub fn refit(
    variant: &Variant,
    start: &Weights,
    games: &TrainingGames,
    seed: u64,
    progress: &Progress,
) -> Result<Weights> {
    start.check(variant)?;
    Fit::new(variant, games, Some(start), games.len()).run(seed, progress)
}

/// A fit is the plan for one.
pub(super) struct Fit<'a> {
    variant: &'a Variant,
    games: &'a TrainingGames,
    start: Option<&'a StoredNetwork>,
    with_hand_crafted: bool,
    /// Counts the games that the network will have learned from.
    learned: u64,
    /// Holds the share of those that are new to it.
    novelty: f32,
}

impl<'a> Fit<'a> {
    /// Plans a fit to `games`, of which `start` has not learned from `new_games`.
    pub fn new(
        variant: &'a Variant,
        games: &'a TrainingGames,
        start: Option<&'a Weights>,
        new_games: usize,
    ) -> Self {
        let needed = needs_hand_crafted(variant, games.len());
        // A network that has only corrected the hand-crafted evaluation is no start for one that does without.
        let network = start
            .and_then(Weights::network)
            .filter(|it| needed || !it.needs_hand_crafted());
        let new_games = network.map_or(games.len(), |_| new_games) as u64;
        let learned = network
            .map_or(0, |it| it.stored.games)
            .saturating_add(new_games);
        Self {
            variant,
            games,
            start: network.map(|it| &it.stored),
            with_hand_crafted: network.map_or(needed, |it| it.needs_hand_crafted())
                || !is_plain(variant),
            novelty: new_games as f32 / learned as f32,
            learned: learned.max(games.played()),
        }
    }

    pub fn run(&self, seed: u64, progress: &Progress) -> Result<Weights> {
        if self.games.is_empty() {
            return Err(Diagnostic::error(Code::BadGames, "there are no games to fit").into());
        }
        let (inputs, mut random) = (&Inputs::new(self.variant), fastrand::Rng::with_seed(seed));
        let sampler = Sampler {
            variant: self.variant,
            inputs,
            with_hand_crafted: self.with_hand_crafted,
        };
        let mut descent = Descent::new(match self.start {
            Some(network) => network.parameters_for(inputs),
            None => untrained(inputs, self.with_hand_crafted, &mut random),
        });
        let order = self.order_of_games(&mut random);
        let plies: usize = order.iter().map(|game| game.steps.len()).sum();
        let parts = (plies / STEPS / SAMPLES_IN_PART).clamp(1, MOST_PARTS);
        let highest_rate = LEARNING_RATE * (self.novelty * parts as f32 / MOST_PARTS as f32).sqrt();

        progress.begin(order.len() as u64);
        let mut games_done = 0;
        for games in order.chunks(GAMES_AT_ONCE.min(self.games.len())) {
            let samples = shuffled_samples(&sampler, games, &mut random)?;
            let batches = samples.all.chunks(parts * SAMPLES_IN_PART);
            let games_in_batch = games.len() as f32 / batches.len() as f32;
            for (nth, batch) in batches.enumerate() {
                progress.unless_cancelled()?;
                let done = games_done as f32 + (nth as f32 + 0.5) * games_in_batch;
                let share = done / order.len() as f32;
                descent.step(
                    &samples,
                    batch,
                    highest_rate * (share / WARM_UP).min(1.0 - share),
                );
                progress.reach(done as u64);
            }
            games_done += games.len();
        }
        let network = StoredNetwork {
            games: self.learned,
            logit_per_man: logit_per_man(&sampler, &descent.parameters, &order, &mut random),
            inputs: inputs.all().to_vec(),
            units: descent.parameters.to_units(),
        };
        Ok(Weights::new(self.variant, network))
    }

    /// Lists the games to learn from, each at least once, and shuffled anew for each pass.
    fn order_of_games(&self, random: &mut fastrand::Rng) -> Vec<&'a TrainingGame> {
        let count = self.games.len() as f32;
        let most_passes = PASSES_OF_FEW.max(count / GAMES_PER_PASS);
        let wanted = (REUSE * self.novelty).clamp(1.0, most_passes) * count;
        let mut pass = Vec::from_iter(&self.games.records);
        let mut order = Vec::new();
        while order.len() < wanted as usize {
            chance::shuffle(&mut pass, random);
            order.extend(pass.iter().take(wanted as usize - order.len()));
        }
        order
    }
}

fn shuffled_samples(
    sampler: &Sampler<'_>,
    games: &[&TrainingGame],
    random: &mut fastrand::Rng,
) -> Result<Samples> {
    let (parts, seed) = (
        Vec::from_iter(games.chunks(GAMES_FOR_ONE_THREAD)),
        random.u64(..),
    );
    let of_part = |nth: u64| {
        Ok(sampler.samples(
            parts[nth as usize],
            &mut fastrand::Rng::with_seed(seed ^ nth),
        ))
    };
    let mut samples = Samples::default();
    in_order(parts.len() as u64, &of_part, &mut |_, part| {
        samples.append(part);
        Ok(())
    })?;
    chance::shuffle(&mut samples.all, random);
    Ok(samples)
}
