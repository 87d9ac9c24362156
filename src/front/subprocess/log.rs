//! Writes the protocol log, a file of all that is said to and by other programs.

use std::{
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Instant,
};

use crate::{
    diagnostics::{Result, printable},
    front::save,
};

/// A `Log` is a protocol log, as one writer sees it. Clones write to the same file, and the default
/// to none.
#[derive(Clone, Default)]
pub(in crate::front) struct Log {
    file: Option<Arc<Mutex<LogFile>>>,
    /// Says whose lines these are.
    label: String,
}

struct LogFile {
    path: PathBuf,
    /// Holds the file or, after a failure to write, its cause.
    file: io::Result<File>,
    started: Instant,
    conversations: u64,
}

impl Drop for LogFile {
    fn drop(&mut self) {
        save::remove_if_empty(&self.path);
    }
}

/// Says which way a line went. Each has its sign in the file.
#[derive(Clone, Copy)]
pub(super) enum Direction {
    Sent,
    Received,
    /// It came beside the protocol, as on standard error.
    Overheard,
}

impl Log {
    /// Creates the log in a file that must be new. With no `path`, nothing is logged.
    pub fn create(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else {
            return Ok(Self::default());
        };
        save::create(path, |output| output.write(""))?;
        let file = File::options().append(true).open(path);
        let file = LogFile {
            path: path.to_owned(),
            file: Ok(file.map_err(|cause| save::unwritable(path, &cause))?),
            started: Instant::now(),
            conversations: 0,
        };
        Ok(Self {
            file: Some(Arc::new(Mutex::new(file))),
            label: String::new(),
        })
    }

    /// Gives the same log, for the lines of one player.
    pub fn labelled(&self, label: &str) -> Self {
        Self {
            file: self.file.clone(),
            label: label.to_owned(),
        }
    }

    /// Gives the same log, for one more copy of a program or one more connection, which gets a
    /// number.
    pub fn for_conversation(&self) -> Self {
        let Some(mut log) = self.lock() else {
            return Self::default();
        };
        log.conversations += 1;
        self.labelled(&format!("{}{}", self.label, log.conversations))
    }

    /// Writes one line at once, so that the file is whole however the program ends.
    pub(super) fn add(&self, direction: Direction, text: &str) {
        let Some(mut log) = self.lock() else { return };
        let sign = match direction {
            Direction::Sent => '>',
            Direction::Received => '<',
            Direction::Overheard => '!',
        };
        let seconds = log.started.elapsed().as_secs_f64();
        let line = format!("{seconds:.3} {} {sign} {}\n", self.label, printable(text));
        if let Ok(file) = &mut log.file
            && let Err(cause) = file.write_all(line.as_bytes())
        {
            log.file = Err(cause);
        }
    }

    /// Fails if a line could not be written. That spoils no game, so it is told afterwards.
    pub fn check(&self) -> Result<()> {
        match self.lock().as_deref() {
            Some(LogFile {
                path,
                file: Err(cause),
                ..
            }) => Err(save::unwritable(path, cause)),
            _ => Ok(()),
        }
    }

    fn lock(&self) -> Option<MutexGuard<'_, LogFile>> {
        let file = self.file.as_ref()?;
        Some(file.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
