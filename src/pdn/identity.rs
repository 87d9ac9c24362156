//! The tags that say which variant a game is of.

use std::{
    collections::HashMap,
    sync::{Mutex, OnceLock, PoisonError},
};

use super::Record;
use crate::{
    Side, Variant,
    rules::{Origin, Parents, Pattern, RuleFile, SquareNames},
    text::Result,
};

/// Holds the flat rules of a variant that is not bundled. Other readers skip it, as they do any unknown tag.
pub(crate) const RULES_TAG: &str = "DraughtsmanRules";
pub(super) const IDENTITY_TAGS: [&str; 3] = [RULES_TAG, "GameType", "Variant"];

/// PDN gives Portuguese draughts a number of its own, for the same game as Spanish.
const SYNONYMS: [(u16, u16); 1] = [(28, 24)];
const MAX_REMEMBERED: usize = 64;

impl Variant {
    /// Its values for `IDENTITY_TAGS`.
    pub(super) fn identity(&self) -> [Option<String>; 3] {
        let rules = self.rules();
        let name = self.bundled_name().filter(|_| rules.game_type.is_none());
        [
            self.bundled_name().is_none().then(|| rules.flat_on_one_line()),
            rules.game_type.map(|number| number.to_string()),
            name.map(str::to_owned),
        ]
    }
}

/// Finds variants from tags, and remembers them from game to game.
#[derive(Default)]
pub(crate) struct Catalogue {
    bundled: OnceLock<Vec<Variant>>,
    found: Mutex<HashMap<[Option<String>; 3], Option<Variant>>>,
}

impl Catalogue {
    pub fn bundled(&self) -> &[Variant] {
        self.bundled.get_or_init(|| Variant::bundled_names().flat_map(Variant::bundled).collect())
    }

    /// `None` if the tags name no variant that is known.
    pub fn variant_of(&self, record: &Record) -> Result<Option<Variant>> {
        let tags = IDENTITY_TAGS.map(|name| record.value(name).map(str::to_owned));
        let mut remembered = self.found.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(found) = remembered.get(&tags) {
            return Ok(found.clone());
        }
        let found = match &tags {
            [Some(rules), ..] => Some(Variant::from_file(RuleFile::from_text(RULES_TAG, rules)?, Parents::Only(&[]))?),
            [None, number, name] => {
                let by_number = number.as_deref().and_then(|value| self.by_game_type(value));
                // Sites give a variant that has no number its parent's, and name it as well.
                let by_name = name.as_deref().and_then(|name| self.by_name(name));
                by_name.filter(|variant| by_number.is_none() || variant.rules().game_type.is_none()).or(by_number)
            }
        };
        if remembered.len() >= MAX_REMEMBERED {
            remembered.clear();
        }
        remembered.insert(tags, found.clone());
        Ok(found)
    }

    fn by_name(&self, name: &str) -> Option<Variant> {
        let by_title = self.bundled().iter().find(|variant| variant.title().eq_ignore_ascii_case(name));
        by_title.cloned().or_else(|| Variant::bundled(&name.replace(' ', "-")).ok())
    }

    /// `20`, or the long form `20,W,10,10,N2,0`, which may change who starts and how squares are named.
    fn by_game_type(&self, value: &str) -> Option<Variant> {
        let value = value.to_uppercase();
        let fields: Vec<&str> = value.split(',').map(str::trim).collect();
        let number = fields[0].parse().ok()?;
        let number = SYNONYMS.iter().find(|synonym| synonym.0 == number).map_or(number, |synonym| synonym.1);
        let variant = self.bundled().iter().find(|variant| variant.rules().game_type == Some(number))?;
        let [_, first, width, height, notation, ref invert @ ..] = fields[..] else { return Some(variant.clone()) };

        let first = Side::BOTH.into_iter().find(|side| first.starts_with(side.letter()))?;
        // The corner is as the first player sees it.
        let corner = "0123".find(notation.get(1..2)?)?;
        let corners = [Origin::BottomLeft, Origin::BottomRight, Origin::TopLeft, Origin::TopRight];
        let origin = corners[if first == Side::White { corner } else { 3 - corner }];
        let is_numeric = notation.starts_with('N');
        let fits = (width.parse(), height.parse()) == (Ok(variant.width()), Ok(variant.height()))
            && (is_numeric || origin == Origin::BottomLeft);
        fits.then(|| {
            variant.altered(|rules| {
                rules.first = first;
                (rules.squares, rules.origin) =
                    if is_numeric { (SquareNames::Numeric, origin) } else { (SquareNames::Algebraic, rules.origin) };
                if let ([flag], Pattern::Checkered | Pattern::Mirrored) = (invert, rules.board.pattern) {
                    rules.board.pattern = if *flag == "1" { Pattern::Mirrored } else { Pattern::Checkered };
                }
            })
        })
    }
}
