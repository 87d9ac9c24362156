//! Defines the `lines` of a drawn board, as they are written.

use std::fmt;

use super::{Choice, Figure, Line, Square};
use crate::diagnostics::Span;

/// A drawing is the strokes of a `lines` setting, with the lines that they make.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Drawing {
    pub strokes: Vec<Stroke>,
    pub lines: Vec<Line>,
}

/// A stroke is one item of `lines`. Where it was written is no part of what it is.
#[derive(Clone, Debug)]
pub(crate) struct Stroke {
    /// A stroke with no figure is one line through its squares. A figure has two corners.
    pub figure: Option<Figure>,
    pub squares: Vec<Square>,
    pub written_at: Option<Span>,
}

impl PartialEq for Stroke {
    fn eq(&self, other: &Self) -> bool {
        (self.figure, &self.squares) == (other.figure, &other.squares)
    }
}

impl Eq for Stroke {}

impl Drawing {
    pub fn points(&self) -> impl Iterator<Item = Square> {
        self.lines
            .iter()
            .flat_map(|line| line.points.iter().copied())
    }

    /// Groups the points into the parts that no line joins. Each part is sorted.
    pub fn parts(&self) -> Vec<Vec<Square>> {
        let mut parts: Vec<Vec<Square>> = Vec::new();
        for line in &self.lines {
            let is_met = |part: &mut Vec<Square>| line.points.iter().any(|it| part.contains(it));
            let mut joined: Vec<Square> = parts.extract_if(.., is_met).flatten().collect();
            joined.extend(&line.points);
            joined.sort_unstable();
            joined.dedup();
            parts.push(joined);
        }
        parts.sort_unstable();
        parts
    }

    /// Returns a form that is equal for two drawings with the same lines.
    pub fn canonical(&self) -> Self {
        let mut lines: Vec<Line> = self.lines.iter().map(Line::canonical).collect();
        lines.sort_unstable();
        let stroke = |line: &Line| Stroke {
            figure: None,
            squares: line.path().collect(),
            written_at: None,
        };
        Self {
            strokes: lines.iter().map(stroke).collect(),
            lines,
        }
    }
}

impl Stroke {
    /// Lists the lines that it draws, each by its ends and bends.
    pub fn paths(&self) -> Vec<Vec<Square>> {
        let (Some(figure), &[first, last]) = (self.figure, &self.squares[..]) else {
            return vec![self.squares.clone()];
        };
        let [low, high] = first.corners_with(last);
        let at = |column, row| Square { row, column };
        let gap = if figure == Figure::Crossed { 2 } else { 1 };
        let rows = (low.row..=high.row).step_by(gap);
        let columns = (low.column..=high.column).step_by(gap);
        let mut paths = Vec::new();
        paths.extend(rows.map(|row| vec![at(low.column, row), at(high.column, row)]));
        paths.extend(columns.map(|column| vec![at(column, low.row), at(column, high.row)]));
        if figure == Figure::Grid {
            return paths;
        }
        // Both figures have the diagonals of the corners' colour. The lines of `crossed` skip the
        // other squares, which is why those are no points there.
        for row in low.row..high.row {
            for column in low.column..high.column {
                paths.push(if at(column, row).is_like_a1() == low.is_like_a1() {
                    vec![at(column, row), at(column + 1, row + 1)]
                } else {
                    vec![at(column + 1, row), at(column, row + 1)]
                });
            }
        }
        paths
    }
}

impl fmt::Display for Stroke {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(figure) = self.figure {
            write!(out, "{} ", figure.word())?;
        }
        let names: Vec<String> = self.squares.iter().map(Square::to_string).collect();
        out.write_str(&names.join("-"))
    }
}
