//! Carries the files that a draft extends, as a client holds them.
//!
//! Only compiling and checking a draft read the disk. Every other request brings these along, so a
//! game is played by the very rules that it is kept with, whatever happens to the files.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::DRAFT;
use crate::{Files, Variant, diagnostics::Result, rules::RuleFile};

/// Parents are a draft's parent files as they were when it was compiled. Most drafts have none.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Parents {
    /// The child is the path of the draft, from which its `extends` starts.
    child: Option<String>,
    /// Holds each file's text, by its path.
    texts: BTreeMap<String, String>,
}

impl Parents {
    pub(super) fn of(variant: &Variant) -> Self {
        let path = |file: &RuleFile| Some(file.path.as_ref()?.display().to_string());
        let with_text = |file: &RuleFile| Some((path(file)?, file.source.text.clone()));
        Self {
            child: path(&variant.files()[0]),
            texts: variant.files()[1..].iter().filter_map(with_text).collect(),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.texts.is_empty()
    }

    pub(super) fn files(&self) -> Files {
        let add = |files: Files, (path, text)| files.with(path, text);
        self.texts.iter().fold(Files::in_memory(), add)
    }

    /// Compiles the text of their child.
    pub(super) fn variant(&self, text: &str) -> Result<Variant> {
        let file = RuleFile {
            path: self.child.as_ref().map(Into::into),
            ..RuleFile::from_text(DRAFT, text)?
        };
        Variant::from_file(file, &self.files())
    }
}
