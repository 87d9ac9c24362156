//! Perfect play.

use draughtsman::Game;
use serde_json::Value;

use crate::{
    random::invention,
    support::{Sandbox, extending, run},
};

/// Wins, draws, losses and the longest win with White to move, then with Black, from a separate
/// solver.
const CENSUSES: [(&str, &str, [u64; 8]); 11] = [
    (
        "spanish",
        "3 kings vs 1 king",
        [132_240, 11_600, 0, 25, 1854, 85_468, 56_518, 3],
    ),
    (
        "killer-spanish",
        "2 kings vs 1 king",
        [14_838, 42, 0, 13, 734, 3698, 10_448, 3],
    ),
    (
        "thai",
        "1 king and 1 man vs 1 king",
        [25_692, 347, 1, 37, 3697, 5458, 16_885, 9],
    ),
    (
        "english",
        "2 men vs 1 man",
        [9928, 8, 0, 61, 96, 757, 9083, 13],
    ),
    (
        "english",
        "2 kings vs 2 kings",
        [58_361, 153_456, 3943, 49, 58_361, 153_456, 3943, 49],
    ),
    (
        "turkish",
        "2 kings vs 1 king",
        [38_228, 86_764, 0, 5, 10_048, 114_748, 196, 1],
    ),
    (
        "frisian",
        "2 kings vs 1 king",
        [58_286, 514, 0, 19, 9760, 17_018, 32_022, 3],
    ),
    (
        "poddavki",
        "1 king and 1 man vs 1 king",
        [12_145, 294, 13_601, 6, 20_448, 167, 5425, 12],
    ),
    (
        "dameo",
        "2 men vs 1 man",
        [71_916, 10_796, 888, 41, 6096, 20_862, 56_642, 25],
    ),
    (
        "hexdame",
        "2 kings vs 1 king",
        [52_341, 55_629, 0, 11, 13_434, 93_114, 1422, 1],
    ),
    (
        "alquerque",
        "2 men vs 2 men",
        [29_018, 45_372, 1510, 35, 29_018, 45_372, 1510, 35],
    ),
];

#[test]
fn known_endings_on_any_number_of_threads() {
    for (index, (variant, material, expected)) in CENSUSES.into_iter().enumerate() {
        let answer = run(&format!(
            "solve {variant} '{material}' --json --threads {}",
            index % 3 + 1
        ))
        .json();
        let figures = |side: &str| {
            ["wins", "draws", "losses", "longest_win"]
                .map(|key| answer[side][key].as_u64().unwrap())
        };
        assert_eq!(
            [figures("white_to_move"), figures("black_to_move")].concat(),
            expected,
            "{variant}: {material}"
        );
    }
}

/// Higher is better for the side to move.
fn merit(answer: &Value) -> i64 {
    let sign = ["loss", "draw", "win"]
        .iter()
        .position(|word| answer["value"] == *word)
        .unwrap() as i64
        - 1;
    sign * (10_000 - answer["plies"].as_i64().unwrap_or(0))
}

/// A table is right if each value is the best of its moves' values, since those end in positions
/// with no move.
#[test]
fn every_value_follows_from_its_moves_in_random_variants() {
    let small = (0..).map(|seed| (seed, invention(seed))).filter(|(_, it)| {
        it.rules.width * it.rules.height <= 25
            && it.rules.streak.is_none()
            && it.rules.prisoners == "removed"
    });
    let mut checked = 0;
    for (seed, invention) in small.take(20) {
        let sandbox = Sandbox::with("random.rules", &invention.text);
        let mut values = std::collections::HashMap::new();
        for (white, black) in [
            ("1 king and 1 man", "1 man"),
            ("2 kings", "1 man"),
            ("1 king and 1 man", "1 king"),
        ] {
            for listed in ["wins", "draws", "losses"] {
                let answers = sandbox
                    .run(&format!(
                        "solve random.rules '{white} vs {black}' --list {listed} --json"
                    ))
                    .json_lines();
                values.extend(
                    answers
                        .into_iter()
                        .map(|answer| (answer["fen"].as_str().unwrap().to_owned(), merit(&answer))),
                );
            }
        }
        for (fen, &value) in &values {
            let position = invention.variant.position(fen).unwrap();
            if let Some(outcome) = Game::new(position.clone()).outcome() {
                let expected = match outcome.winner() {
                    Some(side) if side == position.side_to_move() => 10_000,
                    Some(_) => -10_000,
                    None => 0,
                };
                assert_eq!(value, expected, "seed {seed}: {fen}");
                continue;
            }
            let after = position
                .moves()
                .unwrap()
                .into_iter()
                .map(|legal| values.get(&position.play(&legal).unwrap().fen()));
            let Some(best) = after
                .collect::<Option<Vec<_>>>()
                .and_then(|after| after.into_iter().min())
            else {
                continue;
            };
            assert_eq!(
                value,
                best.signum() - best,
                "seed {seed}: {fen}\n{}",
                invention.text
            );
            checked += 1;
        }
    }
    assert!(checked > 10_000, "only {checked} positions were checked");
}

#[test]
fn reports() {
    let sandbox = Sandbox::with(
        "small.rules",
        extending("german; board 4 x 4 checkered; setup rows 1"),
    );
    insta::assert_snapshot!(sandbox.transcript(&[
        "solve killer-spanish '2 kings vs 1 king'",
        "solve frisian '2 kings vs 1 king' --json",
        "solve english --fen W:W21,22:B1",
        "solve spanish --fen W:WK1,K2:BK32 --json",
        "solve small.rules '1 king vs 1 king' --list losses",
    ]));
}

#[test]
fn refusals() {
    let sandbox = Sandbox::with(
        "tiny.rules",
        extending("english; board 3 x 3 checkered; setup rows 1"),
    );
    insta::assert_snapshot!(sandbox.transcript(&[
        "solve international '20 men vs 20 men'",
        "solve international '2 men vs 2 men' --memory 10",
        "solve tiny.rules '4 men vs 1 king'",
        "solve english '1 king vs 1 king' --fen W:WK1,K2:BK32",
        "solve english '2 pieces vs 1 king'",
        "solve lasca '1 king vs 1 king'",
        "solve english '2 kigns vs 1 king'",
    ]));
}
