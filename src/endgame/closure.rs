//! The sets of material that one set can turn into.

use std::collections::{BTreeMap, BTreeSet};

use super::Materials;
use crate::{
    Variant,
    rules::{Kind, Material, RulesOfPlay, Side},
};

/// Lists `materials` and all that it can turn into, each after those that it can turn into. It
/// leaves out those of more than `most_pieces`, and those that no table can hold or whose moves cannot be
/// taken back one by one.
pub(super) fn closure_within(
    variant: &Variant,
    materials: Materials,
    most_pieces: u16,
) -> Vec<Materials> {
    if variant.rules_of_play().has_stacks() || variant.rules_of_play().has_kinds_or_removals() {
        return Vec::new();
    }
    let [white, black] = Side::each(|side| {
        let mut all = successors(
            materials[side as usize],
            variant.rules_of_play().can_crown(side),
        );
        all.retain(|army| army.pieces() <= most_pieces);
        all
    });
    let mut slices: Vec<Materials> = white
        .iter()
        .flat_map(|&white| black.iter().map(move |&black| [white, black]))
        .filter(|&it| pieces(it) <= most_pieces && !can_have_streak(variant, it))
        .collect();
    slices.sort_by_key(|&[white, black]| (pieces([white, black]), white.men + black.men));
    slices
}

pub(crate) fn pieces([white, black]: Materials) -> u16 {
    white.pieces() + black.pieces()
}

/// Lists what captures and crownings can leave of `army`, and `army` itself.
fn successors(army: Material, can_crown: bool) -> Vec<Material> {
    let most_kings = |men| {
        if can_crown {
            army.pieces() - men
        } else {
            army.kings
        }
    };
    (0..=army.men)
        .flat_map(|men| {
            (0..=most_kings(men)).map(move |kings| Material {
                men,
                kings,
                ..Material::default()
            })
        })
        .collect()
}

/// Lists `materials` and all that it can turn into where pieces change their kinds in any way. Sets that
/// can turn into each other are one class, and each class comes after those that it can turn into.
pub(super) fn classes(rules: &RulesOfPlay, materials: Materials) -> Vec<Vec<Materials>> {
    let [white, black] = Side::each(|side| {
        let changes = Kind::ALL.map(|kind| Vec::from_iter(rules.next_kinds(side, kind)));
        // Two armies can turn into each other just if they can turn into the same ones.
        let mut classes: BTreeMap<_, Vec<Material>> = BTreeMap::new();
        for army in later_armies(materials[side as usize], &changes) {
            let later = later_armies(army, &changes);
            classes.entry((later.len(), later)).or_default().push(army);
        }
        Vec::from_iter(classes.into_values())
    });
    let pairs = |(white, black): (&Vec<Material>, &Vec<Material>)| {
        Vec::from_iter(
            white
                .iter()
                .flat_map(|&white| black.iter().map(move |&black| [white, black])),
        )
    };
    white
        .iter()
        .flat_map(|white| black.iter().map(move |black| (white, black)))
        .map(pairs)
        .collect()
}

/// Gives `army` and all that it can turn into. `changes` lists what each `Kind` can become.
fn later_armies(army: Material, changes: &[Vec<Kind>; Kind::COUNT]) -> BTreeSet<Material> {
    let (mut found, mut left) = (BTreeSet::from([army]), vec![army]);
    while let Some(army) = left.pop() {
        for kind in Kind::ALL.into_iter().filter(|&kind| army.of(kind) > 0) {
            let mut without = army;
            *without.of_mut(kind) -= 1;
            let changed = changes[kind as usize].iter().map(|&next| {
                let mut changed = without;
                *changed.of_mut(next) += 1;
                changed
            });
            left.extend(changed.chain([without]).filter(|&it| found.insert(it)));
        }
    }
    found
}

/// Says whether a streak can arise, which needs a side with both a king and a man.
pub(super) fn can_have_streak(variant: &Variant, materials: Materials) -> bool {
    let rules = variant.rules_of_play();
    let can_mix = |side: Side| {
        let army = materials[side as usize];
        army.men > 0 && (army.kings > 0 || (army.men > 1 && rules.can_crown(side)))
    };
    rules.streak.is_some() && rules.kings_can_move() && Side::BOTH.into_iter().any(can_mix)
}
