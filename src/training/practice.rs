//! The quick games that training learns from.

use super::games::{Record, Squares};
use crate::{
    Game, Side, Variant,
    arena::{random_for, random_move},
    diagnostics::Result,
    engine::{Engine, Limits, Options, Score, Weights, trained::sign},
    jobs::{Progress, Shard, in_order},
};

/// Many quick games teach more than a few good ones.
const NODES_PER_MOVE: u64 = 250;
/// Openings are not made level, since the worth of a lead must be learned too.
const RANDOM_PLIES: std::ops::RangeInclusive<u32> = 2..=10;
/// Later, one move in this many is random, so that games leave the engine's habits.
const RANDOM_MOVE_ODDS: u32 = 60;
/// A game is taken as drawn at either of these.
const MAX_PLIES: usize = 300;
const MAX_PLIES_BY_KINGS: usize = 40;
/// Roughly what the hand-made evaluation's man does to the logarithm of the odds.
const HAND_CRAFTED_LOGIT: f32 = 1.5;

/// The search for each move.
pub(crate) fn limits() -> Limits {
    Limits::NONE.with_nodes(NODES_PER_MOVE)
}

pub(crate) struct Practice<'a> {
    pub variant: &'a Variant,
    /// The first has White in even games. `None` is the hand-made evaluation.
    pub players: [Option<&'a Weights>; 2],
    pub seed: u64,
    pub first_game: u64,
    pub shard: Shard,
}

impl Practice<'_> {
    /// Plays its shard of `games` on the current thread pool, and gives `keep` each in order.
    pub fn play(
        &self,
        games: u64,
        progress: &Progress,
        mut keep: impl FnMut(Record) + Send,
    ) -> Result<()> {
        let share = self.shard.share_of(games);
        progress.begin(share);
        let squares = Squares::new(self.variant);
        let play = |nth| {
            let number = self.first_game + self.shard.task(nth);
            self.play_one(number, &squares, &progress.for_part())
                .inspect(|_| progress.advance(1))
        };
        in_order(share, play, |_, record| {
            keep(record);
            Ok(())
        })
    }

    fn play_one(&self, number: u64, squares: &Squares, progress: &Progress) -> Result<Record> {
        let (mut random, limits) = (random_for(self.seed, number), limits());
        let options = Options::default()
            .with_memory(limits.useful_memory())
            .with_seed(random.u64(..));
        let mut players = self.players;
        players.rotate_left((number % 2) as usize);
        let mut engines = players.map(|weights| Engine::unchecked(self.variant, options, weights));
        let opening = random.u32(RANDOM_PLIES) as usize;

        let mut game = Game::new(self.variant.start());
        let mut steps = Vec::new();
        let mut by_kings = 0;
        let winner = loop {
            progress.unless_cancelled()?;
            if let Some(outcome) = game.outcome() {
                break outcome.winner();
            } else if steps.len() >= MAX_PLIES || by_kings >= MAX_PLIES_BY_KINGS {
                break None;
            }
            let side = game.position().side_to_move();
            let (mv, expected) = if steps.len() < opening || random.u32(..RANDOM_MOVE_ODDS) == 0 {
                (random_move(&game, &mut random)?, None)
            } else {
                let found = engines[side as usize].search(&game, limits)?;
                if let Some(plies) = found.score.plies_to_end() {
                    break Some(if plies > 0 { side } else { side.opponent() });
                }
                let expected = whites_chance(found.score, side, players[side as usize]);
                (found.line[0], Some(expected))
            };
            steps.push(squares.step(game.position(), &mv, expected)?);
            let is_by_king = game.position().state.kings.has(mv.raw().from) && !mv.is_capture();
            by_kings = if is_by_king { by_kings + 1 } else { 0 };
            game.push(mv);
        };
        Ok(Record::new(number, steps, winner))
    }
}

fn whites_chance(score: Score, side: Side, weights: Option<&Weights>) -> f32 {
    let logit_per_man = weights.map_or(HAND_CRAFTED_LOGIT, |it| it.contents().logit_per_man);
    super::fit::logistic((score.0 * sign(side)) as f32 / 100.0 * logit_per_man)
}
