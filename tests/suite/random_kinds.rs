//! Gives random rules named kinds, ranges, changes of kind, the huff and the bonus.

use fastrand::Rng;

use crate::{
    plain::{KINDS, LETTERS, PieceRules, Rules},
    random::{pick, piece_rules},
};

/// Changes `rules`, which have no stacks.
pub fn add_to(rules: &mut Rules, random: &mut Rng) {
    let kinds = [2, 2, 3, 4, 5, 6][random.usize(..6)];
    let is_shared = rules.pieces[0] == rules.pieces[1];
    let (pattern, height) = (rules.pattern, rules.height);
    let changes_kinds = kinds > 2 || random.bool();
    for side in &mut rules.pieces {
        side.resize_with(kinds, || piece_rules(random, pattern, 0.4, false));
        for (kind, piece) in side.iter_mut().enumerate().filter(|_| changes_kinds) {
            let other = |random: &mut Rng| (kind + random.usize(1..kinds)) % kinds;
            let kept = random.usize(..kinds);
            piece.spared = (0..kinds)
                .filter(|&it| it != kept && random.u8(..4) == 0)
                .collect();
            piece.range = random
                .bool()
                .then(|| random.usize(2..=3))
                .filter(|_| random.bool());
            let row = (random.u8(..3) > 0).then(|| random.i32(1..=height));
            piece.becomes = random.bool().then(|| (other(random), row));
            piece.taken = (random.u8(..3) == 0).then(|| other(random));
        }
    }
    if is_shared {
        rules.pieces[1] = rules.pieces[0].clone();
    }
    rules.streak = None;
    match pick(random, &["huff", "huff", "bonus", "neither"]) {
        "huff" => rules.obligation = "huff",
        "bonus" => rules.bonus = "one",
        _ => {}
    }
    if random.bool() {
        rules.priority.clear();
    }
}

/// Writes what starts the block of a kind, with `side` such as ` for white`.
pub fn heading(kind: usize, side: &str) -> String {
    match kind {
        0 | 1 => format!("{}{side} {{", KINDS[kind]),
        _ => format!("piece {}{side} {{ letter {};", KINDS[kind], LETTERS[kind]),
    }
}

/// Writes the settings that `add_to` may have changed, for a piece of a game with so many `kinds`.
pub fn write(piece: &PieceRules, kinds: usize) -> String {
    let targets = (0..kinds).filter(|it| !piece.spared.contains(it));
    let targets = Vec::from_iter(targets.map(|it| KINDS[it])).join(", ");
    let range = piece.range.map_or("none".to_owned(), |it| it.to_string());
    let becomes = match piece.becomes {
        None => "none".to_owned(),
        Some((kind, None)) => format!("{} on capture", KINDS[kind]),
        Some((kind, Some(row))) => format!("{} on rows {row}", KINDS[kind]),
    };
    let taken = piece
        .taken
        .map_or("removed".to_owned(), |it| format!("becomes {}", KINDS[it]));
    format!("targets {targets}; range {range}; becomes {becomes}; taken {taken}")
}
