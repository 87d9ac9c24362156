//! Finds the rule file that a user means by a name or a path.

use std::path::Path;

use super::{Files, RuleFile, bundled, file::names_a_variant};
use crate::diagnostics::{Code, Diagnostic, printable, quote};

impl RuleFile {
    /// Finds the file that a path or a name means. The user's own comes before a bundled one.
    pub fn find(name: &Path, files: &Files) -> Result<Self, Diagnostic> {
        let typed = name.to_string_lossy();
        if name.extension().is_some() || typed.contains(std::path::is_separator) {
            return Self::open(name, files);
        }
        // A file with no extension may be anything, such as the games of a variant.
        let exact = name.is_file().then(|| Self::open(name, files).ok());
        if let Some(file) = exact
            .flatten()
            .filter(|it| names_a_variant(&it.source.text))
        {
            return Ok(file.found_by(&typed));
        }
        if let Some(own) = Self::own(&typed, files) {
            return own;
        }
        match bundled::find(&typed) {
            Some(file) => Ok(file),
            None if name.exists() => Self::open(name, files),
            None => Err(Self::unknown(&typed)),
        }
    }

    /// Opens `NAME.rules` in the current folder, if it is there.
    pub fn own(name: &str, files: &Files) -> Option<Result<Self, Diagnostic>> {
        let path = files.named(Path::new(""), name).next()?;
        Some(Self::open(&path, files).map(|file| file.found_by(name)))
    }

    /// Notes whether `name` would mean other rules if this file were not there.
    pub(super) fn found_by(self, name: &str) -> Self {
        let shadows = bundled::find(name).is_some_and(|it| it.source.text != self.source.text);
        Self {
            shadowed_name: shadows.then(|| name.to_owned()),
            ..self
        }
    }

    /// Returns the line that tells the user that this file is used in place of a bundled variant.
    pub fn shadowing_notice(&self) -> Option<String> {
        Some(format!(
            "{} means your file `{}` here, and not the bundled variant",
            quote(self.shadowed_name.as_ref()?),
            printable(&self.source.name)
        ))
    }

    pub fn unknown(name: &str) -> Diagnostic {
        Diagnostic::error(
            Code::UnknownVariant,
            format!("there is no variant {}", quote(name)),
        )
        .help(bundled::advice(name))
    }
}
