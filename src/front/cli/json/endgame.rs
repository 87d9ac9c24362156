//! Describes what `solve` finds for an ending.

use serde::Serialize;

use crate::{
    Game, Side,
    diagnostics::Result,
    endgame::{self, Tablebase, prover::cut_short},
    service::reply::texts,
    solve::{Fate, LongWins},
};

/// A census counts every position of a set of material, by its value.
#[derive(Clone, Debug, Serialize)]
pub struct Census {
    pub white_to_move: SideCensus,
    pub black_to_move: SideCensus,
    pub positions_solved: u64,
}

#[derive(Clone, Debug, Serialize)]
pub struct SideCensus {
    #[serde(flatten)]
    pub all: Tally,
    /// Tablebases on disk do not have the longest win.
    pub longest_win: Option<usize>,
    /// Counts the positions in which the side to move cannot capture.
    pub quiet: Tally,
    /// Counts those that the counting draw rules make draws, in a game that starts there.
    pub drawn_by_counts: Decisive,
    /// Counts those for which that was neither proved nor ruled out.
    pub unsettled: Decisive,
    /// The longest win starts here, and `line` has its moves.
    pub fen: Option<String>,
    pub line: Vec<String>,
    pub cut_short: Option<String>,
    /// Only tablebases on disk have this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub longest_distance: Option<LongestDistance>,
}

/// The longest distance is that of the win which takes longest to restart the counts, and still comes in time.
#[derive(Clone, Debug, Serialize)]
pub struct LongestDistance {
    pub plies: u16,
    pub fen: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Tally {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl From<endgame::Tally> for Tally {
    fn from(
        endgame::Tally {
            wins,
            draws,
            losses,
        }: endgame::Tally,
    ) -> Self {
        Self {
            wins,
            draws,
            losses,
        }
    }
}

/// `Decisive` counts some of a table's wins and losses.
#[derive(Clone, Debug, Serialize)]
pub struct Decisive {
    pub wins: u64,
    pub losses: u64,
}

impl Census {
    pub(crate) fn new(tablebase: &Tablebase, long_wins: &LongWins) -> Result<Self> {
        let [white, black] = tablebase.census();
        Ok(Self {
            white_to_move: SideCensus::new(tablebase, &white, Side::White, long_wins)?,
            black_to_move: SideCensus::new(tablebase, &black, Side::Black, long_wins)?,
            positions_solved: tablebase.size(),
        })
    }
}

impl SideCensus {
    fn new(
        tablebase: &Tablebase,
        census: &endgame::Census,
        mover: Side,
        long_wins: &LongWins,
    ) -> Result<Self> {
        let having = |fate| {
            let [wins, losses] = long_wins.count(mover, fate);
            Decisive { wins, losses }
        };
        let win = tablebase.longest_win(census)?;
        let line = win
            .as_ref()
            .map(Game::routes)
            .transpose()?
            .unwrap_or_default();
        Ok(Self {
            all: census.all().into(),
            longest_win: Some(line.len()),
            longest_distance: None,
            quiet: census.quiet.into(),
            drawn_by_counts: having(Fate::Drawn),
            unsettled: having(Fate::Unknown),
            fen: win.as_ref().map(|win| win.start().fen()),
            line: texts(line),
            cut_short: win.and_then(|win| cut_short(&Game::new(win.start()), &win)),
        })
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct SolvedPosition {
    pub fen: String,
    pub value: &'static str,
    pub plies: Option<u16>,
    pub can_capture: bool,
    /// The answer is `None` if that was neither proved nor ruled out.
    pub drawn_by_counts: Option<bool>,
}

impl SolvedPosition {
    /// Lists the positions whose value is `word`: `win`, `draw` or `loss`.
    pub(crate) fn all(
        tablebase: &Tablebase,
        long_wins: &LongWins,
        word: &str,
    ) -> impl Iterator<Item = Self> {
        let wanted = tablebase
            .positions()
            .filter(move |solved| solved.value.word() == word);
        wanted.map(|solved| Self {
            fen: solved.position.fen(),
            value: solved.value.word(),
            plies: solved.value.plies(),
            can_capture: solved.can_capture,
            drawn_by_counts: match long_wins.fate(&solved) {
                Fate::Unknown => None,
                fate => Some(fate == Fate::Drawn),
            },
        })
    }
}
