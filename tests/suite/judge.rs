//! Verdicts, at fixed depths. A time only cuts short a proof that cannot be had, and leaves the
//! games far more than they need.

use serde_json::{Value, json};

use crate::support::{Sandbox, extending, run};

const RACE: &str = "english; board 6 x 6 checkered; setup rows 1-2; first white; goal first-king";

fn judge(rules: &str, options: &str) -> Value {
    let sandbox = Sandbox::with("mine.rules", extending(rules));
    sandbox
        .run(&format!("judge mine.rules {options} --json"))
        .json()
}

fn text(judgement: &Value) -> String {
    judgement["sentences"].to_string()
}

fn verdict(judgement: &Value) -> [&Value; 2] {
    [&judgement["verdict"], &judgement["favours"]]
}

#[test]
fn a_forced_win_outranks_what_games_show() {
    let race = judge(RACE, "--depth 2");
    assert_eq!(verdict(&race), ["forced-win", "white"]);
    assert_eq!(race["proof"]["plies"], 23);
    let sentence = race["sentences"][0].as_str().unwrap();
    assert!(sentence.starts_with("It is solved: White wins by force in 23 plies. The win starts"));
    assert_eq!(race["parent"]["variant"], "english");

    let hunt = run("judge fox-and-hounds --depth 2 --json").json();
    assert_eq!(verdict(&hunt), ["forced-win", "black"]);
    assert!(hunt["parent"].is_null());
}

#[test]
fn a_win_that_the_draw_rules_stop_is_not_called_forced() {
    let judgement = judge(&format!("{RACE}; draw {{ no-progress 1 }}"), "--depth 2");
    assert_eq!(judgement["verdict"], "forced-draw");
}

#[test]
fn a_handicap_shows_beside_the_parent() {
    let judgement = judge(
        "english; setup white 21-32 black 1-10",
        "--depth 2 --time 8",
    );
    assert_eq!(verdict(&judgement), ["unbalanced", "white"]);
    let score = |survey: &Value| survey["depths"][0]["first_player_score"]["value"].as_f64();
    assert!(score(&judgement) < score(&judgement["parent"]));
}

#[test]
fn a_goal_that_is_never_reached_is_named() {
    let judgement = judge(
        &format!("{RACE}; win {{ reach 2 kings on all }}"),
        "--depth 4",
    );
    let idle = json!({ "setting": "win.reach", "value": "2 kings on all", "inherited": false });
    assert!(
        judgement["idle_settings"]
            .as_array()
            .unwrap()
            .contains(&idle),
        "{judgement}"
    );
}

#[test]
fn settings_that_never_matter_are_named() {
    let rules = format!(
        "{RACE}; king {{ move flying diagonal }}; capture {{ priority most-pieces, most-kings }}"
    );
    let judgement = judge(&rules, "--depth 4");
    let idle = judgement["idle_settings"].as_array().unwrap();
    let is_idle = |setting: &str, value: &str, inherited: bool| {
        idle.contains(&json!({ "setting": setting, "value": value, "inherited": inherited }))
    };
    assert!(is_idle("king.move", "flying diagonal", false));
    assert!(is_idle("capture.priority", "most-kings", false));
    assert!(is_idle("draw.repetition", "3", true));
    assert!(!is_idle("capture.priority", "most-pieces", false));
    assert!(!is_idle("goal", "first-king", false));
}

#[test]
fn a_game_that_is_nearly_always_drawn_is_drawish() {
    let rules = "english; setup rows 1; man { move diagonal; capture diagonal }; \
                 capture { obligation optional }; draw { no-progress 20 }";
    let judgement = judge(rules, "--depth 2 --games 60 --time 8");
    assert_eq!(judgement["verdict"], "drawish");
    assert!(text(&judgement).contains("It is drawish"), "{judgement}");
}

#[test]
fn a_verdict_can_be_repeated_against_any_variant() {
    let [mut one, mut other] = [1, 3].map(|threads| {
        judge(
            RACE,
            &format!("--depth 3 --games 40 --against thai --threads {threads}"),
        )
    });
    for judgement in [&mut one, &mut other] {
        judgement["depths"][1]["against_shallower"]["seconds_per_move"].take();
        judgement["parent"]["depths"][1]["against_shallower"]["seconds_per_move"].take();
    }
    assert_eq!(one, other);
    assert_eq!(one["parent"]["variant"], "thai");
    for survey in [&one, &one["parent"]] {
        let depths = survey["depths"].as_array().unwrap().iter();
        let played: Vec<Value> = depths.map(|it| json!([it["depth"], it["games"]])).collect();
        assert_eq!(played, [json!([1, 40]), json!([3, 40])]);
    }
}

#[test]
fn nothing_is_concluded_from_a_few_games() {
    let judgement = judge(
        "english; setup white 21-32 black 1-8",
        "--depth 2 --games 5 --time 4",
    );
    assert_eq!(judgement["verdict"], "unclear");
    assert_eq!(judgement["idle_settings"], json!([]));
    assert_eq!(
        judgement["sentences"].as_array().unwrap().len(),
        2,
        "{judgement}"
    );
}

#[test]
fn skill_is_not_measured_where_one_side_always_wins() {
    let judgement = judge(
        "english; setup white 21-32 black 1-5",
        "--depth 4 --games 60 --time 8",
    );
    assert!(judgement["skill_elo"].is_null());
    assert!(
        text(&judgement).contains("White nearly always wins"),
        "{judgement}"
    );
}

#[test]
fn a_variant_is_compared_only_where_one_engine_can_play_both() {
    let small = "english; board 6 x 6 checkered; setup rows 1-2";
    let sandbox = Sandbox::with("small.rules", extending(small));
    sandbox.write("small.weights", include_bytes!("../data/format-1.weights"));
    let command = "judge small.rules --weights small.weights --depth 1 --time 2 --json";
    let judgement = sandbox.run(command).json();
    assert!(
        judgement["parent"].is_null() && text(&judgement).contains("not compared with english")
    );
    assert!(
        sandbox
            .run(&format!("{command} --against thai"))
            .stderr
            .contains("other-rules")
    );
}

#[test]
fn no_time_gives_no_verdict() {
    let said = run("judge canadian --time 1ms").ok();
    assert!(
        said.ends_with("- No engine game was finished in the time.\n"),
        "{said}"
    );
    assert!(
        run("judge english --fen W:Wa3:Bb4,c5")
            .stderr
            .contains("game-over")
    );
}
