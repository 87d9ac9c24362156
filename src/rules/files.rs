//! Where the parents of a rule file are read from.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use crate::text::{Diagnostic, read_file};

/// The files that `extends` can name, besides the bundled ones.
pub(crate) trait Files {
    /// `None` if there is no such file.
    fn read(&self, path: &Path) -> Option<Result<Vec<u8>, Diagnostic>>;

    /// The files that `path` would name if the letter case of its last part did not matter.
    fn other_spellings(&self, path: &Path) -> Vec<PathBuf>;

    /// Equal for two paths to one file.
    fn identity(&self, path: &Path) -> PathBuf {
        fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
    }

    /// What to tell someone whose path leads to no file.
    fn advice(&self) -> &'static str {
        "the path starts from the folder of this file"
    }
}

/// Any file on disk. Each folder is listed once, however many of its files are loaded.
#[derive(Default)]
pub(crate) struct Disk {
    folders: Mutex<HashMap<PathBuf, Listing>>,
}

/// By their names in lower case.
type Listing = HashMap<String, Vec<PathBuf>>;

impl Files for Disk {
    fn read(&self, path: &Path) -> Option<Result<Vec<u8>, Diagnostic>> {
        path.is_file().then(|| read_file(path))
    }

    fn other_spellings(&self, path: &Path) -> Vec<PathBuf> {
        let folder = path.parent().unwrap_or(Path::new(""));
        let mut folders = self.folders.lock().unwrap_or_else(PoisonError::into_inner);
        let listing = folders.entry(folder.to_owned()).or_insert_with(|| list(folder));
        listing.get(&lower_case_name(path)).cloned().unwrap_or_default()
    }
}

fn list(folder: &Path) -> Listing {
    let mut listing = Listing::new();
    for entry in fs::read_dir(folder.join(".")).into_iter().flatten().flatten() {
        let path = folder.join(entry.file_name());
        listing.entry(lower_case_name(&path)).or_default().push(path);
    }
    listing
}

fn lower_case_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// These files on disk, and no others: the rest are treated as missing, without a look at the disk.
#[derive(Default)]
pub(crate) struct Only(pub Vec<PathBuf>);

impl Files for Only {
    fn read(&self, path: &Path) -> Option<Result<Vec<u8>, Diagnostic>> {
        self.0.iter().find(|allowed| *allowed == path && path.is_file()).map(|path| read_file(path))
    }

    fn other_spellings(&self, path: &Path) -> Vec<PathBuf> {
        let is_alike =
            |other: &&PathBuf| other.parent() == path.parent() && lower_case_name(other) == lower_case_name(path);
        self.0.iter().filter(is_alike).cloned().collect()
    }

    fn advice(&self) -> &'static str {
        "from here, only a bundled variant or one of the file's own parents can be extended"
    }
}
