//! Tells an editor about the text of a rule file. All offsets are in bytes.

mod completion;
mod cursor;
mod help;
mod hover;
mod inheritance;
mod roles;
mod term;
mod utf16;

pub(crate) use completion::{Candidate, complete};
pub(crate) use cursor::setting_at;
pub(crate) use help::help;
pub(crate) use hover::{definition, file_and_line, hover};
pub(crate) use inheritance::Lineage;
pub(crate) use roles::{Role, roles};
pub(crate) use utf16::{byte_offset, utf16_offset};
