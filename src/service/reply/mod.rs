//! The objects that `--json` prints, and that requests share. Their keys are a promise to programs.

mod analysis;
mod endgame;
mod game;
#[cfg(feature = "cli")]
mod matches;
mod selfplay;

pub use analysis::{Best, Branch, Count, Difference, RuleLine, SettingDifference, Why, Witness};
pub use endgame::{Census, SideCensus, SolvedLine, SolvedPosition, Tally};
pub use game::{BundledVariant, Diagnostic, Failure, Move, Moves, ReplayedGame, Severity};
#[cfg(feature = "cli")]
pub use matches::{Forfeit, Standing, Trained};
pub use selfplay::{Estimate, Histogram, Summary};

fn texts<T: ToString>(items: impl IntoIterator<Item = T>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}
