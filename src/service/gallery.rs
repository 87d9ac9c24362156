//! The bundled variants, to choose one from.

use serde::Serialize;

use super::reply::BundledVariant;
use crate::{Variant, rules::Rules};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Card {
    #[serde(flatten)]
    pub variant: BundledVariant,
    pub rules: Vec<Paragraph>,
    /// A rule file that extends it, to start from.
    pub worksheet: String,
}

/// One topic of a variant's rules, in plain words.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Paragraph {
    pub heading: &'static str,
    pub text: String,
}

pub fn cards() -> Vec<Card> {
    let card = |variant: &Variant| Card {
        variant: variant.into(),
        rules: Paragraph::all(variant.rules()),
        worksheet: variant
            .rules()
            .worksheet(&format!("My {}", variant.title()), variant.name()),
    };
    Variant::all_bundled().iter().map(card).collect()
}

impl Paragraph {
    pub(super) fn all(rules: &Rules) -> Vec<Self> {
        rules
            .describe()
            .into_iter()
            .map(|(heading, text)| Self { heading, text })
            .collect()
    }
}
