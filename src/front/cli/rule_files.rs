//! Finds the rule files that `check` and `fmt` are given.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use crate::{
    diagnostics::{Code, Diagnostic, printable, read_rule_bytes, unreadable},
    rules::bundled,
};

/// Standard input has this name. As a path, it finds parents in the current folder.
pub(super) const STANDARD_INPUT: &str = "standard input";

pub(super) fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

pub(super) fn read_standard_input() -> Result<Vec<u8>, Diagnostic> {
    read_rule_bytes(io::stdin()).map_err(|cause| unreadable(Path::new(STANDARD_INPUT), &cause))
}

/// Lists `target` itself, or if it is a folder the rule files in it and below it.
pub(super) fn rule_files(target: &Path) -> Vec<Result<PathBuf, Diagnostic>> {
    if is_standard_input(target) || !target.is_dir() {
        return vec![Ok(target.to_owned())];
    }
    let mut files = Vec::new();
    collect(target, &mut files);
    let name = target.display().to_string();
    if files.is_empty() && bundled::find(&name).is_some() {
        files.push(Ok(target.to_owned()));
    } else if files.is_empty() {
        let error = Diagnostic::error(
            Code::Unreadable,
            format!("the folder `{}` holds no .rules file", printable(&name)),
        );
        files.push(Err(error
            .in_file(name)
            .help("`draughtsman new NAME` writes one")));
    }
    files
}

fn collect(folder: &Path, files: &mut Vec<Result<PathBuf, Diagnostic>>) {
    let mut entries: Vec<fs::DirEntry> = match fs::read_dir(folder).and_then(Iterator::collect) {
        Ok(entries) => entries,
        Err(cause) => return files.push(Err(unreadable(folder, &cause))),
    };
    entries.sort_unstable_by_key(fs::DirEntry::file_name);
    for entry in entries
        .iter()
        .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
    {
        // Links to folders are not followed, since they can go round in a cycle.
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            collect(&entry.path(), files);
        } else if entry
            .path()
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("rules"))
        {
            files.push(Ok(entry.path()));
        }
    }
}
