//! Defines variants, positions, moves, and games with their history and result.

mod any_referee;
mod builder;
mod catalogue;
mod history;
mod immediate_draws;
mod moves;
mod outcome;

mod position;
mod reading;
mod referee;
mod removals;
mod route;
mod variant;

pub use builder::PositionBuilder;
pub use history::Game;
pub(crate) use immediate_draws::ImmediateDraws;
pub use moves::Move;
pub use outcome::{Outcome, Reason};
pub use position::Position;
pub(crate) use reading::{Misfit, list_of_moves};
pub(crate) use referee::{Counts, Referee};
pub use route::Route;
pub use variant::Variant;

pub(crate) use crate::movegen::AnyState;
