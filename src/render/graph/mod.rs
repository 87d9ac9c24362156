//! Lays out the graph of a game's scores, for the text, the picture and the page alike.

mod svg;
mod text;

pub use svg::score_graphs_svg;
pub use text::score_graph_text;

use crate::analysis::{AnalysedMove, Analysis};

/// A lead of more men than this is drawn as this one.
const MOST_MEN: f32 = 3.0;

/// A frame says where a graph goes and how large it is, in the units of its drawing.
pub(crate) struct Frame {
    pub left: f32,
    pub width: f32,
    /// A level game is drawn this far from the top.
    pub level: f32,
    /// A lead of one man is drawn this tall.
    pub man: f32,
}

impl Frame {
    /// Gives the distance from the top at which White's lead of `men` is drawn.
    fn y(&self, men: f32) -> f32 {
        self.level - self.man * men.clamp(-MOST_MEN, MOST_MEN)
    }
}

/// A layout places the score after each move in a frame. The game starts at the frame's left edge.
pub(crate) struct GraphLayout<'a> {
    pub points: Vec<ScorePoint<'a>>,
    /// Neighbouring points are this far apart.
    pub pitch: f32,
}

/// A point is the score after one move, from the left and from the top.
pub(crate) struct ScorePoint<'a> {
    pub x: f32,
    pub y: f32,
    pub after: &'a AnalysedMove,
}

impl<'a> GraphLayout<'a> {
    pub fn new(analysis: &'a Analysis, frame: &Frame) -> Self {
        let count = analysis.moves().len().max(1) as f32;
        let point = |(index, after): (usize, &'a AnalysedMove)| ScorePoint {
            x: frame.left + frame.width * (index + 1) as f32 / count,
            y: frame.y(after.score().hundredths() as f32 / 100.0),
            after,
        };
        Self {
            points: analysis.moves().iter().enumerate().map(point).collect(),
            pitch: frame.width / count,
        }
    }
}
