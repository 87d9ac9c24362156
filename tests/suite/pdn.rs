//! Reading PDN as it really is, and writing it clean.

use fastrand::Rng;
use insta::assert_snapshot;
use serde_json::Value;

use crate::{random::mutant, saved_forms::encodings, support::Sandbox};

const CARELESS: &str = r#"{ Three games from the club. }
[Event       "Café "Zoë" open"]
[Round 17]
[Round "1.1]
[Folder "C:\games\"]
[GameType "25"]
 1.C3-D4 F6-E5!? (1... fg5 (1... hg5 $2) 2. gf4) 2.D4:F6 (It was 50% forced, like g7xe5.) ge5
3n e3xf4* [a note] e5-d4 % to the end } of the line
4. b2c3 1/2:1/2

[White "Nobody"]
[GameType "20"]

[White "Somebody"]
[GameType "20,W,10,10,N2,0"]
[FEN "B:W28,38,47:B01,12. "]
30... 1- 7 31. 28-22 12-18 32. 22x13 {done} 1-1
[Variant "Frysk!"]
1. - - 2. - - 2-0
"#;

pub fn replayed(text: impl AsRef<[u8]>, options: &str) -> Vec<Value> {
    Sandbox::with("games.pdn", text)
        .run(&format!("replay games.pdn --json {options}"))
        .json_lines()
}

pub fn cleaned(text: impl AsRef<[u8]>, options: &str) -> String {
    let sandbox = Sandbox::with("games.pdn", text);
    sandbox.run(&format!("replay games.pdn --write clean.pdn {options}"));
    sandbox.read("clean.pdn")
}

#[test]
fn a_careless_file_is_read_and_cleaned() {
    let sandbox = Sandbox::with("games.pdn", CARELESS);
    let said = sandbox.transcript(&["replay games.pdn --json --write clean.pdn"]);
    assert_snapshot!(format!("{said}\n{}", sandbox.read("clean.pdn")));
    assert_eq!(
        cleaned(sandbox.read("clean.pdn"), ""),
        sandbox.read("clean.pdn")
    );
}

#[test]
fn every_encoding_gives_the_same_games() {
    for form in encodings(CARELESS) {
        assert_eq!(cleaned(form, ""), cleaned(CARELESS, ""));
    }
    let russian = "[Event \"Чемпионат города по русским шашкам\"]\n[GameType \"25\"]\n\n1. c3-d4 \
                   {Хороший ход} *\n\n";
    let in_code_page = encoding_rs::WINDOWS_1251.encode(russian).0;
    assert_eq!(cleaned(&in_code_page, ""), russian);
    assert_eq!(
        cleaned(
            encoding_rs::ISO_8859_5.encode(russian).0,
            "--encoding iso-8859-5"
        ),
        russian
    );
}

#[test]
fn faults_are_placed_and_the_next_game_is_read() {
    let games = "[GameType \"26\"]\n1. c3-d4 f6-e5 (1... f6-f4)\n2. a3-b4 e5xc3 *\n\n1. 32-28 \
                 19-23 2. 28x19 14x23 3. 37-32 *\n\n[GameType \"21\"]\n1. 32-28 *\n\n[GameType \
                 \"77\"]\n[FEN \"W:W46-50:B1-5\"]\n\n[GameType \"25\"]\n[FEN \"W:Wa2\"] \
                 *\n\n[GameType \"25\"]\n1. c3-d4 {never closed\n\n[GameType \"25\"]\n1. c3-d4 ( \
                 {fine}\n\n[GameType \"30\"]\n[FEN \"W:WKa1:Bh7\"]\n1. a1-a2 *\n";
    let sandbox = Sandbox::with("games.pdn", games);
    assert_snapshot!(sandbox.transcript(&["replay games.pdn --write copy.pdn"]));
    let counts = |games: Vec<Value>| {
        games
            .iter()
            .map(|game| {
                (
                    game["plies"].clone(),
                    game["replayed"].clone(),
                    game["error"]["code"].clone(),
                )
            })
            .collect::<Vec<_>>()
    };
    assert_eq!(
        counts(replayed(sandbox.read("copy.pdn"), "")),
        counts(replayed(games, ""))
    );
}

#[test]
fn results_are_told_from_moves() {
    let games = replayed(
        "[FEN \"W:WK1:B36\"] 1. 1-18 1-1 [FEN \"W:WK2:B36\"] 1. 2-7 2-0 32-28 0-1 31-27",
        "--rules international",
    );
    assert_eq!(
        games
            .iter()
            .map(|game| &game["replayed"])
            .collect::<Vec<_>>(),
        [1, 1, 1, 1]
    );
}

#[test]
fn jumps_written_one_by_one_are_one_move() {
    let game = "[GameType \"25\"][FEN \"W:Wa3:Bb4,d6,f6,h8\"] 1. a3xc5 {quick} c5xe7 e7xg5 h8-g7 *";
    assert!(cleaned(game, "").ends_with("1. a3:g5 {quick} 1... h8-g7 *\n\n"));
    assert_eq!(replayed(game, "")[0]["plies"], 2);
}

#[test]
fn tags_choose_the_variant() {
    let cases = [
        ("[GameType \"28\"] 11-15", "spanish"),
        ("[GameType \"23,W,8,8,A0,0\"] c3-d4", "tournament"),
        (
            "[GameType \"20\"][Variant \"Antidraughts\"] 32-28",
            "antidraughts",
        ),
        (
            "[GameType \"20\"][Variant \"From Position\"] 32-28",
            "international",
        ),
        ("[variant \"Killer Spanish\"] 11-15", "killer-spanish"),
        (
            "[GameType \"21\"] 11-15 /FEN \"W:W32:B1\"/ 32-28",
            "english",
        ),
    ];
    for (game, variant) in cases {
        let answer = &replayed(game, "")[0];
        assert_eq!(
            (&answer["variant"], &answer["error"]),
            (&variant.into(), &Value::Null),
            "{game}"
        );
    }
    assert!(
        cleaned("[GameType \"97\"] 32-28", "--rules frisian")
            .starts_with("[OriginalGameType \"97\"]\n[GameType \"40\"]\n")
    );
}

#[test]
fn limits_and_files_that_are_not_pdn() {
    let next = "\n\n[GameType \"25\"]\n1. c3-d4 *\n";
    let sandbox = Sandbox::with(
        "deep.pdn",
        format!(
            "[GameType \"25\"]\n1. c3-d4 {}{} *{next}",
            "(a3-b4 ".repeat(5000),
            ")".repeat(5000)
        ),
    );
    sandbox.write(
        "large.pdn",
        format!("[GameType \"25\"]\n{{{}}} *{next}", "word ".repeat(700_000)),
    );
    sandbox.write("binary.pdn", (0..=255).collect::<Vec<u8>>());
    sandbox.write("letter.pdn", "Dear friend,\nno games today.");
    let calls = [
        "deep.pdn",
        "large.pdn",
        "binary.pdn",
        "letter.pdn",
        "missing.pdn",
        ".",
        "deep.pdn --game 3",
        "deep.pdn --write large.pdn",
    ];
    assert_snapshot!(
        calls
            .map(|call| sandbox.run(&format!("replay {call}")).transcript())
            .join("\n")
    );
}

#[test]
fn games_shared_between_threads_keep_their_order() {
    let game = |round: u64| format!("[Round \"{round}\"]\n[GameType \"25\"]\n\n1. c3-d4 *\n\n");
    let games: String = (1..=2500).map(game).collect();
    let numbers = |options| {
        Vec::from_iter(
            replayed(&games, options)
                .iter()
                .filter_map(|it| it["game"].as_u64()),
        )
    };
    assert_eq!(numbers(""), Vec::from_iter(1..=2500));
    assert_eq!(numbers("--game 2049"), [2049]);
    assert_eq!(cleaned(&games, ""), games);
    assert_eq!(cleaned(&games, "--game 2049"), game(2049));
}

#[test]
fn show_steps_through_a_game() {
    let game = "[White \"Ann\"][GameType \"25\"][FEN \"W:Wc3:Bf6\"] 1. c3-d4 f6-e5 2. d4:f6 1-0";
    assert_snapshot!(Sandbox::with("game.pdn", game).transcript(&["replay game.pdn --show"]));
}

#[test]
fn names_and_comments_read_back_whatever_they_hold() {
    let random = &mut Rng::with_seed(1);
    let mut text = |banned: &str| -> String {
        let parts = [
            "\\\"",
            "]",
            "[",
            "{",
            "}",
            "(",
            ")",
            "%",
            ";",
            " ",
            "*",
            "1-0",
            "c3-d4",
            "é",
            "\n",
            "\n[Event \"x\"]",
            "<b>",
        ];
        (0..random.usize(..7))
            .map(|_| parts[random.usize(..parts.len())])
            .filter(|part| !part.contains(|it| banned.contains(it)))
            .collect()
    };
    let games: Vec<[String; 3]> = (0..400)
        .map(|_| [text("\n"), text("}{"), text("\n")])
        .collect();
    let file: String = games
        .iter()
        .map(|[name, comment, line]| {
            format!(
                "[White \"{name}\"]\n[GameType \"25\"]\n1. c3-d4 {{{comment}}} f6-e5 %{line}\n*\n"
            )
        })
        .collect();
    let clean = cleaned(&file, "");
    assert_eq!(replayed(&clean, ""), replayed(&file, ""));
    assert_eq!(
        replayed(&clean, "")
            .iter()
            .filter(|game| game["replayed"] == 2)
            .count(),
        games.len()
    );
    assert_eq!(cleaned(&clean, ""), clean);
    assert!(games.iter().flatten().all(|part| clean.contains(part)));
}

#[test]
fn damaged_files_give_answers_that_survive_cleaning() {
    let random = &mut Rng::with_seed(2);
    for _ in 0..60 {
        let damaged = mutant(&mutant(CARELESS.as_bytes(), random), random);
        let verdicts = |text: &[u8]| {
            replayed(text, "")
                .iter()
                .map(|game| (game["replayed"].clone(), game["fen"].clone()))
                .collect::<Vec<_>>()
        };
        let before = verdicts(&damaged);
        if !before.is_empty() {
            assert_eq!(
                verdicts(cleaned(&damaged, "").as_bytes()),
                before,
                "{}",
                String::from_utf8_lossy(&damaged)
            );
        }
    }
}

#[test]
fn games_are_told_apart_and_end_as_people_write_them() {
    let plies = |text: &str| {
        replayed(text, "--rules international")
            .iter()
            .map(|game| (game["replayed"].as_u64().unwrap(), game["error"].is_null()))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        plies("1. 32-28 19-23\n\n1. 31-27 20-25 2. 36-31"),
        [(2, true), (3, true)]
    );
    assert_eq!(
        plies("1. 32-28, 19-23; 2. 28x19, 14x23;\n3. 37-32 ; a note, 10-14\n*"),
        [(5, true)]
    );
    for result in ["1 - 0", "0.5-0.5", "0,5 : 0,5", "½–½", "1/2 - 1/2", "4-6"] {
        assert_eq!(
            plies(&format!("[Result \"4-6\"] 1. 32-28 {result}")),
            [(1, true)],
            "{result}"
        );
    }
    assert_eq!(
        replayed("[Result \"2-0\"] 1. 32-28 0-2", "--rules international")[0]["warnings"][0]["code"],
        "result-conflict"
    );
    assert!(
        replayed("[Result \"2-0\"] 1. 32-28 1-0", "--rules international")[0]["warnings"][0]
            .is_null()
    );
}

#[test]
fn notes_between_games_go_with_the_right_one() {
    let clean = cleaned(
        "1. 32-28 2-0 (on time)\n\nAnn - Bob, Paris\n1. 31-27 *\n\nThe end",
        "--rules international",
    );
    assert_eq!(
        clean
            .lines()
            .filter(|line| line.ends_with('*'))
            .collect::<Vec<_>>(),
        [
            "1. 32-28 {on time} *",
            "{Ann - Bob, Paris} 1. 31-27 {The end} *"
        ]
    );
}

#[test]
fn bytes_that_cannot_be_decoded_are_not_written_over() {
    let latin = b"[White \"Ren\xe9\"][GameType \"20\"] 1. 32-28 *";
    let sandbox = Sandbox::with("games.pdn", latin);
    assert_eq!(
        sandbox
            .run("replay games.pdn --encoding utf-8 --write games.pdn")
            .status,
        1
    );
    assert_eq!(std::fs::read(sandbox.path("games.pdn")).unwrap(), latin);
    sandbox.run("replay games.pdn --write games.pdn").ok();
    assert!(sandbox.read("games.pdn").contains("René"));
}

#[test]
fn json_has_the_tags_the_moves_and_the_result() {
    let text = "[Event \"?\"] [Event \"Cup\"] [GameType \"21\"] 1. 11-15 /FEN \"W:W22:B18\"/ \
                22x15 9-13 0-1";
    let game = &Sandbox::with("games.pdn", text)
        .run("replay games.pdn --json")
        .json_lines()[0];
    assert_eq!(
        game["tags"],
        serde_json::json!({ "Event": "Cup", "GameType": "21" })
    );
    let texts: Vec<_> = game["moves"]
        .as_array()
        .unwrap()
        .iter()
        .map(|played| &played["text"])
        .collect();
    assert_eq!(texts, ["11-15", "22x15"]);
    assert_eq!(
        [&game["moves"][1]["fen"], &game["fen"], &game["result"]],
        ["B:We5:B", "B:We5:B", "0-1"]
    );
}

#[test]
fn jamaican_squares_are_lettered_from_the_first_players_right() {
    let tag = "[GameType \"23,B,8,8,A1,1\"]\n";
    let sandbox = Sandbox::with(
        "start.pdn",
        format!("{tag}1. c3-d4 f6-e5 2. d4xf6 g7xe5 *\n"),
    );
    sandbox.write(
        "set.pdn",
        format!("{tag}[FEN \"B:Bc3:We5\"]\n1. c3-d4 e5xc3 *\n"),
    );
    let ends = |name: &str| {
        let game = sandbox.run(&format!("replay {name} --json")).json();
        assert_eq!(
            (&game["variant"], &game["error"]),
            (&"jamaican".into(), &serde_json::Value::Null)
        );
        game["fen"].clone()
    };
    let before = ["start.pdn", "set.pdn"].map(ends);
    assert_eq!(before[1], "B:Wc6:B");
    for name in ["start.pdn", "set.pdn"] {
        sandbox.run(&format!("replay {name} --write {name}")).ok();
    }
    assert_eq!(["start.pdn", "set.pdn"].map(ends), before);
}

#[test]
fn moves_after_a_win_by_material_get_a_warning() {
    let game = "[Variant \"Ghanaian\"]\n[FEN \"W:Wj3,b1:Bi4,Ka10\"]\n1. j3xh5 a10-b9 *\n";
    let replayed = Sandbox::with("late.pdn", game)
        .run("replay late.pdn --json")
        .json();
    assert_eq!(replayed["warnings"][0]["code"], "past-win");
}
