//! The sets of material that one set can turn into.

use super::Materials;
use crate::{
    Variant,
    rules::{Material, Side},
};

/// Lists `materials` and all that it can turn into, each after those that it can turn into. It
/// leaves out those of more than `most_pieces`, and those that no table can hold.
pub(super) fn closure_within(
    variant: &Variant,
    materials: Materials,
    most_pieces: u16,
) -> Vec<Materials> {
    if variant.rules_of_play().has_stacks() || variant.rules_of_play().has_kinds_or_removals() {
        return Vec::new();
    }
    let [white, black] = Side::BOTH.map(|side| {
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

/// Says whether a streak can arise, which needs a side with both a king and a man.
pub(super) fn can_have_streak(variant: &Variant, materials: Materials) -> bool {
    let rules = variant.rules_of_play();
    let can_mix = |side: Side| {
        let army = materials[side as usize];
        army.men > 0 && (army.kings > 0 || (army.men > 1 && rules.can_crown(side)))
    };
    rules.streak.is_some() && rules.kings_can_move() && Side::BOTH.into_iter().any(can_mix)
}
