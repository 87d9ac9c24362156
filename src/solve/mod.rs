//! The value of any position, a game's start among them, under all the rules of its file.
//!
//! Tables work back from the game's end, a piece more at a time, and a proof search works forward
//! to meet them. Either may be the cheaper, so they take turns, with about the same work for each.
//!
//! Both leave out the counts: the draw rules that count moves or repeats. A draw stays one under
//! them, and most wins are soon shown to. The rest get a second search, of positions with their
//! counts.

mod answer;
mod blocks;
mod buckets;
mod explorer;
mod findings;
mod graph;
mod knowledge;
mod lead;
#[cfg(feature = "cli")]
mod long_wins;
mod positions;
mod proof;
#[cfg(test)]
mod random_games;
mod stage;
mod strategy;
mod table_growth;
mod turns;
mod wording;

pub(crate) use answer::{Answer, Limit};
pub(crate) use findings::Proved;
#[cfg(feature = "cli")]
pub(crate) use long_wins::{Fate, LongWins};
use turns::Turns;

use crate::{
    Error, Game, Progress,
    diagnostics::{Code, Result},
    movegen::with_generator,
};

/// For the program itself, and for all that is too small to count.
const SPARE_MEMORY: usize = 12 << 20;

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
        match error.code() {
            Code::Cancelled => Self::At(Limit::Time),
            Code::OutOfMemory => Self::At(Limit::Memory),
            Code::TooManyJumps => Self::At(Limit::Jumps),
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
        let mut answer = Answer::new(game)?;
        let variant = &game.variant().until(progress);
        let ended = with_generator!(variant.generator(), generator => {
            Turns::new(self, variant, generator, game, progress).take(&mut answer)
        });
        match ended {
            Ok(()) => {}
            Err(Stop::At(limit)) => answer.limit = Some(limit),
            Err(Stop::Failed(error)) => return Err(error),
        }
        Ok(answer)
    }

    /// Gives the bytes that a search may take, beside tables of `table_bytes`.
    fn memory_beside(self, table_bytes: u64) -> usize {
        let taken = table_bytes as usize + SPARE_MEMORY.min(self.memory / 2);
        self.memory.saturating_sub(taken)
    }
}
