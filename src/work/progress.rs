//! How far a long job has come.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use crate::text::{Code, Diagnostic, Result};

/// Shared between the threads that work and whoever watches them.
#[derive(Debug, Default)]
pub(crate) struct Progress {
    done: AtomicU64,
    total: AtomicU64,
    is_cancelled: Arc<AtomicBool>,
}

impl Progress {
    pub fn begin(&self, total: u64) {
        self.done.store(0, Relaxed);
        self.total.store(total, Relaxed);
    }

    pub fn advance(&self, steps: u64) {
        self.done.fetch_add(steps, Relaxed);
    }

    pub fn reach(&self, steps: u64) {
        self.done.store(steps, Relaxed);
    }

    /// The steps done, and all of them.
    pub fn read(&self) -> (u64, u64) {
        (self.done.load(Relaxed), self.total.load(Relaxed))
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// Runs `work`, and cancels it if it takes longer than `time`.
    pub fn within<T>(&self, time: Duration, work: impl FnOnce() -> T) -> T {
        thread::scope(|scope| {
            let (_working, finished) = mpsc::channel::<()>();
            scope.spawn(move || (finished.recv_timeout(time) == Err(RecvTimeoutError::Timeout)).then(|| self.cancel()));
            work()
        })
    }

    /// The flag that `cancel` sets.
    pub fn cancellation(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.is_cancelled)
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }

    pub fn unless_cancelled(&self) -> Result<()> {
        if self.is_cancelled() {
            Err(Diagnostic::error(Code::Cancelled, "the work was cancelled").into())
        } else {
            Ok(())
        }
    }
}
