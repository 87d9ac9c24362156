//! Draws a ring as a smooth curve through its points.

use super::figure::Point;

/// The curve between two points is made of this many straight pieces.
const PIECES: u8 = 12;

/// Gives a closed path through `points`. If they are spread evenly round a circle, it is that circle.
pub(super) fn through(points: &[Point]) -> Vec<Point> {
    let point = |index: usize| points[index % points.len()];
    let mut path = Vec::new();
    for index in 0..points.len() {
        let [before, start, end, after] = [points.len() - 1, 0, 1, 2].map(|it| point(index + it));
        let controls = [
            start,
            handle(before, start, end),
            handle(after, end, start),
            end,
        ];
        path.extend(
            (0..PIECES).map(|piece| bezier(controls, f32::from(piece) / f32::from(PIECES))),
        );
    }
    path.push(points[0]);
    path
}

/// Gives the control point beside `at`, for a curve that comes from `before` and goes on to `next`.
fn handle(before: Point, at: Point, next: Point) -> Point {
    let ([in_x, in_y], _) = heading(before, at);
    let ([out_x, out_y], chord) = heading(at, next);
    let ([x, y], _) = heading([0.0, 0.0], [in_x + out_x, in_y + out_y]);
    // This length makes a Bézier curve follow an arc of a circle. Sharp bends are kept tighter, so
    // that the curve stays near its lines.
    let cosine = x * out_x + y * out_y;
    let length = chord * 2.0 / (3.0 * (1.0 + cosine)) * (cosine / 0.7).min(1.0).powi(2);
    [at[0] + x * length, at[1] + y * length]
}

/// Gives the way from `start` to `end` as a step of length 1, and how far it is.
fn heading(start: Point, end: Point) -> (Point, f32) {
    let [x, y] = [end[0] - start[0], end[1] - start[1]];
    let length = x.hypot(y).max(f32::EPSILON);
    ([x / length, y / length], length)
}

fn bezier(controls: [Point; 4], share: f32) -> Point {
    let rest = 1.0 - share;
    let weights = [
        rest.powi(3),
        3.0 * rest * rest * share,
        3.0 * rest * share * share,
        share.powi(3),
    ];
    [0, 1].map(|axis| {
        controls
            .iter()
            .zip(weights)
            .map(|(it, weight)| it[axis] * weight)
            .sum()
    })
}

#[test]
fn points_on_a_circle_give_that_circle() {
    for count in [4_u8, 6, 9] {
        let angle = |nth: u8| f32::from(nth) * std::f32::consts::TAU / f32::from(count);
        let points = Vec::from_iter((0..count).map(|nth| [angle(nth).cos(), angle(nth).sin()]));
        for [x, y] in through(&points) {
            assert!((x.hypot(y) - 1.0).abs() < 0.001, "{count} points: {x}, {y}");
        }
    }
}
