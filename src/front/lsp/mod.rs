//! A language server for rule files.
//!
//! Requests are answered at once, in order. Checking runs a file's tests, so it has its own thread.

mod bundled;
mod checker;
mod colours;
mod completion;
mod diagnostics;
mod documents;
mod hover;
mod inheritance;
mod positions;
mod requests;
mod roles;
mod server;

use std::error::Error;

use lsp_server::Connection;
use lsp_types::{InitializeParams, InitializeResult, ServerInfo};

use server::Server;

pub(super) type Fault = Box<dyn Error>;

/// Speaks the protocol on standard input and output until the editor ends it.
pub(super) fn serve() -> Result<(), Fault> {
    let (connection, threads) = Connection::stdio();
    let ended = converse(&connection);
    let has_lost_input = connection
        .receiver
        .try_recv()
        .is_err_and(|it| it.is_disconnected());
    drop(connection);
    // The reader knows best why its input ended. Until then, it cannot be waited for.
    if ended.is_ok() || has_lost_input {
        threads.join()?;
    }
    ended
}

fn converse(connection: &Connection) -> Result<(), Fault> {
    let (id, parameters) = connection.initialize_start()?;
    let client: InitializeParams = serde_json::from_value(parameters)?;
    let reply = InitializeResult {
        capabilities: requests::capabilities(),
        server_info: Some(ServerInfo {
            name: env!("CARGO_PKG_NAME").to_owned(),
            version: Some(env!("CARGO_PKG_VERSION").to_owned()),
        }),
    };
    connection.initialize_finish(id, serde_json::to_value(reply)?)?;
    Server::new(connection, client.capabilities).run()
}
