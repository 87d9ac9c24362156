//! Writes files safely, for every command. A crash leaves the old contents or the new, and what
//! another program saves meanwhile is never written over.

mod busy;
mod draft;
mod lock;
mod original;

use std::{
    fs::{self, OpenOptions},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use draft::Draft;
use encoding_rs::Encoding;
use lock::Lock;
use original::{Original, behind_links, open_writable};

use crate::diagnostics::{Code, Diagnostic, Error, Result, printable};

/// A rewrite is tried this many times. Only a program that takes no lock can spoil an attempt after
/// the first.
const MAX_ATTEMPTS: usize = 4;

/// An output takes a file's new contents, as they are made.
pub(super) struct Output<'a> {
    path: &'a Path,
    draft: Draft,
    guessed_encoding: Option<&'static Encoding>,
}

impl<'a> Output<'a> {
    /// Starts a file that must not be there yet, and gives the path behind its links too.
    fn for_new_file(path: &'a Path) -> Result<(Self, PathBuf)> {
        let failed = |cause| unwritable(path, &cause);
        if fs::symlink_metadata(path).is_ok() {
            return Err(failed(io::ErrorKind::AlreadyExists.into()));
        }
        let target = behind_links(path).map_err(failed)?;
        let output = Self {
            path,
            draft: Draft::beside(&target, None).map_err(failed)?,
            guessed_encoding: None,
        };
        Ok((output, target))
    }

    pub fn write(&mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.draft
            .write_all(bytes.as_ref())
            .map_err(|cause| unwritable(self.path, &cause))
    }

    /// Notes that the old contents were read in an encoding that may be wrong. They are then kept
    /// in a file beside the new.
    pub fn rests_on(&mut self, guessed_encoding: Option<&'static Encoding>) {
        self.guessed_encoding = self.guessed_encoding.or(guessed_encoding);
    }
}

/// An input reads a file's old contents. A file that is not there reads as empty.
pub(super) struct Input<'a> {
    path: &'a Path,
    file: Option<&'a fs::File>,
    /// Says whether an earlier attempt was thrown away, because the file changed under it.
    pub is_repeat: bool,
}

impl Input<'_> {
    pub fn exists(&self) -> bool {
        self.file.is_some()
    }

    pub fn read_all(&mut self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.read_to_end(&mut bytes)
            .map_err(|cause| unwritable(self.path, &cause))?;
        Ok(bytes)
    }
}

impl Read for Input<'_> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.file.map_or(Ok(0), |mut file| file.read(bytes))
    }
}

pub(super) struct Rewritten<T> {
    pub value: T,
    /// Tells the user that the old bytes were kept, and where.
    pub warning: Option<Diagnostic>,
}

/// Writes a file that is not there yet.
pub(super) fn create<T, E: From<Error>>(
    path: &Path,
    work: impl FnOnce(&mut Output<'_>) -> Result<T, E>,
) -> Result<T, E> {
    let failed = |cause| unwritable(path, &cause);
    let (mut output, target) = Output::for_new_file(path)?;
    let value = work(&mut output)?;
    let draft = output.draft.finish().map_err(failed)?;
    draft.create(&target).map_err(failed)?;
    Ok(value)
}

/// Fails as `create` would, so that long work need not begin for a file that cannot be written.
pub(super) fn check_creatable(path: &Path) -> Result<()> {
    Output::for_new_file(path).map(drop)
}

/// Gives a file the contents that `work` makes from its old ones.
///
/// `work` first runs with no lock held, so that a slow one keeps nobody waiting. If the file has
/// changed by the time it ends, it runs again on the new contents, this time under the lock.
pub(super) fn rewrite<T, E: From<Error>>(
    path: &Path,
    mut work: impl FnMut(Input<'_>, &mut Output<'_>) -> Result<T, E>,
) -> Result<Rewritten<T>, E> {
    let failed = |cause| unwritable(path, &cause);
    let target = behind_links(path).map_err(failed)?;
    for attempt in 0..MAX_ATTEMPTS {
        let is_repeat = attempt > 0;
        let lock = Lock::on(&target).map_err(failed)?;
        let original = Original::of(&target).map_err(failed)?;
        let kept_lock = is_repeat.then_some(lock);

        let file = original.as_ref().map(Original::contents).transpose();
        let input = Input {
            path,
            file: file.map_err(failed)?,
            is_repeat,
        };
        let permissions = original.as_ref().map(Original::permissions);
        let mut output = Output {
            path,
            draft: Draft::beside(&target, permissions).map_err(failed)?,
            guessed_encoding: None,
        };
        let value = work(input, &mut output)?;
        let draft = output.draft.finish().map_err(failed)?;

        let _lock = match kept_lock {
            Some(lock) => lock,
            None => Lock::on(&target).map_err(failed)?,
        };
        let Some(original) = original else {
            match draft.create(&target) {
                Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => continue,
                created => created.map_err(failed)?,
            }
            return Ok(Rewritten {
                value,
                warning: None,
            });
        };
        let backup = output.guessed_encoding.map(|_| back_up(&original, &target));
        let backup = backup.transpose().map_err(failed)?;
        let replaced = draft.replace_if(&target, || original.is_still_at(&target));
        if let Ok(true) = replaced {
            let kept = output.guessed_encoding.zip(backup);
            let warning = kept.map(|(encoding, backup)| old_bytes_kept(path, encoding, &backup));
            return Ok(Rewritten { value, warning });
        }
        // Nothing was written over, so nothing needs keeping.
        if let Some(backup) = backup {
            let _ = fs::remove_file(backup);
        }
        replaced.map_err(failed)?;
    }
    let message = format!(
        "`{}` keeps changing on disk, so it was not written",
        printable(&path.display().to_string())
    );
    let error = Diagnostic::error(Code::ChangedOnDisk, message)
        .help("try again when the other program has finished");
    Err(Error::from(error).into())
}

/// Adds all of `bytes` to the end of a file, or else none, under the lock that `rewrite` takes.
pub(super) fn append(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let bytes = bytes.as_ref();
    let append = || {
        let target = behind_links(path)?;
        let _lock = Lock::on(&target)?;
        let mut file = open_writable(&target, OpenOptions::new().append(true))?
            .ok_or(io::Error::other("it has gone"))?;
        let length = file.metadata()?.len();
        // A file takes less only when it has no room. Asking again could get the program killed.
        let cause = match file.write(bytes) {
            Ok(written) if written == bytes.len() => return Ok(()),
            Ok(_) => io::ErrorKind::StorageFull.into(),
            Err(cause) => cause,
        };
        // On Windows, a handle that appends cannot truncate.
        drop(file);
        let file = OpenOptions::new().write(true).open(&target)?;
        file.set_len(length)?;
        Err(cause)
    };
    append().map_err(|cause| unwritable(path, &cause))
}

/// Removes a file that nothing was added to, which would only stand in the way of the next run.
pub(super) fn remove_if_empty(path: &Path) {
    if fs::metadata(path).is_ok_and(|found| found.len() == 0) {
        let _ = fs::remove_file(path);
    }
}

fn back_up(original: &Original, target: &Path) -> io::Result<PathBuf> {
    let mut copy = Draft::beside(target, Some(original.permissions()))?;
    io::copy(&mut original.contents()?, &mut copy)?;
    copy.finish()?.create_as_backup_of(target)
}

fn old_bytes_kept(path: &Path, encoding: &'static Encoding, backup: &Path) -> Diagnostic {
    let name = path.display().to_string();
    let is_beside = fs::read_link(path).is_err();
    let backup = backup
        .file_name()
        .filter(|_| is_beside)
        .map_or(backup.to_owned(), |file| path.with_file_name(file));
    let message = format!(
        "`{}` was read as {}, which may be wrong, so its old bytes are kept in `{}`",
        printable(&name),
        encoding.name(),
        printable(&backup.display().to_string())
    );
    let warning = Diagnostic::warning(Code::EncodingGuessed, message).in_file(name);
    warning
        .help("if letters outside English are right, delete that copy; if not, start again from it")
}

pub(super) fn unwritable(path: &Path, cause: &io::Error) -> Error {
    let name = path.display().to_string();
    let (why, help) = match cause.kind() {
        io::ErrorKind::AlreadyExists => (
            "it is already there".to_owned(),
            "choose another name, or move that file away",
        ),
        io::ErrorKind::NotFound => (
            "its folder does not exist".to_owned(),
            "make the folder first",
        ),
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => (
            "there is no room left for it".to_owned(),
            "free some space, or choose another disk",
        ),
        _ if busy::is_busy(cause) => (
            "permission is denied, or another program has it open".to_owned(),
            "close it there, or choose a folder that you may write in",
        ),
        io::ErrorKind::PermissionDenied => (
            "permission is denied".to_owned(),
            "choose a folder that you may write in",
        ),
        _ => (cause.to_string(), "choose another file"),
    };
    Diagnostic::error(
        Code::Unwritable,
        format!("cannot write `{}`: {why}", printable(&name)),
    )
    .in_file(name)
    .help(help)
    .into()
}
