//! Keeps two writers of one file apart, with a lock.
//!
//! The lock is held on a file of its own, since Windows renames nothing over a file that is open,
//! and lets nobody else read one that is locked.

use std::{
    fs::{File, OpenOptions},
    io,
    path::Path,
};

use same_file::Handle;
use tempfile::{NamedTempFile, TempPath};

use super::busy::patiently;
use crate::front::interrupt::TemporaryFile;

/// A lock is the right to write one file, until this is dropped.
///
/// Its file is removed before it is unlocked. One that a crash leaves behind is not locked, so the
/// next writer takes it over.
pub(super) struct Lock {
    _tracked: TemporaryFile,
    _file: NamedTempFile,
}

impl Lock {
    /// Takes the lock on `target`, after waiting for its other writers.
    pub fn on(target: &Path) -> io::Result<Self> {
        // A checksum keeps the name short, however long the target's is.
        let name = target.file_name().unwrap_or_default().to_string_lossy();
        let checksum = crc32fast::hash(name.to_lowercase().as_bytes());
        let path = target.with_file_name(format!(".draughtsman-{checksum:08x}.lock"));
        loop {
            let file = patiently(|| open(&path))?;
            // Where the file system has no locks, the check for changes is the only guard.
            let is_locked = file.lock().is_ok();
            // The last holder has removed the file that it held, which then keeps nobody out.
            if is_locked && !is_at(&file, &path)? {
                continue;
            }
            let (file, tracked) = TemporaryFile::track(|| {
                let path = TempPath::try_from_path(path)?;
                Ok(NamedTempFile::from_parts(file, path))
            })?;
            return Ok(Self {
                _tracked: tracked,
                _file: file,
            });
        }
    }
}

/// Opens a lock's file. Another user's can only be read, which is enough to lock it.
fn open(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    options.read(true).write(true).create(true).truncate(false);
    options
        .open(path)
        .or_else(|cause| File::open(path).map_err(|_| cause))
}

fn is_at(file: &File, path: &Path) -> io::Result<bool> {
    let own = Handle::from_file(file.try_clone()?)?;
    Ok(Handle::from_path(path).is_ok_and(|there| there == own))
}
