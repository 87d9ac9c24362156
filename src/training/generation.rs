//! Generates the data that training learns from, by playing quick games.

use super::{
    TrainingGames,
    games::{MoveCoder, TrainingGame},
};
use crate::{
    Game, Side, Variant,
    arena::{play_all, play_out, random_for, random_move},
    diagnostics::Result,
    engine::{Engine, Evaluation, Limits, Options, Score, Weights, patterns::sign},
    jobs::{Progress, Shard, allowing_cancel},
};

/// A move's search has only this many nodes: many quick games teach more than a few good ones.
pub(super) const NODES_PER_MOVE: u64 = 250;
/// With named kinds, weights from such quick games win only while the search that uses them is as shallow.
const NODES_WITH_NAMED_KINDS: u64 = 1000;

/// A game starts with this many random moves. Openings are not made level, since the value of a
/// lead must be learned too.
const RANDOM_PLIES: std::ops::RangeInclusive<u32> = 2..=10;
/// Later, one move in this many is random, so that games leave the engine's habits.
const RANDOM_MOVE_ODDS: u32 = 60;
/// A game is taken as drawn when it is this long.
const MAX_PLIES: usize = 300;
/// It is also taken as drawn after this many quiet moves of kings in a row.
const MAX_PLIES_BY_KINGS: usize = 40;
/// Approximates what a man of the hand-crafted evaluation adds to the logarithm of the odds.
const HAND_CRAFTED_LOGIT: f32 = 1.5;

/// Gives the limits of the search for each move.
fn limits(variant: &Variant) -> Limits {
    Limits::NONE.with_nodes(match variant.rules_of_play().kinds.named() {
        [] => NODES_PER_MOVE,
        _ => NODES_WITH_NAMED_KINDS,
    })
}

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
        players: [weights.as_ref(); 2],
        seed: options.seed,
        first_game: weights.as_ref().map_or(0, |it| it.contents().games),
        shard,
    };
    let mut games = TrainingGames::default();
    let progress = &progress.within(options.time_limit());
    allowing_cancel(generation.play(options.most_games(), progress, &mut |game| games.add(game)))?;
    Ok(games)
}

/// Data generation plays quick games between two evaluations.
pub(super) struct DataGeneration<'a> {
    pub variant: &'a Variant,
    /// Holds the two evaluations. The first has White in even games, and `None` is the hand-crafted
    /// one.
    pub players: [Option<&'a Weights>; 2],
    pub seed: u64,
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
        let play = |nth, progress: &Progress| {
            self.play_one(self.first_game + self.shard.task(nth), &coder, progress)
        };
        play_all(self.shard.share_of(games), progress, &play, &mut |game| {
            keep(game);
            Ok(())
        })
    }

    fn play_one(
        &self,
        number: u64,
        coder: &MoveCoder,
        progress: &Progress,
    ) -> Result<TrainingGame> {
        let (mut random, limits) = (random_for(self.seed, number), limits(self.variant));
        let options = Options::default()
            .for_many_games(limits)
            .with_memory(limits.useful_memory())
            .with_seed(random.u64(..));
        let mut players = self.players;
        players.rotate_left((number % 2) as usize);
        let engine =
            |weights| Engine::with_evaluation(self.variant, options, &Evaluation::of(weights));
        let mut engines = [engine(players[0])?, engine(players[1])?];
        let opening = random.u32(RANDOM_PLIES) as usize;
        let mut steps = Vec::new();
        let mut by_kings = 0;
        // A win that the search has seen is not played out.
        let mut foreseen_winner = None;
        let end = play_out(
            &mut Game::new(self.variant.start()),
            MAX_PLIES,
            progress,
            &mut |game| {
                if by_kings >= MAX_PLIES_BY_KINGS {
                    return Ok(None);
                }
                let side = game.position().side_to_move();
                let (mv, expected) = if steps.len() < opening || random.u32(..RANDOM_MOVE_ODDS) == 0
                {
                    (random_move(game, &mut random)?, None)
                } else {
                    let found = engines[side as usize].search(game, limits)?;
                    if let Some(plies) = found.score.plies_to_end() {
                        foreseen_winner = Some(if plies > 0 { side } else { side.opponent() });
                        return Ok(None);
                    }
                    let expected = whites_chance(found.score, side, players[side as usize]);
                    (found.best_move(), Some(expected))
                };
                steps.push(coder.step(game.position(), &mv, expected)?);
                let is_by_king = game.position().state.kings.has(mv.raw().from) && !mv.is_capture();
                by_kings = if is_by_king { by_kings + 1 } else { 0 };
                Ok(Some(mv))
            },
        )?;
        Ok(TrainingGame::new(
            number,
            steps,
            foreseen_winner.or(end.winner()),
        ))
    }
}

fn whites_chance(score: Score, side: Side, weights: Option<&Weights>) -> f32 {
    let logit_per_man = weights.map_or(HAND_CRAFTED_LOGIT, |it| it.contents().logit_per_man);
    super::fit::logistic((score.0 * sign(side)) as f32 / 100.0 * logit_per_man)
}
