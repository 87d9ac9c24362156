//! Keeps copies of what browsers keep under My work.
//!
//! A browser keeps work by address, and may clear it. So each page leaves a copy here, which a page
//! at any other port, or in any other browser, can offer. The server never looks inside one.

use std::{collections::BTreeMap, fs, io};

use serde::{Deserialize, Serialize};

use super::{Workbench, route::Route};
use crate::diagnostics::{Code, Diagnostic, Result, printable, unreadable};

const START: &str = "work-";
const END: &str = ".json";
const LONGEST_ID: usize = 32;

/// `KeepCopy` asks to replace the copy of one browser's storage.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct KeepCopy {
    /// The page has given its storage this id.
    id: String,
    /// A request with no text deletes the copy.
    text: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct CopyKept {}

impl Route for KeepCopy {
    type Reply = CopyKept;
    /// A browser's storage holds five million characters.
    const MAX_BYTES: usize = 32 << 20;

    fn answer(self, Workbench { folder, .. }: &Workbench) -> Result<CopyKept> {
        let is_id =
            self.id.len() <= LONGEST_ID && self.id.chars().all(|it| it.is_ascii_alphanumeric());
        if !is_id {
            return Err(Diagnostic::error(Code::Unwritable, "that is not the id of a copy").into());
        }
        let name = format!("{START}{}{END}", self.id);
        let written = match &self.text {
            Some(text) => folder.replace(&name, text).map(drop),
            None => folder.remove(&name),
        };
        written.map_err(|cause| {
            let folder = printable(&folder.path().display().to_string());
            Diagnostic::error(
                Code::Unwritable,
                format!("cannot write in `{folder}`: {cause}"),
            )
        })?;
        Ok(CopyKept {})
    }
}

/// `OtherCopies` asks for the copies of all storages but the page's own.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct OtherCopies {
    id: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Copies {
    /// The texts are keyed by their storages' ids.
    texts: BTreeMap<String, String>,
}

impl Route for OtherCopies {
    type Reply = Copies;

    fn answer(self, Workbench { folder, .. }: &Workbench) -> Result<Copies> {
        let entries = match fs::read_dir(folder.path()) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => None,
            entries => Some(entries.map_err(|cause| unreadable(folder.path(), &cause))?),
        };
        let copy = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            let id = name.strip_prefix(START)?.strip_suffix(END)?;
            let text = (id != self.id).then(|| fs::read_to_string(entry.path()))?;
            Some((id.to_owned(), text.ok()?))
        };
        Ok(Copies {
            texts: entries
                .into_iter()
                .flatten()
                .flatten()
                .filter_map(copy)
                .collect(),
        })
    }
}
