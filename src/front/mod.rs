//! The ways in: the command line, the Hub and DXP protocols, the workbench and the language server,
//! and what they share.

#[allow(missing_docs, reason = "it is no part of the library's interface")]
pub mod binding;
mod by_number;
pub(crate) mod cli;

pub(crate) mod dxp;
pub(crate) mod hub;
mod input;
mod interrupt;
mod lsp;
mod save;
mod subprocess;
mod workbench;
