//! Generates moves for every variant. The one generator is driven by the table, and is generic over
//! the bitboard's width and the `Storage`.
//!
//! `captures` and `quiet` are the general path, which defines what is legal. `common_captures` is its short cut for
//! the commonest captures. `perft::batch` is a faster way to count, and hands back to the general path whatever it
//! cannot be sure of.

mod captures;
mod common_captures;
mod generator;
mod hops;
mod kinds;
mod list;
mod packing;
mod quiet;
mod removals;
mod results;
mod route;
mod short_captures;
mod stacks;
mod state;
mod storage;
mod track_jumps;
mod track_moves;
mod twins;
mod unmoves;

pub(crate) use captures::TooManyJumps;
pub(crate) use generator::{AnyGenerator, Generator, MAX_JUMPS, with_generator};
pub(crate) use kinds::{Kinds, Penalties, Removed};
pub(crate) use list::Counting;
pub(crate) use packing::Packing;
pub(crate) use route::{Distinction, Jump, RawRoute, RouteQuery};
pub(crate) use stacks::{Pile, Prisoners, Stacks};
pub(crate) use state::{OffBoard, RawMove, State, Streak};
pub(crate) use storage::{AnyEffects, AnyStorage, Flat, Storage};

/// Holds a move of any width and storage.
pub(crate) type AnyRawMove = RawMove<{ crate::table::WIDEST }, AnyStorage>;
/// Holds a position of any width and storage.
pub(crate) type AnyState = State<{ crate::table::WIDEST }, AnyStorage>;
