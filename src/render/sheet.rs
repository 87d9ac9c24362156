//! Lays out the squared paper of a drawn board, for an author who is writing its `lines`.

use indexmap::IndexMap;
use serde::Serialize;

use super::{curve, figure::Point};
use crate::{
    Square,
    rules::{Line, RulesOfPlay, Stroke},
};

/// A sheet is the paper with as much as can be drawn on it so far. Its squares are 1 wide.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Sheet {
    pub size: Point,
    /// Every square of the paper has its centre here, whether or not it is a point.
    pub centres: IndexMap<String, Point>,
    /// Names the points. There are none while the lines have an error.
    pub points: Vec<String>,
    pub paths: Vec<SheetPath>,
}

/// A path is one line as it is written, in straight pieces.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct SheetPath {
    pub bends: Vec<Point>,
    /// Says whether it comes from the item at the cursor.
    pub is_current: bool,
}

impl Sheet {
    /// Lays out `rules`, which may have errors. `is_current` picks out the stroke at the cursor.
    pub fn new(rules: &RulesOfPlay, is_current: impl Fn(&Stroke) -> bool) -> Self {
        let (board, drawing) = (rules.board, &rules.drawing);
        let size = [f32::from(board.width), f32::from(board.height)];
        let centre = |it: &Square| {
            [
                f32::from(it.column) + 0.5,
                size[1] - f32::from(it.row) - 0.5,
            ]
        };
        let mut paths = Vec::new();
        for stroke in &drawing.strokes {
            for bends in stroke.paths() {
                let is_its_ring = |line: &&Line| {
                    line.is_curved
                        && bends.first() == bends.last()
                        && line.points.first() == bends.first()
                        && bends.iter().all(|it| line.points.contains(it))
                };
                paths.push(SheetPath {
                    bends: match drawing.lines.iter().find(is_its_ring) {
                        Some(ring) => {
                            curve::through(&Vec::from_iter(ring.points.iter().map(centre)))
                        }
                        None => bends.iter().map(centre).collect(),
                    },
                    is_current: is_current(stroke),
                });
            }
        }
        let squares = || Square::all_within(board.width, board.height);
        let points = squares().filter(|&it| board.points.contains(it));
        Self {
            size,
            centres: squares().map(|it| (it.to_string(), centre(&it))).collect(),
            points: points.map(|it| it.to_string()).collect(),
            paths,
        }
    }
}
