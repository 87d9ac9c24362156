//! Reads and writes games as PDN.

mod export;
mod import;
mod notes;

pub(crate) use export::Export;
pub(crate) use import::Import;
use notes::Notes;

use crate::Variant;

/// Says whether two variants have the same rules of play and the same notation.
fn are_alike(one: &Variant, other: &Variant) -> bool {
    one.plays_as(other) && one.notation() == other.notation()
}
