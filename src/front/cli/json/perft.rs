//! Describes what `perft` counts.

use std::time::Instant;

use serde::Serialize;

use crate::{Position, Progress, diagnostics::Result, perft::Perft};

#[derive(Clone, Debug, Serialize)]
pub struct Count {
    pub depth: u32,
    pub leaves: u128,
    pub seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub divide: Option<Vec<Branch>>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Branch {
    pub text: String,
    pub leaves: u128,
    /// The FEN is of the position after the move.
    pub fen: String,
}

impl Count {
    pub fn whole(
        perft: &Perft,
        position: &Position,
        depth: u32,
        progress: &Progress,
    ) -> Result<Self> {
        let started = Instant::now();
        let leaves = perft.count(position, depth, progress)?;
        Ok(Self {
            depth,
            leaves,
            seconds: started.elapsed().as_secs_f64(),
            divide: None,
        })
    }

    /// Counts the leaves under each first move.
    pub fn divided(
        perft: &Perft,
        position: &Position,
        depth: u32,
        progress: &Progress,
    ) -> Result<Self> {
        if depth == 0 {
            return Self::whole(perft, position, depth, progress);
        }
        let started = Instant::now();
        let branches = perft.divide(position, depth, progress)?;
        let seconds = started.elapsed().as_secs_f64();
        let leaves = branches.iter().map(|branch| branch.leaves).sum();
        let divide = branches.iter().map(|branch| Branch {
            text: branch.first.to_string(),
            leaves: branch.leaves,
            fen: branch.first.position_after().fen(),
        });
        Ok(Self {
            depth,
            leaves,
            seconds,
            divide: Some(divide.collect()),
        })
    }
}
