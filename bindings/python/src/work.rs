//! Runs long work so that other Python threads can go on, and Ctrl-C can stop it.

use std::{
    mem, process,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use draughtsman::{Error, Progress};
use pyo3::{
    exceptions::{PyOSError, PyValueError},
    prelude::*,
};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::values::OrRaise;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
const STACK_BYTES: usize = 8 << 20;
const MAX_THREADS: usize = 1024;

/// Workers are the threads that do the work while the caller waits, since Python handles signals only
/// on its main thread. They start when they are first needed, and again in a forked process, which
/// inherits no threads.
pub struct Workers {
    threads: usize,
    /// The pool is kept with the ID of the process that started it.
    started: Option<(ThreadPool, u32)>,
}

impl Workers {
    pub fn new(threads: usize) -> Self {
        Self {
            threads,
            started: None,
        }
    }

    pub fn run<T: Send>(
        &mut self,
        py: Python<'_>,
        progress: Progress,
        work: impl FnOnce(&Progress) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let mut answer = None;
        self.wait_for(py, &progress, Box::new(|| answer = Some(work(&progress))))?;
        answer.expect("a scope waits for its work").or_raise()
    }

    fn wait_for(
        &mut self,
        py: Python<'_>,
        progress: &Progress,
        work: Box<dyn FnOnce() + Send + '_>,
    ) -> PyResult<()> {
        let pool = self.pool()?;
        py.detach(|| {
            pool.in_place_scope(|scope| {
                let (alive, ended) = mpsc::channel::<()>();
                scope.spawn(|_| {
                    work();
                    drop(alive);
                });
                while ended.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    Python::attach(|py| py.check_signals()).inspect_err(|_| progress.cancel())?;
                }
                Ok(())
            })
        })
    }

    fn pool(&mut self) -> PyResult<&ThreadPool> {
        self.forget_inherited_pool();
        let started = match self.started.take() {
            Some(started) => started,
            None => {
                let builder = ThreadPoolBuilder::new().num_threads(self.threads);
                let pool = builder.stack_size(STACK_BYTES).build();
                (
                    pool.map_err(|it| PyOSError::new_err(it.to_string()))?,
                    process::id(),
                )
            }
        };
        Ok(&self.started.insert(started).0)
    }

    /// Leaks a pool from before a fork, since dropping it could wait on a lock that nobody will free.
    fn forget_inherited_pool(&mut self) {
        mem::forget(self.started.take_if(|(_, owner)| *owner != process::id()));
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.forget_inherited_pool();
    }
}

/// Does one piece of work on threads of its own.
pub fn run<T: Send>(
    py: Python<'_>,
    threads: usize,
    progress: Progress,
    work: impl FnOnce(&Progress) -> Result<T, Error> + Send,
) -> PyResult<T> {
    Workers::new(threads).run(py, progress, work)
}

/// Checks a number of threads, where `None` means one for each core.
pub fn thread_count(asked: Option<usize>) -> PyResult<usize> {
    match asked {
        None => Ok(thread::available_parallelism().map_or(1, usize::from)),
        Some(threads @ 1..=MAX_THREADS) => Ok(threads),
        Some(_) => Err(PyValueError::new_err(format!(
            "threads must be from 1 to {MAX_THREADS}"
        ))),
    }
}

pub fn duration(seconds: f64) -> PyResult<Duration> {
    let time = Duration::try_from_secs_f64(seconds)
        .ok()
        .filter(|it| !it.is_zero());
    time.ok_or_else(|| PyValueError::new_err("time must be a number of seconds above 0"))
}
