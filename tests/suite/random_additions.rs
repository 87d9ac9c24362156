//! Gives random rules drawn boards, hands, hops, approaches, limits on turning, and ways to win.

use fastrand::Rng;

use crate::{
    plain::{PieceRules, Rules, Square, name},
    plain_lines::Drawing,
    plain_results::Reach,
    random::{DIRECTIONS, pick},
};

/// Changes `rules`, which have no holes or listed zone yet, and gives their `lines`.
pub fn add_to(rules: &mut Rules, random: &mut Rng) -> String {
    let is_stacked = rules.prisoners == "stacked";
    let mut lines = "none".to_owned();
    if random.u8(..3) == 0 {
        let drawing = Drawing::random(rules.width, rules.height, random);
        (rules.pattern, rules.lines, lines) = ("drawn", drawing.lines(), drawing.write(random));
    }
    if !is_stacked && random.u8(..3) == 0 {
        rules.streak = None;
        rules.hands = [random.usize(..3), random.usize(1..3)];
        rules.moving = pick(random, &["after", "any-time"]);
    }
    let takes_by_steps = !is_stacked && rules.pattern != "drawn" && random.u8(..3) == 0;
    if takes_by_steps {
        rules.removal = "immediate";
    }
    let is_shared = rules.pieces[0] == rules.pieces[1];
    let is_hexagonal = rules.pattern == "hexagonal";
    for piece in rules.pieces.iter_mut().flatten() {
        add_to_piece(piece, takes_by_steps, is_hexagonal, random);
    }
    if is_shared {
        rules.pieces[1] = rules.pieces[0].clone();
    }
    rules.turning = pick(random, &["allowed", "allowed", "forbidden", "required"]);
    rules.continuation = pick(
        random,
        &[rules.continuation, rules.continuation, "optional", "none"],
    );
    if random.u8(..3) == 0 {
        rules.revisiting = pick(random, &["allowed", "forbidden"]);
        for way in rules
            .pieces
            .iter_mut()
            .flatten()
            .flat_map(|it| &mut it.captures)
        {
            way.1 = if way.1 == "flying" { "" } else { way.1 };
        }
        // Short captures that nothing ranks have a faster way of their own.
        rules.priority.clear();
    }
    rules.reply = pick(random, &["none", "allowed"]);
    rules.blocked = pick(
        random,
        &["as-goal", "loses", "wins", "draws", "most-pieces"],
    );
    lines
}

fn add_to_piece(
    piece: &mut PieceRules,
    takes_by_steps: bool,
    is_hexagonal: bool,
    random: &mut Rng,
) {
    let mut some = |manner: &'static str, is_used: bool| {
        let set = [0, 0xff, random.u8(..)][random.usize(..3)];
        let ways = DIRECTIONS
            .iter()
            .enumerate()
            .map(|(index, &(_, step))| (index, step));
        let is_in = move |&(index, step): &(usize, Square)| {
            is_used && set >> index & 1 == 1 && !(is_hexagonal && step.1 == 0)
        };
        ways.filter(is_in).map(move |(_, step)| (step, manner))
    };
    piece.moves.extend(some("hopping", true));
    piece.captures.extend(some("approaching", takes_by_steps));
    piece.captures.extend(some("withdrawing", takes_by_steps));
    piece.hops = pick(
        random,
        &["any", "any", "own", "enemy", "any once", "own once"],
    );
    piece.takes = pick(random, &["one", "line"]);
}

/// Names squares in `rules`, once it is known which are playable.
pub fn add_squares_to(rules: &mut Rules, random: &mut Rng) {
    let all = (0..rules.width).flat_map(|column| (0..rules.height).map(move |row| (column, row)));
    let all = Vec::from_iter(all.filter(|&it| rules.is_playable(it)));
    let some = |random: &mut Rng, odds: u8| {
        Vec::from_iter(all.iter().copied().filter(|_| random.u8(..odds) == 0))
    };
    if random.bool() {
        rules.closed_to_hands = some(random, 2);
    }
    for _ in 0..random.u8(..3) {
        let count = pick(random, &["1 piece", "2 men", "1 kings", "all", "filled"]);
        rules.reaches.push(Reach {
            side: pick(random, &["", "", "white", "black"]),
            squares: some(random, if count == "all" { 2 } else { 12 }),
            count,
        });
    }
}

/// Writes the settings that `add_to` and `add_squares_to` may have changed, but for the pieces'.
pub fn write(rules: &Rules, lines: &str) -> String {
    let Rules {
        hands: [black, white],
        moving,
        turning,
        revisiting,
        reply,
        blocked,
        ..
    } = rules;
    let list = |squares: &[Square], prefix: &str| -> String {
        squares
            .iter()
            .map(|&it| format!(", {prefix}{}", name(it)))
            .collect()
    };
    let reach = |it: &Reach| {
        format!(
            "reach {} {} on none{}; ",
            it.side,
            it.count,
            list(&it.squares, "")
        )
    };
    let reaches: String = rules.reaches.iter().map(reach).collect();
    let closed = list(&rules.closed_to_hands, "not ");
    format!(
        "lines {lines}
hand {{ men white {white} black {black}; moving {moving}; zone all{closed} }}
capture {{ turning {turning}; revisiting {revisiting} }}
win {{ {reaches}reply {reply}; blocked {blocked} }}
"
    )
}
