//! Where a game was lost, and the notes that say so.

use serde_json::Value;

use crate::support::Sandbox;

/// White's second move walks into the Haarlem shot, which wins two men.
const SHOT: &str = r#"[White "Ann <&>"] [Black "Bob"] [GameType "20"] [Result "0-2"]
1. 32-28 {the usual start} 18-23! (1... 19-23 2. 28x19) 2. 37-32 {hasty} 23-29 $3
3. 34x23 17-22 4. 28x17 19x26 *
"#;

fn column(game: &Value, key: &str) -> Vec<Value> {
    let moves = game["moves"].as_array().unwrap();
    moves.iter().map(|it| it[key].clone()).collect()
}

#[test]
fn the_losing_move_is_found() {
    let sandbox = Sandbox::with("shot.pdn", SHOT);
    let game = sandbox.run("analyse shot.pdn --depth 6 --json").json();
    assert_eq!([&game["loser"], &game["moves"][2]["mark"]], ["white", "??"]);
    assert_eq!(game["lost_at"], 2);
    assert_eq!(
        column(&game, "mark")
            .iter()
            .filter(|it| !it.is_null())
            .count(),
        1
    );
    let replayed = sandbox.run("replay shot.pdn --json").json();
    for key in ["text", "fen"] {
        assert_eq!(column(&game, key), column(&replayed, key));
    }
    for analysed in game["moves"].as_array().unwrap() {
        let [score, best, loss] =
            ["score", "best_score", "loss"].map(|key| analysed[key].as_i64().unwrap());
        let sign = if analysed["side"] == "white" { 1 } else { -1 };
        assert!(loss >= 0 && loss == sign * (best - score), "{analysed}");
        assert_eq!(
            loss == 0,
            analysed["best"] == analysed["text"],
            "{analysed}"
        );
    }
}

#[test]
fn marking_time_in_a_won_game_is_an_error_only_when_it_draws() {
    let start = r#"[GameType "21"] [FEN "W:WK29,21,22,23,24:BK4,1"]"#;
    let once = "29-25 4-8 25-29 8-4 ";
    let sandbox = Sandbox::with("twice.pdn", format!("{start} {}", once.repeat(2)));
    let game = sandbox.run("analyse twice.pdn --depth 4 --json").json();
    let marks = column(&game, "mark");
    assert_eq!(
        marks.iter().position(|mark| !mark.is_null()),
        Some(6),
        "{marks:?}"
    );
}

#[test]
fn notes_are_added_once_and_the_old_ones_stay() {
    let illegal = "[GameType \"21\"]\n1. 11-15 {kept} 22-18 2. 9-13 *\n";
    let set_up = "[GameType \"21\"]\n7. 11-15 /FEN \"W:W22,32:B14\"/ 22-18 14x23 *\n";
    let sandbox = Sandbox::with(
        "games.pdn",
        format!("{SHOT}\n{illegal}\n{set_up}\nThe end.\n"),
    );
    let moves = || {
        let games = sandbox.run("replay games.pdn --json").json_lines();
        Vec::from_iter(
            games
                .iter()
                .map(|it| [it["moves"].clone(), it["warnings"][1].clone()]),
        )
    };
    let before = moves();
    let annotate = || {
        assert_eq!(
            sandbox
                .run("analyse games.pdn --depth 6 --write games.pdn")
                .status,
            1
        );
        sandbox.read("games.pdn")
    };
    let annotated = annotate();
    assert_eq!(moves(), before);
    assert_eq!(annotate(), annotated);
    insta::assert_snapshot!(annotated);
}

#[test]
fn reports() {
    let sandbox = Sandbox::with("games.pdn", format!("{SHOT}\n[GameType \"21\"] *"));
    insta::assert_snapshot!(sandbox.transcript(&[
        "analyse games.pdn --depth 6",
        "analyse games.pdn --depth 6 --game 1 --svg",
        "analyse games.pdn --game 3",
        "analyse games.pdn --game 1 --write games.pdn",
        "best international --play '32-28 18-23 37-32' --lines 3 --depth 6",
    ]));
}
