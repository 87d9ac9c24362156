//! Answers the workbench's page, in JSON, with no transport and no files.
//!
//! The page's own types, in `web/page/service.d.ts`, describe each route's request and reply. They
//! change with the page, so other programs are better served by the rest of this library.
//!
//! An answer is `{"reply": ...}`, or `{"error": {"code": ..., "message": ..., "help": ...}}`.
//!
//! ```
//! let answer = draughtsman::service::answer("search", r#"{"words": "frisian"}"#);
//! assert!(answer.starts_with(r#"{"reply":{"families":"#));
//! ```

mod analysing;
pub(crate) mod comparing;
mod designing;
pub(crate) mod drawing;
pub(crate) mod editing;
pub(crate) mod exchange;
pub(crate) mod gallery;
pub(crate) mod game_state;
mod json;
pub(crate) mod language;
pub(crate) mod measuring;
mod parents;
mod pickable;
pub(crate) mod playing;
pub(crate) mod reply;
mod request;
mod routes;
mod solving;
mod view;

pub use json::{Job, answer};
pub(crate) use request::{DRAFT, Request, Workspace};
pub(crate) use routes::add_every_request;

#[cfg(all(feature = "fetched-weights", target_family = "wasm"))]
pub use crate::engine::weights::weights_folder::WeightsHost;
