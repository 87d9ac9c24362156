//! Engine games from varied openings. Each depends only on the seed and its own number.

mod summary;

use rayon::prelude::*;
pub(crate) use summary::{Estimate, Summary};

use super::{
    Progress, Shard,
    search::{Engine, Limits, Signals, Style},
};
use crate::{Game, Outcome, Variant, text::Result};

/// Games are played this many to a thread at a time, and then handed on in order.
const GAMES_IN_ROUND: usize = 24;
const ENGINE_MEMORY: usize = 1 << 20;
/// A random opening is drawn again if it leaves a side this far ahead, in hundredths of a man.
const LARGEST_OPENING_LEAD: i32 = 60;
const OPENING_ATTEMPTS: usize = 20;
const OPENING_DEPTH: u32 = 4;

#[derive(Clone, Copy)]
pub(crate) struct Series {
    pub games: u64,
    pub depth: u32,
    pub seed: u64,
    pub random_plies: usize,
    pub max_plies: usize,
    pub shard: Shard,
}

pub(crate) struct Played {
    /// From 0, in the whole series.
    pub number: u64,
    pub game: Game,
    /// `None` for a game stopped at the cap.
    pub outcome: Option<Outcome>,
    /// The legal moves, summed over its positions.
    choices: usize,
}

impl Series {
    pub const DEFAULT: Self =
        Self { games: 200, depth: 6, seed: 1, random_plies: 6, max_plies: 400, shard: Shard::WHOLE };

    /// Plays on the current thread pool, and gives `keep` each game in order, with the summary so far.
    pub fn run(
        &self,
        start: &Game,
        progress: &Progress,
        mut keep: impl FnMut(&Played, &Summary) -> Result<()>,
    ) -> Result<Summary> {
        let (mut summary, share) = (Summary::new(start), self.shard.share_of(self.games));
        progress.begin(share);
        let round_size = GAMES_IN_ROUND * rayon::current_num_threads();
        for first in (0..share).step_by(round_size) {
            let play = |nth| self.play(start, self.shard.task(nth), progress).inspect(|_| progress.advance(1));
            let round: Vec<Result<Played>> =
                (first..share.min(first + round_size as u64)).into_par_iter().map(play).collect();
            for played in round {
                let played = played?;
                summary.add(&played);
                keep(&played, &summary)?;
            }
        }
        Ok(summary)
    }

    fn play(&self, start: &Game, number: u64, progress: &Progress) -> Result<Played> {
        progress.unless_cancelled()?;
        let mut random = fastrand::Rng::with_seed(
            fastrand::Rng::with_seed(self.seed).u64(..) ^ number.wrapping_mul(0x9e37_79b9_7f4a_7c15),
        );
        let variant: &Variant = start.variant();
        let mut engine =
            Engine::new(variant, Style { memory_bytes: ENGINE_MEMORY, ..Style::best_play(random.u64(..)) });
        let mut game = self.opening(start, &mut engine, &mut random)?;
        let signals = Signals { stop: progress.cancellation(), ..Signals::default() };
        while game.outcome()?.is_none() && game.plies().len() < self.max_plies {
            let thought = engine.think_aloud(&game, Limits::depth(self.depth), &signals, |_| {})?;
            progress.unless_cancelled()?;
            game.push(thought.line[0]);
        }
        let choices = (0..game.plies().len())
            .map(|plies| Ok(game.position_after(plies).plies()?.len()))
            .sum::<Result<usize>>()?;
        Ok(Played { number, outcome: game.outcome()?, game, choices })
    }

    /// Random moves that leave the game level, if a few attempts find any.
    fn opening(&self, start: &Game, engine: &mut Engine, random: &mut fastrand::Rng) -> Result<Game> {
        let mut game = start.clone();
        for _ in 0..OPENING_ATTEMPTS {
            game = start.clone();
            while game.plies().len() < (start.plies().len() + self.random_plies).min(self.max_plies)
                && game.outcome()?.is_none()
            {
                let plies = game.position().plies()?;
                game.push(plies[random.u32(..plies.len() as u32) as usize]);
            }
            let limits = Limits { is_analysis: true, ..Limits::depth(OPENING_DEPTH) };
            if self.random_plies == 0
                || (game.outcome()?.is_none() && engine.think(&game, limits)?.score.0.abs() <= LARGEST_OPENING_LEAD)
            {
                break;
            }
        }
        Ok(game)
    }
}
