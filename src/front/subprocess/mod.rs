//! Starts other programs and talks to them. They may crash, stall or say anything.

mod command_line;
mod framing;
mod group;
mod last_words;
mod link;
mod log;
mod process;

pub(super) use command_line::CommandLine;
pub(super) use framing::Framing;
pub(super) use last_words::LastWords;
pub(super) use link::{Link, Silence};
pub(super) use log::Log;
pub(super) use process::Process;
