//! Holds the reason against a move, and puts it as a diagnostic.

use crate::{
    Position,
    diagnostics::{Code, Diagnostic, quote},
    rules::Key,
};

/// An objection is a refusal, before it is put as a diagnostic.
pub(super) struct Objection {
    pub setting: Option<Key>,
    pub reason: String,
}

impl Objection {
    pub fn by(setting: Key, reason: impl Into<String>) -> Self {
        Self {
            setting: Some(setting),
            reason: reason.into(),
        }
    }

    pub fn plain(reason: impl Into<String>) -> Self {
        Self {
            setting: None,
            reason: reason.into(),
        }
    }

    /// Puts the objection as a diagnostic. `text` is the move as it was typed in `position`.
    pub fn diagnostic(&self, position: &Position, text: &str) -> Diagnostic {
        let message = format!("{} is not legal: {}", quote(text), self.reason);
        let error =
            Diagnostic::error(Code::IllegalMove, message).help(position.legal_moves_advice());
        let Some(key) = self.setting else {
            return error;
        };
        let resolved = position.variant().resolved();
        match resolved.origins.of(key) {
            Some(span) => error.at(span, "this rule decides it"),
            None => {
                let label = format!(
                    "this variant keeps the default, `{} {}`",
                    key.name(),
                    key.value_in(&resolved.rules)
                );
                error.at(resolved.origins.of(Key::Variant), label)
            }
        }
    }
}
