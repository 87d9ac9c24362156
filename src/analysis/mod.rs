//! Scores each move of a game, marks the errors, and finds where the game was lost.
//!
//! ```
//! use draughtsman::analysis::{Options, analyse};
//! use draughtsman::{Game, Progress, Side, Variant};
//!
//! let mut game = Game::new(Variant::bundled("german")?.position("W:Wc3:Bb6,h8")?);
//! for text in ["c3-d4", "h8-g7", "d4-c5", "b6xd4"] {
//!     game.play(&game.position().parse_move(text)?)?;
//! }
//! let mut options = Options::default();
//! options.depth = Some(2);
//!
//! let analysis = analyse(&game, None, &options, &Progress::new())?;
//! assert_eq!(analysis.loser(), Some(Side::White));
//! for it in analysis.moves() {
//!     println!("{} {} scores {}; best is {}", it.number(), it.text(), it.score(), it.best());
//! }
//! # Ok::<(), draughtsman::Error>(())
//! ```

mod analysed_move;
mod mark;
mod recorded;
mod weighing;

use std::time::Duration;

pub use analysed_move::AnalysedMove;
pub use mark::Mark;
pub use recorded::analyse_record;
use weighing::weigh_moves;

use crate::{
    Game, Outcome, Progress, Side, diagnostics::Result, engine::Evaluation, pdn::verdict_of,
    rules::Verdict, tablebase::Tablebases,
};

/// With no result, a side that ends this far behind has lost. It is in hundredths of a man.
const LOST: i32 = 150;
/// A side that is less far behind than this is still in the game.
const LEVEL: i32 = 30;

/// These options say how each move is searched.
///
/// With neither a depth nor a time, each search visits 300,000 positions, which gives the same
/// analysis on every machine.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// A search goes no deeper than this many plies.
    pub depth: Option<u32>,
    /// A search takes no longer than this. A move needs up to three searches.
    pub time: Option<Duration>,
    /// The engine uses this evaluation.
    pub evaluation: Evaluation,
    /// The engine uses these files, if they are for the game's rules.
    pub tablebases: Tablebases,
    /// Each search runs on this many threads. With none it runs on one, and only then can it be repeated.
    pub threads: Option<usize>,
}

/// An analysis is the engine's view of each move of a game.
#[derive(Clone, Debug)]
pub struct Analysis {
    moves: Vec<AnalysedMove>,
    loser: Option<Side>,
}

/// Analyses the moves of `game`, each as a step of `progress`.
///
/// `result` is the game's result as PDN writes it, such as `1-0`. Without one, the loser is the
/// side that has lost on the board, or else one that ends far behind.
pub fn analyse(
    game: &Game,
    result: Option<&str>,
    options: &Options,
    progress: &Progress,
) -> Result<Analysis> {
    progress.begin(game.moves().len() as u64);
    let moves = weigh_moves(game, options, progress)?;
    let recorded = result.and_then(|it| verdict_of(it, game.variant().rules_of_play()));
    Ok(Analysis::new(moves, recorded, game.outcome()))
}

impl Analysis {
    fn new(moves: Vec<AnalysedMove>, recorded: Option<Verdict>, outcome: Option<Outcome>) -> Self {
        let verdict = recorded.or(outcome.map(|it| Outcome::verdict(Some(it))));
        let loser = moves.last().and_then(|last| loser(verdict, last));
        Self { moves, loser }
    }

    /// Numbers the moves as if `plies` more had been played before the first.
    #[must_use]
    pub fn numbered_after(mut self, plies: usize) -> Self {
        for analysed in &mut self.moves {
            analysed.plies += plies;
        }
        self
    }

    /// Gives the moves in the order of play. Any that follow a win are left out.
    pub fn moves(&self) -> &[AnalysedMove] {
        &self.moves
    }

    /// Gives the side that lost, if one did.
    pub fn loser(&self) -> Option<Side> {
        self.loser
    }

    /// Finds the move that lost the game, as an index into [`moves`](Self::moves). It is the
    /// loser's last error in a game that was not lost yet.
    pub fn lost_at(&self) -> Option<usize> {
        let loser = self.loser?;
        let spoils = |it: &AnalysedMove| it.side() == loser && it.spoils_a_fair_game();
        let error = self.moves.iter().rposition(spoils)?;
        // An error that the winner's own has made up for lost nothing.
        let is_level = |it: &AnalysedMove| it.score().for_white(loser).hundredths() > -LEVEL;
        (!self.moves[error..].iter().any(is_level)).then_some(error)
    }

    /// Says in one sentence where the game was lost.
    pub fn conclusion(&self) -> String {
        let has_errors = self.moves.iter().any(|it| it.mark().is_some());
        match (self.loser, self.lost_at().map(|index| &self.moves[index])) {
            (Some(loser), Some(it)) => {
                format!("{loser} lost the game at {} {}", it.number(), it.text())
            }
            (Some(loser), None) => {
                format!("This search finds no one move that lost it for {loser}.")
            }
            (None, _) if has_errors => "No error decided the game.".to_owned(),
            (None, _) => "This search finds no error.".to_owned(),
        }
    }
}

fn loser(verdict: Option<Verdict>, last: &AnalysedMove) -> Option<Side> {
    let score = last.score().hundredths();
    match verdict {
        Some(Verdict::White) => Some(Side::Black),
        Some(Verdict::Black) => Some(Side::White),
        None if score >= LOST => Some(Side::Black),
        None if score <= -LOST => Some(Side::White),
        _ => None,
    }
}
