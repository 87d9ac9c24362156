//! Defines a variant's rules, with nothing left to inherit.

use std::sync::Arc;

use super::{Key, Origins};
use crate::{
    diagnostics::{Source, Span},
    rules::{Rules, model::RuleTest},
};

/// Resolved rules remember where each setting came from.
#[derive(Clone, Debug)]
pub(crate) struct Resolved {
    pub rules: Rules,
    pub origins: Origins,
    /// Holds the `game-type` of the nearest ancestor that has one.
    pub ancestor_game_type: Option<u16>,
    pub tests: Vec<RuleTest>,
    /// The source is the file itself, as opposed to its parents.
    pub source: Arc<Source>,
}

impl Resolved {
    /// Finds the line of the first of `keys` that this file decides itself.
    pub fn own_setting(&self, keys: &[Key]) -> Option<&Span> {
        keys.iter().find_map(|&key| {
            self.origins
                .within(self.origins.deciding(key), &self.source)
        })
    }
}
