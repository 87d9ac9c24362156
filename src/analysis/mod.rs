//! What can be worked out from the rules: counts, checks, reasons, comparisons and good moves.

pub(crate) mod check;
#[cfg(feature = "cli")]
pub(crate) mod diff;
pub(crate) mod perft;
mod progress;
#[cfg(feature = "cli")]
pub(crate) mod search;
#[cfg(feature = "cli")]
pub(crate) mod selfplay;
mod shard;
#[cfg(feature = "cli")]
pub(crate) mod solve;
pub(crate) mod why;

pub(crate) use progress::Progress;
pub(crate) use shard::Shard;
