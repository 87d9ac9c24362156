//! Engine games from varied openings. Each depends only on the seed and its own number.

mod distinct;
mod doubts;
mod estimate;
mod foul;
mod matches;
mod openings;
mod player;
mod series;
mod standing;
mod summary;

pub(crate) use doubts::{doubts_about_games, doubts_about_start};
pub(crate) use estimate::Estimate;
pub(crate) use foul::Foul;
#[cfg(feature = "cli")]
pub(crate) use foul::IllegalMove;
#[cfg(feature = "cli")]
pub(crate) use matches::PLAYERS;
pub(crate) use matches::{Ending, Match, MatchGame};
#[cfg(feature = "cli")]
pub(crate) use openings::random_move;
pub(crate) use openings::{Openings, random_for};
#[cfg(feature = "cli")]
pub(crate) use player::RandomMover;
pub(crate) use player::{Entrant, Failing, OwnEngine, Player};
pub(crate) use series::{Played, Series};
#[cfg(feature = "cli")]
pub(crate) use standing::Forfeit;
pub(crate) use standing::Standing;
pub(crate) use summary::Summary;

/// For searches too short to fill more.
pub(crate) const ENGINE_MEMORY: usize = 1 << 20;
