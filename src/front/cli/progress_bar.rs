//! Shows the progress of long work on a terminal.

use std::{
    io::{self, IsTerminal},
    sync::mpsc::{self, RecvTimeoutError, Sender},
    thread,
    thread::JoinHandle,
    time::{Duration, Instant},
};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use crate::jobs::Progress;

const QUIET_START: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(150);
const BAR_STEPS: u64 = 1000;

pub(super) fn with_progress<T>(label: &str, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::default();
    watching(label, progress, || work(progress))
}

/// Shows a bar, as `with_progress` does, for work that has a `Progress` already.
pub(super) fn watching<T>(label: &str, progress: &Progress, work: impl FnOnce() -> T) -> T {
    let _watcher = Watcher::start(label, progress);
    work()
}

/// A watcher is the thread that draws a bar. Dropping it clears the bar.
struct Watcher {
    finished: Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl Watcher {
    /// Starts a watcher, if standard error is a terminal.
    fn start(label: &str, progress: &Progress) -> Option<Self> {
        if !io::stderr().is_terminal() {
            return None;
        }
        let (label, progress) = (label.to_owned(), progress.clone());
        let (finished, end) = mpsc::channel();
        let outlasts = move |time| end.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
        let thread = Some(thread::spawn(move || watch(&label, &progress, outlasts)));
        Some(Self { finished, thread })
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.finished.send(());
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

fn watch(label: &str, progress: &Progress, outlasts: impl Fn(Duration) -> bool) {
    let started = Instant::now();
    if !outlasts(QUIET_START) {
        return;
    }
    let style =
        ProgressStyle::with_template("{prefix} [{bar:30}] {percent:>3}%  {elapsed}{wide_msg}");
    let style = style
        .unwrap_or_else(|_| ProgressStyle::default_bar())
        .progress_chars("=> ");
    let bar = ProgressBar::new(BAR_STEPS)
        .with_style(style)
        .with_prefix(label.to_owned());
    loop {
        let done = progress.fraction();
        bar.set_position((done * BAR_STEPS as f64) as u64);
        // Tasks differ widely in size, so the mean of the whole run is steadier than the recent
        // rate.
        let left =
            Duration::try_from_secs_f64(started.elapsed().as_secs_f64() * (1.0 - done) / done);
        bar.set_message(match (progress.note(), left) {
            (note, _) if !note.is_empty() => format!(", {note}"),
            (_, Ok(left)) => format!(", about {} left", HumanDuration(left)),
            (_, Err(_)) => String::new(),
        });
        if !outlasts(TICK) {
            return bar.finish_and_clear();
        }
    }
}
