//! Chooses how the squared paper of a drawn board is stretched.

use super::figure::Point;
use crate::{Square, rules::Board};

const ROOT_THREE: f32 = 1.732;
/// A row may be this many times as tall as a column is wide. The square root of 3 makes the
/// hexagons of squared paper regular.
const STRETCHES: [f32; 5] = [1.0, ROOT_THREE, 2.0, 1.0 / ROOT_THREE, 0.5];

/// Gives the distances between columns and between rows that leave the most room for each piece in
/// a square picture. The nearest points are then at least 1 apart.
pub(super) fn pitch(board: &Board) -> Point {
    let points: Vec<Square> = board.squares().collect();
    let mut best = (0.0, [1.0, 1.0]);
    for stretch in STRETCHES {
        let gap = narrowest_gap(&points, stretch);
        let size = f32::from(board.width - 1).max(stretch * f32::from(board.height - 1));
        // A stretch has to gain more than rounding does.
        if gap / size > best.0 * 1.05 {
            // The names of columns and rows need some room too.
            let scale = (1.0 / gap).max(0.5 / stretch.min(1.0));
            best = (gap / size, [scale, scale * stretch]);
        }
    }
    best.1
}

fn narrowest_gap(points: &[Square], stretch: f32) -> f32 {
    let mut narrowest = f32::from(Board::MAX_SIZE);
    for (index, one) in points.iter().enumerate() {
        for &other in &points[..index] {
            let (columns, rows) = one.offset_to(other);
            narrowest = narrowest.min(f32::from(columns).hypot(f32::from(rows) * stretch));
        }
    }
    narrowest
}
