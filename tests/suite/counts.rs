//! Values under the draw rules that count, held to a plain search of the whole game.

use draughtsman::{
    Game, Side, Variant,
    endgame::Material,
    engine::{Engine, Limits, Options},
};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::{
    minimax::{can_win_within, true_result},
    support::{Sandbox, extending, run, scattered},
};

/// Each has counts that end every game soon, and White's and Black's men and kings to start with.
const SHORT_GAMES: [(&str, [(u8, u8); 2]); 8] = [
    (
        "english; board 5 x 5 checkered; draw { no-progress 2 }",
        [(1, 1), (1, 1)],
    ),
    (
        "english; board 5 x 5 checkered; draw { no-progress 3; repetition 2 }",
        [(0, 2), (0, 1)],
    ),
    (
        "thai; board 6 x 6 checkered; draw { no-progress 3; kings-only 1 }",
        [(1, 1), (1, 0)],
    ),
    (
        "english; board 6 x 6 checkered; draw { no-progress 2; ending 1 piece vs 1 piece after 1 }",
        [(1, 1), (2, 0)],
    ),
    (
        "english; board 6 x 6 checkered; \
         draw { no-progress 3; ending 2 pieces vs 1 king on long-diagonal after 0 }",
        [(0, 2), (0, 1)],
    ),
    (
        "english; board 4 x 4 checkered; capture { prisoners stacked }; man { capture diagonal }; \
         draw { no-progress 2; repetition 2 }",
        [(0, 2), (1, 0)],
    ),
    (
        "english; board 6 x 4 checkered; king { streak 1 }; \
         draw { unchanged 3 pieces after 3; unchanged 2 pieces after 0 }",
        [(1, 1), (0, 1)],
    ),
    (
        "turkish; board 4 x 4 plain; draw { no-progress 2; kings-only 1; repetition 2 }",
        [(1, 1), (1, 0)],
    ),
];

fn word(result: i32) -> &'static str {
    ["loss", "draw", "win"][(result + 1) as usize]
}

/// Gives games of up to three random plies, from scattered pieces.
fn games(variant: &Variant, armies: [(u8, u8); 2]) -> impl Iterator<Item = Game> {
    let armies = armies.map(|(men, kings)| Material::new(men, kings));
    let mut random = Rng::with_seed(1);
    let game = move || {
        let mut game = Game::new(scattered(variant, armies, &mut random)?);
        for _ in 0..random.u8(..4) {
            game.play(&random.choice(game.position().moves().unwrap())?)
                .unwrap();
        }
        Some(game).filter(|it| it.outcome().is_none())
    };
    std::iter::repeat_with(game).flatten()
}

fn options_for(game: &Game) -> String {
    let moves = game.routes().unwrap();
    let texts: Vec<String> = moves.iter().map(ToString::to_string).collect();
    format!("--fen {} --play '{}'", game.start().fen(), texts.join(" "))
}

/// Gives the winner at the end of the answer's line, which must not go past the end of the game.
fn winner_of_line(mut game: Game, answer: &Value) -> Option<Side> {
    for text in answer["line"].as_array().unwrap() {
        assert_eq!(game.outcome(), None, "{answer}");
        let legal = game.position().parse_move(text.as_str().unwrap()).unwrap();
        game.play(&legal).unwrap();
    }
    game.outcome()?.winner()
}

fn winner(game: &Game, result: i32) -> Option<Side> {
    let mover = game.position().side_to_move();
    [Some(mover.opponent()), None, Some(mover)][(result + 1) as usize]
}

#[test]
fn solve_gives_the_value_of_the_game_in_the_file() {
    let (mut cut_short, mut decided) = (0, 0);
    for (rules, armies) in SHORT_GAMES {
        let text = extending(&format!("{rules}; setup rows 1"));
        let sandbox = Sandbox::with("short.rules", &text);
        for mut game in games(&Variant::from_text(&text).unwrap(), armies).take(25) {
            let command = format!("solve short.rules {} --json", options_for(&game));
            let (answer, said) = (sandbox.run(&command).json(), format!("{rules}: {command}"));
            let result = true_result(&mut game);
            assert_eq!(answer["value"], word(result), "{said}");
            assert_eq!(
                winner_of_line(game.clone(), &answer),
                winner(&game, result),
                "{said}"
            );
            if let Some(side) = winner(&game, result) {
                let plies = (0..).find(|&plies| can_win_within(&mut game, side, plies));
                assert_eq!(answer["plies"], json!(plies), "{said}");
                decided += 1;
            }
            for solved in answer["moves"].as_array().unwrap() {
                let text = solved["text"].as_str().unwrap();
                game.play(&game.position().parse_move(text).unwrap())
                    .unwrap();
                let after = -true_result(&mut game);
                assert_eq!(solved["value"], word(after), "{said}: {text}");
                assert!(answer["line"][0] != text || after == result, "{said}");
                game.undo();
            }
            cut_short += usize::from(answer["value_without_counts"] != answer["value"]);
        }
    }
    assert!(cut_short >= 30 && decided >= 30, "{cut_short}, {decided}");
}

#[test]
fn the_engine_claims_only_true_wins_and_its_line_wins() {
    let mut claims = 0;
    for (rules, armies) in SHORT_GAMES {
        let variant = Variant::from_text(&extending(&format!("{rules}; setup rows 1"))).unwrap();
        for has_tables in [true, false] {
            let options = Options::default().with_memory(1 << 16);
            // One engine meets the same positions with other counts.
            let mut engine = Engine::new(&variant, options.with_endgame_tables(has_tables));
            for mut game in games(&variant, armies).take(120) {
                let found = engine.search(&game, Limits::depth(12)).unwrap();
                let Some(plies) = found.score().plies_to_end() else {
                    continue;
                };
                let said = format!("{rules}: {}", options_for(&game));
                let side = winner(&game, plies.signum()).unwrap();
                assert!(
                    can_win_within(&mut game, side, plies.unsigned_abs()),
                    "{said}"
                );
                let texts: Vec<String> = found
                    .routes()
                    .unwrap()
                    .iter()
                    .map(ToString::to_string)
                    .collect();
                assert_eq!(
                    winner_of_line(game, &json!({ "line": texts })),
                    Some(side),
                    "{said}"
                );
                claims += 1;
            }
        }
    }
    assert!(claims >= 300, "{claims}");
}

#[test]
fn material_says_which_of_its_wins_the_counts_draw() {
    let rules = "english; board 5 x 5 checkered; setup rows 1; \
                 draw { no-progress 3; ending 1 piece vs 1 piece after 1 }";
    let sandbox = Sandbox::with("short.rules", extending(rules));
    let variant = Variant::open(sandbox.path("short.rules")).unwrap();
    let solve = "solve short.rules '1 king and 1 man vs 1 king' --json";
    let census = sandbox.run(solve).json();
    for kind in ["wins", "losses"] {
        let mut drawn = [0, 0];
        for listed in sandbox.run(&format!("{solve} --list {kind}")).json_lines() {
            let position = variant.position(listed["fen"].as_str().unwrap()).unwrap();
            let is_drawn = true_result(&mut Game::new(position.clone())) == 0;
            assert_eq!(listed["drawn_by_counts"], is_drawn, "{listed}");
            drawn[usize::from(position.side_to_move() == Side::Black)] += u64::from(is_drawn);
        }
        assert!(drawn[0] + drawn[1] > 100, "{drawn:?}");
        for (side, drawn) in ["white_to_move", "black_to_move"].into_iter().zip(drawn) {
            assert_eq!(census[side]["drawn_by_counts"][kind], drawn);
            assert_eq!(census[side]["unsettled"][kind], 0);
        }
    }
}

#[test]
fn a_win_does_not_pass_through_a_position_that_is_drawn_at_once() {
    let answer = run("solve turkish --fen W:WKa1,Kh2:BKg7 --json").json();
    assert_eq!(
        [&answer["value"], &answer["value_without_counts"]],
        ["draw"; 2]
    );
    let lone = run("solve turkish '1 king vs 1 man' --json").json();
    assert_eq!(lone["white_to_move"]["wins"], 0);
}

#[test]
fn a_game_that_is_drawn_on_the_board_has_that_value() {
    let repeated = format!(
        "english --fen W:WK29,K30:BK1 --play '{}'",
        "29-25 1-5 25-29 5-1 ".repeat(2)
    );
    let answer = run(&format!("solve {repeated} --json")).json();
    assert_eq!(
        [&answer["value"], &answer["value_without_counts"]],
        ["draw", "win"]
    );
    assert_eq!(answer["moves"], json!([]));
    for start in [&repeated, "turkish --fen W:WKa1:BKa5"] {
        let best = run(&format!("best {start} --depth 4 --json")).json();
        assert_eq!(
            [&best["score"], &best["plies_to_end"]],
            [&json!(0), &Value::Null]
        );
    }
}

#[test]
fn reports() {
    let sandbox = Sandbox::with("short.rules", extending("english; draw { no-progress 16 }"));
    let race = "english; board 6 x 6 checkered; setup rows 1-2; first white; goal first-king";
    sandbox.write(
        "race.rules",
        extending(&format!("{race}; draw {{ no-progress 1 }}")),
    );
    insta::assert_snapshot!(sandbox.transcript(&[
        "solve short.rules --fen W:WK29,K30:BK1",
        "solve short.rules --fen W:WK29,K30:BK1 --memory 1",
        "solve race.rules",
        "solve frisian '2 kings vs 1 king'",
        "best turkish --fen W:WKa1:BKa5 --depth 2",
    ]));
}
