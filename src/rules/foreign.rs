//! What the world outside calls the bundled variants, and which of them it plays most.

use super::Origin;

/// The usual game of PDN sites.
pub(crate) const STANDARD: &str = "international";

/// The usual game of Hub and DXP. No program there draws after 25 moves in which men have moved.
#[cfg(any(test, feature = "cli"))]
pub(crate) const ENGINE_STANDARD: &str = "international-fmjd";

/// The most played first. A file with no tags is likelier to be of one of these.
pub(crate) const MOST_PLAYED: [&str; 13] = [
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

/// How many of those make up most of the world's files.
pub(crate) const FAR_MOST_PLAYED: usize = 3;

/// GameType numbers that no rule file claims: PDN's second number for one game, then those of
/// lidraughts.
pub(crate) const GAME_TYPES: [(u16, &str); 5] = [
    (28, "spanish"),
    (96, "breakthrough"),
    (97, "frysk"),
    (98, "antidraughts"),
    (99, STANDARD),
];

/// The one GameType whose squares are lettered from the right, and its game.
pub(crate) const MIRRORED_NAMES: (&str, &str) = ("23,B,8,8,A1,1", "jamaican");

/// Variants that books number from another corner than their files do. Lasker put White on 1-11.
pub(crate) const OTHER_ORIGINS: [(&str, Origin); 1] = [("lasca", Origin::BottomLeft)];

/// Values of the `Variant` tag on lidraughts and PlayStrategy, as letters and digits in lower case.
pub(crate) const SITE_NAMES: [(&str, &str); 3] = [
    ("americanenglish", "english"),
    ("anti", "antidraughts"),
    ("bt", "breakthrough"),
];

/// Values that mean the site's usual game, and so say nothing beside a GameType.
pub(crate) const STANDARD_NAMES: [&str; 5] = ["standard", "std", "normal", "fromposition", "fen"];

/// The values of Scan's `variant` parameter.
#[cfg(any(test, feature = "cli"))]
pub(crate) const SCAN_NAMES: [(&str, &str); 5] = [
    ("normal", ENGINE_STANDARD),
    ("killer", "killer"),
    ("bt", "breakthrough"),
    ("frisian", "frisian"),
    ("losing", "antidraughts"),
];

#[test]
fn every_name_is_of_a_bundled_variant() {
    let named = SITE_NAMES
        .into_iter()
        .chain(SCAN_NAMES)
        .map(|(_, name)| name);
    for name in named
        .chain(GAME_TYPES.map(|(_, name)| name))
        .chain(MOST_PLAYED)
        .chain(OTHER_ORIGINS.map(|(name, _)| name))
        .chain([MIRRORED_NAMES.1])
    {
        assert!(
            super::bundled::names().any(|bundled| bundled == name),
            "{name}"
        );
    }
}
