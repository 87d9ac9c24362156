//! Lists the sets of directions that are near another.

use super::Breadth;
use crate::rules::model::{Choice, Direction, Directions, Manner, Stride};

/// People add or drop these groups of directions as a whole.
const GROUPS: [&[&str]; 8] = [
    &["forward-left", "forward-right"],
    &["backward-left", "backward-right"],
    &["forward"],
    &["backward"],
    &["left", "right"],
    &["forward", "left", "right"],
    &["forward", "backward", "left", "right"],
    &[
        "forward-left",
        "forward-right",
        "backward-left",
        "backward-right",
    ],
];

/// An item is one direction, with the word that goes before it, if there is one.
#[derive(Clone, Copy, PartialEq)]
struct Item {
    before: &'static str,
    direction: &'static str,
}

/// Lists other values for a `move`, or else a `capture`, that has `directions`.
pub(super) fn near(directions: Directions, is_move: bool, breadth: Breadth) -> Vec<String> {
    let items = items_of(directions);
    let mut lists = vec![Vec::new()];
    for group in GROUPS {
        lists.extend(toggled(&items, group));
    }

    let with_word = |from: &str, to: &'static str| {
        let changed = |&item: &Item| Item {
            before: if item.before == from { to } else { item.before },
            ..item
        };
        Vec::from_iter(items.iter().map(changed))
    };
    for (_, word) in Stride::FAR {
        lists.extend([with_word(word, ""), with_word("", word)]);
    }
    for manner in Manner::ALL {
        let others = items.iter().filter(|it| it.before != manner.word());
        lists.push(others.copied().collect());
    }

    if breadth == Breadth::Slips {
        for direction in Direction::all() {
            lists.extend(toggled(&items, &[direction.name()]));
        }
        let added = |word| [items.clone(), with_word("", word)].concat();
        lists.extend(Manner::ALL.map(|manner| added(manner.word())));
        // The piece may have been given another game's directions altogether.
        for group in GROUPS {
            for before in ["", Stride::FAR[0].1] {
                lists.push(
                    group
                        .iter()
                        .map(|&direction| Item { before, direction })
                        .collect(),
                );
            }
        }
    } else {
        // A piece that can no longer go on, or come back, makes a broken game and no new one.
        let keeps = |list: &[Item], way| leads(list, way) || !leads(&items, way);
        let needs_way_back = |list: &[Item]| is_move && !keeps(list, "backward");
        lists.retain(|it| !it.is_empty() && keeps(it, "forward") && !needs_way_back(it));
    }
    lists.iter().map(|list| written(list)).collect()
}

fn leads(items: &[Item], way: &str) -> bool {
    items.iter().any(|it| it.direction.starts_with(way))
}

fn items_of(directions: Directions) -> Vec<Item> {
    let mut items = Vec::new();
    for direction in Direction::all() {
        let word_of = |stride| Stride::FAR.iter().find(|it| it.0 == stride).map(|it| it.1);
        let stride = directions.stride(direction);
        let manners = Manner::ALL.into_iter();
        let manners = manners.filter(|&it| directions.has(it, direction));
        let words = stride.map(|it| word_of(it).unwrap_or("")).into_iter();
        items.extend(words.chain(manners.map(Choice::word)).map(|before| Item {
            before,
            direction: direction.name(),
        }));
    }
    items
}

/// Gives the items without `group`, and with it. It is added in each way that the others have.
fn toggled(items: &[Item], group: &[&'static str]) -> [Vec<Item>; 2] {
    let others = items.iter().filter(|it| !group.contains(&it.direction));
    let without = Vec::from_iter(others.copied());
    let mut words = Vec::from_iter(items.iter().map(|it| it.before));
    if words.is_empty() {
        words.push("");
    }
    let mut with = items.to_vec();
    for before in words {
        for &direction in group {
            let item = Item { before, direction };
            if !with.contains(&item) {
                with.push(item);
            }
        }
    }
    [without, with]
}

fn written(items: &[Item]) -> String {
    if items.is_empty() {
        return "none".to_owned();
    }
    let word = |item: &Item| format!("{} {}", item.before, item.direction);
    Vec::from_iter(items.iter().map(word)).join(", ")
}
