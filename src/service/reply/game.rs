//! Describes diagnostics, moves and bundled variants.

use serde::Serialize;

use super::texts;
use crate::Variant;

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Diagnostic {
    pub severity: Severity,
    pub code: &'static str,
    pub message: String,
    pub file: Option<String>,
    pub line: Option<usize>,
    pub column: Option<usize>,
    pub help: Option<String>,
    pub label: Option<String>,
}

impl From<&crate::Diagnostic> for Diagnostic {
    fn from(diagnostic: &crate::Diagnostic) -> Self {
        Self {
            severity: if diagnostic.is_error() {
                Severity::Error
            } else {
                Severity::Warning
            },
            code: diagnostic.code().name(),
            message: diagnostic.message().to_owned(),
            file: diagnostic.file().map(str::to_owned),
            line: diagnostic.line(),
            column: diagnostic.column(),
            help: diagnostic.advice().map(str::to_owned),
            label: diagnostic.label().map(str::to_owned),
        }
    }
}

/// A failure stands in place of a reply that cannot be given.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Failure {
    pub error: Diagnostic,
}

impl From<&crate::Diagnostic> for Failure {
    fn from(diagnostic: &crate::Diagnostic) -> Self {
        Self {
            error: diagnostic.into(),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Move {
    /// The text is in the variant's notation. The other fields name squares algebraically.
    pub text: String,
    /// A placing has no start, and a huff that is the whole move has no start and no end.
    pub from: Option<String>,
    pub to: Option<String>,
    pub path: Vec<String>,
    pub captured: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub huffed: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub bonus: Option<String>,
    pub crowns: bool,
    /// The FEN is of the position after the move.
    pub fen: String,
}

impl From<&crate::Route> for Move {
    fn from(legal: &crate::Route) -> Self {
        Self {
            text: legal.to_string(),
            from: legal.as_move().from().map(|square| square.to_string()),
            to: legal.as_move().to().map(|square| square.to_string()),
            huffed: legal.as_move().huffed().map(|square| square.to_string()),
            bonus: legal.as_move().bonus().map(|square| square.to_string()),
            path: texts(legal.path()),
            captured: texts(legal.captured()),
            crowns: legal.as_move().crowns(),
            fen: legal.position_after().fen(),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct BundledVariant {
    pub name: String,
    pub title: String,
    pub aliases: Vec<String>,
    pub about: String,
    pub family: &'static str,
    /// The board is as a rule file gives it: `8 x 8 checkered`.
    pub board: String,
}

impl From<&Variant> for BundledVariant {
    fn from(variant: &Variant) -> Self {
        let labels = variant.rules().labels.clone();
        Self {
            name: variant.name().to_owned(),
            title: labels.title,
            aliases: labels.aliases,
            about: labels.about,
            family: variant.rules_of_play().family().name(),
            board: variant.rules_of_play().board.to_string(),
        }
    }
}
