//! Decides where rule files and their parents are read from.

use std::{
    collections::HashMap,
    fs, io,
    path::{self, Component, Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use encoding_rs::Encoding;

use crate::diagnostics::{Diagnostic, read_file, unreadable};

/// `Files` are the rule files that loading may read, besides the bundled ones.
///
/// Text that is given with [`with`](Self::with) stands in for the file at its path, so an editor's
/// unsaved buffer can be a parent. Each folder is listed once, so use a new value to notice files
/// that have been added since.
///
/// ```
/// use draughtsman::{Files, Variant};
///
/// let files = Files::in_memory()
///     .with("club/house.rules", "variant \"House\"; extends english; setup rows 1")
///     .with("club/junior.rules", "variant \"Junior\"; extends house");
/// let junior = Variant::load("club/junior.rules", &files)?;
/// assert_eq!(junior.start().pieces().count(), 8);
/// # Ok::<(), draughtsman::Error>(())
/// ```
#[derive(Debug)]
pub struct Files {
    /// The texts are keyed by their normal paths.
    texts: HashMap<PathBuf, String>,
    disk: Disk,
    /// Files that are not UTF-8 are read in this encoding. Without one, it is guessed.
    pub(crate) encoding: Option<&'static Encoding>,
}

#[derive(Debug)]
enum Disk {
    /// Any file may be read. The map holds the folders listed so far.
    Whole(Mutex<HashMap<PathBuf, Listing>>),
    /// Only these paths may be read, and others are treated as missing.
    Only(Vec<PathBuf>),
    Absent,
}

/// A listing holds a folder's files, by their names in lower case.
type Listing = HashMap<String, Vec<PathBuf>>;

impl Files {
    /// Allows every file on disk.
    pub fn on_disk() -> Self {
        Self {
            disk: Disk::Whole(Mutex::default()),
            ..Self::in_memory()
        }
    }

    /// Allows no file at all, until some are given. The disk is never read.
    pub fn in_memory() -> Self {
        Self {
            texts: HashMap::new(),
            disk: Disk::Absent,
            encoding: None,
        }
    }

    /// Sets `text` as the contents of `path`.
    #[must_use]
    pub fn with(mut self, path: impl AsRef<Path>, text: impl Into<String>) -> Self {
        self.texts.insert(normal(path.as_ref()), text.into());
        self
    }

    /// Allows these files on disk and no others. Text given with [`with`](Self::with) is kept.
    #[must_use]
    pub fn only(self, paths: Vec<PathBuf>) -> Self {
        Self {
            disk: Disk::Only(paths),
            ..self
        }
    }

    pub(super) fn is_confined(&self) -> bool {
        !matches!(self.disk, Disk::Whole(_)) && self.texts.is_empty()
    }

    /// Returns whether there are files on disk that are kept from it.
    pub(super) fn is_part_of_disk(&self) -> bool {
        matches!(self.disk, Disk::Only(_))
    }

    fn may_read_disk(&self, path: &Path) -> bool {
        match &self.disk {
            Disk::Whole(_) => true,
            Disk::Only(paths) => paths.iter().any(|allowed| allowed == path),
            Disk::Absent => false,
        }
    }

    pub(crate) fn has(&self, path: &Path) -> bool {
        self.texts.contains_key(&normal(path)) || (self.may_read_disk(path) && path.is_file())
    }

    pub(crate) fn read(&self, path: &Path) -> Result<Vec<u8>, Diagnostic> {
        match self.texts.get(&normal(path)) {
            Some(text) => Ok(text.as_bytes().to_vec()),
            None if self.may_read_disk(path) => read_file(path),
            None => Err(unreadable(path, &io::ErrorKind::NotFound.into())),
        }
    }

    pub(super) fn are_same(&self, one: &Path, other: &Path) -> bool {
        let is_on_disk = self.may_read_disk(one) || self.may_read_disk(other);
        let linked = || {
            fs::canonicalize(one)
                .is_ok_and(|one| fs::canonicalize(other).is_ok_and(|other| one == other))
        };
        normal(one) == normal(other) || (is_on_disk && linked())
    }

    /// Returns the files in `folder` that a variant's name may mean: `NAME.rules` as typed, then in
    /// any other letter case.
    pub(crate) fn named(&self, folder: &Path, name: &str) -> impl Iterator<Item = PathBuf> {
        let as_typed = folder.join(format!("{name}.rules"));
        let others = self.other_spellings(&as_typed);
        let spellings = [as_typed].into_iter().chain(others);
        spellings.filter(|path| self.has(path))
    }

    /// Returns the files that `path` would name if the letter case of its last part did not matter,
    /// in order.
    fn other_spellings(&self, path: &Path) -> Vec<PathBuf> {
        let folder = path.parent().unwrap_or(Path::new(""));
        let name = lower_case_name(path);
        let is_alike = |other: &&PathBuf| {
            lower_case_name(other) == name && normal(other).parent() == normal(path).parent()
        };
        let mut found = match &self.disk {
            Disk::Whole(folders) => {
                let mut folders = folders.lock().unwrap_or_else(PoisonError::into_inner);
                let listing = folders
                    .entry(folder.to_owned())
                    .or_insert_with(|| list(folder));
                listing.get(&name).cloned().unwrap_or_default()
            }
            Disk::Only(paths) => paths.iter().filter(is_alike).cloned().collect(),
            Disk::Absent => Vec::new(),
        };
        found.extend(
            self.texts
                .keys()
                .filter(is_alike)
                .filter_map(|text| Some(folder.join(text.file_name()?))),
        );
        found.sort();
        found
    }
}

fn list(folder: &Path) -> Listing {
    let mut listing = Listing::new();
    for entry in fs::read_dir(folder.join("."))
        .into_iter()
        .flatten()
        .flatten()
    {
        let path = folder.join(entry.file_name());
        listing
            .entry(lower_case_name(&path))
            .or_default()
            .push(path);
    }
    listing
}

fn lower_case_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// Makes `path` absolute, without `.` or `..`. It does not look at the disk, so the file need not
/// be there.
fn normal(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path::absolute(path)
        .unwrap_or_else(|_| path.to_owned())
        .components()
    {
        match part {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => _ = normal.pop(),
            part => normal.push(part),
        }
    }
    normal
}
