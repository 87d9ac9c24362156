//! One move generator, driven by the table and generic over the bitboard's width.
//!
//! `captures` and `quiet` are the general path, which defines what is legal. `batch` is a faster
//! way to count, and hands back to the general path whatever it cannot be sure of.

pub(crate) mod batch;
mod captures;
mod counter;
mod generator;
mod list;
mod quiet;
mod route;
mod state;
mod wins;

pub(crate) use captures::TooManyJumps;
pub(crate) use counter::{CountFailure, Counter, KnownCounts, add_leaves};
pub(crate) use generator::{AnyGenerator, Generator, MAX_JUMPS, with_generator};
pub(crate) use list::Counting;
pub(crate) use route::{Distinction, Route, RouteQuery};
pub(crate) use state::{Ply, State, Streak};
