//! `solve` from one position, which may be a game's start.

use std::collections::HashMap;

use draughtsman::{Game, Position, Variant};
use serde_json::Value;

use crate::{
    random::invention,
    support::{Sandbox, extending, run},
};

/// The value for the first player and the plies of perfect play, from a separate solver.
const SMALL_GAMES: [(&str, &str, Option<u64>); 6] = [
    (
        "english; board 6 x 6 checkered; setup rows 1-2; first white; goal first-king",
        "win",
        Some(23),
    ),
    (
        "english; board 4 x 6 checkered; setup rows 1-2",
        "loss",
        Some(34),
    ),
    (
        "english; board 5 x 5 checkered; setup rows 1-2",
        "win",
        Some(27),
    ),
    (
        "german; board 5 x 5 checkered; setup rows 1-2",
        "win",
        Some(19),
    ),
    (
        "english; board 4 x 6 checkered; setup rows 1-2; goal giveaway",
        "draw",
        None,
    ),
    (
        "english; board 5 x 4 checkered; setup rows 1; capture { prisoners stacked }",
        "loss",
        Some(10),
    ),
];

/// The game at the end of the answer's line.
fn played_out(start: Position, answer: &Value) -> Game {
    let mut game = Game::new(start);
    for text in answer["line"].as_array().unwrap() {
        let legal = game.position().parse_move(text.as_str().unwrap()).unwrap();
        game.play(&legal).unwrap();
    }
    game
}

#[test]
fn small_games_have_their_known_values() {
    for (rules, value, plies) in SMALL_GAMES {
        let sandbox = Sandbox::with("small.rules", extending(rules));
        let answer = sandbox.run("solve small.rules --json").json();
        assert_eq!(answer["value"], value, "{rules}");
        assert_eq!(answer["plies"].as_u64(), plies, "{rules}");
        let start = Variant::open(sandbox.path("small.rules")).unwrap().start();
        let end = played_out(start.clone(), &answer).outcome();
        let has_won = end.map(|end| end.winner() == Some(start.side_to_move()));
        assert_eq!(has_won, plies.map(|_| value == "win"), "{rules}");
    }
}

/// Every position that `start` can lead to, with its merit for the side to move: 0 for a draw, and
/// otherwise 10,000 less the plies, negative for a loss. `None` if there are too many.
fn merits(start: &Position) -> Option<HashMap<Position, i64>> {
    let mut numbers = HashMap::from([(start.clone(), 0)]);
    let mut positions = vec![start.clone()];
    let (mut merits, mut children) = (Vec::<i64>::new(), Vec::new());
    while let Some(position) = positions.get(merits.len()).cloned() {
        let outcome = Game::new(position.clone()).outcome();
        let winner = outcome.and_then(|outcome| outcome.winner());
        let sign = |winner| {
            if winner == position.side_to_move() {
                1
            } else {
                -1
            }
        };
        merits.push(10_000 * winner.map_or(0, sign));
        let moves = position.moves().unwrap();
        let number = |legal: &draughtsman::Move| {
            let next = position.play(legal).unwrap();
            *numbers.entry(next.clone()).or_insert_with(|| {
                positions.push(next);
                positions.len() - 1
            })
        };
        let open = moves.iter().filter(|_| winner.is_none());
        children.push(open.map(number).collect::<Vec<_>>());
        if positions.len() > 12_000 {
            return None;
        }
    }
    loop {
        let best = |(children, &own): (&Vec<usize>, &i64)| {
            let after = children.iter().map(|&it| merits[it]).min();
            after.map_or(own, |after| after.signum() - after)
        };
        let next: Vec<i64> = children.iter().zip(&merits).map(best).collect();
        if next == merits {
            return Some(positions.into_iter().zip(merits).collect());
        }
        merits = next;
    }
}

/// False if the game is too large to check.
fn agrees_with_plain_solution(text: &str, fen: Option<&str>) -> bool {
    let variant = Variant::from_text(text).unwrap();
    let start = fen.map_or(variant.start(), |fen| variant.position(fen).unwrap());
    let Some(merits) = merits(&start) else {
        return false;
    };
    let sandbox = Sandbox::with("game.rules", text);
    let from = fen.map_or(String::new(), |fen| format!("--fen {fen}"));
    let answer = sandbox
        .run(&format!("solve game.rules {from} --json"))
        .json();
    let word = |merit: i64| ["loss", "draw", "win"][(merit.signum() + 1) as usize];
    let merit = merits[&start];
    assert_eq!(answer["value"], word(merit), "{text}");
    assert_eq!(
        answer["plies"].as_i64(),
        (merit != 0).then(|| 10_000 - merit.abs()),
        "{text}"
    );
    for solved in answer["moves"].as_array().unwrap() {
        let legal = start.parse_move(solved["text"].as_str().unwrap()).unwrap();
        assert_eq!(
            solved["value"],
            word(-merits[&start.play(&legal).unwrap()]),
            "{text}"
        );
    }
    let (mut position, mut expected) = (start.clone(), merit);
    for &legal in played_out(start, &answer).moves() {
        position = position.play(&legal).unwrap();
        expected = -expected - expected.signum();
        assert_eq!(
            merits[&position], expected,
            "the line is not perfect: {text}"
        );
    }
    true
}

#[test]
fn random_variants_agree_with_a_plain_solution() {
    let inventions = (0..).map(invention);
    let small = inventions.filter(|it| it.rules.width * it.rules.height <= 20);
    let checked = small
        .take(40)
        .filter(|it| agrees_with_plain_solution(&it.text, None));
    assert!(checked.count() >= 10);
}

#[test]
fn stacks_and_streaks_agree_with_a_plain_solution() {
    let cases = [
        ("bashni; board 4 x 4 checkered; setup rows 1", "W:Wa1/b:Bd4"),
        (
            "lasca; board 5 x 5 checkered; setup rows 1",
            "W:WKa1/b:BKe3",
        ),
        (
            "english; board 6 x 4 checkered; setup rows 1; king { streak 1 }",
            "W:WKa1,c1:BKf4",
        ),
        (
            "frisian; board 4 x 6 checkered; setup rows 1; king { streak 2 }",
            "B:WKc1,a1:BKd6",
        ),
    ];
    for (rules, fen) in cases {
        assert!(
            agrees_with_plain_solution(&extending(rules), Some(fen)),
            "{rules}"
        );
    }
}

/// Two kings need 33 plies to catch this one, and the last of them captures.
#[test]
fn a_win_is_tried_under_the_draw_rules() {
    let cases = [
        ("no-progress 17", true),
        ("no-progress 16", false),
        ("ending 1 king vs 1 king after 0", true),
        ("ending 2 kings vs 1 king after 16", false),
    ];
    for (rule, stands) in cases {
        let sandbox = Sandbox::with(
            "mine.rules",
            extending(&format!("english; draw {{ {rule} }}")),
        );
        let answer = sandbox
            .run("solve mine.rules --fen W:WK29,K30:BK1 --json")
            .json();
        assert_eq!(
            answer["value"],
            if stands { "win" } else { "draw" },
            "{rule}"
        );
        assert_eq!(answer["plies"].as_u64(), stands.then_some(33), "{rule}");
        assert_eq!(answer["beats_draw_rules"], stands, "{rule}");
    }
}

#[test]
fn a_limit_leaves_the_value_unknown() {
    for (options, limit) in [
        ("--time 100ms", "time"),
        ("--memory 4", "memory"),
        ("--memory 0", "memory"),
    ] {
        let answer = run(&format!("solve international {options} --json")).json();
        assert_eq!(
            [&answer["value"], &answer["stopped_by"]],
            ["unknown", limit]
        );
        assert_eq!(answer["moves"].as_array().unwrap().len(), 9);
        assert!(answer["plies"].is_null());
    }
}

#[test]
fn reports() {
    let sandbox = Sandbox::with("race.rules", extending(SMALL_GAMES[0].0));
    sandbox.write("small.rules", extending(SMALL_GAMES[3].0));
    insta::assert_snapshot!(sandbox.transcript(&[
        "solve race.rules",
        "solve race.rules --play 13-10 --json",
        "solve small.rules --memory 1",
        "solve english --memory 2",
        "solve english --fen W:Wa3:Bb4,c5",
        "solve international '3 kings vs 2 kings' --time 1ms",
    ]));
}
