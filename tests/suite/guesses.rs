//! A guess at the variant hides no error, and nothing that is written rests on an open one.

use serde_json::{Value, json};

use crate::{
    pdn::{cleaned, replayed},
    support::Sandbox,
};

/// Each game's variant and error.
fn verdicts(text: &str) -> Vec<Value> {
    let games = replayed(text, "");
    let verdict = |game: &Value| json!([game["variant"], game["error"]["code"]]);
    games.iter().map(verdict).collect()
}

fn problem(fen: &str) -> String {
    format!("[Event \"Problem\"]\n[FEN \"{fen}\"]\n\n*\n\n")
}

#[test]
fn bad_fens_do_not_turn_problems_into_another_game() {
    let sound = problem("W:W21,27,32,K14:B1,6,12,K30");
    // Each has a man in its crowning zone, which stacks allow, as does another board.
    for bad in ["W:W2,24:B10,13", "B:W22,24:B10,31"] {
        for (sound_games, bad_games) in [(2, 1), (420, 1), (100, 10)] {
            let text = problem(bad).repeat(bad_games) + &sound.repeat(sound_games);
            let expected = [
                vec![json!([null, "bad-fen"]); bad_games],
                vec![json!(["english", null]); sound_games],
            ];
            assert_eq!(verdicts(&text), expected.concat(), "{bad}");
        }
    }
    assert_eq!(
        verdicts(&problem("W:W2,24:B10,13")),
        [json!([null, "variant-not-stated"])]
    );
}

#[test]
fn a_bad_fen_with_moves_gets_no_guess_of_its_own() {
    let game = |fen| format!("[FEN \"{fen}\"] 1. c3-d4 h8-g7 2. a1-b2 g7-h6 *\n\n");
    let text = game("W:Wa1,c3:Bh8").repeat(5) + &game("W:Wa1,c3,b8:Bh8");
    assert_eq!(
        verdicts(&text)[4..],
        [json!(["russian", null]), json!([null, "bad-fen"])]
    );
}

#[test]
fn positions_are_read_on_the_board_that_they_fill() {
    for (fen, variant) in [
        ("B:W19,21-31:B1-10,12,16", "english"),
        ("W:W28,32-50:B1-18,20,23", "international"),
        ("W:Wa1,c1,d4:Bb8,f6,h8", "russian"),
        ("W:Wa2,b2,d4:Bb7,f6,g6", "turkish"),
        ("W:Wa1,c1/b,d4/bb:Bb8/w,f6,h8", "bashni"),
    ] {
        assert_eq!(
            verdicts(&problem(fen).repeat(20)),
            vec![json!([variant, null]); 20]
        );
    }
}

#[test]
fn no_variant_is_named_when_no_game_fits_it() {
    let text = "1. 11-15 23-19 2. 8-11 22-17 3. 9-12 *\n1. 9-13 22-18 2. 1-32 *\n";
    assert_eq!(verdicts(text), vec![json!([null, "variant-not-stated"]); 2]);
    let said = Sandbox::with("games.pdn", text)
        .run("replay games.pdn")
        .stderr;
    for error in ["if it is english: `9-12`", "if it is english: `1-32`"] {
        assert!(said.contains(error), "{said}");
    }
}

#[test]
fn cleaning_keeps_the_names_of_squares() {
    let numbered = problem("W:W3,23:B10,15") + &problem("W:WK14,22,31:B3,11,K29").repeat(2);
    let lettered = problem("W:Wc1,Kh2:Bf6,b8");
    for text in [numbered.clone(), numbered + &lettered, lettered] {
        assert_eq!(cleaned(&text, ""), text);
    }
}

#[test]
fn a_game_is_cleaned_only_as_far_as_the_guess_does_not_matter() {
    assert_eq!(cleaned("1.3228 1923 *", ""), "\n1. 32-28 19-23 *\n\n");
    // The sign of a capture, and the number of Black's move, differ among the variants that fit.
    for open in ["1. cd4 fe5 2. df6 *\n\n", "[FEN \"B:W22:B11\"] 11-15 *\n\n"] {
        assert_eq!(cleaned(open, ""), open);
    }
}

#[test]
fn notes_and_moves_are_not_written_under_an_open_guess() {
    let game = "1. 32-28 19-23 *\n\n";
    let sandbox = Sandbox::with("game.pdn", game);
    let analyse = "analyse game.pdn --depth 1 --write game.pdn";
    for command in [analyse, "play --resume game.pdn --black human"] {
        let run = sandbox.feed(command, "28x19\n");
        assert!(
            run.stderr.contains("error[variant-not-stated]"),
            "{}",
            run.transcript()
        );
        assert_eq!((run.status, sandbox.read("game.pdn").as_str()), (1, game));
    }
    sandbox
        .feed("play killer --resume game.pdn --black human", "28x19\n")
        .ok();
    sandbox.run(analyse).ok();
    assert!(sandbox.read("game.pdn").contains("2. 28x19 {"));
}

#[test]
fn a_guess_that_leaves_only_the_draws_open_is_enough_to_write_on() {
    let sandbox = Sandbox::with("games.pdn", crate::real_files::untagged_games("english", 4));
    sandbox
        .run("analyse games.pdn --depth 1 --write games.pdn")
        .ok();
    let written = sandbox.read("games.pdn");
    assert!(
        written.contains("{+0.") && !written.contains("GameType"),
        "{written}"
    );
}

#[test]
fn lasca_is_read_in_laskers_numbers_and_in_the_usual_ones() {
    let lettered = "1. c3-d4 e5xc3 2. b2xd4 *";
    let expected = cleaned(lettered, "--rules lasca");
    let end = replayed(lettered, "--rules lasca")[0]["fen"].clone();
    for moves in ["1. 9-13 17x9 2. 5x13 *", "1. 16-13 10x16 2. 19x13 *"] {
        assert_eq!(cleaned(moves, "--rules lasca"), expected);
        for tags in ["[Variant \"Lasca\"]", ""] {
            assert_eq!(
                replayed(format!("{tags} {moves}"), "")[0]["fen"],
                end,
                "{tags} {moves}"
            );
        }
    }
    let either = "[Variant \"Lasca\"] [FEN \"W:W9:B17\"] *\n\n";
    assert_eq!(cleaned(either, ""), either);
}

#[test]
fn a_position_of_a_larger_board_is_told_from_a_slip() {
    let small = problem("W:W21,27,32,K14:B1,6,12,K30").repeat(3);
    let last = |fen| verdicts(&(small.clone() + &problem(fen))).pop().unwrap();
    assert_eq!(last("W:W31-50:B1-20"), json!(["international", null]));
    assert_eq!(last("W:W21,27,42:B1,6"), json!([null, "bad-fen"]));
}

#[test]
fn positions_have_no_notes_for_an_open_guess_to_hold_back() {
    let text = problem("W:W21,27,32,K14:B1,6,12,K30");
    let sandbox = Sandbox::with("problem.pdn", &text);
    sandbox.run("analyse problem.pdn --write problem.pdn").ok();
    assert_eq!(sandbox.read("problem.pdn"), text);
}
