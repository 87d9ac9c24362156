//! How far a long job has come.

use std::{
    fmt,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use web_time::Instant;

use crate::text::{Code, Diagnostic, Result};

/// A handle on long work: it tells how far the work has come, and can stop it.
///
/// Its clones share one state, so keep one and lend another to the work. Work that is cancelled
/// fails with the code `cancelled`, unless it has an answer to give so far.
///
/// ```
/// use draughtsman::perft::{Options, Perft};
/// use draughtsman::{Code, Progress, Variant};
///
/// let variant = Variant::bundled("english")?;
/// let progress = Progress::new().with_observer(|progress| {
///     if progress.fraction() >= 0.5 {
///         progress.cancel();
///     }
/// });
/// let count = Perft::new(&variant, Options::default()).count(&variant.start(), 9, &progress);
/// assert_eq!(count.unwrap_err().kind(), Code::Cancelled);
/// # Ok::<(), draughtsman::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Progress {
    steps: Arc<Steps>,
    is_cancelled: Arc<AtomicBool>,
    deadline: Option<Instant>,
    observer: Option<Arc<Observer>>,
}

type Observer = dyn Fn(&Progress) + Send + Sync;

#[derive(Default)]
struct Steps {
    done: AtomicU64,
    total: AtomicU64,
}

impl Progress {
    /// For work that has not begun.
    pub fn new() -> Self {
        Self::default()
    }

    /// Cancels the work once `time` has passed from now.
    #[must_use]
    pub fn with_time_limit(self, time: Duration) -> Self {
        Self {
            deadline: Instant::now().checked_add(time),
            ..self
        }
    }

    /// Calls `observer` at each step, on the thread that made it.
    #[must_use]
    pub fn with_observer(self, observer: impl Fn(&Self) + Send + Sync + 'static) -> Self {
        Self {
            observer: Some(Arc::new(observer)),
            ..self
        }
    }

    /// The share of its steps that the work has made, from 0 to 1. Steps can differ in size.
    pub fn fraction(&self) -> f64 {
        let done = self.steps.done.load(Relaxed);
        let total = self.steps.total.load(Relaxed);
        done.min(total) as f64 / total.max(1) as f64
    }

    /// Asks the work to stop at its next step.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// Whether it was cancelled, or its time is up.
    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed) || self.deadline.is_some_and(|end| Instant::now() >= end)
    }

    pub(crate) fn unless_cancelled(&self) -> Result<()> {
        if self.is_cancelled() {
            return Err(Diagnostic::error(Code::Cancelled, "the work was cancelled").into());
        }
        Ok(())
    }

    /// For a part of the work, which stops with the whole and counts steps of its own.
    pub(crate) fn for_part(&self) -> Self {
        Self {
            steps: Arc::default(),
            observer: None,
            ..self.clone()
        }
    }

    pub(crate) fn begin(&self, total: u64) {
        self.steps.done.store(0, Relaxed);
        self.steps.total.store(total, Relaxed);
    }

    pub(crate) fn advance(&self, steps: u64) {
        self.steps.done.fetch_add(steps, Relaxed);
        self.notify();
    }

    pub(crate) fn reach(&self, steps: u64) {
        self.steps.done.store(steps, Relaxed);
        self.notify();
    }

    fn notify(&self) {
        if let Some(observer) = &self.observer {
            observer(self);
        }
    }
}

impl fmt::Debug for Progress {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Progress")
            .field("fraction", &self.fraction())
            .field("is_cancelled", &self.is_cancelled())
            .finish_non_exhaustive()
    }
}
