//! Defines a variant's rules, with nothing left to inherit.

use std::sync::Arc;

use super::{Key, Origins};
use crate::{
    diagnostics::{Source, Span},
    rules::model::{Origin, RuleTest, RulesOfPlay, SquareNames},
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

/// Rules hold a value for every setting of the language. The default has the language's defaults.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rules {
    pub labels: Labels,
    pub play: RulesOfPlay,
    pub notation: Notation,
}

/// Labels say what a variant is called. A child inherits none of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Labels {
    pub title: String,
    pub about: String,
    pub aliases: Vec<String>,
    pub game_type: Option<u16>,
}

/// A notation says how a variant's moves and results are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Notation {
    pub squares: SquareNames,
    pub origin: Origin,
    pub capture_sign: char,
    pub points: u16,
    /// In one kind of PDN, the rows of algebraic squares count from the top. No file can set this.
    pub reads_rows_from_top: bool,
}

impl Default for Notation {
    fn default() -> Self {
        Self {
            squares: SquareNames::Algebraic,
            origin: Origin::TopLeft,
            capture_sign: 'x',
            points: 1,
            reads_rows_from_top: false,
        }
    }
}
