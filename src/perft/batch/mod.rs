//! Implements the batch path, which counts leaves many positions at a time, one in each SIMD lane.
//! `docs/batch.md` explains it.
//!
//! The last plies of a tree are searched breadth first, through small queues that stay in the
//! processor's cache. Almost nothing then branches on what a position holds, which is what costs an
//! ordinary generator most of its time.
//!
//! The loops here use indices where `zip` would be usual. A release build has no link-time pass, so
//! `zip` can leave a call to another code unit in the loop, which makes it several times slower.

#![allow(clippy::needless_range_loop, reason = "see above")]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod capture_search;
mod claims;
mod dispatch;
mod flat;
mod lanes;
mod moves;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
#[allow(dead_code, reason = "some processors have no vectors")]
mod pairs;
mod pass;
mod pending;
mod pipeline;
mod plan;
mod queue;
mod short_jumps;
#[cfg(target_feature = "simd128")]
mod simd128;
#[cfg(target_arch = "x86_64")]
mod sse4;
mod stacked;
mod tally;
mod way;

pub(super) use pipeline::{Batched, MAX_DEPTH, Pipeline};
