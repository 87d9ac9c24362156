//! Other programs, which may crash, stall or say anything.

mod link;
mod process;

pub(super) use link::{Link, Silence};
pub(super) use process::Process;
