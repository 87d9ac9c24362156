//! Describes test positions, and what `verify` finds.

use serde::Serialize;

use super::Moves;
use crate::{Game, diagnostics::Result, verify};

/// A test position is one line of a suite.
#[derive(Clone, Debug, Serialize)]
pub struct TestPosition {
    #[serde(flatten)]
    pub moves: Moves,
    pub leaves: Vec<u128>,
    pub settings: Vec<String>,
}

impl TestPosition {
    pub fn new(test: verify::TestPosition) -> Result<Self> {
        Ok(Self {
            moves: Moves::new(&Game::new(test.position))?,
            leaves: test.leaves,
            settings: test.settings,
        })
    }
}

/// `Verified` says whether a generator agrees, and if not, where it is wrong.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Verified {
    pub agrees: bool,
    pub positions: usize,
    pub fen: Option<String>,
    pub missing: Vec<String>,
    pub extra: Vec<String>,
    /// Counts the legal moves of the position.
    pub moves: Option<usize>,
    /// Holds the generator's own count, if it gave only that.
    pub count: Option<usize>,
    pub setting: Option<String>,
    pub message: Option<String>,
}

impl Verified {
    pub fn new(report: &verify::Report) -> Result<Self> {
        let positions = report.positions;
        let Some(found) = report.disagreement.clone() else {
            return Ok(Self {
                agrees: true,
                positions,
                ..Self::default()
            });
        };
        let missing = found.missing.iter().map(|it| it.position_after().fen());
        Ok(Self {
            agrees: false,
            positions,
            fen: Some(found.position.fen()),
            missing: missing.collect(),
            extra: found.extra,
            moves: Some(found.position.moves()?.len()),
            count: found.count,
            setting: found.setting,
            message: Some(found.explanation),
        })
    }
}
