//! Offers a view of a `Progress` that can only tell whether it is cancelled.

use std::{
    fmt,
    panic::{AssertUnwindSafe, RefUnwindSafe},
    sync::Arc,
};

use super::Progress;

/// A `Stop` says whether some work is cancelled. A variant can hold one and still be plain data to
/// the compiler, so that positions stay fit to be a map's keys.
#[derive(Clone)]
pub(crate) struct Stop(Arc<dyn Fn() -> bool + Send + Sync + RefUnwindSafe>);

impl Stop {
    pub fn of(progress: &Progress) -> Self {
        let progress = AssertUnwindSafe(progress.clone());
        Self(Arc::new(move || progress.is_cancelled()))
    }

    pub fn is_due(&self) -> bool {
        self.0()
    }
}

impl fmt::Debug for Stop {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Stop").field(&self.is_due()).finish()
    }
}
