//! The requests that touch the file which the server was started with.

use std::path::{self, Path};

use serde::{Deserialize, Serialize};

use super::{Document, Workbench, document::Contents, routes::Route};
use crate::text::Result;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Open {}

/// What the server was started with, as it is now.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Start {
    file: Option<OpenFile>,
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
            bundled: document.bundled_name,
        })
    }
}

impl OpenFile {
    fn read(path: &Path) -> Self {
        Self {
            name: path.file_name().unwrap_or_default().display().to_string(),
            path: path::absolute(path)
                .as_deref()
                .unwrap_or(path)
                .display()
                .to_string(),
            // A file that has gone must not keep the page from showing the draft.
            contents: Document::read(path).unwrap_or_default(),
        }
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Save {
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
        let saved = workbench.document.save(&self.rules, &self.stamp)?;
        let notice = saved.warning.map(|warning| warning.message().to_owned());
        Ok(Saved {
            stamp: saved.value,
            notice,
        })
    }
}
