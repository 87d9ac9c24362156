//! An analysed game, for a board to show.

use serde::Serialize;

use super::reply;
use crate::{
    Game, Progress, Route,
    analysis::{AnalysedMove, Analysis, USUAL_NODES},
    diagnostics::Result,
    engine::{Engine, Evaluation, Limits, MAX_DEPTH, Options},
};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AnalysisView {
    pub conclusion: String,
    /// From the first.
    pub moves: Vec<ScoredMove>,
}

/// Scores are White's.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ScoredMove {
    pub number: String,
    pub played: reply::Move,
    /// In hundredths of a man.
    pub score: i32,
    pub score_text: String,
    pub error: Option<Mistake>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Mistake {
    /// `?!`, `?` or `??`.
    pub sign: &'static str,
    /// Such as `a blunder`.
    pub name: &'static str,
    pub better: reply::Move,
    pub better_score: String,
    /// It starts with the better move.
    pub line: Vec<String>,
}

impl AnalysisView {
    pub(super) fn of(
        game: &Game,
        earlier_plies: usize,
        result: Option<&str>,
        evaluation: &Evaluation,
        progress: &Progress,
    ) -> Result<Self> {
        let engine = Engine::with_evaluation(game.variant(), Options::default(), &evaluation)?;
        let limits = Limits::depth(MAX_DEPTH).with_nodes(USUAL_NODES);
        progress.begin(game.moves().len() as u64);
        let mut analysis = Analysis::of_game(game, result, engine, limits, progress)?;
        for analysed in &mut analysis.moves {
            analysed.plies += earlier_plies;
        }
        Ok(Self {
            conclusion: analysis.conclusion(),
            moves: analysis.moves.iter().map(ScoredMove::from).collect(),
        })
    }
}

impl From<&AnalysedMove> for ScoredMove {
    fn from(analysed: &AnalysedMove) -> Self {
        let [score_text, better_score] = analysed.score_texts();
        Self {
            number: analysed.number().to_string(),
            played: (&analysed.played).into(),
            score: analysed.scores()[0].hundredths(),
            score_text,
            error: analysed.reviewed.mark().map(|mark| Mistake {
                sign: mark.sign(),
                name: mark.name(),
                better: (&analysed.line[0]).into(),
                better_score,
                line: analysed.line.iter().map(Route::to_string).collect(),
            }),
        }
    }
}
