//! Waits for files that another program has open, which on Windows cannot be replaced.

use std::{io, thread, time::Duration};

const PAUSE: Duration = Duration::from_millis(10);
const MAX_PAUSES: usize = 200;

/// Says whether `cause` may only mean that the file is open elsewhere.
pub(super) fn is_busy(cause: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    const DELETE_PENDING: i32 = 303;
    cfg!(windows)
        && matches!(
            cause.raw_os_error(),
            Some(ACCESS_DENIED | SHARING_VIOLATION | DELETE_PENDING)
        )
}

/// Tries again for a while if the file is busy: readers and virus scanners soon let go.
pub(super) fn patiently<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for _ in 0..MAX_PAUSES {
        match attempt() {
            Err(cause) if is_busy(&cause) => thread::sleep(PAUSE),
            outcome => return outcome,
        }
    }
    attempt()
}
