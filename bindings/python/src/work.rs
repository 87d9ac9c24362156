//! Long work, which leaves the interpreter to other threads and stops for Ctrl-C.

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use draughtsman::{Error, Progress};
use pyo3::{
    exceptions::{PyOSError, PyValueError},
    prelude::*,
};
use rayon::ThreadPoolBuilder;

use crate::values::OrRaise;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
const STACK_BYTES: usize = 8 << 20;
const MAX_THREADS: usize = 1024;

/// Python handles signals only on its main thread, so the caller waits and the work goes on a pool.
/// Each call has its own, since rayon's shared one would hang in a forked process.
pub fn run<T: Send>(
    py: Python<'_>,
    threads: usize,
    progress: Progress,
    work: impl FnOnce(&Progress) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let pool = ThreadPoolBuilder::new()
        .num_threads(threads)
        .stack_size(STACK_BYTES);
    let pool = pool
        .build()
        .map_err(|it| PyOSError::new_err(it.to_string()))?;
    let mut answer = None;
    py.detach(|| {
        pool.in_place_scope(|scope| {
            let (alive, ended) = mpsc::channel::<()>();
            scope.spawn(|_| {
                answer = Some(work(&progress));
                drop(alive);
            });
            while ended.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                Python::attach(|py| py.check_signals()).inspect_err(|_| progress.cancel())?;
            }
            PyResult::Ok(())
        })
    })?;
    answer.expect("a scope waits for its work").or_raise()
}

/// `None` is one for each core.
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
