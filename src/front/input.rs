//! Settles what a command reads: the encoding of its files, and the rules that a name means.

use std::{
    io::{self, Write},
    path::{self, Path},
    sync::{Mutex, PoisonError},
};

use encoding_rs::Encoding;

use crate::{
    Variant,
    diagnostics::{Diagnostic, Result},
    rules::{Files, RuleFile, parents},
};

/// Holds the value of `--encoding`, which applies to every file that the process reads.
static ENCODING: Mutex<Option<&'static Encoding>> = Mutex::new(None);

pub(super) fn set_encoding(encoding: Option<&'static Encoding>) {
    *ENCODING.lock().unwrap_or_else(PoisonError::into_inner) = encoding;
}

/// Gives the encoding that the user has stated, if any.
pub(super) fn encoding() -> Option<&'static Encoding> {
    *ENCODING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Gives the rule files on disk, to be read in the user's encoding.
pub(super) fn files() -> Files {
    let mut files = Files::on_disk();
    files.encoding = encoding();
    files
}

/// Loads the variant that a path or a name means.
pub(super) fn variant(name: &Path) -> Result<Variant> {
    let files = files();
    compile(RuleFile::find(name, &files)?, &files)
}

/// Loads the variant of `NAME.rules` in the current folder, if it is there. A path finds nothing.
pub(super) fn own_variant(name: &str) -> Option<Result<Variant>> {
    if name.contains(path::is_separator) {
        return None;
    }
    let files = files();
    let file = RuleFile::own(name, &files)?;
    Some(
        file.map_err(Diagnostic::into)
            .and_then(|file| compile(file, &files)),
    )
}

/// Loads the parent of `variant`, if it has one that is a whole game by itself.
pub(super) fn parent(variant: &Variant) -> Option<Variant> {
    variant.parent(&files())?.ok()
}

fn compile(file: RuleFile, files: &Files) -> Result<Variant> {
    tell_of_shadowing(&file, files);
    Variant::from_file(file, files)
}

/// Says on standard error, once for each, where `file` or a parent of it stands in for a bundled
/// variant.
pub(super) fn tell_of_shadowing(file: &RuleFile, files: &Files) {
    static TOLD: Mutex<Vec<String>> = Mutex::new(Vec::new());
    let mut told = TOLD.lock().unwrap_or_else(PoisonError::into_inner);
    let parents = parents(file.clone(), files);
    let chain = [file].into_iter().chain(&parents);
    for notice in chain.filter_map(RuleFile::shadowing_notice) {
        if !told.contains(&notice) {
            // There is nowhere to tell of a failure to write this.
            let _ = writeln!(io::stderr(), "note: {notice}");
            told.push(notice);
        }
    }
}
