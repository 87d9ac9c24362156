//! Describes what `best` finds.

use serde::Serialize;

use crate::{
    diagnostics::Result,
    engine::SearchResult,
    service::reply::{Move, texts},
};

#[derive(Clone, Debug, Serialize)]
pub struct Best {
    #[serde(rename = "move")]
    pub best_move: Move,
    pub score: i32,
    pub plies_to_end: Option<i32>,
    pub depth: u32,
    pub nodes: u64,
    pub line: Vec<String>,
}

impl Best {
    pub fn new(found: &SearchResult) -> Result<Self> {
        let line = found.routes()?;
        Ok(Self {
            best_move: Move::from(&line[0]),
            score: found.score().hundredths(),
            plies_to_end: found.score().plies_to_end(),
            depth: found.depth(),
            nodes: found.nodes(),
            line: texts(line),
        })
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct BestLines {
    #[serde(flatten)]
    pub best: Best,
    /// The best comes first.
    pub lines: Vec<Best>,
}

impl BestLines {
    /// Describes the lines, of which there must be at least one.
    pub fn new(all: &[SearchResult]) -> Result<Self> {
        Ok(Self {
            best: Best::new(&all[0])?,
            lines: all.iter().map(Best::new).collect::<Result<_>>()?,
        })
    }
}
