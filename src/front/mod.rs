//! The ways in: the command line, and what its commands share.

pub(crate) mod cli;
mod diagram;
mod json;
mod save;
mod svg;
