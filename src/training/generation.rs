//! Generates the data that training learns from, by playing quick games.

use std::sync::{Mutex, PoisonError};

use super::{
    TrainingGames,
    games::{MoveCoder, TrainingGame},
    gradient::logistic,
    samples::DISCOUNT,
    start::HAND_CRAFTED_LOGIT,
};
use crate::{
    Game, Variant,
    arena::{play_all, play_out, random_for, random_move},
    diagnostics::Result,
    engine::{Engine, Evaluation, Limits, MAN, Options, Score, Weights},
    jobs::{Progress, Shard, allowing_cancel},
};

/// A game starts with this many random moves. Openings are not made level, since the value of a
/// lead must be learned too.
const RANDOM_PLIES: std::ops::RangeInclusive<u32> = 2..=10;
/// Later, one move in this many is random, so that games leave the engine's habits.
const RANDOM_MOVE_ODDS: u32 = 60;
/// A game is taken as drawn when it is this long.
const MAX_PLIES: usize = 300;
/// It is also taken as drawn after this many quiet moves of kings in a row,
const MAX_PLIES_BY_KINGS: usize = 40;
/// or when this many searches in a row have scored exactly 0, as a repetition or a drawn table does.
const MAX_PLIES_DRAWN: usize = 8;
/// A win of no known length is taken to be this many plies off.
const PLIES_OF_TABLEBASE_WIN: i32 = 30;

/// Plays one shard of the games that `options` ask for, with their evaluation on both sides, for a
/// training that is spread over machines. If it is cancelled, it gives the games that it has.
pub fn generate(
    variant: &Variant,
    options: &super::Options,
    shard: Shard,
    progress: &Progress,
) -> Result<TrainingGames> {
    let weights = options.evaluation.weights(variant)?;
    let generation = DataGeneration {
        variant,
        options,
        weights: weights.as_ref(),
        first_game: weights.as_ref().map_or(0, Weights::games),
        shard,
    };
    let mut games = TrainingGames::default();
    let progress = &progress.within(options.time_limit());
    allowing_cancel(generation.play(options.most_games(), progress, &mut |game| games.add(game)))?;
    Ok(games)
}

/// Data generation plays quick games of one evaluation against itself.
pub(super) struct DataGeneration<'a> {
    pub variant: &'a Variant,
    pub options: &'a super::Options,
    /// With none, the hand-crafted evaluation plays.
    pub weights: Option<&'a Weights>,
    pub first_game: u64,
    pub shard: Shard,
}

impl DataGeneration<'_> {
    /// Plays its shard of `games` on the current thread pool, and gives `keep` each in order.
    pub fn play(
        &self,
        games: u64,
        progress: &Progress,
        keep: &mut (dyn FnMut(TrainingGame) + Send),
    ) -> Result<()> {
        let coder = MoveCoder::new(self.variant);
        let idle_engines = Mutex::new(Vec::new());
        let idle = || idle_engines.lock().unwrap_or_else(PoisonError::into_inner);
        let play = |nth, progress: &Progress| {
            let engine = idle().pop();
            let mut engine = engine.map_or_else(|| self.engine(), Ok)?;
            let game = self.play_one(
                self.first_game.saturating_add(self.shard.task(nth)),
                &mut engine,
                &coder,
                progress,
            );
            idle().push(engine);
            game
        };
        play_all(self.shard.share_of(games), progress, &play, &mut |game| {
            keep(game);
            Ok(())
        })
    }

    fn limits(&self) -> Limits {
        Limits::NONE.with_enough_nodes(self.options.nodes_per_move(self.variant, self.weights))
    }

    fn engine(&self) -> Result<Engine> {
        let limits = self.limits();
        let options = Options::default()
            .for_many_games(limits)
            .with_memory(limits.useful_memory());
        Engine::with_evaluation(self.variant, options, &Evaluation::of(self.weights))?
            .with_tablebases(&self.options.tablebases)
    }

    fn play_one(
        &self,
        number: u64,
        engine: &mut Engine,
        coder: &MoveCoder,
        progress: &Progress,
    ) -> Result<TrainingGame> {
        let (mut random, limits) = (random_for(self.options.seed, number), self.limits());
        engine.restart(random.u64(..));
        let opening = random.u32(RANDOM_PLIES) as usize;
        let mut steps = Vec::new();
        let (mut by_kings, mut drawn) = (0, 0);
        let end = play_out(
            &mut Game::new(self.variant.start()),
            MAX_PLIES,
            progress,
            &mut |game| {
                if by_kings >= MAX_PLIES_BY_KINGS || drawn >= MAX_PLIES_DRAWN {
                    return Ok(None);
                }
                let (mv, expected) = if steps.len() < opening || random.u32(..RANDOM_MOVE_ODDS) == 0
                {
                    (random_move(game, &mut random)?, None)
                } else {
                    let found = engine.search(game, limits)?;
                    let score = found.score.for_white(game.position().side_to_move());
                    drawn = if score.0 == 0 { drawn + 1 } else { 0 };
                    // A win that is sure is played to its end, however long its kings take.
                    by_kings = if score.is_decided() { 0 } else { by_kings };
                    (found.best_move(), Some(self.share_of_points(score)))
                };
                steps.push(coder.step(game.position(), &mv, expected)?);
                let is_by_king = game.position().state.kings.has(mv.raw().from) && !mv.is_capture();
                by_kings = if is_by_king { by_kings + 1 } else { 0 };
                Ok(Some(mv))
            },
        )?;
        Ok(TrainingGame::new(number, steps, end.winner()))
    }

    /// Gives the share of the points that a side with `score` can expect.
    fn share_of_points(&self, score: Score) -> f32 {
        if score.is_decided() {
            let plies = score
                .plies_to_end()
                .map_or(PLIES_OF_TABLEBASE_WIN, i32::abs);
            return 0.5 + 0.5 * score.0.signum() as f32 * libm::powf(DISCOUNT, plies as f32);
        }
        let logit_per_man = self
            .weights
            .map_or(HAND_CRAFTED_LOGIT, Weights::logit_per_man);
        logistic(score.0 as f32 / MAN as f32 * logit_per_man)
    }
}
