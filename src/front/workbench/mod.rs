//! The workbench: a page built into the binary, and the private routes that it asks.
//!
//! The page holds the draft and the game, and sends them with each request, so the server keeps
//! almost nothing.

mod assets;
mod document;
mod file_routes;
mod guard;
mod jobs;
#[cfg(test)]
mod page_types;
mod routes;

use std::{io, net::TcpListener, sync::Arc};

pub(super) use document::Document;
use tokio::sync::Semaphore;

struct Workbench {
    document: Document,
    jobs: jobs::Jobs,
    /// A permit for each request that may be worked on at once.
    workers: Arc<Semaphore>,
}

pub(super) fn serve(listener: TcpListener, document: Document) -> io::Result<()> {
    const WORKERS: usize = 6;
    let workbench = Workbench {
        document,
        jobs: jobs::Jobs::default(),
        workers: Arc::new(Semaphore::new(WORKERS)),
    };
    let router = routes::router(workbench, listener.local_addr()?.port());
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    runtime
        .block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await })
}
