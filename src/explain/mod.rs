//! Explains what is wrong with a rule file, why a move is not legal, and how two variants differ.
//!
//! These are the commands `check`, `why` and `diff`, as functions.

mod check;
mod diff;
pub(crate) mod examples;
mod why;

pub(crate) use check::check_file;
pub use check::{Checked, check};
pub(crate) use diff::Finding;
pub(crate) use diff::settings_that_differ;
pub use diff::{Difference, SettingDifference, Witness, diff};
pub use why::{Refusal, Ruling, why};
pub(crate) use why::{play_line, read_explained};
