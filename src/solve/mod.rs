//! Proves the value of any position, a game's start among them, under all the rules of its file.
//!
//! ```
//! use draughtsman::solve::{Options, solve};
//! use draughtsman::{Game, Progress, Variant, endgame::Value};
//!
//! let position = Variant::bundled("english")?.position("W:WK10,K11:BK1")?;
//! let solution = solve(&Game::new(position), &Options::default(), &Progress::new())?;
//! assert_eq!(solution.value(), Some(Value::Win(17)));
//! # Ok::<(), draughtsman::Error>(())
//! ```
//!
//! Retrograde analysis works back from the game's end, a piece more at a time, and a proof search
//! works forward to meet it. Either may be the cheaper, so they take turns, with about the same
//! work for each.
//!
//! Both leave out *the counts*, which are the draw rules that count moves or repeats. A draw stays
//! one under them, and most wins are soon shown to. The rest get a second search, of positions with
//! their counts.

mod advantage;
mod blocks;
mod buckets;
mod children;
mod explorer;
mod files;
mod findings;
mod graph;
mod knowledge;
mod long_wins;
mod positions;
mod proof;
#[cfg(test)]
mod random_games;
mod root_search;
mod scheduler;
mod solution;
mod strategy;
mod table_growth;
mod wording;

use files::StoredEndings;
pub use findings::Proved;
pub use long_wins::{Fate, LongWins};
use scheduler::Scheduler;
pub use solution::{Limit, ProvedMove, Solution};

use crate::{
    Error, Game, Progress,
    diagnostics::{Code, Result},
    movegen::with_generator,
    tablebase::Tablebases,
};

/// This much memory is kept for the program itself, and for all that is too small to count.
const SPARE_MEMORY: usize = 12 << 20;

/// These options say how much is to be proved, and with what. A limit on time is the
/// [`Progress`]'s.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The solver uses no more than this many bytes. The default is 1 GB.
    pub memory: usize,
    /// A search holds no more than this many positions, and tables take about as long at most. By
    /// default there is no such limit.
    pub positions: usize,
    /// With this, which is the default, it goes on until each legal move has a value too.
    pub proves_moves: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            memory: 1 << 30,
            positions: usize::MAX,
            proves_moves: true,
        }
    }
}

/// Says why a search has ended without its answer.
#[derive(Debug)]
enum Unproved {
    At(Limit),
    Failed(Error),
}

impl From<Error> for Unproved {
    fn from(error: Error) -> Self {
        match error.code() {
            Code::Cancelled => Self::At(Limit::Time),
            Code::OutOfMemory => Self::At(Limit::Memory),
            Code::TooManyJumps => Self::At(Limit::Jumps),
            _ => Self::Failed(error),
        }
    }
}

/// Solves the position that `game` has reached, on rayon's current thread pool. If
/// `progress` is cancelled, the solution is what has been proved so far.
pub fn solve(game: &Game, options: &Options, progress: &Progress) -> Result<Solution> {
    solve_with(game, options, &Tablebases::default(), progress)
}

/// Does as [`solve`] does, and stands on the files that `tablebases` has for the game's rules. Their blocks have
/// a [memory of their own](Tablebases::with_memory).
///
/// The files do not say how long a win takes, so a win that rests on them is [proved](Solution::proved), and has
/// no [value](Solution::value). It fails if one of them is damaged.
pub fn solve_with(
    game: &Game,
    options: &Options,
    tablebases: &Tablebases,
    progress: &Progress,
) -> Result<Solution> {
    let mut solution = Solution::new(game)?;
    let variant = &game.variant().until(progress);
    let ended = with_generator!(variant.generator(), generator => {
        let files = StoredEndings::new(tablebases.reader(variant, generator)?);
        let ended = Scheduler::new(*options, variant, generator, &files, game, progress).run(&mut solution);
        files.check().map(|()| ended)?
    });
    match ended {
        Ok(()) => {}
        Err(Unproved::At(limit)) => solution.limit = Some(limit),
        Err(Unproved::Failed(error)) => return Err(error),
    }
    Ok(solution)
}

impl Options {
    /// Gives the bytes that a search may take, beside tables of `table_bytes`.
    fn memory_beside(self, table_bytes: u64) -> usize {
        let taken = table_bytes as usize + SPARE_MEMORY.min(self.memory / 2);
        self.memory.saturating_sub(taken)
    }
}
