//! What `solve` finds for a game or a position.

use serde::Serialize;

use super::texts;
use crate::{
    Game,
    endgame::{Value, cut_short},
    solve::{self, Answer, Limit},
    text::Result,
};

/// What is proved of one position, and a line from it.
#[derive(Clone, Debug, Serialize)]
pub struct SolvedLine {
    pub fen: String,
    #[serde(flatten)]
    pub proved: Proved,
    pub plies: Option<u16>,
    /// Whether `plies` is that of perfect play, and not only the most that the win takes.
    pub is_shortest: Option<bool>,
    pub moves: Vec<SolvedMove>,
    pub line: Vec<String>,
    pub cut_short: Option<String>,
    /// Whether the win is proved to stand under the draw rules too.
    pub beats_draw_rules: Option<bool>,
    /// The limit that left a value unknown.
    pub stopped_by: Option<&'static str>,
    pub positions_searched: u64,
    pub table_pieces: u16,
}

/// For the side to move. A value that is `unknown` may still have bounds.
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
    /// `answer` is for the position that `game` has reached.
    pub(crate) fn new(answer: &Answer, game: &Game) -> Result<Self> {
        let plies = answer.value().and_then(Value::plies);
        let moves = answer
            .moves()?
            .into_iter()
            .map(|(legal, proved)| SolvedMove {
                text: legal.to_string(),
                proved: proved.into(),
            });
        Ok(Self {
            fen: game.position().fen(),
            proved: answer.proved.into(),
            plies,
            is_shortest: plies.map(|_| answer.is_shortest),
            moves: moves.collect(),
            line: texts(answer.line.moves()?),
            cut_short: plies.and_then(|_| cut_short(game, &answer.line)),
            beats_draw_rules: plies.map(|_| answer.beats_draw_rules),
            stopped_by: answer.stopped_by().map(Limit::word),
            positions_searched: answer.positions,
            table_pieces: answer.table_pieces,
        })
    }
}
