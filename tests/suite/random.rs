//! Seeded random rule files and positions, over every setting that changes the moves.

use draughtsman::Variant;
use fastrand::Rng;

use crate::{
    plain::{Board, Piece, PieceRules, Rules, Square, Way, Zone, name},
    random_additions, random_kinds,
};

pub const DIRECTIONS: [(&str, Square); 8] = [
    ("forward", (0, 1)),
    ("backward", (0, -1)),
    ("left", (-1, 0)),
    ("right", (1, 0)),
    ("forward-left", (-1, 1)),
    ("forward-right", (1, 1)),
    ("backward-left", (-1, -1)),
    ("backward-right", (1, -1)),
];

pub struct Invention {
    pub rules: Rules,
    pub text: String,
    pub variant: Variant,
    /// Says whether it may have settings of `random_additions`.
    pub has_additions: bool,
}

pub fn pick(random: &mut Rng, words: &[&'static str]) -> &'static str {
    words[random.usize(..words.len())]
}

/// `reaches` are the words that may go before a direction.
fn directions(
    random: &mut Rng,
    pattern: &str,
    far_chance: f32,
    reaches: &[&'static str],
) -> Vec<Way> {
    let mut reach = |chance| {
        if random.f32() < chance {
            pick(random, reaches)
        } else {
            ""
        }
    };
    let (usual, mixed) = (reach(far_chance), [0.6; 8].map(reach));
    let is_mixed = random.u8(..5) == 0;
    let set = [
        0b0011_0000,
        0b1111_0000,
        0b1111_0000,
        0b0000_1111,
        0b0000_1101,
        0xff,
        random.u8(..),
        random.u8(..),
    ][random.usize(..8)];
    let chosen = DIRECTIONS
        .iter()
        .enumerate()
        .filter(|(index, (_, (_, up)))| {
            set >> index & 1 == 1 && (pattern != "hexagonal" || *up != 0)
        });
    chosen
        .map(|(index, &(_, step))| (step, if is_mixed { mixed[index] } else { usual }))
        .collect()
}

pub fn piece_rules(
    random: &mut Rng,
    pattern: &str,
    flying_chance: f32,
    is_stacked: bool,
) -> PieceRules {
    PieceRules {
        moves: directions(
            random,
            pattern,
            flying_chance + 0.2,
            &["flying", "in-line"][..if is_stacked { 1 } else { 2 }],
        ),
        captures: directions(random, pattern, flying_chance, &["flying"]),
        landing: pick(
            random,
            &[
                "anywhere",
                "anywhere",
                "behind",
                "behind-last",
                "behind-last-king",
            ],
        ),
        spared: Vec::from_iter((random.usize(..4) == 3).then_some(1)),
        value: [1, 2, 3, 10_000][random.usize(..4)],
        hops: "any",
        takes: "one",
        range: None,
        becomes: None,
        taken: None,
    }
}

/// One in four has stacks, and three in eight have some of the settings of `random_additions`. One in
/// four has some of those of `random_kinds`.
pub fn invention(seed: u64) -> Invention {
    let random = &mut Rng::with_seed(seed);
    let is_stacked = seed % 4 == 1;
    let largest = if is_stacked {
        8
    } else {
        [8, 10, 16][random.usize(..3)]
    };
    let pattern = pick(
        random,
        &[
            "checkered",
            "checkered",
            "mirrored",
            "plain",
            "alquerque",
            "hexagonal",
        ],
    );
    let (width, height) = match random.i32(3..=largest) {
        size if pattern == "hexagonal" => ((size - 1) | 1, (size - 1) | 1),
        width => (width, random.i32(3..=largest)),
    };
    let mut kinds = || [0.2, 0.7].map(|chance| piece_rules(random, pattern, chance, is_stacked));
    let (black, other) = (kinds(), kinds());
    let white = if random.u8(..3) == 0 {
        other
    } else {
        black.clone()
    };
    let mut priority = vec![
        "most-pieces",
        "most-kings",
        "most-value",
        "with-king",
        "with-man",
        "earliest-kings",
    ];
    random.shuffle(&mut priority);
    priority.truncate([0, 0, 1, 1, 2, 3, 6][random.usize(..7)]);
    let mut rules = Rules {
        width,
        height,
        pattern,
        holes: Vec::new(),
        goal: pick(
            random,
            &[
                "normal",
                "normal",
                "normal",
                "normal",
                "normal",
                "giveaway",
                "first-king",
            ],
        ),
        pieces: [black.into(), white.into()],
        bonus: "none",
        streak: (random.u8(..4) == 0 && !is_stacked).then(|| random.u32(1..=2)),
        obligation: pick(random, &["mandatory", "mandatory", "optional"]),
        continuation: pick(random, &["mandatory", "mandatory", "optional"]),
        removal: pick(random, &["after-move", "immediate"]),
        reversal: pick(random, &["forbidden", "allowed"]),
        priority,
        prisoners: if is_stacked { "stacked" } else { "removed" },
        zone: Zone::Rows(if random.bool() {
            1
        } else {
            random.i32(1..=height / 2)
        }),
        timing: pick(
            random,
            &["ends-move", "immediate", "at-rest", "deferred", "never"],
        ),
        lines: Default::default(),
        hands: [0; 2],
        moving: "after",
        closed_to_hands: Vec::new(),
        turning: "allowed",
        revisiting: "allowed",
        first: "white",
        ending: "none",
        reaches: Vec::new(),
        reply: "none",
        blocked: "as-goal",
    };
    let has_additions = matches!(seed % 8, 2 | 5 | 7);
    if seed % 4 == 3 {
        random_kinds::add_to(&mut rules, random);
    }
    let lines = has_additions.then(|| random_additions::add_to(&mut rules, random));
    if random.u8(..3) == 0 && rules.pattern != "drawn" {
        rules.holes = some_squares(&rules, random);
    }
    if random.u8(..4) == 0 {
        let lists = [(); 2].map(|()| some_squares(&rules, random));
        if lists.iter().any(|list| !list.is_empty()) {
            rules.zone = Zone::Squares(lists);
        }
    }
    if has_additions {
        random_additions::add_squares_to(&mut rules, random);
    }
    let mut text = write(&mut rules, random);
    text.extend(lines.map(|lines| random_additions::write(&rules, &lines)));
    let variant = Variant::from_text(&text).unwrap_or_else(|error| panic!("{text}\n{error}"));
    Invention {
        has_additions,
        rules,
        text,
        variant,
    }
}

/// About one in six of those that the setup leaves empty.
fn some_squares(rules: &Rules, random: &mut Rng) -> Vec<Square> {
    let all = (0..rules.width).flat_map(|column| (0..rules.height).map(move |row| (column, row)));
    let is_free = |&square: &Square| {
        rules.is_playable(square)
            && [true, false]
                .iter()
                .all(|&side| rules.row_for(side, square) > 1)
    };
    all.filter(is_free)
        .filter(|_| random.u8(..6) == 0)
        .collect()
}

/// Writes `rules`, and chooses those settings that change no move.
fn write(rules: &mut Rules, random: &mut Rng) -> String {
    let list = |items: Vec<String>| {
        if items.is_empty() {
            "none".to_owned()
        } else {
            items.join(", ")
        }
    };
    let ways = |ways: &[Way]| {
        let word = |step| DIRECTIONS.iter().find(|it| it.1 == step).unwrap().0;
        list(
            ways.iter()
                .map(|&(step, reach)| format!("{reach} {}", word(step)))
                .collect(),
        )
    };
    let block = |piece: &PieceRules| {
        let PieceRules {
            landing,
            value,
            hops,
            takes,
            ..
        } = piece;
        let of_kinds = random_kinds::write(piece, rules.pieces[0].len());
        let [moves, captures] = [ways(&piece.moves), ways(&piece.captures)];
        format!(
            "move {moves}; capture {captures}; landing {landing}; {of_kinds}; value {value}; \
             hops {hops}; takes {takes}"
        )
    };
    let mut blocks = String::new();
    for (pieces, side) in rules.pieces.iter().zip(["", " for white"]) {
        for (kind, piece) in pieces.iter().enumerate() {
            if side.is_empty() || *pieces != rules.pieces[0] {
                blocks += &format!(
                    "{} {} }}\n",
                    random_kinds::heading(kind, side),
                    block(piece)
                );
            }
        }
    }
    let squares = |squares: &[Square]| list(squares.iter().copied().map(name).collect());
    let holes = squares(&rules.holes);
    let zone = match &rules.zone {
        Zone::Rows(rows) => rows.to_string(),
        Zone::Squares(lists) => {
            let sides = ["black", "white"]
                .iter()
                .zip(lists)
                .filter(|(_, list)| !list.is_empty());
            sides
                .map(|(side, list)| format!("{side} {} ", squares(list)))
                .collect()
        }
    };

    let win = pick(
        random,
        &[
            "none",
            "none",
            "2 kings vs 1+ pieces",
            "1+ pieces vs 1 king",
            "black 1+ pieces with 1 king vs 0+ pieces with 0 kings",
        ][..if rules.has_removals() { 5 } else { 4 }],
    );
    let Rules {
        width,
        height,
        pattern,
        goal,
        obligation,
        continuation,
        removal,
        reversal,
        prisoners,
        bonus,
        timing,
        ..
    } = *rules;
    let streak = rules
        .streak
        .map_or("none".to_owned(), |limit| limit.to_string());
    let priority = list(rules.priority.iter().map(ToString::to_string).collect());
    let (squares, sign) = (
        pick(random, &["algebraic", "numeric"]),
        pick(random, &["x", ":", "-"]),
    );
    let origin = pick(
        random,
        &["top-left", "top-right", "bottom-left", "bottom-right"],
    );
    let first = pick(random, &["white", "black"]);
    (rules.ending, rules.first) = (win, first);
    format!(
        "variant \"Random\"
board {width} x {height} {pattern}
holes {holes}
setup rows 1
first {first}
goal {goal}
{blocks}king {{ streak {streak} }}
capture {{ obligation {obligation}; continuation {continuation}; priority {priority} }}
capture {{ removal {removal}; reversal {reversal}; prisoners {prisoners}; bonus {bonus} }}
promotion {{ zone {zone}; timing {timing} }}
win {{ ending {win} }}
notation {{ squares {squares}; origin {origin}; capture-sign \"{sign}\" }}
"
    )
}

/// A few pieces, close enough together to capture, anywhere on the board.
pub fn position(rules: &Rules, random: &mut Rng) -> (Board, String) {
    let centre = (random.i32(0..rules.width), random.i32(0..rules.height));
    let mut board = Board {
        is_white_to_move: random.bool(),
        ..Board::default()
    };
    let king_chance = if rules.goal == "first-king" {
        0.02
    } else {
        random.f32() * 0.6
    };
    let (has_hand, kinds) = (rules.hands != [0; 2], rules.pieces[0].len());
    if has_hand {
        board.hands = [random.usize(..2), random.usize(..2)];
    }
    let (count, spread) = (random.usize(4..=12), random.i32(3..=6));
    for _ in 0..80 {
        let reach = if random.u8(..8) == 0 { 15 } else { spread };
        let square = (
            centre.0 + random.i32(-reach..=reach),
            centre.1 + random.i32(-reach..=reach),
        );
        let is_white = board.is_white_to_move == (random.u8(..3) == 0);
        if rules.is_playable(square) && board.pieces.len() < count {
            board.pieces.insert(
                square,
                Piece {
                    is_white,
                    kind: match random.f32() < king_chance
                        || (rules.crowns(is_white, 0, square) && !has_hand)
                    {
                        true if kinds > 2 => random.usize(1..kinds),
                        is_king => is_king.into(),
                    },
                },
            );
        }
    }
    for &square in board.pieces.keys().filter(|_| rules.prisoners == "stacked") {
        let height = [0, 0, 1, 1, 2, 4][random.usize(..6)];
        let piece = |_| Piece {
            is_white: random.bool(),
            kind: (random.f32() < king_chance).into(),
        };
        board.under.insert(square, (0..height).map(piece).collect());
    }
    if rules.obligation == "huff" {
        let last = board
            .pieces
            .iter()
            .filter(|(_, it)| it.is_white != board.is_white_to_move);
        board.offenders = last
            .map(|(&square, _)| square)
            .filter(|_| random.u8(..3) == 0)
            .collect();
    }
    let fen = board.fen();
    (board, fen)
}

/// `text` with a few bytes or words cut, doubled, swapped or put in.
pub fn mutant(text: &[u8], random: &mut Rng) -> Vec<u8> {
    const INSERTS: [&str; 26] = [
        "{",
        "}",
        "(",
        ")",
        "[",
        "]",
        "\"",
        ",",
        ";",
        ":",
        "\n",
        "\r",
        "-",
        "x",
        "K",
        "0",
        "17",
        "65536",
        "99999999999999999999999",
        "é",
        "\u{feff}",
        "\\",
        "#",
        " none ",
        " flying ",
        "\0",
    ];
    let mut bytes = text.to_vec();
    for _ in 0..random.usize(1..4) {
        let start = random.usize(..=bytes.len());
        let end = (start + random.usize(..12)).min(bytes.len());
        let other = random.usize(..=text.len());
        let (span, new) = match random.u8(..5) {
            0 => (start..end, Vec::new()),
            1 => (start..start, vec![random.u8(..)]),
            2 => (
                start..end,
                text[other..(other + 20).min(text.len())].to_vec(),
            ),
            _ => (start..start, pick(random, &INSERTS).as_bytes().to_vec()),
        };
        bytes.splice(span, new);
    }
    bytes
}
