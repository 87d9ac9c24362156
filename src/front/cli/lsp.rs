//! The `lsp` command runs a language server for editors.

use std::io::{self, IsTerminal};

use clap::Args;

use super::console::{Console, Status};
use crate::{
    diagnostics::{Code, Diagnostic, printable},
    front::lsp,
};

#[derive(Args)]
pub(super) struct Lsp {
    /// Some editors pass this; it changes nothing
    #[arg(long, hide = true)]
    stdio: bool,
}

impl Lsp {
    pub fn run(self, console: &mut Console) -> Status {
        if io::stdin().is_terminal() {
            console
                .remark("This is for an editor to start. It waits for one until you press Ctrl-C.");
        }
        Ok(lsp::serve().map_err(|cause| {
            let message = format!(
                "the language server stopped: {}",
                printable(&cause.to_string())
            );
            Diagnostic::error(Code::Unsupported, message)
                .help("standard input must speak the Language Server Protocol")
        })?)
    }
}
