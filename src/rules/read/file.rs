//! Opens one rule file, and remembers where its text came from.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use encoding_rs::Encoding;

use super::Files;
use crate::diagnostics::{Code, Diagnostic, Source, decode, printable};

#[derive(Clone, Debug)]
pub(crate) struct RuleFile {
    pub source: Arc<Source>,
    /// Parents are looked for beside this path. Without it, a file extends only bundled ones.
    pub path: Option<PathBuf>,
    pub bundled_name: Option<&'static str>,
    /// Holds the name that the file was found by, if that is also a bundled variant's.
    pub shadowed_name: Option<String>,
}

impl RuleFile {
    pub fn open(path: &Path, files: &Files) -> Result<Self, Diagnostic> {
        Self::from_bytes(path, &files.read(path)?, files.encoding)
    }

    pub fn from_bytes(
        path: &Path,
        bytes: &[u8],
        encoding: Option<&'static Encoding>,
    ) -> Result<Self, Diagnostic> {
        refuse_pdn(
            path,
            &decode(&bytes[..bytes.len().min(4096)], encoding).text,
        )?;
        let source = Source::decode_as(&path.display().to_string(), bytes, encoding)?;
        Ok(Self {
            source,
            path: Some(path.to_owned()),
            bundled_name: None,
            shadowed_name: None,
        })
    }

    pub fn from_text(name: &str, text: &str) -> Result<Self, Diagnostic> {
        Ok(Self {
            source: Source::decode(name, text.as_bytes())?,
            path: None,
            bundled_name: None,
            shadowed_name: None,
        })
    }

    pub(super) fn bundled(name: &'static str, source: Arc<Source>) -> Self {
        Self {
            source,
            path: None,
            bundled_name: Some(name),
            shadowed_name: None,
        }
    }

    pub(super) fn is_same_file(&self, other: &Self, files: &Files) -> bool {
        match (&self.path, &other.path) {
            (Some(one), Some(other)) => files.are_same(one, other),
            _ => self.bundled_name.is_some() && self.bundled_name == other.bundled_name,
        }
    }
}

pub(super) fn names_a_variant(text: &str) -> bool {
    text.lines()
        .any(|line| line.trim().to_lowercase().starts_with("variant"))
}

/// Refuses a PDN file, which shows itself by a line that starts with a tag or a move number.
fn refuse_pdn(path: &Path, start: &str) -> Result<(), Diagnostic> {
    let mut lines = start.lines().map(str::trim).filter(|line| !line.is_empty());
    let is_pdn = |line: &str| {
        (line.starts_with("1.") && !line.starts_with("1.."))
            || (line.starts_with('[') && line.contains("\"]"))
    };
    if names_a_variant(start) || !lines.any(is_pdn) {
        return Ok(());
    }
    let name = path.display().to_string();
    let error = Diagnostic::error(
        Code::NotRules,
        format!("`{}` is a PDN file, not a rule file", printable(&name)),
    );
    Err(error
        .in_file(name)
        .help("name a variant or a rule file here"))
}
