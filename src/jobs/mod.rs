//! Holds what all long jobs share: progress, seeded choices, and division into parts.

pub(crate) mod chance;
mod duration;
mod in_order;
mod in_parallel;
mod progress;
mod shard;
mod stop;

pub(crate) use duration::duration;
pub(crate) use in_order::in_order;
pub(crate) use in_parallel::in_parallel;
pub use progress::Progress;
pub(crate) use progress::{allowing_cancel, cancelled};
pub use shard::Shard;
pub(crate) use stop::Stop;
