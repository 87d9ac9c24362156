//! A language server for rule files.
//!
//! Requests are answered at once, in order. Checking runs a file's tests, so it has its own thread.

mod bundled;
mod checker;
mod colours;
mod diagnostics;
mod documents;
mod inheritance;
mod positions;
mod roles;
