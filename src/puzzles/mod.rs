//! Finds combinations, in which one line wins by force and nothing else does, and checks composed
//! problems.
//!
//! ```
//! use draughtsman::puzzles::{Options, find, to_pdn};
//! use draughtsman::{Progress, Variant};
//!
//! let mut options = Options::default();
//! (options.count, options.depth) = (1, 4);
//!
//! let puzzles = find(&Variant::bundled("russian")?, None, &options, &Progress::new())?;
//! assert!(puzzles[0].line().len() >= 3);
//! println!("{}", to_pdn(&puzzles)?);
//! # Ok::<(), draughtsman::Error>(())
//! ```

mod check;
mod finder;
mod games;
mod problem;
mod puzzle;
mod selection;
mod showing;
mod solver;

use std::time::Duration;

pub use check::{CheckOptions, Finding, Flaw, Soundness, check};
pub use games::SourceGame;
pub use problem::Problem;
pub use puzzle::{Puzzle, to_pdn};
use selection::Selection;
pub use showing::Showing;

use crate::{
    Progress, Variant, arena::USUAL_SEED, diagnostics::Result, engine::Evaluation,
    jobs::allowing_cancel, tablebase::Tablebases,
};

/// With no limit given, the search for puzzles ends after this long, and this much more for each.
const USUAL_TIME: Duration = Duration::from_secs(60);
const TIME_FOR_EACH: Duration = Duration::from_secs(10);

/// These options say which puzzles are wanted. Unless the time runs out, they are the same on any
/// machine.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// This many are wanted. The default is 10.
    pub count: usize,
    /// The search that finds them goes this deep, and the one that checks them deeper. The default
    /// is 8.
    pub depth: u32,
    /// Only puzzles whose solutions fail without this setting are kept.
    pub showing: Option<Showing>,
    /// The search ends after this long. The default is a minute, and ten seconds for each puzzle.
    pub time: Option<Duration>,
    /// Decides the games that are played. The default is 1.
    pub seed: u64,
    /// The engine uses this evaluation.
    pub evaluation: Evaluation,
    /// The check uses these files, if they are for the variant.
    pub tablebases: Tablebases,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            count: 10,
            depth: 8,
            showing: None,
            time: None,
            seed: USUAL_SEED,
            evaluation: Evaluation::BuiltIn,
            tablebases: Tablebases::default(),
        }
    }
}

/// The games are a stream, which is read only as far as is needed.
pub type Games<'a> = &'a mut (dyn Iterator<Item = SourceGame> + Send);

/// Finds puzzles of `variant`, on rayon's current thread pool, and gives them with the easiest
/// first. It looks through `games`, or with none through games that it plays.
///
/// There are fewer than were wanted if the games or the time run out, or `progress` is cancelled.
pub fn find(
    variant: &Variant,
    games: Option<Games<'_>>,
    options: &Options,
    progress: &Progress,
) -> Result<Vec<Puzzle>> {
    let for_each = TIME_FOR_EACH.saturating_mul(options.count.try_into().unwrap_or(u32::MAX));
    let progress = &progress.within(options.time.unwrap_or(USUAL_TIME + for_each));
    let mut selection = Selection::new(variant, games, options)?;
    allowing_cancel(selection.fill(progress))?;
    Ok(selection.into_puzzles())
}
