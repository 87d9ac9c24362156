//! Draws an alquerque board: points, and the lines that join them.

use anstyle::Style;

use super::{Canvas, Diagram, paint};
use crate::Square;

/// The margin leaves room for the rows' numbers.
const MARGIN: usize = 5;

impl Diagram<'_> {
    pub(super) fn draw_points(&self) -> String {
        let board = self.board();
        let point = |square| {
            let (x, y) = self.place(square);
            (MARGIN + 4 * x, 2 * y)
        };
        let mut canvas = Canvas::default();
        let line_style = self.painted(paint::LINE, paint::DARK);
        for y in 0..2 * usize::from(board.height) - 1 {
            let blank = " ".repeat(4 * usize::from(board.width) - 1);
            canvas.write((MARGIN - 1, y), &blank, line_style);
        }
        let [along, up, falling, rising] = if self.has_colour {
            ["───", "│", "╲", "╱"]
        } else {
            ["---", "|", "\\", "/"]
        };
        for [(x, y), (end_x, end_y)] in board.lines().map(|ends| ends.map(point)) {
            let middle = ((x + end_x) / 2, (y + end_y) / 2);
            match (x == end_x, y == end_y) {
                (true, _) => canvas.write(middle, up, line_style),
                (_, true) => canvas.write((middle.0 - 1, y), along, line_style),
                _ if (x < end_x) == (y < end_y) => canvas.write(middle, falling, line_style),
                _ => canvas.write(middle, rising, line_style),
            }
        }
        for square in board.squares() {
            let (x, y) = point(square);
            let contents = self.contents(square);
            let style = self.style(square, paint::DARK);
            // A piece is set off from the lines, and an empty point is part of them.
            if self.position.piece_at(square).is_some() {
                canvas.write((x - 1, y), &contents, style);
            } else {
                canvas.write((x, y), contents.trim(), style);
            }
        }
        for row in 0..board.height {
            let (_, y) = point(Square { column: 0, row });
            canvas.write((0, y), &format!("{:>3}", row + 1), Style::new());
        }
        for square in (0..board.width).map(|column| Square { column, row: 0 }) {
            let under = (point(square).0, 2 * usize::from(board.height) - 1);
            canvas.write(under, &square.letter().to_string(), Style::new());
        }
        self.finish(canvas, point)
    }
}
