//! Typed requests and replies, free of any transport. `--json` and the workbench both come from them.
//!
//! The JSON that commands print is a promise to programs. These Rust types are not: they are public
//! so that a front end can be built in another crate of this project.

#![allow(missing_docs, reason = "the fields are JSON keys, which docs/commands.md describes")]

pub mod reply;
