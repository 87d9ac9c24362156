//! Reads the tags that say which variant a game is of.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError},
};

use super::{
    Record,
    game_type::{GameType, LongForm},
    names::{OTHER_ORIGINS, is_standard_name, variant_named},
};
use crate::{
    Side, Variant,
    diagnostics::Result,
    rules::{Files, RuleFile, SquareNames},
};

/// This tag holds the flat rules of a variant that is not bundled. Other readers skip it, as they
/// do any unknown tag.
pub(super) const RULES_TAG: &str = "DraughtsmanRules";
pub(super) const IDENTITY_TAGS: [&str; 3] = [RULES_TAG, "GameType", "Variant"];

const MAX_REMEMBERED: usize = 64;

/// Readings are what a game's tags may mean, the likeliest first. Sites get tags wrong in known
/// ways, and the moves then decide. It is empty if they name no variant that is known.
pub(super) type Readings = Arc<[Variant]>;

#[derive(PartialEq, Eq, Hash)]
struct CacheKey {
    tags: [Option<String>; 3],
    is_algebraic: bool,
}

/// The cache finds variants from tags, and remembers them from game to game.
#[derive(Default)]
pub(super) struct VariantCache {
    found: Mutex<HashMap<CacheKey, Readings>>,
}

impl VariantCache {
    pub fn readings(&self, record: &Record) -> Result<Readings> {
        let key = CacheKey {
            tags: IDENTITY_TAGS.map(|name| record.tag(name).map(str::to_owned)),
            is_algebraic: record.moves().next().is_some()
                && record.square_names() == Some(SquareNames::Algebraic),
        };
        let mut remembered = self.found.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(found) = remembered.get(&key) {
            return Ok(Arc::clone(found));
        }
        let found: Readings = match &key.tags {
            [Some(rules), ..] => [Variant::from_file(
                RuleFile::from_text(RULES_TAG, rules)?,
                &Files::in_memory(),
            )?]
            .into(),
            [None, number, name] => {
                readings_of(number.as_deref(), name.as_deref(), key.is_algebraic).into()
            }
        };
        if remembered.len() >= MAX_REMEMBERED {
            remembered.clear();
        }
        remembered.insert(key, Arc::clone(&found));
        Ok(found)
    }
}

fn readings_of(number: Option<&str>, name: Option<&str>, is_algebraic: bool) -> Vec<Variant> {
    let game_type = number.and_then(GameType::read);
    if let Some(variant) = game_type.and_then(GameType::named_by_long_form) {
        // Its a1 is at Black's right, where ours has a8.
        let as_lettered = variant.altered(|rules| rules.notation.reads_rows_from_top = true);
        return vec![as_lettered, variant.clone()];
    }
    let laid_out =
        |variant: &Variant| game_type.and_then(|game_type| game_type.applied_to(variant));
    let numbered = game_type
        .and_then(GameType::usual)
        .filter(|usual| laid_out(usual).is_some());
    let named = name
        .filter(|name| number.is_none() || !is_standard_name(name))
        .and_then(variant_named);

    // PlayOK's long form gives a corner that its moves are not numbered from, so the short form is
    // tried too.
    let by_number = numbered
        .into_iter()
        .flat_map(|usual| [laid_out(usual), Some(usual.clone())])
        .flatten();
    let by_name = named
        .into_iter()
        .flat_map(|named| [Some(named.clone()), laid_out(named)])
        .flatten();
    // A variant that has no number is given its parent's, and named as well.
    let mut readings: Vec<Variant> = match named {
        Some(named) if named.rules().labels.game_type.is_none() => by_name.collect(),
        _ => by_number.chain(by_name).collect(),
    };
    if is_algebraic {
        readings.extend(named.or(numbered).and_then(opened_from_a1));
    }
    let mut seen = Vec::new();
    readings.retain(|reading| {
        let kind = (reading.bundled_name(), LongForm::of(reading.rules()));
        seen.push(kind);
        !seen[..seen.len() - 1].contains(&kind)
    });
    readings
}

/// Gives a game that Black opens, as PlayStrategy writes it: with the first player on the side of
/// a1.
pub(super) fn opened_from_a1(variant: &Variant) -> Option<Variant> {
    (variant.rules_of_play().first == Side::Black).then(|| {
        variant.altered(|rules| {
            (rules.play.first, rules.notation.squares) = (Side::White, SquareNames::Algebraic)
        })
    })
}

/// Gives the same variant, numbered from the other corner that books use for it, if there is one.
pub(super) fn renumbered(variant: &Variant) -> Option<Variant> {
    let is_own = |&(name, _): &(&str, _)| variant.bundled_name() == Some(name);
    let (_, origin) = OTHER_ORIGINS.into_iter().find(is_own)?;
    (origin != variant.notation().origin)
        .then(|| variant.altered(|rules| rules.notation.origin = origin))
}
