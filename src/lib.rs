#![doc = include_str!("../docs/library.md")]
#![cfg_attr(
    not(feature = "cli"),
    allow(
        dead_code,
        unused_imports,
        reason = "the front ends are the only callers of some helpers"
    )
)]

// Each layer uses only those listed before it.
mod diagnostics;

mod jobs;

mod cpu;

mod syntax;

mod rules;

mod table;

mod movegen;

mod notation;

mod game;

mod envelope;

pub mod perft;

pub mod explain;

mod ide;

pub mod pdn;

pub mod endgame;

pub mod tablebase;

pub mod engine;

pub mod solve;

pub mod arena;

pub mod judge;

pub mod explore;

pub mod training;

pub mod learning;

pub mod analysis;

pub mod puzzles;

pub mod verify;

pub mod render;

pub mod rule_sheet;

pub mod service;

#[cfg(feature = "cli")]
mod front;

#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub mod fuzzing;

pub use diagnostics::{Code, Diagnostic, Error, Location};
pub use game::{Game, Move, Outcome, Position, PositionBuilder, Reason, Route, Variant};
pub use jobs::{Progress, Shard};
pub use rules::{Files, Piece, Side, Square};

/// Runs the `draughtsman` command with `arguments`, and gives its exit status.
///
/// The first argument is the program's name. The command uses this process's standard streams, and
/// bad arguments, `--help` and `--version` end the process.
#[cfg(feature = "cli")]
pub fn run_command(arguments: Vec<std::ffi::OsString>) -> u8 {
    front::cli::run(arguments)
}
