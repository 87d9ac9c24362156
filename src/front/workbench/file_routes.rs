//! Answers the requests that touch the file which the server was started with.

use std::path::{self, Path};

use serde::{Deserialize, Serialize};

use super::{Document, Workbench, document::Contents, route::Route};
use crate::diagnostics::{Code, Diagnostic, Result};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Open {}

/// `Start` describes what the server was started with, as it is now.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct Start {
    file: Option<OpenFile>,
    /// This stamp changes when any of the file's parents does.
    parents_stamp: String,
    bundled: Option<&'static str>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct OpenFile {
    name: String,
    path: String,
    #[serde(flatten)]
    contents: Contents,
}

impl Route for Open {
    type Reply = Start;

    fn answer(self, Workbench { document, .. }: &Workbench) -> Result<Start> {
        Ok(Start {
            file: document.workspace.path.as_deref().map(OpenFile::read),
            parents_stamp: document.parents_stamp(),
            bundled: document.bundled_name,
        })
    }
}

impl OpenFile {
    fn read(path: &Path) -> Self {
        Self {
            name: path.file_name().unwrap_or_default().display().to_string(),
            path: whole_path(path),
            // A file that has gone must not keep the page from showing the draft.
            contents: Document::read(path).unwrap_or_default(),
        }
    }
}

fn whole_path(path: &Path) -> String {
    let whole = path::absolute(path);
    whole.as_deref().unwrap_or(path).display().to_string()
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Save {
    /// The page means this file. The server may have been started again since, on another.
    path: String,
    rules: String,
    stamp: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Saved {
    stamp: String,
    notice: Option<String>,
}

impl Route for Save {
    type Reply = Saved;

    fn answer(self, workbench: &Workbench) -> Result<Saved> {
        let own_path = workbench.document.workspace.path.as_deref();
        if own_path.map(whole_path) != Some(self.path) {
            let message = "the server is no longer working on this file, so it was not saved";
            return Err(Diagnostic::error(Code::Unwritable, message).into());
        }
        let saved = workbench.document.save(&self.rules, &self.stamp)?;
        let notice = saved.warning.map(|warning| warning.message().to_owned());
        Ok(Saved {
            stamp: saved.value,
            notice,
        })
    }
}
