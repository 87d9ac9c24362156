//! Draws the arrows and the dots of a picture.

use super::{Picture, Purpose};
use crate::{Route, Square};

/// A shaft ends this far short of the centre of its last square, within the head.
const NECK: f32 = 10.0;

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
        if !route.variant.rules_of_play().board.is_drawn() || !route.as_move().is_capture() {
            return Self::through(route.path());
        }
        // A jump may follow a bend, so a straight arrow would miss its victim.
        let mut victims = route.captured();
        Self::through(
            route
                .path()
                .flat_map(|it| [Some(it), victims.next()])
                .flatten(),
        )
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
    /// Draws the shafts of the arrows. They go under the pieces, so that a piece that is jumped
    /// stays in view.
    pub(super) fn draw_shafts(&self) -> Vec<String> {
        let shaft = |arrow: &Arrow| {
            let mut points = self.points_of(arrow);
            let [.., before, last] = points[..] else {
                return None;
            };
            points.pop();
            points.push(towards(last, before, NECK));
            let bends = Vec::from_iter(points.iter().map(|[x, y]| format!("{x:.1} {y:.1}")));
            let dashes = if arrow.is_refused {
                r#" stroke-dasharray="8 5""#
            } else {
                ""
            };
            Some(self.stroke(arrow, &format!("M{}", bends.join("L")), dashes))
        };
        self.options.arrows.iter().filter_map(shaft).collect()
    }

    /// Draws what goes over the pieces: the dots, and the end of each arrow.
    pub(super) fn draw_marks(&self) -> Vec<String> {
        // A black dot must not look like a piece.
        let radius = if self.palette.needs_outlines { 7 } else { 10 };
        let dots = self.options.dots.iter().map(|&square| {
            let ((x, y), ink) = (self.centre(square), self.palette.arrow);
            format!(r##"<circle cx="{x}" cy="{y}" r="{radius}" fill="{ink}" stroke="#fff" stroke-width="2"/>"##)
        });
        let ends = self
            .options
            .arrows
            .iter()
            .filter_map(|it| self.draw_end(it));
        dots.chain(ends).collect()
    }

    fn draw_end(&self, arrow: &Arrow) -> Option<String> {
        let bold = self.boldness();
        Some(match self.points_of(arrow)[..] {
            [] => return None,
            [.., [x, y]] if arrow.is_refused => {
                let (arm, bar) = (9.0 * bold, 18.0 * bold);
                self.stroke(
                    arrow,
                    &format!("M{x} {y}m-{arm}-{arm}l{bar} {bar}m0-{bar}l-{bar} {bar}"),
                    "",
                )
            }
            [[x, y]] => self.stroke(
                arrow,
                &format!("M{x} {y}m-19 0a19 19 0 1 0 38 0a19 19 0 1 0-38 0"),
                "",
            ),
            [.., before, [x, y]] => format!(
                r##"<path class="head" transform="translate({x} {y})rotate({:.0})scale({bold})" d="M7 0l-17-10v20z" fill="{}" stroke="#fff" stroke-width="1.5"/>"##,
                libm::atan2f(y - before[1], x - before[0]).to_degrees(),
                self.palette.arrow
            ),
        })
    }

    /// Gives the centres of an arrow's squares, or none if it leaves the board.
    fn points_of(&self, arrow: &Arrow) -> Vec<[f32; 2]> {
        let board = self.position.variant().rules_of_play().board;
        if !arrow.path.iter().all(|&it| board.is_playable(it)) {
            return Vec::new();
        }
        let centres = arrow.path.iter().map(|&it| self.centre(it));
        centres.map(|(x, y)| [x as f32, y as f32]).collect()
    }

    /// Draws a line of an arrow. A white border keeps it clear on any ground.
    fn stroke(&self, arrow: &Arrow, shape: &str, dashes: &str) -> String {
        let ink = if arrow.is_refused {
            self.palette.warning
        } else {
            self.palette.arrow
        };
        let width = 5.0 * self.boldness();
        format!(
            r##"<g class="arrow" fill="none" stroke-linejoin="round"><path d="{shape}" stroke="#fff" stroke-width="{}"/><path d="{shape}" stroke="{ink}" stroke-width="{width}"{dashes}/></g>"##,
            width + 3.0
        )
    }

    /// Gives how much heavier than usual its marks are, so that they show in a very small picture.
    fn boldness(&self) -> f32 {
        if self.options.purpose == Purpose::Thumbnail {
            1.5
        } else {
            1.0
        }
    }
}

/// Gives the point that is `distance` from `from`, on the way to `to`.
fn towards(from: [f32; 2], to: [f32; 2], distance: f32) -> [f32; 2] {
    let length = libm::hypotf(to[0] - from[0], to[1] - from[1]);
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * distance / length)
}
