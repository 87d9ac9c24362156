//! What can be worked out from the rules: counts, checks and good moves.

pub(crate) mod check;
pub(crate) mod perft;
mod progress;
#[cfg(feature = "cli")]
pub(crate) mod search;
mod shard;

pub(crate) use progress::Progress;
pub(crate) use shard::Shard;
