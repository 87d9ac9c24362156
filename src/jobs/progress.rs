//! Reports how far a long job has come, and lets the caller cancel it.

use std::{
    fmt,
    ops::Range,
    sync::{
        Arc, Mutex, OnceLock, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use web_time::Instant;

use crate::diagnostics::{Code, Diagnostic, Error, Result};

/// A `Progress` is a handle on long work: it tells how far the work has come, and can stop it.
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
/// assert_eq!(count.unwrap_err().code(), Code::Cancelled);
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
    note: Mutex<String>,
    /// Holds when the work begins and ends, if its progress is measured in time.
    clock: OnceLock<Range<Instant>>,
}

impl Progress {
    /// Makes a handle for work that has not begun.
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

    /// Gives the share of its steps that the work has made, from 0 to 1. Steps can differ in size.
    pub fn fraction(&self) -> f64 {
        if let Some(Range { start, end }) = self.steps.clock.get() {
            return start.elapsed().div_duration_f64(*end - *start).min(1.0);
        }
        let done = self.steps.done.load(Relaxed);
        let total = self.steps.total.load(Relaxed);
        done.min(total) as f64 / total.max(1) as f64
    }

    /// Asks the work to stop at its next step.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// Says whether the work was cancelled, or its time is up.
    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed) || self.deadline.is_some_and(|end| Instant::now() >= end)
    }

    /// Says whether [`cancel`](Self::cancel) was called, whatever the time.
    pub fn is_interrupted(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }

    pub(crate) fn unless_cancelled(&self) -> Result<()> {
        if self.is_cancelled() {
            return Err(cancelled());
        }
        Ok(())
    }

    /// Makes a handle for a part of the work, which stops with the whole and counts its own steps.
    pub(crate) fn for_part(&self) -> Self {
        let part = Self {
            steps: Arc::default(),
            ..self.clone()
        };
        // Where there is no second thread, only the observer can report on the work, or cancel it.
        let whole = self.clone();
        part.with_observer(move |_| whole.notify())
    }

    /// Makes a handle on the same work, which also stops once `time` has passed.
    pub(crate) fn within(&self, time: Duration) -> Self {
        let time = self.time_left().map_or(time, |left| left.min(time));
        self.clone().with_time_limit(time)
    }

    /// Makes a handle on the same work, which stops after `share` of the time that is left.
    pub(crate) fn share_of_time(&self, share: f64) -> Self {
        let part = |left: Duration| self.within(left.mul_f64(share));
        self.time_left().map_or_else(|| self.clone(), part)
    }

    /// Gives the time until the deadline, if there is one.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        let left = |end: Instant| end.saturating_duration_since(Instant::now());
        self.deadline.map(left)
    }

    /// Says what is going on, for work whose end cannot be foreseen.
    pub(crate) fn set_note(&self, note: String) {
        *self
            .steps
            .note
            .lock()
            .unwrap_or_else(PoisonError::into_inner) = note;
        self.notify();
    }

    /// Says in a few words what the work is doing now, if its end cannot be foreseen.
    pub fn note(&self) -> String {
        let note = self.steps.note.lock();
        note.unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Makes `fraction` measure the time used from now on, in place of the steps.
    pub(crate) fn follow_clock(&self) {
        if let Some(end) = self.deadline {
            self.steps.clock.get_or_init(|| Instant::now()..end);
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

pub(crate) fn cancelled() -> Error {
    Diagnostic::error(Code::Cancelled, "the work was cancelled").into()
}

/// Treats a cancellation as success, for work whose answer is whatever it has done so far.
pub(crate) fn allowing_cancel(run: Result<()>) -> Result<()> {
    run.or_else(|error| match error.code() {
        Code::Cancelled => Ok(()),
        _ => Err(error),
    })
}

impl fmt::Debug for Progress {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Progress")
            .field("fraction", &self.fraction())
            .field("is_cancelled", &self.is_cancelled())
            .finish_non_exhaustive()
    }
}
