//! Shares numbered tasks between threads.

use std::ops::Range;

use rayon::prelude::*;

use crate::diagnostics::Result;

/// Runs `task` for each of `numbers` on rayon's current thread pool, until one fails. It takes any closure
/// as one type, since each type adds a copy of rayon's code to the build.
pub(crate) fn in_parallel(
    numbers: Range<usize>,
    task: &(dyn Fn(usize) -> Result<()> + Sync),
) -> Result<()> {
    match numbers.len() {
        1 => task(numbers.start),
        _ => numbers.into_par_iter().with_max_len(1).try_for_each(task),
    }
}
