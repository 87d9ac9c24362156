//! Gives each named kind of piece a shape of its own, for pictures and for the workbench.

use crate::rules::Kind;

/// Gives the outline of a named kind as an SVG path around the origin, about 18 units each way. Men and kings
/// are round, and have none.
pub(crate) fn outline(kind: Kind) -> Option<&'static str> {
    match kind {
        Kind::Man | Kind::King => None,
        // These are a square, a triangle, a diamond and a star.
        Kind::Third => Some("M-16-16h32v32h-32z"),
        Kind::Fourth => Some("M0-21 20 14h-40z"),
        Kind::Fifth => Some("M0-21 21 0 0 21-21 0z"),
        Kind::Sixth => Some(
            "M0-21 6.5-11.3 18.2-10.5 13 0 18.2 10.5 6.5 11.3 0 21-6.5 11.3-18.2 10.5-13 0-18.2-10.5-6.5-11.3z",
        ),
    }
}
