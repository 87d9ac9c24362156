//! Draws the scores of a game as bars of text: White's lead upward, and Black's downward.

use super::{Frame, GraphLayout, ScorePoint};
use crate::analysis::Analysis;

const MOST_COLUMNS: usize = 70;
const ROWS_TO_A_SIDE: i32 = 4;
/// A row is this many hundredths of a man tall. A block can fill half a row.
const ROW: i32 = 50;
const LABEL_WIDTH: usize = 8;
const COLUMNS_BETWEEN_NUMBERS: usize = 10;

/// The rows count in hundredths of a man, out from the level line.
const FRAME: Frame = Frame {
    left: 0.0,
    width: MOST_COLUMNS as f32,
    level: 0.0,
    man: 100.0,
};

/// Draws the scores of a game as bars of text, with a `?` on the level line at each error. A game
/// with no moves has no graph.
pub fn score_graph_text(analysis: &Analysis) -> String {
    let GraphLayout { points, .. } = GraphLayout::new(analysis, &FRAME);
    if points.is_empty() {
        return String::new();
    }
    let columns: Vec<&[ScorePoint]> = points.chunks(points.len().div_ceil(MOST_COLUMNS)).collect();
    let line = |label: &str, cell: &dyn Fn(&[ScorePoint]) -> char| {
        let cells: String = columns.iter().map(|column| cell(column)).collect();
        format!("{label:>LABEL_WIDTH$} {cells}")
            .trim_end()
            .to_owned()
            + "\n"
    };
    let bars = |name: &str, sign: i32, half_block: char, row: i32| {
        let label = match row + 1 {
            ROWS_TO_A_SIDE => format!("{name} {}", ROWS_TO_A_SIDE * ROW / 100),
            rows if rows * ROW % 100 == 0 => (rows * ROW / 100).to_string(),
            _ => String::new(),
        };
        line(&label, &|column| {
            let score = column.last().map_or(0, |it| -it.y.round() as i32);
            match (sign * score - row * ROW + ROW / 4).div_euclid(ROW / 2) {
                ..=0 => ' ',
                1 => half_block,
                2.. => '█',
            }
        })
    };
    let has_error = |column: &[ScorePoint]| column.iter().any(|it| it.after.mark().is_some());
    let mut text = String::new();
    text.extend(
        (0..ROWS_TO_A_SIDE)
            .rev()
            .map(|row| bars("White", 1, '▄', row)),
    );
    text += &line("0", &|column| if has_error(column) { '?' } else { '─' });
    text.extend((0..ROWS_TO_A_SIDE).map(|row| bars("Black", -1, '▀', row)));
    let number = |column: &&[ScorePoint]| {
        format!(
            "{:<COLUMNS_BETWEEN_NUMBERS$}",
            column[0].after.move_number().turn
        )
    };
    let numbers: String = columns
        .iter()
        .step_by(COLUMNS_BETWEEN_NUMBERS)
        .map(number)
        .collect();
    text + &format!("{:>LABEL_WIDTH$} {}\n", "move", numbers.trim_end())
}
