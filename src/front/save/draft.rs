//! New contents, written beside their target until they are whole.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

use crate::front::interrupt::Litter;

/// If it is dropped, or the program is interrupted, nothing is left of it.
pub(super) struct Draft {
    file: BufWriter<NamedTempFile>,
    _litter: Litter,
}

impl Draft {
    /// It takes the permissions of `like`.
    pub fn beside(target: &Path, like: Option<&File>) -> io::Result<Self> {
        let folder = target.parent().unwrap_or(target);
        let (file, litter) = Litter::track(|| {
            tempfile::Builder::new().make_in(folder, |path| File::create_new(path))
        })?;
        if let Some(like) = like {
            file.as_file()
                .set_permissions(like.metadata()?.permissions())?;
        }
        Ok(Self {
            file: BufWriter::new(file),
            _litter: litter,
        })
    }

    /// Takes the place of `target` in one step.
    pub fn replace(self, target: &Path) -> io::Result<()> {
        Self::settle(self.file)?.persist(target)?;
        Ok(())
    }

    /// Fails if `target` is there.
    pub fn create(self, target: &Path) -> io::Result<()> {
        Self::settle(self.file)?.persist_noclobber(target)?;
        Ok(())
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

    fn settle(file: BufWriter<NamedTempFile>) -> io::Result<NamedTempFile> {
        let file = file.into_inner().map_err(io::IntoInnerError::into_error)?;
        file.as_file().sync_all()?;
        Ok(file)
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
