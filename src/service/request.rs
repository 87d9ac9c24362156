//! Defines a request, and the workspace that it is answered in.

use std::path::PathBuf;

use serde::{Serialize, de::DeserializeOwned};

use crate::{
    Files, Variant,
    diagnostics::Result,
    engine::Evaluation,
    rules::{self, RuleFile},
    tablebase::Tablebases,
};

/// Diagnostics call the text in the editor by this name.
pub(crate) const DRAFT: &str = "this file";

/// A request can come over any transport. It holds all that its answer depends on, but files.
pub(crate) trait Request: DeserializeOwned {
    type Reply: Serialize;

    fn answer(self, workspace: &Workspace) -> Result<Self::Reply>;
}

/// A workspace says where the rules text of a request stands among files, for its `extends`.
pub(crate) struct Workspace {
    /// The text is a draft of this file.
    pub path: Option<PathBuf>,
    pub parents: Files,
    pub(crate) evaluation: Evaluation,
    pub(crate) tablebases: Tablebases,
}

impl Default for Workspace {
    fn default() -> Self {
        Self {
            path: None,
            parents: Files::in_memory(),
            evaluation: Evaluation::BuiltIn,
            tablebases: Tablebases::default(),
        }
    }
}

impl Workspace {
    pub(crate) fn draft(&self, text: &str) -> Result<RuleFile> {
        Ok(RuleFile {
            path: self.path.clone(),
            ..RuleFile::from_text(DRAFT, text)?
        })
    }

    /// Gives `text` as a rule file in the served file's folder. The exception is text from the
    /// gallery or a link that extends a bundled name, which no file in that folder may shadow.
    pub(super) fn placed_draft(&self, text: &str, is_file: bool) -> Result<RuleFile> {
        let from_elsewhere = RuleFile::from_text(DRAFT, text)?;
        let extends_bundled =
            || !rules::parents(from_elsewhere.clone(), &Files::in_memory()).is_empty();
        if !is_file && extends_bundled() {
            return Ok(from_elsewhere);
        }
        self.draft(text)
    }

    /// Gives the evaluation. Once the rules are not those of the weights, it is as if none were
    /// named.
    pub(super) fn evaluation(&self, variant: &Variant) -> Evaluation {
        match &self.evaluation {
            Evaluation::Trained(weights) if weights.check(variant).is_err() => Evaluation::BuiltIn,
            named => named.clone(),
        }
    }
}
