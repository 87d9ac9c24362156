//! The workbench is a page built into the binary, with the private routes that it asks.
//!
//! The page holds the draft and the game, and sends them with each request, so the server keeps
//! almost nothing.

mod assets;
mod browser;
mod copies;
mod data_folder;
mod document;
mod file_routes;
mod guard;
mod jobs;
#[cfg(test)]
mod page_types;
mod route;
mod routes;
mod secret;

use std::{io, net::TcpListener, sync::Arc};

pub(super) use browser::open_browser;
pub(super) use data_folder::DataFolder;
pub(super) use document::Document;
pub(super) use secret::Secret;
use tokio::sync::Semaphore;

struct Workbench {
    document: Document,
    folder: DataFolder,
    jobs: jobs::Jobs,
    /// Each request needs one of these permits while it is worked on.
    workers: Arc<Semaphore>,
}

pub(super) fn serve(
    listener: TcpListener,
    document: Document,
    folder: DataFolder,
    secret: Secret,
) -> io::Result<()> {
    const WORKERS: usize = 6;
    let workbench = Workbench {
        document,
        folder,
        jobs: jobs::Jobs::default(),
        workers: Arc::new(Semaphore::new(WORKERS)),
    };
    let router = routes::router(workbench, listener.local_addr()?.port(), secret);
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    runtime
        .block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await })
}
