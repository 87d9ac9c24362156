//! Tells an editor about the text of a rule file. All offsets are in bytes.

mod roles;

pub(crate) use roles::{Role, roles};
