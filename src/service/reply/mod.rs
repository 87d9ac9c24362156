//! The objects that `--json` prints, and that requests share. Their keys are a promise to programs.

#[cfg(feature = "cli")]
mod analyse;
mod best;
#[cfg(feature = "cli")]
mod endgame;
mod explain;
mod game;
#[cfg(feature = "cli")]
mod judgement;
#[cfg(feature = "cli")]
mod matches;
mod perft;
mod selfplay;
#[cfg(feature = "cli")]
mod solved_line;

#[cfg(feature = "cli")]
pub(crate) use analyse::{AnalysedGame, AnalysedMove};
pub use best::Best;
#[cfg(feature = "cli")]
pub(crate) use best::BestLines;
#[cfg(feature = "cli")]
pub use endgame::{Census, Decisive, SideCensus, SolvedPosition, Tally};
pub use explain::{Difference, RuleLine, SettingDifference, Why, Witness};
pub use game::{BundledVariant, Diagnostic, Failure, Move, Moves, ReplayedGame, Severity};
#[cfg(feature = "cli")]
pub(crate) use judgement::Judgement;
#[cfg(feature = "cli")]
pub use matches::{Forfeit, Standing, Trained};
pub use perft::{Branch, Count};
pub use selfplay::{Estimate, Histogram, Summary};
#[cfg(feature = "cli")]
pub(crate) use selfplay::{Selfplay, evaluation_name};
#[cfg(feature = "cli")]
pub use solved_line::{Proved, SolvedLine, SolvedMove};

fn texts<T: ToString>(items: impl IntoIterator<Item = T>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}
