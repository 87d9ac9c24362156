//! One rule file's text, and where it came from.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{Files, bundled};
use crate::text::{Code, Diagnostic, Source, decode, printable, quote};

#[derive(Clone, Debug)]
pub(crate) struct RuleFile {
    pub source: Arc<Source>,
    /// Where to look for parents. Without it, a file extends only bundled ones.
    pub path: Option<PathBuf>,
    pub bundled_name: Option<&'static str>,
}

impl RuleFile {
    pub fn open(path: &Path, files: &Files) -> Result<Self, Diagnostic> {
        Self::from_bytes(path, &files.read(path)?)
    }

    pub fn from_bytes(path: &Path, bytes: &[u8]) -> Result<Self, Diagnostic> {
        refuse_pdn(path, bytes)?;
        let source = Source::decode(&path.display().to_string(), bytes)?;
        Ok(Self {
            source,
            path: Some(path.to_owned()),
            bundled_name: None,
        })
    }

    pub fn from_text(name: &str, text: &str) -> Result<Self, Diagnostic> {
        Ok(Self {
            source: Source::decode(name, text.as_bytes())?,
            path: None,
            bundled_name: None,
        })
    }

    /// A path, or else a bundled name or alias.
    #[cfg(feature = "cli")]
    pub fn find(name: &Path) -> Result<Self, Diagnostic> {
        let disk = &Files::on_disk();
        let typed = name.to_string_lossy();
        let is_path = name.extension().is_some() || typed.contains(std::path::is_separator);
        let is_reserved = bundled::RESERVED
            .split(' ')
            .any(|it| it.eq_ignore_ascii_case(&typed));
        let is_own = !is_reserved && (name.is_file() || name.with_extension("rules").is_file());
        match bundled::find(&typed) {
            Some(file) if !is_path && !is_own => Ok(file),
            _ if is_path || name.exists() => Self::open(name, disk),
            _ if name.with_extension("rules").is_file() => {
                Self::open(&name.with_extension("rules"), disk)
            }
            _ => Err(Self::unknown(&typed)),
        }
    }

    pub fn unknown(name: &str) -> Diagnostic {
        Diagnostic::error(
            Code::UnknownVariant,
            format!("there is no variant {}", quote(name)),
        )
        .help(bundled::advice(name))
    }

    pub(super) fn bundled(name: &'static str, source: Arc<Source>) -> Self {
        Self {
            source,
            path: None,
            bundled_name: Some(name),
        }
    }

    pub(super) fn is_same_file(&self, other: &Self, files: &Files) -> bool {
        match (&self.path, &other.path) {
            (Some(one), Some(other)) => files.are_same(one, other),
            _ => self.bundled_name.is_some() && self.bundled_name == other.bundled_name,
        }
    }
}

/// No line of a rule file starts with a tag or a move number.
fn refuse_pdn(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let start = decode(&bytes[..bytes.len().min(4096)]);
    let mut lines = start.lines().map(str::trim).filter(|line| !line.is_empty());
    let is_pdn = |line: &str| {
        (line.starts_with("1.") && !line.starts_with("1.."))
            || (line.starts_with('[') && line.contains("\"]"))
    };
    let has_settings = lines
        .clone()
        .any(|line| line.to_lowercase().starts_with("variant"));
    if has_settings || !lines.any(is_pdn) {
        return Ok(());
    }
    let name = path.display().to_string();
    let fault = Diagnostic::error(
        Code::NotRules,
        format!("`{}` is a PDN file, not a rule file", printable(&name)),
    );
    Err(fault
        .in_file(name)
        .help("name a variant or a rule file here"))
}
