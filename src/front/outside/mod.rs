//! Other programs, which may crash, stall or say anything.

mod command_line;
mod link;
mod process;

pub(super) use command_line::CommandLine;
pub(super) use link::{Link, Silence};
pub(super) use process::Process;
