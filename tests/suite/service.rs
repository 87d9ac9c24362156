//! Asks the workbench's service in JSON, with no transport.

use std::collections::BTreeMap;

use draughtsman::service::{Job, answer};
use serde_json::{Value, json};

use crate::support::extending;

fn reply(answer: &str) -> Value {
    let mut answer: Value = serde_json::from_str(answer).unwrap();
    assert!(answer["error"].is_null(), "{answer}");
    answer["reply"].take()
}

fn ask(route: &str, request: &Value) -> Value {
    reply(&answer(route, &request.to_string()))
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn state(rules: &str, fen: Option<&str>, moves: &[&str]) -> Value {
    json!({ "rules": extending(rules), "fen": fen, "moves": moves, "ply": moves.len() })
}

fn import(draft: &str, pdn: &str, game: u64) -> Value {
    ask(
        "import",
        &json!({ "rules": extending(draft), "bytes": pdn.as_bytes(), "game": game }),
    )
}

fn no_notes() -> Value {
    json!({ "movers": {}, "comments": {} })
}

fn export(state: &Value, notes: &Value, source: &Value) -> String {
    let exported = ask(
        "export",
        &json!({ "state": state, "notes": notes, "source": source }),
    );
    text(&exported["text"]).to_owned()
}

/// Reads a game beside a draft of Thai, adds `more`, and writes it.
fn round_trip(pdn: &str, more: &[&str]) -> String {
    let mut game = import("thai", pdn, 1)["game"].take();
    game["moves"]
        .as_array_mut()
        .unwrap()
        .extend(more.iter().map(|key| json!(key)));
    game["ply"] = json!(0);
    export(&game, &no_notes(), &game["source"])
}

fn measure(state: &Value, task: &Value) -> Value {
    let job = Job::new(&json!({ "state": state, "task": task }).to_string()).unwrap();
    job.run(|| {});
    reply(&job.measures())
}

#[test]
fn a_request_that_cannot_be_answered_says_why() {
    let code =
        |answer: String| serde_json::from_str::<Value>(&answer).unwrap()["error"]["code"].take();
    assert_eq!(code(answer("nowhere", "{}")), "refused");
    assert_eq!(code(answer("view", "{")), "refused");
    assert_eq!(code(Job::new("{}").unwrap_err()), "refused");
    let too_deep =
        json!({ "state": state("german", None, &[]), "task": { "kind": "perft", "depth": 99 } });
    assert_eq!(
        code(Job::new(&too_deep.to_string()).unwrap_err()),
        "out-of-range"
    );
}

#[test]
fn a_typed_move_gets_its_key_or_a_reason() {
    let why = |text| {
        ask(
            "why",
            &json!({ "state": state("german", None, &[]), "text": text }),
        )
    };
    assert_eq!(why("c3-d4")["key"], "c3-d4");
    assert!(why("c3-e5")["refusal"]["message"].is_string());
}

#[test]
fn an_untagged_game_is_read_under_the_draft_if_it_can_be() {
    let game = |pdn| import("thai", pdn, 1)["game"].take();
    assert_eq!(
        game("[FEN \"W:Wc3:Bh8\"] 1. c3-d4").get("rules"),
        Some(&Value::Null)
    );
    assert!(text(&game("1. 32-28 19-23")["rules"]).contains("extends international"));
}

#[test]
fn an_untagged_game_is_not_blamed_for_its_first_move() {
    let illegal = import("thai", "1. 32-28 19-23 2. 28-22", 1);
    assert_eq!(list(&illegal["game"]["moves"]).len(), 2);
    assert!(text(&illegal["error"]["message"]).contains("28-22"));
    let unknown = import("thai", "1. 99-98", 1);
    assert_eq!(unknown["error"]["code"], "variant-not-stated");
}

#[test]
fn a_bad_start_spoils_only_its_own_game() {
    let pdn = "[GameType \"21\"] [FEN \"W:W99:B1\"] *\n\n\
               [White \"Ann\"] [Black \"Bob\"] [Result \"1-0\"] [GameType \"21\"] 1. 11-15 1-0";
    let first = import("english", pdn, 1);
    assert_eq!(
        (first["games"].as_u64(), first["game"].is_null()),
        (Some(2), true)
    );
    let second = import("english", pdn, 2);
    assert_eq!(second["players"], "Ann (White) v Bob (Black)");
    assert_eq!(second["result"], "1-0");
    assert_eq!(list(&second["game"]["moves"]).len(), 1);
}

#[test]
fn a_bundled_game_goes_out_with_its_game_type() {
    for more in [&[][..], &["b6-a5"]] {
        let text = round_trip("[GameType \"25\"] 1. c3-d4 *", more);
        assert!(text.contains("[GameType \"25"), "{text}");
        assert!(
            !text.contains("Original") && !text.contains("DraughtsmanRules"),
            "{text}"
        );
    }
}

#[test]
fn a_game_with_a_bad_move_keeps_its_tags_and_notes() {
    let pdn = "[Event \"Club\"]\n[GameType \"25\"]\n1. c3-d4 {bold} a7-a5 {lost} *\n";
    assert_eq!(round_trip(pdn, &[]), pdn);
    let played_on = round_trip(pdn, &["b6-a5"]);
    for kept in ["[Event \"Club\"]", "{bold}", "a7-a5", "lost", "b6-a5"] {
        assert!(played_on.contains(kept), "{played_on}");
    }
    assert!(
        import("russian", &played_on, 1)["error"].is_null(),
        "{played_on}"
    );
}

#[test]
fn a_game_past_the_limit_is_shown_so_far_and_written_whole() {
    let moves = ["a1-b2", "h8-g7", "b2-a1", "g7-h8"].repeat(501);
    let rules = "german; king { move diagonal; capture diagonal }; draw { repetition none }";
    let state = state(rules, Some("W:WKa1:BKh8"), &moves);
    let view = ask("view", &state);
    assert_eq!(list(&view["line"]).len(), 2000);
    assert_eq!(view["isAtLimit"], true);
    assert!(export(&state, &no_notes(), &Value::Null).contains("1002. b2-a1 g7-h8"));
}

fn export_german(moves: &[&str], notes: &Value) -> String {
    export(&state("german", None, moves), notes, &Value::Null)
}

#[test]
fn a_game_goes_out_with_who_played_it() {
    let tags = |players: Option<&str>, movers: &[(usize, &str)]| {
        let movers = BTreeMap::from_iter(movers.iter().copied());
        let notes = json!({ "players": players, "movers": movers, "comments": {} });
        let text = export_german(&["c3-d4", "b6-a5", "g3-h4"], &notes);
        Vec::from_iter(text.lines().skip(1).take(2)).concat()
    };
    let all = [(0, "human"), (1, "engine"), (2, "engine")];
    assert_eq!(
        tags(None, &all),
        r#"[White "human and engine"][Black "engine"]"#
    );
    assert_eq!(tags(None, &all[1..]), r#"[White "?"][Black "engine"]"#);
    assert_eq!(
        tags(Some("Ann v. Dam (White) v Bob (Black)"), &[]),
        r#"[White "Ann v. Dam"][Black "Bob"]"#
    );
    assert_eq!(
        tags(Some("Ann (White) v Bob (Black)"), &all[1..]),
        r#"[White "Ann and engine"][Black "engine"]"#
    );
    assert_eq!(
        tags(Some("Bob (Black)"), &[]),
        r#"[White "?"][Black "Bob"]"#
    );
}

#[test]
fn moves_that_the_rules_forbid_go_out_in_a_comment() {
    let notes = json!({ "movers": {}, "comments": { "1": "bold ", "2": "rash" }, "result": "1-0" });
    let text = export_german(&["c3-d4", "a7-a5", "g3-h4"], &notes);
    for kept in ["[Result \"1-0\"]", "c3-d4 {bold}", ": a7-a5 (rash) g3-h4}"] {
        assert!(text.contains(kept), "{text}");
    }
    assert!(import("german", &text, 1)["error"].is_null(), "{text}");
}

#[test]
fn a_notice_names_squares_as_the_board_does() {
    let view = ask("view", &state("english", None, &["a3-c5"]));
    assert!(
        text(&view["notice"]).contains("21-14"),
        "{}",
        view["notice"]
    );
}

#[test]
fn what_is_inherited_and_what_is_changed_are_listed() {
    let rules = extending("brazilian; capture { removal immediate }");
    let compiled = ask("compile", &json!({ "rules": rules, "isFile": false }));
    assert_eq!(compiled["changes"], json!(["capture.removal immediate"]));
    let inherited = |name: &str| {
        list(&compiled["inherited"])
            .iter()
            .find(|it| it["setting"] == name)
    };
    assert_eq!(
        inherited("capture.priority").unwrap()["value"],
        "most-pieces"
    );
    assert!(inherited("capture.removal").is_none());
}

#[test]
fn a_position_is_solved() {
    let task = json!({ "kind": "solve", "seconds": 600 });
    let solve = |fen: &str| measure(&state("german", Some(fen), &[]), &task)["solution"].take();
    let solution = solve("W:Wc3,e3:Bd6");
    let verdict = text(&solution["verdict"]);
    assert!(verdict.starts_with("White to move: win"), "{verdict}");
    assert_eq!(list(&solution["line"]).len() % 2, 1);
    let (last, earlier) = list(&solution["line"]).split_last().unwrap();
    assert_eq!(last["verdict"], "White wins: Black has no move.");
    for step in earlier {
        assert_eq!(text(&step["verdict"]), solve(text(&step["fen"]))["verdict"]);
    }
}

#[test]
fn a_game_is_analysed_and_its_graph_laid_out() {
    let gift = state(
        "german",
        Some("W:Wc3:Bb6,h8"),
        &["c3-d4", "h8-g7", "d4-c5", "b6xd4"],
    );
    let analysis = measure(&gift, &json!({ "kind": "analyse" }))["review"].take();
    assert_eq!(list(&analysis["moves"]).len(), 4);
    assert_eq!(analysis["moves"][3]["scoreText"], "Black wins");
    let points = list(&analysis["graph"]["points"]);
    assert_eq!((points.len(), &points[4]), (5, &json!([300.0, 106.0])));
}

#[test]
fn a_bad_fen_is_not_imported_under_looser_rules() {
    let (bad, sound) = (
        "[FEN \"W:W2,24:B10\"] *\n\n",
        "[FEN \"W:W21,32:B1,12\"] *\n\n",
    );
    for pdn in [bad.to_owned(), [bad, sound, sound].concat()] {
        let imported = import("english", &pdn, 1);
        assert!(imported["game"].is_null());
        assert_eq!(imported["error"]["code"], "bad-fen");
    }
}
