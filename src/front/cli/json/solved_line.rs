//! Describes what `solve` finds for a game or a position.

use serde::Serialize;

use crate::{
    diagnostics::Result,
    endgame::Value,
    service::reply::texts,
    solve::{self, Limit, Solution},
};

/// A solved line is what is proved of one position, and a line from it.
#[derive(Clone, Debug, Serialize)]
pub struct SolvedLine {
    pub fen: String,
    #[serde(flatten)]
    pub proved: Proved,
    pub plies: Option<u16>,
    /// Says whether `plies` is that of perfect play, and not only the most that the win takes.
    pub is_shortest: Option<bool>,
    pub moves: Vec<SolvedMove>,
    pub line: Vec<String>,
    /// This value leaves out the draw rules that count.
    pub value_without_counts: &'static str,
    pub plies_without_counts: Option<u16>,
    /// Says why a win without the counts is not known to be one under them.
    pub cut_short: Option<String>,
    /// Says whether a win, with the counts or without, is proved to stand under them.
    pub beats_draw_rules: Option<bool>,
    /// This limit left a value unknown.
    pub stopped_by: Option<&'static str>,
    pub positions_searched: u64,
    pub table_pieces: u16,
}

/// A proved value is for the side to move. One that is `unknown` may still have bounds.
#[derive(Clone, Debug, Serialize)]
pub struct Proved {
    pub value: &'static str,
    pub at_least: &'static str,
    pub at_most: &'static str,
}

#[derive(Clone, Debug, Serialize)]
pub struct SolvedMove {
    pub text: String,
    #[serde(flatten)]
    pub proved: Proved,
    pub value_without_counts: &'static str,
}

impl From<solve::Proved> for Proved {
    fn from(proved: solve::Proved) -> Self {
        let [at_least, at_most] = proved.bounds();
        Self {
            value: proved.word(),
            at_least,
            at_most,
        }
    }
}

impl SolvedLine {
    pub(crate) fn new(answer: &Solution) -> Result<Self> {
        let plies = answer.value().and_then(Value::plies);
        let plies_without_counts = answer.value_without_counts().and_then(Value::plies);
        let moves = answer.moves()?.into_iter().map(|it| SolvedMove {
            text: it.route.to_string(),
            proved: it.proved.into(),
            value_without_counts: it.without_counts.word(),
        });
        Ok(Self {
            fen: answer.game().position().fen(),
            proved: answer.proved().into(),
            plies,
            is_shortest: plies.map(|_| answer.is_shortest()),
            moves: moves.collect(),
            line: texts(answer.line().routes()?),
            value_without_counts: answer.proved_without_counts().word(),
            plies_without_counts,
            cut_short: answer.describe_win_cut_short(),
            beats_draw_rules: answer.beats_draw_rules(),
            stopped_by: answer.stopped_by().map(Limit::word),
            positions_searched: answer.positions,
            table_pieces: answer.table_pieces,
        })
    }
}
