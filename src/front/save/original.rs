//! A file that is about to be replaced or added to.

use std::{
    fs::{self, File, OpenOptions},
    io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use same_file::Handle;

const MAX_LINKS: usize = 40;

/// The file that `path` leads to, which need not be there yet. Writing to that leaves a link a
/// link.
pub(super) fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut target = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let Ok(next) = fs::read_link(&target) else {
            return Ok(target);
        };
        target.pop();
        target.push(next);
    }
    Err(io::Error::other("its links go round in a cycle"))
}

/// Any lock that it has taken lasts until it is dropped.
pub(super) struct Original {
    pub file: File,
    seen: Stamp,
}

#[derive(PartialEq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    fn of(file: &File) -> io::Result<Self> {
        file.metadata().map(|found| Self {
            length: found.len(),
            modified: found.modified().ok(),
        })
    }
}

impl Original {
    /// `None` if there is no such file.
    pub fn open(target: &Path) -> io::Result<Option<Self>> {
        match fs::metadata(target) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(cause) => Err(cause),
            Ok(found) if !found.is_file() => Err(io::Error::other("it is not a plain file")),
            Ok(found) if found.permissions().readonly() => Err(io::Error::other("it is read-only")),
            Ok(_) => {
                let file = OpenOptions::new().read(true).append(true).open(target)?;
                Ok(Some(Self {
                    seen: Stamp::of(&file)?,
                    file,
                }))
            }
        }
    }

    /// Whoever held the lock may have put another file in its place, which is then the one to lock.
    pub fn open_locked(target: &Path) -> io::Result<Option<Self>> {
        while let Some(original) = Self::open(target)? {
            original.lock();
            if original.is_at(target)? {
                return Ok(Some(Self {
                    seen: Stamp::of(&original.file)?,
                    ..original
                }));
            }
        }
        Ok(None)
    }

    /// Waits for other writers. Where the file system has no locks, `is_unchanged` is the only
    /// guard.
    pub fn lock(&self) {
        let _ = self.file.lock();
    }

    pub fn is_unchanged(&self, target: &Path) -> io::Result<bool> {
        Ok(self.is_at(target)? && Stamp::of(&self.file)? == self.seen)
    }

    fn is_at(&self, target: &Path) -> io::Result<bool> {
        let own = Handle::from_file(self.file.try_clone()?)?;
        Ok(Handle::from_path(target).is_ok_and(|there| there == own))
    }
}
