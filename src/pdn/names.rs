//! Knows what other programs call the bundled variants, and which of them are played most.

use super::MoveForms;
use crate::{Variant, rules::Origin};

/// International draughts is the usual game of PDN sites.
pub(crate) const STANDARD: &str = "international";

/// These variants are played most, in this order. A file with no tags is likelier to be of one of
/// these.
pub(super) const MOST_PLAYED: [&str; 13] = [
    STANDARD,
    "english",
    "russian",
    "brazilian",
    "turkish",
    "italian",
    "spanish",
    "czech",
    "frisian",
    "tournament",
    "canadian",
    "thai",
    "german",
];

/// This many of those make up most of the world's files.
pub(super) const FAR_MOST_PLAYED: usize = 3;

/// No collections of games are known for these variants. Several have the moves of a much played game,
/// and would put every file of that game in doubt.
const UNRECORDED: [&str; 16] = [
    "cercar-la-liebre",
    "comorian",
    "dammspiel",
    "doov",
    "double-back",
    "grasshopper",
    "harzdame",
    "jeu-militaire",
    "keny",
    "kenyan",
    "kids",
    "konane",
    "pleasant",
    "stapeldammen",
    "suicide",
    "ugolki",
];

/// Says whether a game with no tags may be taken for one of `variant`. Files of games that PDN itself
/// cannot hold come from programs that tag them.
pub(super) fn may_be_guessed(variant: &Variant) -> bool {
    MoveForms::of(variant) == MoveForms::Standard
        && !variant.rules_of_play().has_kinds()
        && !UNRECORDED.contains(&variant.name())
}

/// No rule file claims these GameType numbers: PDN's second number for one game, then those of
/// lidraughts.
const GAME_TYPES: [(u16, &str); 5] = [
    (28, "spanish"),
    (96, "breakthrough"),
    (97, "frysk"),
    (98, "antidraughts"),
    (99, STANDARD),
];

/// This one GameType letters the squares of its game from the right.
pub(super) const MIRRORED_NAMES: (&str, &str) = ("23,B,8,8,A1,1", "jamaican");

/// Books number these variants from another corner than their files do. Lasker put White on 1-11.
pub(super) const OTHER_ORIGINS: [(&str, Origin); 1] = [("lasca", Origin::BottomLeft)];

/// The `Variant` tag has these values on lidraughts and PlayStrategy, as letters and digits in
/// lower case.
const SITE_NAMES: [(&str, &str); 3] = [
    ("americanenglish", "english"),
    ("anti", "antidraughts"),
    ("bt", "breakthrough"),
];

/// These values mean the site's usual game, and so say nothing beside a GameType.
const STANDARD_NAMES: [&str; 5] = ["standard", "std", "normal", "fromposition", "fen"];

/// Finds the bundled variant that a GameType number stands for.
pub(super) fn variant_numbered(number: u16) -> Option<&'static Variant> {
    let own = Variant::all_bundled()
        .iter()
        .find(|variant| variant.rules().labels.game_type == Some(number));
    own.or_else(|| variant_named(GAME_TYPES.iter().find(|&&(other, _)| other == number)?.1))
}

/// Finds a bundled variant by name, alias, title or a site's name for it, however that is spaced,
/// as in `Pool checkers` or `Frysk!`.
pub(crate) fn variant_named(name: &str) -> Option<&'static Variant> {
    let name = squeezed(name);
    let spellings = ["draughts", "checkers"]
        .iter()
        .filter_map(|game| name.strip_suffix(game))
        .chain([name.as_str()])
        .map(|name| {
            if STANDARD_NAMES.contains(&name) {
                STANDARD
            } else {
                name
            }
        })
        .map(|name| {
            SITE_NAMES
                .iter()
                .find(|&&(site, _)| site == name)
                .map_or(name, |&(_, bundled)| bundled)
        });
    spellings.rev().find_map(|name| {
        Variant::all_bundled()
            .iter()
            .find(|variant| answers_to(variant, name))
    })
}

/// Says whether `name` only means a site's usual game.
pub(crate) fn is_standard_name(name: &str) -> bool {
    STANDARD_NAMES.contains(&squeezed(name).as_str())
}

fn answers_to(variant: &Variant, squeezed_name: &str) -> bool {
    let aliases = variant.rules().labels.aliases.iter().map(String::as_str);
    aliases
        .chain([variant.name(), variant.title()])
        .any(|name| squeezed(name) == squeezed_name)
}

fn squeezed(name: &str) -> String {
    name.chars()
        .filter(|letter| letter.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

#[test]
fn every_name_is_of_a_bundled_variant() {
    for name in SITE_NAMES
        .map(|(_, name)| name)
        .into_iter()
        .chain(GAME_TYPES.map(|(_, name)| name))
        .chain(MOST_PLAYED)
        .chain(OTHER_ORIGINS.map(|(name, _)| name))
        .chain([MIRRORED_NAMES.1])
    {
        assert!(Variant::bundled_names().any(|it| it == name), "{name}");
    }
}
