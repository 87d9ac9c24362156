//! Lists the sets of material that one set can turn into, in an order in which they can be solved.

use std::collections::{BTreeMap, BTreeSet};

use crate::rules::{Kind, Material, RulesOfPlay, Side};

/// Holds White's material, and then Black's.
pub(crate) type Materials = [Material; 2];

/// A class is some sets of material that can all turn into each other, and so are solved together. It has
/// only one set, unless a demotion can undo a crowning.
pub(crate) type Class = Vec<Materials>;

#[inline(always)]
pub(crate) fn pieces([white, black]: Materials) -> u16 {
    white.pieces() + black.pieces()
}

/// Lists the classes of at most `most_pieces` that `root` is in or can turn into, each after those that it
/// can turn into. If the colours `can_reverse`, it gives only the one with the stronger army for White.
pub(crate) fn classes_within(
    rules: &RulesOfPlay,
    root: Materials,
    most_pieces: u16,
    can_reverse: bool,
) -> Vec<Class> {
    let [white, black] =
        Side::each(|side| armies_within(rules, side, root[side as usize], most_pieces));
    let mut classes = BTreeSet::new();
    for one in &white {
        for other in &black {
            let pieces = one.pieces + other.pieces;
            let (white, black) = if can_reverse && one < other {
                (other, one)
            } else {
                (one, other)
            };
            if pieces <= most_pieces {
                let pairs = |&it: &Material| black.members.iter().map(move |&black| [it, black]);
                let class = Vec::from_iter(white.members.iter().flat_map(pairs));
                classes.insert((pieces, one.futures + other.futures, class));
            }
        }
    }
    classes.into_iter().map(|(.., class)| class).collect()
}

/// Lists what `materials` is after one piece has been taken, crowned or demoted.
pub(crate) fn after_one_change(rules: &RulesOfPlay, [white, black]: Materials) -> Vec<Materials> {
    let [whites, blacks] =
        Side::each(|side| changed([white, black][side as usize], &changes(rules, side)));
    let whites = whites.into_iter().map(|it| [it, black]);
    whites
        .chain(blacks.into_iter().map(|it| [white, it]))
        .collect()
}

/// An army class is some armies of one side that can all turn into each other.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ArmyClass {
    pieces: u16,
    members: Vec<Material>,
    /// Counts the armies that they can turn into. Each change for good lowers it.
    futures: usize,
}

/// `Changes` lists what each `Kind` can become.
type Changes = [Vec<Kind>; Kind::COUNT];

fn changes(rules: &RulesOfPlay, side: Side) -> Changes {
    Kind::ALL.map(|kind| Vec::from_iter(rules.next_kinds(side, kind)))
}

/// Lists the armies of at most `most_pieces` that `army` can turn into.
fn armies_within(
    rules: &RulesOfPlay,
    side: Side,
    army: Material,
    most_pieces: u16,
) -> Vec<ArmyClass> {
    // Whatever a piece can become, it can become after the others are lost.
    let mut remnants = vec![Material::default()];
    for kind in Kind::ALL {
        for mut remnant in remnants.clone() {
            while remnant.of(kind) < army.of(kind) && remnant.pieces() < most_pieces {
                *remnant.of_mut(kind) += 1;
                remnants.push(remnant);
            }
        }
    }
    let changes = changes(rules, side);
    // Two armies can turn into each other just if they can turn into the same ones.
    let mut classes: BTreeMap<_, Vec<Material>> = BTreeMap::new();
    for army in later_armies(remnants, &changes) {
        classes
            .entry(later_armies(vec![army], &changes))
            .or_default()
            .push(army);
    }
    let class = |(later, members): (BTreeSet<Material>, Vec<Material>)| ArmyClass {
        pieces: members[0].pieces(),
        members,
        futures: later.len(),
    };
    classes.into_iter().map(class).collect()
}

/// Gives `armies` and all that they can turn into.
fn later_armies(mut armies: Vec<Material>, changes: &Changes) -> BTreeSet<Material> {
    let mut found = BTreeSet::new();
    while let Some(army) = armies.pop() {
        if found.insert(army) {
            armies.extend(changed(army, changes));
        }
    }
    found
}

/// Lists what `army` is after one piece has been taken or has changed its kind.
fn changed(army: Material, changes: &Changes) -> Vec<Material> {
    let mut armies = Vec::new();
    for kind in Kind::ALL.into_iter().filter(|&kind| army.of(kind) > 0) {
        let mut without = army;
        *without.of_mut(kind) -= 1;
        armies.push(without);
        for &next in &changes[kind as usize] {
            let mut with_next = without;
            *with_next.of_mut(next) += 1;
            armies.push(with_next);
        }
    }
    armies
}
