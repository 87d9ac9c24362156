//! The language server brings checks, completion and hover for rule files to editors.
//!
//! Requests are answered at once, in order. Checking runs a file's tests, so it has its own thread.

mod bundled;
mod checker;
mod client;
mod colours;
mod completion;
mod context;
mod diagnostics;
mod documents;
mod hover;
mod positions;
mod requests;
mod server;
mod session;
mod transport;
mod uris;

use std::error::Error;

pub(super) use session::serve;

pub(super) type Failure = Box<dyn Error>;
