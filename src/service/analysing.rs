//! Describes an analysed game, for a board to show.

use serde::Serialize;

use super::reply;
use crate::{
    Game, Progress, Route,
    analysis::{AnalysedMove, Analysis, Options, analyse},
    diagnostics::Result,
    engine::Evaluation,
    render::graph::{Frame, GraphLayout},
    tablebase::Tablebases,
};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct AnalysisView {
    pub conclusion: String,
    pub moves: Vec<ScoredMove>,
    pub graph: ScoreGraph,
}

/// A graph says where the page draws the scores, from the left and from the top.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ScoreGraph {
    pub width: f32,
    pub height: f32,
    /// A level game is drawn at this height.
    pub level: f32,
    /// Neighbouring points are this far apart.
    pub pitch: f32,
    /// Each position has a point. The start has no score of its own, and takes the first move's.
    pub points: Vec<[f32; 2]>,
}

impl ScoreGraph {
    const FRAME: Frame = Frame {
        left: 0.0,
        width: 300.0,
        level: 55.0,
        man: 17.0,
    };

    fn new(analysis: &Analysis) -> Self {
        let Frame {
            left, width, level, ..
        } = Self::FRAME;
        let GraphLayout { points, pitch } = GraphLayout::new(analysis, &Self::FRAME);
        let mut corners = vec![[left, points.first().map_or(level, |it| it.y)]];
        corners.extend(points.iter().map(|it| [it.x, it.y]));
        Self {
            width,
            height: 2.0 * level,
            level,
            pitch,
            points: corners,
        }
    }
}

/// A scored move is one move of an analysis. Scores are White's.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct ScoredMove {
    pub number: String,
    pub played: reply::Move,
    pub score_text: String,
    pub error: Option<Mistake>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Mistake {
    /// The sign is `?!`, `?` or `??`.
    pub sign: &'static str,
    /// The name has its article, as in `a blunder`.
    pub name: &'static str,
    pub better: reply::Move,
    pub better_score: String,
    /// The line starts with the better move.
    pub line: Vec<String>,
}

impl AnalysisView {
    pub(super) fn of(
        game: &Game,
        earlier_plies: usize,
        result: Option<&str>,
        evaluation: &Evaluation,
        tablebases: &Tablebases,
        progress: &Progress,
    ) -> Result<Self> {
        let options = Options {
            evaluation: evaluation.clone(),
            tablebases: tablebases.clone(),
            ..Options::default()
        };
        let analysis = analyse(game, result, &options, progress)?.numbered_after(earlier_plies);
        Ok(Self {
            graph: ScoreGraph::new(&analysis),
            conclusion: analysis.conclusion(),
            moves: analysis.moves().iter().map(ScoredMove::from).collect(),
        })
    }
}

impl From<&AnalysedMove> for ScoredMove {
    fn from(analysed: &AnalysedMove) -> Self {
        let [score_text, better_score] = analysed.score_texts();
        Self {
            number: analysed.number(),
            played: analysed.played().into(),
            score_text,
            error: analysed.mark().map(|mark| Mistake {
                sign: mark.sign(),
                name: mark.name(),
                better: analysed.best().into(),
                better_score,
                line: analysed.best_line().iter().map(Route::to_string).collect(),
            }),
        }
    }
}
