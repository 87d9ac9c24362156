//! Engine games from varied openings. Each depends only on the seed and its own number.

mod estimate;
mod openings;
mod series;
mod summary;

pub(crate) use estimate::Estimate;
pub(crate) use series::{Played, Series};
pub(crate) use summary::Summary;

/// For searches too short to fill more.
const ENGINE_MEMORY: usize = 1 << 20;
