//! Runs tasks on all threads, and delivers their results in order.

use std::{
    collections::BTreeMap,
    sync::{Mutex, PoisonError},
};

use rayon::prelude::*;

use crate::diagnostics::Result;

/// Runs tasks `0..tasks` on the current thread pool, and gives `keep` each result in that order,
/// whichever ends first. If one fails, `keep` still gets every result that there is.
pub(crate) fn in_order<T: Send>(
    tasks: u64,
    run: &(dyn Fn(u64) -> Result<T> + Sync),
    keep: &mut (dyn FnMut(u64, T) -> Result<()> + Send),
) -> Result<()> {
    let queue = Mutex::new(Queue {
        next: 0,
        waiting: BTreeMap::new(),
        keep,
    });
    let all_run = on_all_threads(tasks, &|task| {
        let result = run(task)?;
        let mut queue = queue.lock().unwrap_or_else(PoisonError::into_inner);
        queue.add(task, result)
    });
    let mut queue = queue.into_inner().unwrap_or_else(PoisonError::into_inner);
    // Results are left waiting only behind a task that failed.
    while let Some((task, result)) = queue.waiting.pop_first() {
        (queue.keep)(task, result)?;
    }
    all_run
}

fn on_all_threads(tasks: u64, run: &(dyn Fn(u64) -> Result<()> + Sync)) -> Result<()> {
    (0..tasks).par_bridge().try_for_each(run)
}

struct Queue<T, F> {
    next: u64,
    waiting: BTreeMap<u64, T>,
    keep: F,
}

impl<T, F: FnMut(u64, T) -> Result<()>> Queue<T, F> {
    fn add(&mut self, task: u64, result: T) -> Result<()> {
        self.waiting.insert(task, result);
        while let Some(result) = self.waiting.remove(&self.next) {
            self.next += 1;
            (self.keep)(self.next - 1, result)?;
        }
        Ok(())
    }
}
