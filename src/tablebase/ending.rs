//! Finds the files that a folder has for one variant, ending by ending.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    cache::Caches,
    file::{TableFile, suffix},
    symbols::Contents,
};
use crate::{
    diagnostics::{Code, Diagnostic, Result, printable},
    endgame::Materials,
    envelope::Owner,
};

/// A stored ending is the files of one set of material.
pub(super) struct StoredEnding {
    pub materials: Materials,
    pub values: TableFile,
    pub distances: Option<TableFile>,
}

impl StoredEnding {
    /// Opens the values at `path`, and their distances if those lie beside them.
    pub fn open(path: &Path, owner: &Owner, caches: &Arc<Caches>) -> Result<Arc<Self>> {
        let values = TableFile::open(path, Contents::Values, owner, caches)?;
        let beside = Some(path.with_extension(Contents::Distances.word())).filter(|it| it.exists());
        let distances = beside
            .map(|it| TableFile::open(&it, Contents::Distances, owner, caches))
            .transpose()?;
        let shape = |file: &TableFile| (file.header.transforms, file.header.symbols);
        if let Some(distances) = distances.as_ref().filter(|it| shape(it) != shape(&values)) {
            return Err(distances.refusal("does not go with the values beside it"));
        }
        Ok(Arc::new(Self {
            materials: values.header.materials(),
            values,
            distances,
        }))
    }

    /// Opens all the endings of `owner` in `folder`.
    pub fn open_all(folder: &Path, owner: &Owner, caches: &Arc<Caches>) -> Result<Vec<Arc<Self>>> {
        let paths = paths_ending_in(folder, &suffix(owner, Contents::Values))?;
        paths
            .iter()
            .map(|path| Self::open(path, owner, caches))
            .collect()
    }

    pub fn files(&self) -> impl Iterator<Item = &TableFile> {
        [&self.values].into_iter().chain(&self.distances)
    }
}

/// Lists the files of `folder` whose names end in `suffix`, in order. It passes over hidden ones, such as
/// those that macOS adds to a copy.
pub(super) fn paths_ending_in(folder: &Path, suffix: &str) -> Result<Vec<PathBuf>> {
    let refusal = |cause: std::io::Error| {
        let name = folder.display().to_string();
        let why = match folder.exists() {
            false => "there is no such folder".to_owned(),
            true if !folder.is_dir() => "it is not a folder".to_owned(),
            true => cause.to_string(),
        };
        let message = format!(
            "cannot read the tablebases in `{}`: {why}",
            printable(&name)
        );
        Diagnostic::error(Code::Unreadable, message)
            .in_file(name)
            .help("name the folder that they were built into")
    };
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).map_err(refusal)? {
        let name = entry.map_err(refusal)?.file_name();
        if name
            .to_str()
            .is_some_and(|it| it.ends_with(suffix) && !it.starts_with('.'))
        {
            paths.insert(paths.partition_point(|it| *it < name), name);
        }
    }
    Ok(paths.into_iter().map(|name| folder.join(name)).collect())
}
