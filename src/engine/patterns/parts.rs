//! Numbers the smaller patterns inside a window's pattern, which the fit learns from fewer games.

use super::windows::Window;
use crate::Square;

/// A window has four parts: itself without its first row, last row, first column or last column.
pub(crate) const PARTS: usize = 4;

pub(super) fn number(windows: &[Window], weights: usize) -> (Vec<Option<[u32; PARTS]>>, usize) {
    let mut parts = vec![None; weights];
    let mut next = weights as u32;
    for window in windows {
        if parts[window.first_weight].is_some() {
            continue;
        }
        let cuts = cuts(&window.squares).map(|kept| {
            let first = next;
            next += 3_u32.pow(kept.len() as u32);
            (first, kept)
        });
        for pattern in 0..3_u32.pow(window.squares.len() as u32) {
            let part = |(first, kept): &(u32, Vec<u32>)| {
                let digits = kept
                    .iter()
                    .map(|&exponent| pattern / 3_u32.pow(exponent) % 3);
                first + digits.fold(0, |number, digit| 3 * number + digit)
            };
            parts[window.first_weight + pattern as usize] = Some(cuts.each_ref().map(part));
        }
    }
    (parts, next as usize)
}

/// Gives, for each part, the indices in `squares` of those that it keeps.
fn cuts(squares: &[Square]) -> [Vec<u32>; PARTS] {
    let sides: [fn(&Square) -> i32; PARTS] = [
        |it| it.row.into(),
        |it| -i32::from(it.row),
        |it| it.column.into(),
        |it| -i32::from(it.column),
    ];
    sides.map(|line| {
        let edge = squares.iter().map(line).min().unwrap_or(0);
        let kept = squares.iter().zip(0..).filter(|(it, _)| line(it) > edge);
        kept.map(|(_, exponent)| exponent).collect()
    })
}
