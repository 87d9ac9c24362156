//! Lists and searches the bundled variants.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Request, Workspace, reply::BundledVariant};
use crate::{Variant, diagnostics::Result, engine::Level, render, rules::Rules};

/// These are names for the whole family of games, in the languages that searchers often use.
const GENERAL_NAMES: [&str; 5] = ["checkers", "chequers", "draughts", "damas", "dames"];

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Browse {}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Gallery {
    pub cards: Vec<Card>,
    /// The engine has this many levels.
    pub levels: u8,
}

impl Request for Browse {
    type Reply = Gallery;

    fn answer(self, _: &Workspace) -> Result<Gallery> {
        Ok(Gallery {
            cards: cards(),
            levels: Level::STRONGEST,
        })
    }
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Illustrate {}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Pictures {
    /// Holds the start of each bundled variant as SVG, by its name.
    pub starts: BTreeMap<&'static str, String>,
}

impl Request for Illustrate {
    type Reply = Pictures;

    fn answer(self, _: &Workspace) -> Result<Pictures> {
        let drawn = |variant: &'static Variant| (variant.name(), render::svg(&variant.start()));
        Ok(Pictures {
            starts: Variant::all_bundled().iter().map(drawn).collect(),
        })
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Card {
    #[serde(flatten)]
    pub variant: BundledVariant,
    pub rules: Vec<Paragraph>,
    /// The worksheet is a rule file that extends it, to start from.
    pub worksheet: String,
}

/// A paragraph gives one topic of a variant's rules, in plain words.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Paragraph {
    pub heading: String,
    pub text: String,
}

/// A family holds those of its bundled variants that a search has found.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Family {
    pub name: &'static str,
    pub meaning: &'static str,
    pub variants: Vec<&'static str>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Search {
    /// Each word must start one of a variant's names, its family, its size or its settings' words.
    pub words: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Found {
    pub families: Vec<Family>,
}

impl Search {
    pub fn families(&self) -> Vec<Family> {
        let words = self.words_that_narrow();
        let is_found = |variant: &&Variant| has_all(variant, &words);
        let mut found: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for variant in Variant::all_bundled().iter().filter(is_found) {
            found
                .entry(variant.rules_of_play().family())
                .or_default()
                .extend(variant.bundled_name());
        }
        let families = found.into_iter().map(|(family, variants)| Family {
            name: family.name(),
            meaning: family.meaning(),
            variants,
        });
        families.collect()
    }

    /// Gives the words in lower case, with any size written as `10x10`.
    ///
    /// A general name is left out, unless it stands alone and some variants go by it.
    fn words_that_narrow(&self) -> Vec<String> {
        let text = self.words.to_lowercase().replace('×', "x");
        let text = text.replace(" x ", "x").replace(" by ", "x");
        let words = text.split(|it: char| !it.is_alphanumeric() && it != '-');
        let is_general = |word: &String| GENERAL_NAMES.iter().any(|name| name.starts_with(word));
        let (general, particular): (Vec<_>, Vec<_>) =
            words.map(str::to_owned).partition(is_general);
        let goes_by_general = |variant| has_all(variant, &general);
        if particular.is_empty() && Variant::all_bundled().iter().any(goes_by_general) {
            general
        } else {
            particular
        }
    }
}

fn has_all(variant: &Variant, words: &[String]) -> bool {
    let mut keywords = variant.rules().keywords();
    keywords.push(variant.name().to_owned());
    let has = |word: &String| keywords.iter().any(|keyword| keyword.starts_with(word));
    words.iter().all(has)
}

impl Request for Search {
    type Reply = Found;

    fn answer(self, _: &Workspace) -> Result<Found> {
        Ok(Found {
            families: self.families(),
        })
    }
}

fn cards() -> Vec<Card> {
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
