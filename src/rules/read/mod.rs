//! Reads rule files: finds them, follows `extends`, and lays each file's settings over its
//! parent's.

mod braces;
pub(crate) mod bundled;
mod draft;
mod extends;
mod file;
mod files;
mod kinds;
mod lookup;
mod misplaced;
mod statements;
mod test_blocks;

pub(super) use draft::DraftRules;
pub(crate) use extends::{extends_line, parents};
pub(super) use extends::{read_chain, statements_of};
pub(crate) use file::RuleFile;
pub use files::Files;
pub(super) use statements::{Statement, Statements};
