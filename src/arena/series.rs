//! The engine's games against itself.

use super::{ENGINE_MEMORY, Openings, random_for};
use crate::{
    Game, Outcome,
    diagnostics::Result,
    engine::{Evaluation, Limits, Options},
    jobs::{Progress, Shard, in_order},
};

#[derive(Clone)]
pub(crate) struct Series {
    /// The number of its first game, from 0.
    pub first_game: u64,
    pub games: u64,
    pub depth: u32,
    pub evaluation: Evaluation,
    pub seed: u64,
    pub max_plies: usize,
    pub shard: Shard,
}

pub(crate) struct Played {
    pub game: Game,
    /// `None` for a game stopped at the cap.
    pub outcome: Option<Outcome>,
    /// The legal moves, summed over its positions.
    pub(super) choices: usize,
}

impl Series {
    pub const DEFAULT: Self = Self {
        first_game: 0,
        games: 200,
        depth: 6,
        evaluation: Evaluation::Usual,
        seed: 1,
        max_plies: 400,
        shard: Shard::WHOLE,
    };

    /// Plays on the current thread pool, and gives `keep` each game in order, with its number from
    /// 0 in the whole series. If the series is cancelled or fails, `keep` still gets every game
    /// that was finished.
    pub fn run(
        &self,
        openings: &Openings,
        progress: &Progress,
        mut keep: impl FnMut(u64, &Played) -> Result<()> + Send,
    ) -> Result<()> {
        let share = self.shard.share_of(self.games);
        progress.begin(share);
        let number = |nth| self.first_game + self.shard.task(nth);
        let play = |nth| {
            self.play(openings, number(nth), &progress.for_part())
                .inspect(|_| progress.advance(1))
        };
        in_order(share, play, |nth, played| keep(number(nth), &played))
    }

    fn play(&self, openings: &Openings, number: u64, progress: &Progress) -> Result<Played> {
        progress.unless_cancelled()?;
        let mut game = openings.draw(self.seed, number, progress)?;
        let options = Options::default()
            .with_memory(ENGINE_MEMORY)
            .with_seed(random_for(!self.seed, number).u64(..));
        let mut engine = self.evaluation.engine(game.variant(), options)?;
        while game.outcome().is_none() && game.moves().len() < self.max_plies {
            let found = engine.search_with(&game, Limits::depth(self.depth), progress, |_| {})?;
            progress.unless_cancelled()?;
            game.push(found.line[0]);
        }
        let choices = (0..game.moves().len())
            .map(|plies| {
                progress.unless_cancelled()?;
                Ok(game.position_after(plies).moves()?.len())
            })
            .sum::<Result<usize>>()?;
        Ok(Played {
            outcome: game.outcome(),
            game,
            choices,
        })
    }
}
