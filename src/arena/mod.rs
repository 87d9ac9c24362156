//! Engine games from varied openings. Each depends only on the seed and its own number.

mod summary;

use std::{
    collections::BTreeMap,
    sync::{Mutex, PoisonError},
};

use rayon::prelude::*;
pub(crate) use summary::{Estimate, Summary};

use crate::{
    Game, Outcome, Variant,
    engine::{Engine, Limits, Options},
    text::Result,
    work::{Progress, Shard},
};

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
    pub game: Game,
    /// `None` for a game stopped at the cap.
    pub outcome: Option<Outcome>,
    /// The legal moves, summed over its positions.
    choices: usize,
}

impl Series {
    pub const DEFAULT: Self = Self {
        games: 200,
        depth: 6,
        seed: 1,
        random_plies: 6,
        max_plies: 400,
        shard: Shard::WHOLE,
    };

    /// Plays on the current thread pool, and gives `keep` each game in order: its number from 0 in
    /// the whole series, the game, and the summary so far. If the series is cancelled or fails,
    /// `keep` still gets every game that was finished.
    pub fn run(
        &self,
        start: &Game,
        progress: &Progress,
        keep: impl FnMut(u64, &Played, &Summary) -> Result<()> + Send,
    ) -> Result<Summary> {
        let share = self.shard.share_of(self.games);
        progress.begin(share);
        let queue = Mutex::new(InOrder {
            shard: self.shard,
            next: 0,
            waiting: BTreeMap::new(),
            summary: Summary::new(start),
            keep,
        });
        let all_played = (0..share).par_bridge().try_for_each(|nth| {
            let played = self.play(start, self.shard.task(nth), progress)?;
            progress.advance(1);
            queue
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .add(nth, played)
        });
        let summary = queue
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
            .finish()?;
        all_played.map(|()| summary)
    }

    fn play(&self, start: &Game, number: u64, progress: &Progress) -> Result<Played> {
        progress.unless_cancelled()?;
        let mut random = fastrand::Rng::with_seed(
            fastrand::Rng::with_seed(self.seed).u64(..)
                ^ number.wrapping_mul(0x9e37_79b9_7f4a_7c15),
        );
        let variant: &Variant = start.variant();
        let mut engine = Engine::new(
            variant,
            Options::default()
                .with_memory(ENGINE_MEMORY)
                .with_seed(random.u64(..)),
        );
        let progress = &progress.for_part();
        let mut game = self.opening(start, &mut engine, progress, &mut random)?;
        progress.unless_cancelled()?;
        while game.outcome()?.is_none() && game.plies().len() < self.max_plies {
            let found = engine.search_with(&game, Limits::depth(self.depth), progress, |_| {})?;
            progress.unless_cancelled()?;
            game.push(found.line[0]);
        }
        let choices = (0..game.plies().len())
            .map(|plies| Ok(game.position_after(plies).plies()?.len()))
            .sum::<Result<usize>>()?;
        Ok(Played {
            outcome: game.outcome()?,
            game,
            choices,
        })
    }

    /// Random moves that leave the game level, if a few attempts find any.
    fn opening(
        &self,
        start: &Game,
        engine: &mut Engine,
        progress: &Progress,
        random: &mut fastrand::Rng,
    ) -> Result<Game> {
        let mut game = start.clone();
        for _ in 0..OPENING_ATTEMPTS {
            game = start.clone();
            while game.plies().len() < (start.plies().len() + self.random_plies).min(self.max_plies)
                && game.outcome()?.is_none()
            {
                let plies = game.position().plies()?;
                game.push(plies[random.u32(..plies.len() as u32) as usize]);
            }
            let limits = Limits::depth(OPENING_DEPTH).for_analysis();
            if self.random_plies == 0
                || (game.outcome()?.is_none()
                    && engine
                        .search_with(&game, limits, progress, |_| {})?
                        .score
                        .0
                        .abs()
                        <= LARGEST_OPENING_LEAD)
            {
                break;
            }
        }
        Ok(game)
    }
}

/// Hands games on in the order of their numbers, whichever thread finishes first.
struct InOrder<F> {
    shard: Shard,
    next: u64,
    waiting: BTreeMap<u64, Played>,
    summary: Summary,
    keep: F,
}

impl<F: FnMut(u64, &Played, &Summary) -> Result<()>> InOrder<F> {
    fn add(&mut self, nth: u64, played: Played) -> Result<()> {
        self.waiting.insert(nth, played);
        while let Some(played) = self.waiting.remove(&self.next) {
            self.next += 1;
            self.hand_on(self.next - 1, &played)?;
        }
        Ok(())
    }

    /// Games are left waiting only behind one that was never finished.
    fn finish(mut self) -> Result<Summary> {
        while let Some((nth, played)) = self.waiting.pop_first() {
            self.hand_on(nth, &played)?;
        }
        Ok(self.summary)
    }

    fn hand_on(&mut self, nth: u64, played: &Played) -> Result<()> {
        self.summary.add(played);
        (self.keep)(self.shard.task(nth), played, &self.summary)
    }
}
