//! Keeps the old contents of a file that is about to be replaced.

use std::{
    fs::{self, File, Metadata, OpenOptions, Permissions},
    io::{self, BufRead, BufReader, Read, Seek},
    path::{Path, PathBuf},
};

use super::busy::patiently;

const MAX_LINKS: usize = 40;

/// Finds the file that `path` leads to, which need not be there yet. Writing to that leaves a link
/// a link.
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

/// An original is a private copy of a file. Work reads this, so that the file itself is never kept
/// open, and others can still replace it on Windows.
pub(super) struct Original {
    copy: File,
    seen: Metadata,
}

impl Original {
    /// Copies `target`, or gives `None` if there is no such file.
    pub fn of(target: &Path) -> io::Result<Option<Self>> {
        let Some(mut file) = open_writable(target, OpenOptions::new().read(true).write(true))?
        else {
            return Ok(None);
        };
        let seen = file.metadata()?;
        let mut copy = tempfile::tempfile_in(target.parent().unwrap_or(target))?;
        io::copy(&mut file, &mut copy)?;
        Ok(Some(Self { copy, seen }))
    }

    /// Gives the old contents, from their start.
    pub fn contents(&self) -> io::Result<&File> {
        (&self.copy).rewind()?;
        Ok(&self.copy)
    }

    pub fn permissions(&self) -> Permissions {
        self.seen.permissions()
    }

    /// Says whether `target` still holds these contents.
    pub fn is_still_at(&self, target: &Path) -> io::Result<bool> {
        let Some(file) = open_writable(target, OpenOptions::new().read(true))? else {
            return Ok(false);
        };
        if !have_same_bytes(self.contents()?, file)? {
            return Ok(false);
        }
        // The time is too coarse to go by alone, but it shows a save made during the comparison.
        let now = fs::metadata(target)?;
        Ok(now.len() == self.seen.len() && now.modified().ok() == self.seen.modified().ok())
    }
}

/// Opens a plain file that may be changed, or gives `None` if there is no such file.
pub(super) fn open_writable(target: &Path, options: &OpenOptions) -> io::Result<Option<File>> {
    match fs::metadata(target) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(cause),
        Ok(found) if !found.is_file() => Err(io::Error::other("it is not a plain file")),
        Ok(found) if found.permissions().readonly() => Err(io::Error::other("it is read-only")),
        Ok(_) => patiently(|| options.open(target)).map(Some),
    }
}

fn have_same_bytes(one: impl Read, other: impl Read) -> io::Result<bool> {
    let (mut one, mut other) = (BufReader::new(one), BufReader::new(other));
    loop {
        let (these, those) = (one.fill_buf()?, other.fill_buf()?);
        let length = these.len().min(those.len());
        if length == 0 || these[..length] != those[..length] {
            return Ok(these == those);
        }
        one.consume(length);
        other.consume(length);
    }
}
