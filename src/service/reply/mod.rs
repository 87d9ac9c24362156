//! The objects that `--json` prints, and that requests share. Their keys are a promise to programs.

mod analyse;
mod best;
mod endgame;
mod explain;
mod game;
mod judgement;
mod matches;
mod perft;
mod selfplay;
mod solved_line;

pub(crate) use analyse::{AnalysedGame, AnalysedMove};
pub use best::Best;
pub(crate) use best::BestLines;
pub use endgame::{Census, Decisive, SideCensus, SolvedPosition, Tally};
pub use explain::{Difference, RuleLine, SettingDifference, Why, Witness};
pub use game::{BundledVariant, Diagnostic, Failure, Move, Moves, ReplayedGame, Severity};
pub(crate) use judgement::Judgement;
pub use matches::{Forfeit, Standing, Trained};
pub use perft::{Branch, Count};
pub use selfplay::{Estimate, Histogram, Summary};
pub(crate) use selfplay::{Selfplay, evaluation_name};
pub use solved_line::{Proved, SolvedLine, SolvedMove};

fn texts<T: ToString>(items: impl IntoIterator<Item = T>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}
