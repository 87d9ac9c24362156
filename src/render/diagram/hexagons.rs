//! Draws a hexagon of hexagons, each two lines tall.

use anstyle::Style;

use super::{Canvas, Diagram, paint};
use crate::{Side, Square};

/// The margin leaves room for the labels.
const MARGIN: usize = 5;

impl Diagram<'_> {
    pub(super) fn draw_hexagons(&self) -> String {
        let board = self.board();
        // Where a cell's contents start.
        let start = |square| {
            let (x, y) = self.place(square);
            (MARGIN + 4 * x, 1 + y)
        };
        let mut canvas = Canvas::default();
        let outline = self.painted(paint::LINE, paint::DARK);
        for (x, y) in board.squares().map(start) {
            canvas.write((x, y - 1), "___", outline);
            for (column, edges) in [(x - 1, ["/", "\\"]), (x + 3, ["\\", "/"])] {
                canvas.write((column, y), edges[0], outline);
                canvas.write((column, y + 1), edges[1], outline);
            }
        }
        for square in board.squares() {
            let (x, y) = start(square);
            canvas.write(
                (x, y),
                &self.contents(square),
                self.style(square, paint::DARK),
            );
            canvas.write(
                (x, y + 1),
                "___",
                self.painted(paint::LINE, self.ground(square, paint::DARK)),
            );
        }
        let cells = || board.without_holes().squares();
        for (x, y) in board.holes.iter().map(start) {
            canvas.write((x, y), " # ", Style::new());
        }
        // A label stands where its column or its row would have one more cell, on White's side.
        let beyond = |first: Square, is_to_right: bool| {
            let (x, y) = start(first);
            let is_upright = self.bottom == Side::White;
            let x = if is_to_right == is_upright {
                x + 4
            } else {
                x - 3
            };
            (x, if is_upright { y + 1 } else { y - 1 })
        };
        for index in 0..board.width {
            if let Some(first) = cells().find(|it| it.column == index) {
                canvas.write(
                    beyond(first, true),
                    &format!("{:>2}", first.letter()),
                    Style::new(),
                );
            }
            if let Some(first) = cells().find(|it| it.row == index) {
                canvas.write(
                    beyond(first, false),
                    &format!("{:<2}", index + 1),
                    Style::new(),
                );
            }
        }
        self.finish(canvas, start)
    }
}
