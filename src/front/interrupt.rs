//! What happens on Ctrl-C, or when the program is asked to end.

use std::{
    fs, io,
    path::PathBuf,
    process,
    sync::{Arc, Mutex, MutexGuard, Once, PoisonError, Weak},
};

use process_wrap::std::ChildWrapper;
use tempfile::NamedTempFile;

use crate::Progress;

/// What shells report of a program that Ctrl-C has ended.
pub(super) const EXIT_STATUS: u8 = 130;

/// Another program, which its owner and an interrupt can both reach.
pub(super) type Child = Mutex<Box<dyn ChildWrapper>>;

struct Duties {
    /// Programs to kill, if their owners still have them.
    children: Vec<Weak<Child>>,
    /// Temporary files to remove.
    litter: Vec<PathBuf>,
    /// Work that is asked to stop first, and ends the program itself.
    work: Option<Progress>,
}

static DUTIES: Mutex<Duties> = Mutex::new(Duties {
    children: Vec::new(),
    litter: Vec::new(),
    work: None,
});

fn duties() -> MutexGuard<'static, Duties> {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // This fails where a signal is ignored, as under `nohup`, and it must then stay ignored.
        if ctrlc::try_set_handler(on_interrupt).is_err() {
            #[cfg(unix)]
            watch_for_termination();
        }
    });
    DUTIES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A job in the background ignores Ctrl-C or a hang-up, and is ended by `kill`.
#[cfg(unix)]
fn watch_for_termination() {
    use signal_hook::{consts::SIGTERM, iterator::Signals};

    if let Ok(mut signals) = Signals::new([SIGTERM]) {
        std::thread::spawn(move || signals.forever().for_each(|_| on_interrupt()));
    }
}

fn on_interrupt() {
    let mut duties = duties();
    if let Some(work) = duties.work.take() {
        return work.cancel();
    }
    for child in duties.children.iter().filter_map(Weak::upgrade) {
        let _ = child
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .start_kill();
    }
    for path in &duties.litter {
        let _ = fs::remove_file(path);
    }
    process::exit(EXIT_STATUS.into());
}

/// The first interrupt only cancels `work`. A second ends the program.
pub(super) fn cancel_first(work: &Progress) {
    duties().work = Some(work.clone());
}

/// Starts a program that an interrupt is to kill. In a process group of its own, it gets no Ctrl-C
/// from the terminal.
pub(super) fn kill_on_exit(spawn: impl FnOnce() -> io::Result<Child>) -> io::Result<Arc<Child>> {
    let mut duties = duties();
    let child = Arc::new(spawn()?);
    duties.children.retain(|it| it.strong_count() > 0);
    duties.children.push(Arc::downgrade(&child));
    Ok(child)
}

/// While this lives, an interrupt removes its file.
pub(super) struct Litter(PathBuf);

impl Litter {
    pub fn track(
        create: impl FnOnce() -> io::Result<NamedTempFile>,
    ) -> io::Result<(NamedTempFile, Self)> {
        let mut duties = duties();
        let file = create()?;
        duties.litter.push(file.path().to_owned());
        let litter = Self(file.path().to_owned());
        Ok((file, litter))
    }
}

impl Drop for Litter {
    fn drop(&mut self) {
        duties().litter.retain(|path| *path != self.0);
    }
}
