//! Knows what the two ends of Hub call a variant.

use crate::{Variant, rules::Choice};

/// The FMJD's rules are the usual game of Hub and DXP. No program there draws after 25 moves in
/// which men have moved.
pub(in crate::front) const ENGINE_STANDARD: &str = "international-fmjd";

/// Scan's `variant` parameter has these values, each of which stands for a bundled variant.
pub(super) const SCAN_NAMES: [(&str, &str); 5] = [
    ("normal", ENGINE_STANDARD),
    ("killer", "killer"),
    ("bt", "breakthrough"),
    ("frisian", "frisian"),
    ("losing", "antidraughts"),
];

pub(super) fn scan_name(variant: &Variant) -> Option<&'static str> {
    SCAN_NAMES
        .iter()
        .find(|&&(_, bundled)| variant.bundled_name() == Some(bundled))
        .map(|&(name, _)| name)
}

/// Gives a word that is the same for two variants if an engine for one can play the other. The
/// client sends each position and calls the draws, so only the moves, the wins and the numbering
/// count.
pub(super) fn rules_id(variant: &Variant) -> String {
    let play = variant.rules_of_play().canonical().without_start_or_draws();
    format!(
        "{:016x}-{}",
        play.fingerprint(),
        variant.notation().origin.word()
    )
}

/// Gives the values of `variant` under which an engine can play these rules, the closest first.
pub(super) fn names_for(variant: &Variant) -> Vec<&'static str> {
    let id = rules_id(variant);
    let mut alike: Vec<&Variant> = Variant::all_bundled()
        .iter()
        .filter(|it| rules_id(it) == id)
        .collect();
    alike.sort_by_key(|it| {
        (
            it.bundled_name() != variant.bundled_name(),
            !it.plays_as(variant),
        )
    });
    let names = alike
        .into_iter()
        .flat_map(|it| [it.bundled_name(), scan_name(it)]);
    names.flatten().collect()
}

#[test]
fn each_of_scans_names_is_of_a_bundled_variant() {
    for (_, name) in SCAN_NAMES {
        assert!(Variant::bundled_names().any(|it| it == name), "{name}");
    }
}

#[test]
fn a_variant_goes_by_the_name_of_any_that_moves_as_it_does() {
    let for_scan = |parent_and_changes: &str| {
        let text = format!("variant \"Test\"; extends {parent_and_changes}");
        let is_scans = |name: &&str| SCAN_NAMES.iter().any(|(scans, _)| scans == name);
        names_for(&Variant::from_text(&text).unwrap())
            .into_iter()
            .find(is_scans)
    };
    assert_eq!(for_scan("frysk"), Some("frisian"));
    assert_eq!(for_scan("international"), Some("normal"));
    assert_eq!(
        for_scan("international-fmjd; setup rows 1-2; first black"),
        Some("normal")
    );
    assert_eq!(for_scan("international; goal giveaway"), Some("losing"));
    assert_eq!(
        for_scan("international; notation { origin bottom-left }"),
        None
    );
    assert_eq!(for_scan("killer; goal giveaway"), None);
    assert_eq!(for_scan("brazilian"), None);
}
