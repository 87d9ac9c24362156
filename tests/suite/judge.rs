//! Verdicts. How deep the games go depends on the machine, so only what holds at any depth is
//! checked. Each run is given time to spare.

use serde_json::{Value, json};

use crate::support::{Sandbox, extending, run};

const RACE: &str = "english; board 6 x 6 checkered; setup rows 1-2; first white; goal first-king";

fn judge(rules: &str, seconds: u32) -> Value {
    let sandbox = Sandbox::with("mine.rules", extending(rules));
    sandbox
        .run(&format!("judge mine.rules --time {seconds} --json"))
        .json()
}

fn verdict(judgement: &Value) -> [&Value; 2] {
    [&judgement["verdict"], &judgement["favours"]]
}

#[test]
fn a_forced_win_outranks_what_games_show() {
    let race = judge(RACE, 10);
    assert_eq!(verdict(&race), ["forced-win", "white"]);
    assert_eq!(race["proof"]["plies"], 23);
    let sentence = race["sentences"][0].as_str().unwrap();
    assert!(sentence.starts_with("It is solved: White wins by force in 23 plies. The win starts"));
    assert_eq!(race["parent"]["variant"], "english");

    let hunt = run("judge fox-and-hounds --time 12 --json").json();
    assert_eq!(verdict(&hunt), ["forced-win", "black"]);
    assert!(hunt["parent"].is_null());
}

#[test]
fn a_win_that_the_draw_rules_stop_is_not_called_forced() {
    let judgement = judge(&format!("{RACE}; draw {{ no-progress 1 }}"), 4);
    assert_eq!(judgement["verdict"], "forced-draw");
}

#[test]
fn a_handicap_shows_beside_the_parent() {
    let judgement = judge("english; setup white 21-32 black 1-10", 10);
    assert_eq!(verdict(&judgement), ["unbalanced", "white"]);
    let score = |survey: &Value| survey["depths"][0]["first_player_score"]["value"].as_f64();
    assert!(score(&judgement) < score(&judgement["parent"]));
}

#[test]
fn settings_that_never_matter_are_named() {
    let rules = format!(
        "{RACE}; king {{ move flying diagonal }}; capture {{ priority most-pieces, most-kings }}"
    );
    let judgement = judge(&rules, 6);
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
