//! Defines a variant's whole rules: its labels, its rules of play and its notation.

use super::{Origin, RulesOfPlay, SquareNames};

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
