//! Cancels work and cleans up on Ctrl-C, or when the program is asked to end.

use std::{
    fs, io,
    path::PathBuf,
    process,
    sync::{Arc, Mutex, MutexGuard, Once, PoisonError, Weak},
};

use process_wrap::std::ChildWrapper;
use tempfile::NamedTempFile;

use crate::Progress;

/// Shells report this status for a program that Ctrl-C has ended.
pub(super) const EXIT_STATUS: u8 = 130;

/// A child is another program, which its owner and an interrupt can both reach.
pub(super) type Child = Mutex<Box<dyn ChildWrapper>>;

/// The cleanup is all that an interrupt has to see to.
struct Cleanup {
    /// Holds the programs to kill, if their owners still have them.
    children: Vec<Weak<Child>>,
    /// Holds the temporary files to remove.
    temporary_files: Vec<PathBuf>,
    /// Holds work that is asked to stop first, and ends the program itself.
    work: Option<Progress>,
}

static CLEANUP: Mutex<Cleanup> = Mutex::new(Cleanup {
    children: Vec::new(),
    temporary_files: Vec::new(),
    work: None,
});

fn cleanup() -> MutexGuard<'static, Cleanup> {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(watch_for_interrupts);
    CLEANUP.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts a thread that polls for Ctrl-C, since Windows has no way to wait for a signal.
#[cfg(windows)]
fn watch_for_interrupts() {
    use std::{
        sync::atomic::{AtomicBool, Ordering::Relaxed},
        thread,
        time::Duration,
    };

    use signal_hook::consts::{SIGBREAK, SIGINT};

    let has_come = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGBREAK] {
        let _ = signal_hook::flag::register(signal, Arc::clone(&has_come));
    }
    thread::spawn(move || {
        loop {
            thread::sleep(Duration::from_millis(20));
            if has_come.swap(false, Relaxed) {
                on_interrupt();
            }
        }
    });
}

#[cfg(unix)]
fn watch_for_interrupts() {
    // An ignored signal must stay ignored: a job under `nohup` is meant to outlive a hang-up.
    let heeded = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP]
        .into_iter()
        .filter(|signal| !is_ignored(*signal));
    if let Ok(mut signals) = signal_hook::iterator::Signals::new(heeded) {
        std::thread::spawn(move || signals.forever().for_each(|_| on_interrupt()));
    }
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "Rust has no safe way to ask what a signal does")]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: Zeroes are a valid `sigaction`, and a null action only asks for the present one.
    unsafe {
        let mut present: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut present) == 0
            && present.sa_sigaction == libc::SIG_IGN
    }
}

fn on_interrupt() {
    let mut cleanup = cleanup();
    if let Some(work) = cleanup.work.take() {
        return work.cancel();
    }
    for child in cleanup.children.iter().filter_map(Weak::upgrade) {
        let _ = child
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .start_kill();
    }
    for path in &cleanup.temporary_files {
        let _ = fs::remove_file(path);
    }
    process::exit(EXIT_STATUS.into());
}

/// Makes the first interrupt only cancel `work`. A second ends the program.
pub(super) fn cancel_first(work: &Progress) {
    cleanup().work = Some(work.clone());
}

/// Starts a program that an interrupt is to kill. In a process group of its own, it gets no Ctrl-C
/// from the terminal.
pub(super) fn kill_on_exit(spawn: impl FnOnce() -> io::Result<Child>) -> io::Result<Arc<Child>> {
    let mut cleanup = cleanup();
    let child = Arc::new(spawn()?);
    cleanup.children.retain(|it| it.strong_count() > 0);
    cleanup.children.push(Arc::downgrade(&child));
    Ok(child)
}

/// Tracks a temporary file. While this lives, an interrupt removes the file.
pub(super) struct TemporaryFile(PathBuf);

impl TemporaryFile {
    pub fn track(
        create: impl FnOnce() -> io::Result<NamedTempFile>,
    ) -> io::Result<(NamedTempFile, Self)> {
        let mut cleanup = cleanup();
        let file = create()?;
        cleanup.temporary_files.push(file.path().to_owned());
        let tracked = Self(file.path().to_owned());
        Ok((file, tracked))
    }
}

impl Drop for TemporaryFile {
    fn drop(&mut self) {
        cleanup().temporary_files.retain(|path| *path != self.0);
    }
}
