//! A solved position, for a board to show.

use serde::Serialize;

use super::{reply, sheet::key};
use crate::{Game, Progress, solve::Solver, text::Result};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Solution {
    pub verdict: String,
    pub remarks: Vec<String>,
    /// A win played out, or one move that cannot lose.
    pub line: Vec<KeyedMove>,
    /// Each value, with the moves that have it.
    pub moves: Vec<(&'static str, Vec<String>)>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct KeyedMove {
    pub key: String,
    #[serde(flatten)]
    pub details: reply::Move,
}

impl Solution {
    /// Of the position that `game` has reached, as far as it is proved when `progress` ends.
    pub(super) fn find(game: &Game, progress: &Progress) -> Result<Self> {
        let answer = Solver::USUAL.solve(game, progress)?;
        let remarks = [answer.on_draw_rules(), answer.on_stop()];
        let keyed = |played| KeyedMove {
            key: key(played),
            details: played.into(),
        };
        Ok(Self {
            verdict: answer.on_value(),
            remarks: remarks.into_iter().flatten().collect(),
            line: answer.line().moves()?.iter().map(keyed).collect(),
            moves: answer.moves_by_value()?,
        })
    }
}
