//! Each command that has an engine, with tablebases on disk and with none.

use serde_json::Value;

use crate::support::{Sandbox, extending, run};

const FIRST_POSITION: &str = "W:WK23,K27:B12,K28";
/// The engine solves no four pieces for itself on this board, so only files can tell it of this long win.
const WIDE: &str =
    "english; board 10 x 8 checkered; setup rows 1; first white; draw { no-progress 60 }";
const LONG_WIN: &str = "W:WKa1,Kc1,Ke1:BKj8";

fn with_files() -> Sandbox {
    let sandbox = Sandbox::with("wide.rules", extending(WIDE));
    sandbox
        .run("tablebase wide.rules --pieces 3 --out endings")
        .ok();
    sandbox
        .run("tablebase wide.rules --ending '3 kings vs 1 king' --out endings")
        .ok();
    sandbox
}

#[test]
fn with_no_files_the_engine_wins_first_position_and_sees_it_spoilt() {
    for level in [4, 6] {
        let said = run(&format!("play english --fen {FIRST_POSITION} --white engine --black engine --time 1m --level {level}")).ok();
        assert_eq!(said.lines().last(), Some("White wins: Black has no move."));
    }
    let game = format!("[GameType \"21\"] [FEN \"{FIRST_POSITION}\"] 1... 27-31 2. 28-24 *");
    let analysis = Sandbox::with("spoilt.pdn", game)
        .run("analyse spoilt.pdn --json")
        .json();
    assert_eq!(analysis["moves"][0]["mark"], "??");
}

#[test]
fn with_no_files_the_engine_knows_four_pieces_with_kinds_and_with_streaks() {
    for (rules, fen) in [
        ("english-huffing", "W:WKa1,Kc1,Ke1:BKh8"),
        ("english; king { streak 3 }", "W:WKa1,Kc1,e1:BKh8"),
    ] {
        let sandbox = Sandbox::with("game.rules", extending(rules));
        let found = sandbox
            .run(&format!("best game.rules --fen {fen} --depth 1 --json"))
            .json();
        assert!(
            found["plies_to_end"].as_i64() > Some(10),
            "{rules}: {found}"
        );
    }
}

#[test]
fn the_engine_solves_an_ending_that_its_files_lack() {
    let sandbox = Sandbox::new();
    sandbox
        .run("tablebase english --pieces 3 --out endings")
        .ok();
    sandbox
        .run("tablebase english --ending '2 kings vs 2 kings' --out endings")
        .ok();
    let found = sandbox
        .run(&format!(
            "best english --fen {FIRST_POSITION} --depth 1 --tablebases endings --json"
        ))
        .json();
    assert_eq!(found["plies_to_end"], 57);
}

#[test]
fn the_option_and_the_environment_give_the_engine_its_files() {
    let sandbox = with_files();
    let best = format!("best wide.rules --fen {LONG_WIN} --depth 2");
    let score = |command: &str, folder: &str| {
        let output = sandbox
            .command(&format!("{command} --json"))
            .env("DRAUGHTSMAN_TABLEBASES", folder)
            .output();
        serde_json::from_slice::<Value>(&output.unwrap().stdout).unwrap()["score"]
            .as_i64()
            .unwrap()
    };
    assert_eq!(score(&format!("{best} --tablebases endings"), ""), 25_000);
    assert_eq!(score(&best, "endings"), 25_000);
    assert_ne!(
        score(&format!("{best} --tablebases none"), "endings"),
        25_000
    );
    // The environment's folder need not have every variant.
    assert!(score("best russian --depth 2", "endings").abs() < 100);
    assert!(
        sandbox
            .run(&format!("{best} --tablebases endings"))
            .ok()
            .contains("score  wins (White)")
    );
    // The search sees that the capture leads to the files.
    assert_eq!(
        score(
            "best wide.rules --fen W:WKa1,Kc1,Ke1,Kg1:BKj8,Kb2,Ka7 --depth 1",
            "endings"
        ) / 1000,
        0
    );
    assert_eq!(
        score(
            "best wide.rules --fen W:WKa1,Kc1,Ke1:BKj8,Kd2,Kd4 --depth 1",
            "endings"
        ),
        24_999
    );
}

#[test]
fn games_are_played_and_analysed_with_files() {
    let sandbox = with_files();
    let start = format!("wide.rules --fen {LONG_WIN}");
    let played = sandbox
        .run(&format!(
            "play {start} --white engine --black engine --level 4 --tablebases endings"
        ))
        .ok();
    assert_eq!(
        played.lines().last(),
        Some("White wins: Black has no move.")
    );
    let contest = format!(
        "match {start} depth=1,tablebases=endings level=1 --games 2 --opening 0 --tablebases endings --json"
    );
    let standing = sandbox.run(&contest).json();
    assert_eq!(
        (&standing["wins"], &standing["losses"]),
        (&1.into(), &0.into())
    );
    let games = sandbox
        .run(&format!(
            "selfplay {start} --depth 1 --games 2 --opening 0 --tablebases endings --json"
        ))
        .json();
    assert_eq!(games["white"], 2);
    let judged = sandbox
        .run(&format!(
            "judge {start} --depth 1 --games 2 --tablebases endings --json"
        ))
        .json();
    assert_eq!(
        (&judged["proof"]["value"], &judged["proof"]["plies"]),
        (&"win".into(), &Value::Null)
    );

    // White gives up a king, and the win with it.
    sandbox.write(
        "game.pdn",
        "[FEN \"W:WKc3,Ki1:BKe5\"] 1. i1-h2 e5-f6 2. h2-i1 f6-e5 3. c3-d4 e5xc3 4. i1-h2 *",
    );
    let analysis = sandbox
        .run("analyse game.pdn --rules wide.rules --depth 1 --tablebases endings --json")
        .json();
    let marked = analysis["moves"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| !it["mark"].is_null());
    assert_eq!(
        Vec::from_iter(marked.map(|it| it["mark"].as_str().unwrap())),
        ["??"]
    );
}

#[test]
fn files_list_the_positions_that_solve_does() {
    let sandbox = Sandbox::with(
        "short.rules",
        extending("english; board 6 x 6 checkered; setup rows 1; draw { no-progress 4 }"),
    );
    sandbox
        .run("tablebase short.rules --pieces 3 --out endings")
        .ok();
    let [solved, stored] = ["none", "endings"].map(|folder| {
        let listed = sandbox.run(&format!("solve short.rules '1 king vs 1 king and 1 man' --list losses --json --tablebases {folder}"));
        let fields = |it: Value| ["fen", "value", "can_capture", "drawn_by_counts"].map(|key| it[key].to_string());
        Vec::from_iter(listed.json_lines().into_iter().map(fields))
    });
    assert!(solved.iter().any(|it| it[3] == "true") && solved == stored);
}

#[test]
fn a_long_proof_is_the_same_on_any_number_of_threads() {
    let sandbox = Sandbox::with(
        "small.rules",
        extending("english; board 6 x 5 checkered; setup rows 1-2"),
    );
    let [one, three] = [1, 3].map(|threads| {
        sandbox
            .run(&format!(
                "solve small.rules --threads {threads} --memory 40 --json"
            ))
            .json()
    });
    assert!(
        one["positions_searched"].as_u64() > Some(50_000) && one == three,
        "{one}\n{three}"
    );
}

#[test]
fn hub_has_a_parameter_for_the_folder() {
    let sandbox = with_files();
    let position = "WeeeeKeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeWWWee".replace('K', "B");
    let search = format!("pos pos={position}\nlevel depth=1\ngo think\nstop\n");
    let said = sandbox.feed("hub wide.rules", format!("set-param name=tablebases value=endings\nhub\n{search}set-param name=tablebases value=nowhere\n")).ok();
    assert!(
        said.contains("param name=tablebases value=\"endings\" type=string"),
        "{said}"
    );
    assert!(
        said.contains("done move=") && said.contains("there is no such folder"),
        "{said}"
    );
    let said = sandbox
        .feed(
            "hub english",
            "set-param name=tablebases value=endings\nlevel depth=1\ngo think\nstop\n",
        )
        .ok();
    assert!(
        said.contains("has no tablebases for") && said.contains("done move="),
        "{said}"
    );
}
