//! Draws the arrows and the dots that go over a picture's pieces.

use super::Picture;
use crate::{Route, Square};

/// An arrow starts this far from the centre of its first square, which leaves the piece in view.
const TAIL: f32 = 13.0;
const HEAD: f32 = 17.0;

/// An arrow leads through some squares. With only one, it is a ring around that.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arrow {
    path: Vec<Square>,
    is_refused: bool,
}

impl Arrow {
    /// Makes an arrow through `path`, whether or not that is a move.
    pub fn through(path: impl IntoIterator<Item = Square>) -> Self {
        let mut path = Vec::from_iter(path);
        path.dedup();
        Self {
            path,
            is_refused: false,
        }
    }

    /// Makes the arrow of a move, through each square that it lands on.
    pub fn of(route: &Route) -> Self {
        Self::through(route.path())
    }

    /// Makes it the arrow of a move that is not allowed, which is dashed and ends in a cross.
    #[must_use]
    pub fn refused(self) -> Self {
        Self {
            is_refused: true,
            ..self
        }
    }
}

impl Picture<'_> {
    pub(super) fn draw_marks(&self) -> Vec<String> {
        let board = self.position.variant().rules_of_play().board;
        let mut parts = Vec::new();
        for &square in &self.options.dots {
            let ((x, y), ink) = (self.centre(square), self.palette.arrow);
            parts.push(format!(
                r##"<circle cx="{x}" cy="{y}" r="8" fill="{ink}" stroke="#fff" stroke-width="2"/>"##
            ));
        }
        let is_on_board = |it: &&Arrow| it.path.iter().all(|&square| board.is_playable(square));
        let arrows = self.options.arrows.iter().filter(is_on_board);
        parts.extend(arrows.filter_map(|it| self.draw_arrow(it)));
        parts
    }

    fn draw_arrow(&self, Arrow { path, is_refused }: &Arrow) -> Option<String> {
        let centres = path.iter().map(|&it| self.centre(it));
        let mut points = Vec::from_iter(centres.map(|(x, y)| [x as f32, y as f32]));
        let [x, y] = *points.last()?;
        let ink = if *is_refused {
            self.palette.warning
        } else {
            self.palette.arrow
        };
        let mut strokes = Vec::new();
        let mut head = String::new();

        if let [.., before, last] = points[..] {
            points[0] = towards(points[0], points[1], TAIL);
            points.pop();
            points.push(towards(
                last,
                before,
                if *is_refused { 10.0 } else { HEAD - 7.0 },
            ));
            let bends = Vec::from_iter(points.iter().map(|[x, y]| format!("{x:.1} {y:.1}")));
            strokes.push((format!("M{}", bends.join("L")), *is_refused));
            let degrees = libm::atan2f(y - before[1], x - before[0]).to_degrees();
            if !is_refused {
                head = format!(
                    r##"<path transform="translate({x} {y})rotate({degrees:.0})" d="M7 0l-{HEAD} -10v20z" fill="{ink}" stroke="#fff" stroke-width="1.5"/>"##
                );
            }
        } else if !is_refused {
            strokes.push((
                format!("M{x} {y}m-19 0a19 19 0 1 0 38 0a19 19 0 1 0-38 0"),
                false,
            ));
        }
        if *is_refused {
            strokes.push((format!("M{x} {y}m-9-9l18 18m0-18l-18 18"), false));
        }

        // A white border keeps it clear on black pieces and dark squares.
        let mut drawn = r#"<g class="arrow" fill="none" stroke-linejoin="round">"#.to_owned();
        for (shape, is_dashed) in strokes {
            let dashes = if is_dashed {
                r#" stroke-dasharray="8 5""#
            } else {
                ""
            };
            drawn += &format!(
                r##"<path d="{shape}" stroke="#fff" stroke-width="8"/><path d="{shape}" stroke="{ink}" stroke-width="5"{dashes}/>"##
            );
        }
        Some(drawn + &head + "</g>")
    }
}

/// Gives the point that is `distance` from `from`, on the way to `to`.
fn towards(from: [f32; 2], to: [f32; 2], distance: f32) -> [f32; 2] {
    let length = libm::hypotf(to[0] - from[0], to[1] - from[1]);
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * distance / length)
}
