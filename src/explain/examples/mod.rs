//! Finds small positions in which a setting decides something.
//!
//! `diff` takes seconds over one pair of variants. This compares one variant with many others at
//! once, on one stream of random positions. The budgets are in positions, so a seed decides all.

mod contrast;
mod neighbour;
mod reduce;
mod sampler;

pub(crate) use contrast::{Contrast, Digest};
pub(crate) use neighbour::Neighbour;
pub(crate) use reduce::reduced;
pub(crate) use sampler::Sampler;
