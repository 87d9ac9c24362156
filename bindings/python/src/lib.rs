//! This crate is the native part of the Python package. Doc comments here are its docstrings, and
//! `draughtsman/_native.pyi` has its types.

mod analysis;
mod batch;
mod classes;
mod contests;
mod engine;
mod game;
mod moves;
mod pdn;
mod position;
mod values;
mod variant;
mod work;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        analysis::{build_tablebases, diff, solve, why},
        batch::Games,
        classes::{Position, Variant},
        contests::{judge, play_match},
        engine::{Engine, best, player_text},
        game::Game,
        moves::{LegalMoves, Move},
        pdn::{Reader, Record, parse_pdn, read_pdn},
        variant::{bundled, variants},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Gives the exit status.
    #[pyfunction]
    fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| draughtsman::run_command(arguments))
    }
}
