//! Writes new contents to a temporary file beside their target, until they are whole.

use std::{
    fs::{self, File, Permissions},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use tempfile::{NamedTempFile, TempPath};

use super::busy::patiently;
use crate::front::interrupt::TemporaryFile;

/// A draft is a temporary file that is being written. If it is dropped, or the program is
/// interrupted, nothing is left of it.
pub(super) struct Draft {
    file: BufWriter<NamedTempFile>,
    tracked: TemporaryFile,
}

/// A finished draft is whole, on the disk and closed.
pub(super) struct Finished {
    path: TempPath,
    _tracked: TemporaryFile,
}

impl Draft {
    pub fn beside(target: &Path, permissions: Option<Permissions>) -> io::Result<Self> {
        let folder = target.parent().unwrap_or(target);
        let (file, tracked) = TemporaryFile::track(|| {
            tempfile::Builder::new().make_in(folder, |path| File::create_new(path))
        })?;
        if let Some(permissions) = permissions {
            file.as_file().set_permissions(permissions)?;
        }
        Ok(Self {
            file: BufWriter::new(file),
            tracked,
        })
    }

    pub fn finish(self) -> io::Result<Finished> {
        let file = self.file.into_inner();
        let file = file.map_err(io::IntoInnerError::into_error)?;
        file.as_file().sync_all()?;
        Ok(Finished {
            path: file.into_temp_path(),
            _tracked: self.tracked,
        })
    }
}

impl Finished {
    /// Takes the place of `target` in one step, if `is_safe` says so just before.
    pub fn replace_if(
        mut self,
        target: &Path,
        is_safe: impl Fn() -> io::Result<bool>,
    ) -> io::Result<bool> {
        // Whoever keeps the file busy may be saving it, so each attempt asks anew.
        let is_done = patiently(|| {
            if !is_safe()? {
                return Ok(false);
            }
            fs::rename(&self.path, target).map(|()| true)
        })?;
        self.path.disable_cleanup(is_done);
        Ok(is_done)
    }

    /// Becomes `target`, and fails if that is there already.
    pub fn create(self, target: &Path) -> io::Result<()> {
        Ok(self.path.persist_noclobber(target)?)
    }

    /// Becomes `NAME.bak` beside `original`, or the first of `NAME.2.bak`, `NAME.3.bak` and so on
    /// that is free.
    pub fn create_as_backup_of(self, original: &Path) -> io::Result<PathBuf> {
        let mut backup = original.with_added_extension("bak");
        let mut number = 1;
        while fs::symlink_metadata(&backup).is_ok() {
            number += 1;
            backup = original.with_added_extension(format!("{number}.bak"));
        }
        self.create(&backup).map(|()| backup)
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
