//! A game with the engine's view of each move.

mod recorded;
mod weighing;

pub(crate) use weighing::{Mark, Reviewed};

use crate::{
    Game, Outcome, Position, Progress, Route, Side,
    diagnostics::Result,
    engine::{Engine, Limits, Score},
    notation::MoveNumber,
    pdn::verdict_of,
    rules::Verdict,
};

/// For each search: about a tenth of a second, and the same on every machine.
pub(crate) const USUAL_NODES: u64 = 300_000;
/// Of the better move and what follows it.
const PLIES_SHOWN: usize = 8;
/// With no result, a side that ends this far behind has lost. It is in hundredths of a man.
const LOST: i32 = 150;
/// A side that is less far behind than this is still in the game.
const LEVEL: i32 = 30;

pub(crate) struct Analysis {
    pub moves: Vec<AnalysedMove>,
    pub loser: Option<Side>,
}

pub(crate) struct AnalysedMove {
    /// Its place in the main line, from 0.
    index: usize,
    /// Its number counts `plies` on from `numbered_from`.
    pub numbered_from: Position,
    pub plies: usize,
    pub played: Route,
    /// The best move, and some of the play that is expected after it.
    pub line: Vec<Route>,
    pub reviewed: Reviewed,
}

impl AnalysedMove {
    pub fn number(&self) -> MoveNumber {
        self.numbered_from.move_number(self.plies)
    }

    /// With its mark.
    pub fn text(&self) -> String {
        format!(
            "{}{}",
            self.played,
            self.reviewed.mark().map_or("", Mark::sign)
        )
    }

    /// Of the move that was played and of the best, both for White.
    pub fn scores(&self) -> [Score; 2] {
        let Reviewed { played, best } = &self.reviewed;
        [played, best].map(|found| found.score.for_white(self.reviewed.side()))
    }

    /// As text. A forced win is given by its winner alone.
    pub fn score_texts(&self) -> [String; 2] {
        self.scores().map(|score| match score.plies_to_end() {
            Some(1..) => "White wins".to_owned(),
            Some(_) => "Black wins".to_owned(),
            None => score.to_string(),
        })
    }
}

impl Analysis {
    /// Analyses a game that has no record but its `result`. Each move is a step of `progress`.
    pub fn of_game(
        game: &Game,
        result: Option<&str>,
        engine: Engine,
        limits: Limits,
        progress: &Progress,
    ) -> Result<Self> {
        let moves = review(game, engine, limits, progress)?;
        let on_board = game.outcome().map(|it| Outcome::verdict(Some(it)));
        let recorded = result.and_then(|it| verdict_of(it, game.variant().rules_of_play()));
        let verdict = recorded.or(on_board);
        let loser = moves.last().and_then(|last| loser(verdict, last));
        Ok(Self { moves, loser })
    }

    pub fn conclusion(&self) -> String {
        let has_errors = self.moves.iter().any(|it| it.reviewed.mark().is_some());
        match (self.loser, self.losing_move()) {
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

    /// The loser's last error in a game that was not lost yet.
    pub(crate) fn losing_move(&self) -> Option<&AnalysedMove> {
        let loser = self.loser?;
        let mut own = self.moves.iter().filter(|it| it.reviewed.side() == loser);
        let error = own.rfind(|it| it.reviewed.spoils_a_fair_game())?;
        // An error that the winner's own has made up for lost nothing.
        let mut later = self.moves.iter().filter(|it| it.index >= error.index);
        let is_level = |it: &AnalysedMove| it.scores()[0].for_white(loser).hundredths() > -LEVEL;
        (!later.any(is_level)).then_some(error)
    }
}

fn review(
    game: &Game,
    mut engine: Engine,
    limits: Limits,
    progress: &Progress,
) -> Result<Vec<AnalysedMove>> {
    let analysed = |(plies, reviewed): (usize, Reviewed)| {
        let mut line = reviewed.best.routes()?;
        line.truncate(PLIES_SHOWN);
        Ok(AnalysedMove {
            index: plies,
            numbered_from: game.start(),
            plies,
            played: reviewed.played.routes()?.swap_remove(0),
            line,
            reviewed,
        })
    };
    let all = engine.review(game, limits, progress)?;
    all.into_iter().enumerate().map(analysed).collect()
}

fn loser(verdict: Option<Verdict>, last: &AnalysedMove) -> Option<Side> {
    let score = last.scores()[0].hundredths();
    match verdict {
        Some(Verdict::White) => Some(Side::Black),
        Some(Verdict::Black) => Some(Side::White),
        None if score >= LOST => Some(Side::Black),
        None if score <= -LOST => Some(Side::White),
        _ => None,
    }
}
