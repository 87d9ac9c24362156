//! Writing files so that a crash leaves the old contents or the new, and never a part.

use std::{
    fs,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

use crate::text::{Code, Diagnostic, Error, Result, printable};

/// A file being written beside its target. If it is dropped, the target stays as it was.
pub(super) struct Draft {
    target: PathBuf,
    file: BufWriter<NamedTempFile>,
}

impl Draft {
    pub fn new(path: &Path) -> Result<Self> {
        let start = || {
            // A link stays a link, and the file behind it keeps its permissions.
            let existing = fs::metadata(path).ok();
            let target = if existing.is_some() { fs::canonicalize(path)? } else { std::path::absolute(path)? };
            match &existing {
                Some(found) if !found.is_file() => return Err(io::Error::other("it is not a plain file")),
                Some(found) if found.permissions().readonly() => return Err(io::Error::other("it is read-only")),
                _ => {}
            }
            let create = |path: &Path| fs::File::create_new(path);
            let file = tempfile::Builder::new().make_in(target.parent().unwrap_or(&target), create)?;
            if let Some(found) = existing {
                file.as_file().set_permissions(found.permissions())?;
            }
            Ok(Self { target, file: BufWriter::new(file) })
        };
        start().map_err(|cause| unwritable(path, &cause))
    }

    pub fn write(&mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.file.write_all(bytes.as_ref()).map_err(|cause| unwritable(&self.target, &cause))
    }

    /// Takes the target's place.
    pub fn replace(self) -> Result<()> {
        self.finish(|file, target| file.persist(target))
    }

    /// Fails if the target is there.
    pub fn create(self) -> Result<()> {
        self.finish(|file, target| file.persist_noclobber(target))
    }

    fn finish(
        self,
        persist: impl FnOnce(NamedTempFile, &Path) -> Result<fs::File, tempfile::PersistError>,
    ) -> Result<()> {
        let Self { target, file } = self;
        let finish = || {
            let file = file.into_inner().map_err(io::IntoInnerError::into_error)?;
            file.as_file().sync_all()?;
            persist(file, &target).map(drop).map_err(|failure| failure.error)
        };
        finish().map_err(|cause| unwritable(&target, &cause))
    }
}

pub(super) fn replace(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut draft = Draft::new(path)?;
    draft.write(bytes)?;
    draft.replace()
}

/// Refuses early what `Draft::create` would refuse late.
pub(super) fn refuse_existing(path: &Path) -> Result<()> {
    if fs::symlink_metadata(path).is_ok() {
        Err(unwritable(path, &io::ErrorKind::AlreadyExists.into()))
    } else {
        Ok(())
    }
}

pub(super) fn unwritable(path: &Path, cause: &io::Error) -> Error {
    let name = path.display().to_string();
    let (why, help) = match cause.kind() {
        io::ErrorKind::AlreadyExists => {
            ("it is already there".to_owned(), "choose another name, or move that file away")
        }
        io::ErrorKind::NotFound => ("its folder does not exist".to_owned(), "make the folder first"),
        io::ErrorKind::PermissionDenied => ("permission is denied".to_owned(), "choose a folder that you may write in"),
        _ => (cause.to_string(), "choose another file"),
    };
    Diagnostic::error(Code::Unwritable, format!("cannot write `{}`: {why}", printable(&name)))
        .in_file(name)
        .help(help)
        .into()
}
