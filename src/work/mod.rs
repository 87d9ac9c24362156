//! What all long work shares: its progress, and its division into parts.

mod progress;
mod shard;

pub use progress::Progress;
pub(crate) use shard::Shard;
