//! The evaluation that is learned: a sum of weights, for patterns of men and a few counts.

mod features;
#[cfg(feature = "cli")]
mod parts;
mod symmetry;
mod windows;

#[cfg(feature = "cli")]
pub(crate) use parts::PARTS;

use crate::Side;

/// Turns a score for `side` into one for White, or back.
#[inline(always)]
pub(crate) fn sign(side: Side) -> i32 {
    match side {
        Side::White => 1,
        Side::Black => -1,
    }
}
