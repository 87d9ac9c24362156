//! Holds the ways in: the command line, the Hub and DXP protocols, the workbench and the language
//! server, with what they share.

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
