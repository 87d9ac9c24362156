//! Draws a board of points, and the lines that join them.

use anstyle::Style;

use super::{Canvas, Diagram, paint};
use crate::{
    Side, Square,
    render::figure::{Figure, Point},
};

/// The margin leaves room for the rows' numbers.
const MARGIN: usize = 5;
/// A line that goes more than this many letters across for each one down is drawn in every column.
const FLAT: f32 = 2.5;

impl Diagram<'_> {
    pub(super) fn draw_points(&self) -> String {
        let board = self.board();
        let figure = Figure::new(self.position.variant().rules_of_play());
        // A letter is about twice as tall as it is wide.
        let [across, down] = match figure.pitch[1] / figure.pitch[0] {
            ..0.9 => [8, 2],
            1.1.. => [3, 3],
            _ => [4, 2],
        };
        let point = |square| {
            let (x, y) = self.place(square);
            (MARGIN + across * x, down * y)
        };
        let last = [
            across * usize::from(board.width - 1),
            down * usize::from(board.height - 1),
        ];
        let mut canvas = Canvas::default();
        let line_style = self.painted(paint::LINE, paint::DARK);
        for y in 0..=last[1] {
            canvas.write((MARGIN - 1, y), &" ".repeat(last[0] + 3), line_style);
        }
        let in_letters = |at: Point| {
            let [x, y] = figure.on_paper(at);
            let [x, y] = [x * across as f32, y * down as f32];
            match self.bottom {
                Side::White => [x, y],
                Side::Black => [last[0] as f32 - x, last[1] as f32 - y],
            }
        };
        for line in &figure.lines {
            for &ends in line.array_windows() {
                for ([x, y], sign) in strokes(ends.map(in_letters)) {
                    let at = (
                        MARGIN + (x as usize).min(last[0]),
                        (y as usize).min(last[1]),
                    );
                    let sign = self.line_sign(sign, canvas.letter(at));
                    canvas.write(at, &sign.to_string(), line_style);
                }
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
            let under = (point(square).0, last[1] + 1);
            canvas.write(under, &square.letter().to_string(), Style::new());
        }
        self.finish(canvas, point)
    }

    /// Gives the letter for a stroke that is written over `under`.
    fn line_sign(&self, sign: char, under: char) -> char {
        let sign = match (sign, under) {
            ('/', '\\' | '╲') | ('\\', '/' | '╱') => 'X',
            _ => sign,
        };
        match sign {
            _ if !self.has_colour => sign,
            '-' => '─',
            '|' => '│',
            '/' => '╱',
            '\\' => '╲',
            'X' => '╳',
            _ => sign,
        }
    }
}

/// Lists the letters of a straight piece of a line, each with its column and row.
fn strokes([start, end]: [Point; 2]) -> Vec<(Point, char)> {
    let [across, down] = [end[0] - start[0], end[1] - start[1]];
    let is_flat = across.abs() > FLAT * down.abs();
    let axis = usize::from(!is_flat);
    let [first, last] = [start[axis].min(end[axis]), start[axis].max(end[axis])];
    let stroke = |place: i32| {
        let share = (place as f32 - start[axis]) / (end[axis] - start[axis]);
        let [x, y] = [start[0] + share * across, start[1] + share * down];
        let sign = match y - y.round() {
            ..-0.2 if is_flat => '\'',
            0.2.. if is_flat => '.',
            _ if is_flat => '-',
            _ if across.abs() < 0.4 * down.abs() => '|',
            _ if (across > 0.0) == (down > 0.0) => '\\',
            _ => '/',
        };
        ([x.round(), y.round()], sign)
    };
    ((first - 0.01).ceil() as i32..=(last + 0.01).floor() as i32)
        .map(stroke)
        .collect()
}
