//! Describes a puzzle.

use serde::Serialize;

use super::texts;
use crate::{diagnostics::Result, puzzles};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Puzzle {
    pub fen: String,
    pub line: Vec<String>,
    pub depth: u32,
    pub grade: &'static str,
    pub score: i32,
    pub checked_to: u32,
    pub sacrificed: u32,
    pub starts_quietly: bool,
    pub source: Option<String>,
}

impl Puzzle {
    pub(crate) fn new(puzzle: &puzzles::Puzzle) -> Result<Self> {
        Ok(Self {
            fen: puzzle.position().fen(),
            line: texts(puzzle.routes()?),
            depth: puzzle.depth(),
            grade: puzzle.grade(),
            score: puzzle.score().hundredths(),
            checked_to: puzzle.checked_to(),
            sacrificed: puzzle.sacrificed(),
            starts_quietly: puzzle.starts_quietly(),
            source: puzzle.source().map(str::to_owned),
        })
    }
}
