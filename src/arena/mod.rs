//! Engine games from varied openings. Each depends only on the seed and its own number.

mod distinct;
mod estimate;
#[cfg(feature = "cli")]
mod matches;
mod openings;
#[cfg(feature = "cli")]
mod player;
mod series;
#[cfg(feature = "cli")]
mod standing;
mod summary;

pub(crate) use estimate::Estimate;
pub(crate) use series::{Played, Series};
pub(crate) use summary::Summary;
#[cfg(feature = "cli")]
pub(crate) use {
    matches::{Ending, Match, MatchGame, Openings},
    openings::{random_for, random_ply},
    player::{Entrant, Failing, OwnEngine, Player, RandomMover},
    standing::Standing,
};

/// For searches too short to fill more.
const ENGINE_MEMORY: usize = 1 << 20;
