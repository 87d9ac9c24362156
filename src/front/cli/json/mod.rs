//! Defines the objects that only `--json` prints. Their keys are a promise to programs.
//!
//! Those that the workbench sends too are in `service::reply`.

mod analyse;
mod best;
mod endgame;
mod game;
mod judgement;
mod matches;
mod perft;
mod problem;
mod selfplay;
mod sheet;
mod solved_line;
mod tablebase;
mod verify;
mod why;

pub(super) use analyse::AnalysedGame;
pub(super) use best::{Best, BestLines};
pub(super) use endgame::{Census, SolvedPosition};
pub(super) use game::{Moves, ReplayedGame};
pub(super) use judgement::Judgement;
pub(super) use matches::{Standing, Tournament, Trained};
pub(super) use perft::Count;
pub(super) use problem::CheckedProblem;
pub(super) use selfplay::{Selfplay, evaluation_name};
pub(super) use sheet::RuleSheet;
pub(super) use solved_line::SolvedLine;
pub(super) use tablebase::StoredEnding;
pub(super) use verify::{TestPosition, Verified};
pub(super) use why::Why;
