//! PDN as archives and sites really write it opens with no option, and is written so that they can
//! read it.

use serde_json::{Value, json};

use crate::{
    pdn::{cleaned, replayed},
    support::{Sandbox, extending},
};

/// Each game's variant, legal plies and error.
fn verdicts(text: &str, options: &str) -> Value {
    replayed(text, options)
        .iter()
        .map(|game| json!([game["variant"], game["replayed"], game["error"]["code"]]))
        .collect()
}

fn warnings(text: &str) -> Vec<String> {
    let games = replayed(text, "");
    let warnings = games
        .iter()
        .flat_map(|game| game["warnings"].as_array().unwrap());
    warnings
        .map(|warning| warning["code"].as_str().unwrap().to_owned())
        .collect()
}

pub fn untagged_games(variant: &str, games: usize) -> String {
    let sandbox = Sandbox::new();
    sandbox
        .run(&format!(
            "match {variant} random random --games {games} --max-plies 120 --pdn games.pdn"
        ))
        .ok();
    let text = sandbox.read("games.pdn");
    let lines = text
        .lines()
        .filter(|line| !line.starts_with("[GameType") && !line.starts_with("[Variant"));
    lines.map(|line| format!("{line}\n")).collect()
}

#[test]
fn an_untagged_archive_is_identified_as_a_whole_and_said_so_once() {
    let names = [
        "english",
        "russian",
        "brazilian",
        "international",
        "italian",
        "spanish",
        "czech",
        "frisian",
        "turkish",
        "antidraughts",
    ];
    for name in names {
        let text = untagged_games(name, 40);
        let games = replayed(&text, "");
        assert!(
            games
                .iter()
                .all(|game| game["variant"] == name && game["error"].is_null()),
            "{name}: {}",
            games[0]
        );
        assert_eq!(warnings(&text), ["variant-guessed"], "{name}");
    }
}

#[test]
fn a_faulty_game_does_not_change_the_guess_and_another_board_does() {
    let faulty = "1. 11-15 22-18 2. 9-13 *\n[FEN \"B:WK23,12,3:BK15,K11\"] *\n";
    let text = format!("{faulty}{}1. 32-28 19-23 *\n", untagged_games("english", 3));
    let games = verdicts(&text, "");
    assert_eq!(
        [&games[0], &games[1]],
        [
            &json!(["english", 2, "illegal-move"]),
            &json!([null, 0, "bad-fen"])
        ]
    );
    assert_eq!(games[5], json!(["international", 2, null]));
    assert_eq!(verdicts(&text, "--game 6"), json!([games[5]]));
    assert_eq!(verdicts(&cleaned(&text, ""), ""), games);
}

#[test]
fn a_guess_is_written_only_if_nothing_else_fits() {
    assert_eq!(
        cleaned("1. 32-28 1-0", ""),
        "[Result \"1-0\"]\n\n1. 32-28 *\n\n"
    );
    assert_eq!(cleaned("1. 22-18 11-15 *", ""), "\n1. 22-18 11-15 *\n\n");
    assert_eq!(
        cleaned(untagged_games("italian", 40), "")
            .matches("[GameType \"22\"]")
            .count(),
        40
    );
    assert!(!cleaned(untagged_games("italian", 40) + "1. 32-28 *", "").contains("GameType"));
}

#[test]
fn a_variant_that_is_not_known_is_one_error_for_the_file() {
    for game in ["[GameType \"77\"]\n1. 32-28 *\n", "1. a1-p9 *\n"] {
        let run = Sandbox::with("games.pdn", game.repeat(30)).run("replay games.pdn");
        assert_eq!(
            (
                run.status,
                run.stderr.matches("error[variant-not-stated]").count()
            ),
            (1, 1),
            "{game}"
        );
        assert!(run.stdout.contains("30 with an error"));
    }
}

#[test]
fn sites_are_read_as_they_write() {
    let cases = [
        ("[GameType \"96\"] 32-28", "breakthrough", 1),
        ("[GameType \"97\"] 48-43", "frysk", 1),
        ("[GameType \"98\"] 32-28", "antidraughts", 1),
        (
            "[GameType \"99\"][FEN \"B:W33:B18:H0:F1\"] 18-23",
            "international",
            1,
        ),
        ("[Variant \"Standard\"] 32-28", "international", 1),
        (
            "[Variant \"From Position\"][GameType \"26\"] c3-d4",
            "brazilian",
            1,
        ),
        ("[Variant \"Pool checkers\"] c3-d4 f6-e5", "tournament", 2),
        (
            "[Variant \"American/English\"] 1. e3-d4 f6-e5 2. d4xf6 g7xe5",
            "english",
            4,
        ),
        (
            "[Variant \"American/English\"] 1. 11-15 22-18",
            "english",
            2,
        ),
        (
            "[GameType \"20,W,10,10,N1,0\"] 1. 33-28 18-23",
            "international",
            2,
        ),
        (
            "[GameType \"20,W,10,10,N1,0\"] 1. 18-23 33-28",
            "international",
            2,
        ),
        (
            "[GameType \"20\"][FEN \"?:W33:B18\"] 18-23 33-28",
            "international",
            2,
        ),
        (
            "[GameType \"20\"] 1. 3228 1923 2. 2819 1423 2-0",
            "international",
            4,
        ),
        ("[GameType \"20\"] 3228 1923", "international", 2),
        (
            "[GameType \"20\"] 1. 32-28 1923 19-23 in 2012",
            "international",
            2,
        ),
    ];
    for (game, variant, plies) in cases {
        assert_eq!(
            verdicts(game, ""),
            json!([[variant, plies, null]]),
            "{game}"
        );
        assert_eq!(
            verdicts(game, &format!("--rules {variant}")),
            verdicts(game, ""),
            "{game}"
        );
        assert_eq!(
            replayed(cleaned(game, ""), "")[0]["fen"],
            replayed(game, "")[0]["fen"],
            "{game}"
        );
    }
    assert_eq!(
        verdicts("[GameType \"21\"] 1. 22-18", ""),
        json!([["english", 0, "illegal-move"]])
    );
}

#[test]
fn a_kings_streak_in_a_fen_is_kept_to() {
    let game = |streaks: &str| {
        verdicts(
            &format!("[GameType \"40\"][FEN \"W:WK46,35:B1:H0:F9:{streaks}\"] 46-41"),
            "",
        )
    };
    assert_eq!(game("+0+246"), json!([["frisian", 1, null]]));
    assert_eq!(game("+0+346"), json!([["frisian", 0, "illegal-move"]]));
}

#[test]
fn spelt_line_ends_are_one_warning_for_the_file() {
    let plain = "[Event \"A\"]\n[GameType \"25\"]\n\n1. c3-d4\nf6-e5 1-0\n\n".repeat(3);
    for spelt in ["\\r\n", "\\n", "\\r\\n"] {
        let text = plain.replace('\n', spelt);
        assert_eq!(warnings(&text), ["escaped-line-ends"], "{spelt}");
        assert_eq!(cleaned(&text, ""), cleaned(&plain, ""), "{spelt}");
    }
}

#[test]
fn later_moves_settle_an_ambiguous_one() {
    let game =
        |moves: &str| format!("[GameType \"21\"][FEN \"B:W14,15,22,23:B10\"] 1. 10x26 {moves} *");
    assert_eq!(warnings(&game("15-11")), ["settled-later"]);
    assert!(cleaned(game("15-11"), "").contains("1. 10x17x26 15-11"));
    assert!(cleaned(game("14-9"), "").contains("1. 10x19x26 14-9"));
    for unsettled in ["", "32-28"] {
        assert_eq!(
            verdicts(&game(unsettled), ""),
            json!([["english", 0, "ambiguous-move"]])
        );
    }
}

#[test]
fn a_result_is_held_against_the_last_position() {
    let warned = |tags: &str, result: &str| {
        !warnings(&format!("{tags}[FEN \"W:W22:B18\"] 22x13 {result}")).is_empty()
    };
    assert_eq!(
        ["2-0", "1-0", "*", "0-2", "1-1"].map(|result| warned("[GameType \"20\"]", result)),
        [false, false, false, true, true]
    );
    assert_eq!(
        ["2-0", "0-2"].map(|result| warned("[GameType \"98\"]", result)),
        [true, false]
    );
    assert_eq!(
        warnings("[GameType \"21\"][FEN \"W:W22:B18\"] 22x15 1-0"),
        ["wrong-result"]
    );
}

#[test]
fn tags_are_written_for_other_programs() {
    let cases = [
        (
            "[GameType \"20\"] 32-28 1-0",
            "",
            r#"[GameType "20"] [Result "2-0"]"#,
        ),
        (
            "[GameType \"25\"][Result \"1-1\"] c3-d4",
            "",
            r#"[GameType "25"] [Result "1/2-1/2"]"#,
        ),
        (
            "[GameType \"20\"][ResultFormat \"Delfts\"][Result \"1-0\"]",
            "",
            r#"[GameType "20"] [ResultFormat "Delfts"] [Result "1-0"]"#,
        ),
        (
            "[Variant \"killer\"] 32-28",
            "",
            r#"[Variant "killer"] [GameType "20"]"#,
        ),
        (
            "[GameType \"20\"] 32-28",
            "--rules killer",
            r#"[GameType "20"] [Variant "killer"]"#,
        ),
        (
            "[GameType \"28\"] 11-15",
            "--rules spanish",
            r#"[GameType "28"]"#,
        ),
        (
            "[GameType \"97\"] 48-43",
            "--rules frysk",
            r#"[GameType "97"]"#,
        ),
        (
            "[GameType \"21,B,8,8,N1,0\"] 11-15",
            "--rules english",
            r#"[GameType "21,B,8,8,N1,0"]"#,
        ),
        (
            "[GameType \"20,W,10,10,N1,0\"] 32-28",
            "",
            r#"[OriginalGameType "20,W,10,10,N1,0"] [GameType "20"]"#,
        ),
        (
            "[Variant \"American/English\"] c3-d4",
            "",
            r#"[Variant "American/English"] [GameType "21,W,8,8,A0,0"]"#,
        ),
        (
            "[Event \"?\"]",
            "--rules sri-lankan",
            r#"[Event "?"] [GameType "27,W,12,12,N2,1"] [Variant "sri-lankan"]"#,
        ),
        (
            "[Event \"?\"]",
            "--rules german",
            r#"[Event "?"] [Variant "german"]"#,
        ),
        (
            "[GameType \"20\"][FEN \"W:W33:B18:H3:F9\"]",
            "",
            r#"[GameType "20"] [OriginalFEN "W:W33:B18:H3:F9"] [FEN "W:W33:B18"]"#,
        ),
    ];
    for (game, options, tags) in cases {
        let clean = cleaned(game, options);
        assert_eq!(
            Vec::from_iter(clean.lines().take_while(|line| !line.is_empty())).join(" "),
            tags
        );
        assert_eq!(cleaned(&clean, ""), clean);
    }
}

#[test]
fn a_game_of_ones_own_rules_has_its_ancestors_number() {
    let sandbox = Sandbox::with("mine.rules", extending("killer; setup rows 1-2"));
    sandbox
        .feed("play mine.rules --save game.pdn", "resign\n")
        .ok();
    let saved = sandbox.read("game.pdn");
    assert!(
        saved.contains("[Result \"0-2\"]")
            && saved.contains("[GameType \"20\"]\n[Variant \"Test\"]"),
        "{saved}"
    );
    assert_eq!(cleaned(&saved, "").trim_end(), saved.trim_end());
}

#[test]
fn a_heading_stays_whole_with_the_game_below_it() {
    let headings = [
        "Ann - Bob 2-0",
        "Played 12-10-1998",
        "Round 3\nOn 12-10-1998\nAt home, 1-1",
    ];
    for heading in headings {
        for (tags, end) in [("", ""), ("", " *"), ("[GameType \"20\"]\n", "")] {
            let text = format!("{heading}\n{tags}1. 32-28 19-23{end}\n\n").repeat(3);
            let games = replayed(&text, "");
            let seen: Vec<_> = games
                .iter()
                .map(|it| json!([it["replayed"], it["result"], it["error"]]))
                .collect();
            assert_eq!(seen, vec![json!([2, null, null]); 3], "{text}");
        }
    }
}

#[test]
fn a_move_that_a_sentence_mentions_is_not_played() {
    let plies = |rest: &str| {
        verdicts(
            &format!("[GameType \"20\"] 1. 32-28 19-23 2. 28x19 {rest} *"),
            "",
        )
    };
    let legal = |plies| json!([["international", plies, null]]);
    assert_eq!(plies("14x23 and now 33-28 is usual"), legal(4));
    assert_eq!(
        plies("14x23\nWhite threatens 33-28.\n3. 37-32 10-14"),
        legal(6)
    );
    assert_eq!(plies("forced 14x23 of course 3. 37-32"), legal(5));
    assert_eq!(plies("14x23 then 37-32 10-14"), legal(6));
}

#[test]
fn a_move_with_no_sign_may_have_a_square_of_one_digit() {
    let games = [
        (
            "21",
            "1. 1115 2319 2. 811 2217 3. 48 1713",
            "11-15 23-19 8-11 22-17 4-8 17-13",
        ),
        ("21", "1. 914 2218 2. 59", "9-14 22-18 5-9"),
        ("21", "1115 2319 811 2217 48", "11-15 23-19 8-11 22-17 4-8"),
        (
            "20\"] [FEN \"W:W11,40:B1,20",
            "1. 4034 2024 2. 117 112",
            "40-34 20-24 11-7 1x12",
        ),
    ];
    for (tags, text, moves) in games {
        let game = &replayed(format!("[GameType \"{tags}\"]\n{text} *"), "")[0];
        let played: Vec<_> = game["moves"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["text"].as_str().unwrap())
            .collect();
        assert_eq!(
            (played.join(" ").as_str(), &game["warnings"]),
            (moves, &json!([]))
        );
    }
}

#[test]
fn a_streak_outlives_cleaning_and_saving() {
    let fen = "W:WK46,40:B1,2:+0+346";
    let sandbox = Sandbox::with("old.pdn", format!("[GameType \"40\"] [FEN \"{fen}\"] *"));
    sandbox.run("replay old.pdn --write old.pdn").ok();
    let people = "--white human --black human";
    sandbox
        .feed(
            &format!("play frisian {people} --fen {fen}"),
            "save new.pdn\n",
        )
        .ok();
    for name in ["old.pdn", "new.pdn"] {
        let record = draughtsman::pdn::Reader::open(sandbox.path(name))
            .unwrap()
            .next()
            .unwrap()
            .unwrap();
        let start = record.replay().game().unwrap().start();
        assert_eq!(start, start.variant().position(fen).unwrap(), "{name}");
        assert_eq!(start.moves().unwrap().len(), 2, "{name}");
    }
}

#[test]
fn a_file_that_is_padded_with_zeros_can_be_read_after_cleaning() {
    for last in ["1. 32-28", "1. 32-21", "1. 32-28 *\n\nThe end"] {
        let text = format!("[GameType \"20\"]\n{last}\0\0\0\0");
        assert_eq!(verdicts(&cleaned(&text, ""), ""), verdicts(&text, ""));
    }
}

#[test]
fn a_crown_mark_is_part_of_its_move() {
    let games = [
        (
            "[Variant \"Dameo\"][FEN \"W:Wd7:Bh6\"] 1. d7d8@ h6h5 2. d8d1",
            "dameo",
        ),
        (
            "[GameType \"25\"][FEN \"W:Wb6:Bc7,h6\"] 1. b6:d8@! h6-g5 2. d8:h4",
            "russian",
        ),
        (
            "[GameType \"20\"][FEN \"W:W7:B15\"] 1. 7-2@ 15-20 2. 2-7",
            "international",
        ),
    ];
    for (game, variant) in games {
        for mark in ["K", "k", "=K"] {
            let marked = game.replace('@', mark);
            assert_eq!(verdicts(&marked, ""), json!([[variant, 3, null]]));
            assert_eq!(cleaned(&marked, ""), cleaned(game.replace('@', ""), ""));
        }
    }
    let typed = crate::support::run("moves dameo --fen W:Wd7:Bh6 --play d7d8K --json");
    assert_eq!(typed.json()["fen"], "B:WKd8:Bh6");
}

#[test]
fn players_are_found_under_other_tags() {
    let games = [
        r#"[P1 "Ann"] [P2 "Bob"] [GameType "20"] 1. 32-28"#,
        r#"[P1 "Bob"] [P2 "Ann"] [GameType "21"] 1. 11-15"#,
        r#"[P1 "Ann"] [P2 "Bob"] [Variant "American/English"] 1. c3-d4"#,
        r#"[Red "Bob"] [White "Ann"] [GameType "21"] 1. 11-15"#,
        r#"[Black "Bob"] [Red "Ann"] [GameType "21"] 1. 11-15"#,
    ];
    for game in games {
        let sandbox = Sandbox::with("game.pdn", game);
        for command in ["replay game.pdn --show", "analyse game.pdn --depth 1"] {
            let said = sandbox.run(command).ok();
            assert!(
                said.starts_with("Game 1: Ann (White) v Bob (Black)"),
                "{game}\n{said}"
            );
        }
    }
}

#[test]
fn a_game_that_ends_on_the_board_says_who_won() {
    for (number, winner, loser) in [(20, "White", "black"), (98, "Black", "white")] {
        let game = format!("[GameType \"{number}\"] [FEN \"W:W22:B18\"] 1. 22x13");
        let sandbox = Sandbox::with("game.pdn", game);
        for command in ["replay game.pdn --show", "analyse game.pdn --depth 1"] {
            let said = sandbox.run(command).ok();
            assert!(
                said.contains(&format!("{winner} wins: Black has no move")),
                "{said}"
            );
        }
        let game = sandbox.run("replay game.pdn --json").json();
        assert_eq!(
            json!([game["result"], game["outcome"], game["reason"]]),
            json!([null, winner.to_lowercase(), "no-moves"])
        );
        assert_eq!(
            sandbox.run("analyse game.pdn --depth 1 --json").json()["loser"],
            loser
        );
    }
}
