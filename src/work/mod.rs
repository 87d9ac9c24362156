//! What all long work shares: its progress, and its division into parts.

mod in_order;
mod progress;
mod shard;
mod stop;

pub(crate) use in_order::in_order;
pub use progress::Progress;
pub(crate) use progress::{allowing_cancel, cancelled};
pub(crate) use shard::Shard;
pub(crate) use stop::Stop;
