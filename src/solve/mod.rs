//! The value of any position, a game's start among them, with the draw rules left out.
//!
//! Tables work back from the game's end, a piece more at a time, and a proof search works forward
//! to meet them. Either may be the cheaper, so they take turns, with about the same work for each.

mod answer;
mod buckets;

mod explorer;
mod graph;
mod lead;
mod positions;
mod proof;
#[cfg(test)]
mod random_games;
mod stage;
mod strategy;
mod turns;
mod wording;

pub(crate) use answer::{Answer, Limit, Proved};
use turns::Turns;

use crate::{
    Error, Game, Progress,
    movegen::with_generator,
    text::{Code, Result},
};

/// How much is to be proved, and with what.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Solver {
    /// In bytes.
    pub memory: usize,
    /// The most that a search may hold. Tables may take about as long.
    pub positions: usize,
    /// Whether it goes on until each move has a value too.
    pub proves_moves: bool,
}

/// Why a search has ended without its answer.
#[derive(Debug)]
enum Stop {
    At(Limit),
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        match error.kind() {
            Code::Cancelled => Self::At(Limit::Time),
            Code::OutOfMemory => Self::At(Limit::Memory),
            _ => Self::Failed(error),
        }
    }
}

impl Solver {
    pub const USUAL: Self = Self {
        memory: 1 << 30,
        positions: usize::MAX,
        proves_moves: true,
    };

    /// Solves the position that `game` has reached, and tables on rayon's current thread pool. If
    /// `progress` is cancelled, the answer is what has been proved so far.
    pub fn solve(self, game: &Game, progress: &Progress) -> Result<Answer> {
        let mut answer = Answer::new(game.position())?;
        let ended = with_generator!(game.variant().generator(), generator => {
            Turns::new(self, generator, game, progress).take(&mut answer)
        });
        match ended {
            Ok(()) => {}
            Err(Stop::At(limit)) => answer.limit = Some(limit),
            Err(Stop::Failed(error)) => return Err(error),
        }
        answer.add_holding_move();
        Ok(answer)
    }
}
