//! A figure says where each part of a board is drawn, for the picture and the page alike.

use indexmap::IndexMap;
use serde::Serialize;

use super::{curve, paper};
use crate::{
    Side, Square,
    rules::{Line, Pattern, RulesOfPlay},
};

/// Two columns of hexagons that are 1 tall stand this far apart.
const HEXAGON_PITCH: f32 = 0.866;
/// The margin holds the labels around points and hexagons. Squares have theirs on the frame.
const MARGIN: f32 = 0.3;
const POINTS_INSET: f32 = 0.5 + MARGIN;

/// A point is measured from the left and the top, as White sees the board. Neighbours are 1 apart.
pub(crate) type Point = [f32; 2];

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Figure {
    pub style: Style,
    pub size: Point,
    /// Holds the distances from one column to the next, and from one row to the next.
    pub pitch: Point,
    /// Each playable square has its centre here.
    pub centres: IndexMap<String, Point>,
    pub holes: IndexMap<String, Point>,
    /// Each crowning square that the rules name has the sides whose men it crowns.
    pub crowning: IndexMap<String, Vec<SideName>>,
    /// Each square of a `reach` has the sides that win on it.
    pub goals: IndexMap<String, Vec<SideName>>,
    /// Each line of a board of points is a path of straight pieces.
    pub lines: Vec<Vec<Point>>,
    /// The labels are the columns' letters, then the rows' numbers.
    pub labels: Vec<Label>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Style {
    Checkered,
    Plain,
    Points,
    Hexagons,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Label {
    pub text: String,
    pub at: Point,
}

impl Figure {
    pub(crate) fn new(rules: &RulesOfPlay) -> Self {
        let board = rules.board;
        let style = match board.pattern {
            Pattern::Checkered | Pattern::Mirrored => Style::Checkered,
            Pattern::Plain => Style::Plain,
            Pattern::Alquerque | Pattern::Drawn => Style::Points,
            Pattern::Hexagonal => Style::Hexagons,
        };
        let (pitch, inset) = match style {
            Style::Checkered | Style::Plain => ([1.0, 1.0], 0.5),
            Style::Points if board.is_drawn() => (paper::pitch(&board), POINTS_INSET),
            Style::Points => ([1.0, 1.0], POINTS_INSET),
            Style::Hexagons => ([HEXAGON_PITCH, 0.5], 0.6 + MARGIN),
        };
        let at = |across: u8, down: u8| {
            [
                inset + pitch[0] * f32::from(across),
                inset + pitch[1] * f32::from(down),
            ]
        };
        let centre = |square| {
            let (across, level) = board.as_drawn(square);
            at(across, board.levels() - 1 - level)
        };
        let [to_letter, to_number] = match style {
            Style::Checkered | Style::Plain => [[0.0, 0.75], [-0.75, 0.0]],
            Style::Points => [[0.0, 0.6], [-0.6, 0.0]],
            Style::Hexagons => [[0.62, 0.36], [-0.62, 0.36]],
        };
        let label = |text: String, first: Square, [right, down]: Point| {
            let [x, y] = centre(first);
            Label {
                text,
                at: [x + right, y + down],
            }
        };
        let cells =
            || Square::all_within(board.width, board.height).filter(|&it| board.contains(it));
        let letters = (0..board.width)
            .filter_map(|column| cells().find(|it| it.column == column))
            .map(|first| label(first.letter().to_string(), first, to_letter));
        let numbers = (0..board.height)
            .filter_map(|row| cells().find(|it| it.row == row))
            .map(|first| label((first.row + 1).to_string(), first, to_number));
        let lines = if style == Style::Points {
            rules.lines()
        } else {
            Vec::new()
        };
        let path = |line: &Line| match line.is_curved {
            true => curve::through(&Vec::from_iter(line.points.iter().copied().map(centre))),
            false => line.path().map(centre).collect(),
        };
        let named_centre = |square: Square| (square.to_string(), centre(square));
        let marked = |sides_of: fn(&RulesOfPlay, Square) -> Vec<Side>| {
            let mark = |square: Square| {
                let sides = Vec::from_iter(sides_of(rules, square).into_iter().map(SideName::from));
                (!sides.is_empty()).then(|| (square.to_string(), sides))
            };
            board.squares().filter_map(mark).collect()
        };
        Self {
            style,
            pitch,
            size: at(board.width - 1, board.levels() - 1).map(|last| last + inset),
            centres: board.squares().map(named_centre).collect(),
            holes: board.holes.iter().map(named_centre).collect(),
            crowning: marked(RulesOfPlay::named_crowning),
            goals: marked(RulesOfPlay::goal_of),
            lines: lines.iter().map(path).collect(),
            labels: letters.chain(numbers).collect(),
        }
    }

    pub(super) fn has_squares(&self) -> bool {
        matches!(self.style, Style::Checkered | Style::Plain)
    }

    /// Puts Black at the bottom. The labels of rows and columns keep to their edges.
    pub(super) fn turn_round(&mut self) {
        let size = self.size;
        let turned = |at: Point| [0, 1].map(|axis| size[axis] - at[axis]);
        let squares = self.centres.values_mut().chain(self.holes.values_mut());
        for at in squares.chain(self.lines.iter_mut().flatten()) {
            *at = turned(*at);
        }
        for Label { text, at } in &mut self.labels {
            let ([left, top], [right, bottom]) = (*at, turned(*at));
            *at = match text.starts_with(char::is_numeric) {
                _ if self.style == Style::Hexagons => [right, bottom],
                true => [left, bottom],
                false => [right, top],
            };
        }
    }

    /// Measures a point of a board of points in columns and rows, from the top left square.
    pub(super) fn on_paper(&self, at: Point) -> Point {
        [0, 1].map(|axis| (at[axis] - POINTS_INSET) / self.pitch[axis])
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, ts(rename = "Side"))]
pub(crate) enum SideName {
    White,
    Black,
}

impl From<Side> for SideName {
    fn from(side: Side) -> Self {
        match side {
            Side::White => Self::White,
            Side::Black => Self::Black,
        }
    }
}
