//! What is wrong with a rule file, why a move is not legal, and how two variants differ.

pub(crate) mod check;
#[cfg(feature = "cli")]
pub(crate) mod diff;
pub(crate) mod why;
