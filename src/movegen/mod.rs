//! One move generator, driven by the table and generic over the bitboard's width and the `Model`.
//!
//! `captures` and `quiet` are the general path, which defines what is legal. `batch` is a faster
//! way to count, and hands back to the general path whatever it cannot be sure of.

pub(crate) mod batch;
mod captures;
mod counter;
mod generator;
mod list;
mod model;
mod packing;
mod quiet;
mod route;
mod stacks;
mod state;
mod wins;

pub(crate) use captures::TooManyJumps;
pub(crate) use counter::{CountFailure, Counter, KnownCounts, add_leaves};
pub(crate) use generator::{AnyGenerator, Generator, MAX_JUMPS, with_generator};
pub(crate) use list::Counting;
pub(crate) use model::{Flat, Model};
pub(crate) use packing::Packing;
pub(crate) use route::{Distinction, Route, RouteQuery};
pub(crate) use stacks::{Haul, Pile, Stacks};
pub(crate) use state::{Ply, State, Streak};

/// A move of any width and model.
pub(crate) type AnyPly = Ply<{ crate::table::WIDEST }, Stacks>;
/// A position of any width and model.
pub(crate) type AnyState = State<{ crate::table::WIDEST }, Stacks>;
