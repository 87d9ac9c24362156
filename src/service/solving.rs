//! Describes a solved position, for a board to show.

use serde::Serialize;

use super::{game_state::key, reply};
use crate::{
    Game, Progress,
    diagnostics::Result,
    solve::{Options, solve_with},
    tablebase::Tablebases,
};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SolutionView {
    pub verdict: String,
    pub remarks: Vec<String>,
    /// The line is a win played out, or one move that cannot lose.
    pub line: Vec<LineMove>,
    /// Lists each value, with the moves that have it.
    pub moves: Vec<(&'static str, Vec<String>)>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct LineMove {
    pub key: String,
    /// Gives the value of the position after this move, in a sentence.
    pub verdict: String,
    #[serde(flatten)]
    pub details: reply::Move,
}

impl SolutionView {
    /// Solves the position that `game` has reached, as far as it can before `progress` ends.
    pub(super) fn find(game: &Game, tablebases: &Tablebases, progress: &Progress) -> Result<Self> {
        let answer = solve_with(game, &Options::default(), tablebases, progress)?;
        let remarks = [answer.describe_draw_rules(), answer.describe_stop()];
        let keyed = |(played, verdict)| LineMove {
            key: key(played),
            verdict,
            details: played.into(),
        };
        let (moves, verdicts) = (
            answer.line().routes()?,
            answer.describe_values_along_line()?,
        );
        Ok(Self {
            verdict: answer.describe_value(),
            remarks: remarks.into_iter().flatten().collect(),
            line: moves.iter().zip(verdicts).map(keyed).collect(),
            moves: answer.moves_by_value()?,
        })
    }
}
