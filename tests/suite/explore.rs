//! Tests `explore`: its candidates, how it spends its games, and what it claims.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::{Sandbox, extending, run};

const KILLER: &str = r#"explore spanish --vary king.landing=anywhere,behind,behind-last-king --vary setup="rows 1-2,rows 1-3" --depth 3"#;

fn settings_of(candidates: &[Value]) -> BTreeSet<String> {
    candidates
        .iter()
        .map(|it| it["settings"].to_string())
        .collect()
}

#[test]
fn it_finds_that_the_killer_rule_cuts_the_draws_of_spanish() {
    let candidates = run("explore spanish --vary king.landing=anywhere,behind-last-king --games 400 --depth 4 --json").json_lines();
    let [best, reference] = &candidates[..] else {
        panic!("{candidates:?}");
    };
    assert_eq!(
        best["settings"],
        json!({"king.landing": "behind-last-king"})
    );
    assert_eq!(best["beyond_chance"], json!(["draw_rate"]));
    assert!(best["draw_rate"]["high"].as_f64() < reference["draw_rate"]["low"].as_f64());
    assert_eq!(
        (&reference["reference"], &reference["games"]),
        (&json!(true), &json!(200))
    );
}

#[test]
fn a_report_ranks_the_combinations_and_writes_the_best() {
    let sandbox = Sandbox::new();
    let command = format!("{KILLER} --games 600 --out best --keep 2 --svg chart.svg");
    let transcript = sandbox.transcript(&[&command, "check best --deny-warnings", &command]);
    insta::assert_snapshot!(format!(
        "{transcript}\n{}",
        sandbox.read("best/spanish-1.rules")
    ));
    assert!(
        sandbox
            .read("chart.svg")
            .contains("Spanish draughts: balance against draws")
    );
}

#[test]
fn the_games_are_the_same_on_any_number_of_threads() {
    let [one, three] =
        [1, 3].map(|it| run(&format!("{KILLER} --games 150 --json --threads {it}")).ok());
    assert_eq!(one, three);
    assert_ne!(
        one,
        run(&format!("{KILLER} --games 150 --json --seed 2")).ok()
    );
}

#[test]
fn a_candidate_that_is_clearly_behind_is_dropped() {
    // With no king that captures, hardly a game is won.
    let command =
        "explore english --vary king.capture=diagonal,none --vary goal=normal,giveaway,first-king";
    let candidates = run(&format!("{command} --games 600 --depth 2 --json")).json_lines();
    let games = |it: &Value| it["games"].as_u64().unwrap();
    assert_eq!(candidates.iter().map(games).sum::<u64>(), 600);
    let last = candidates.last().unwrap();
    assert_eq!(
        (&last["settings"]["king.capture"], &last["dropped"]),
        (&json!("none"), &json!(true))
    );
    assert!(3 * games(last) < games(&candidates[0]), "{candidates:?}");
}

#[test]
fn candidates_that_play_alike_are_merged() {
    // No king flies, and no short jump can pass a piece that has been jumped.
    let command =
        "explore english --vary king.landing=behind,anywhere --vary removal=immediate,after-move";
    let candidates = run(&format!("{command} --games 4 --depth 1 --json")).json_lines();
    assert_eq!(candidates.len(), 1);
    assert_eq!(
        candidates[0]["settings"],
        json!({"king.landing": "anywhere", "capture.removal": "after-move"})
    );
    assert_eq!(candidates[0]["alike"].as_array().unwrap().len(), 3);

    let rare = run("explore international --vary removal --games 4 --depth 1 --json");
    assert_eq!(rare.json_lines().len(), 2);
}

#[test]
fn games_that_only_mirror_each_other_show_no_difference() {
    let sandbox = Sandbox::with(
        "small.rules",
        extending("english; board 6 x 6 checkered; setup rows 1-2"),
    );
    for seed in 1..=4 {
        let command = "explore small.rules --vary first=white,black --vary repetition=3,4,5 --depth 1 --games 600";
        for candidate in sandbox
            .run(&format!("{command} --seed {seed} --json"))
            .json_lines()
        {
            assert_eq!(candidate["beyond_chance"], json!([]), "{candidate}");
        }
    }
}

#[test]
fn with_nothing_varied_each_sound_single_change_is_tried() {
    let sandbox = Sandbox::new();
    let candidates = sandbox
        .run("explore spanish --games 100 --depth 1 --json --out all --keep 100")
        .json_lines();
    let all = settings_of(&candidates);
    for wanted in [
        json!({}),
        json!({"king.landing": "behind-last-king"}),
        json!({"setup": "rows 1-2"}),
    ] {
        assert!(all.contains(&wanted.to_string()), "{wanted}");
    }
    assert!(
        candidates
            .iter()
            .all(|it| it["settings"].as_object().unwrap().len() <= 1)
    );
    let checked = sandbox.run("check all --deny-warnings").ok();
    assert!(checked.starts_with(&format!("Checked {} files", candidates.len())));
}

#[test]
fn shards_share_the_candidates_out() {
    let whole = run(&format!("{KILLER} --games 12 --json")).json_lines();
    let parts = (1..=4)
        .flat_map(|it| run(&format!("{KILLER} --games 12 --json --shard {it}/4")).json_lines());
    let parts = Vec::from_iter(parts);
    assert_eq!((parts.len(), settings_of(&parts)), (6, settings_of(&whole)));
}

#[test]
fn each_aim_ranks_by_its_own_figure() {
    let best = |vary: &str, aim: &str| {
        let command =
            format!("explore english --vary '{vary}' --aim {aim} --games 240 --depth 3 --json");
        run(&command).json_lines().remove(0)
    };
    let odds = "setup=white rows 1 black rows 1-3|rows 1-3";
    assert_eq!(best(odds, "balance")["settings"]["setup"], "rows 1-3");
    let deepest = best(odds, "skill");
    assert_eq!(deepest["settings"]["setup"], "rows 1-3");
    assert!(deepest["skill"]["low"].as_f64().unwrap() > 0.5);
    // The uneven start has no draws at all, but it is not fair.
    assert_eq!(best(odds, "fewer-draws")["settings"]["setup"], "rows 1-3");
}

#[test]
fn a_written_file_has_the_rules_that_were_played_whatever_else_is_in_its_folder() {
    let sandbox = Sandbox::with("out/spanish.rules", extending("english"));
    sandbox
        .run("explore spanish --vary king.landing=behind --games 2 --depth 1 --out out")
        .ok();
    let difference = sandbox
        .run("diff spanish out/spanish-1.rules --json")
        .json();
    assert_eq!(
        difference["settings"],
        json!([{"setting": "king.landing", "a": "anywhere", "b": "behind"}])
    );
}

#[test]
fn mistakes_are_told_of_before_any_game() {
    let sandbox = Sandbox::new();
    let many = |name| {
        format!(
            "--vary {name}={}",
            Vec::from_iter((2..40).map(|it| it.to_string())).join(",")
        )
    };
    assert!(
        sandbox
            .run(&format!(
                "explore english {} {}",
                many("repetition"),
                many("no-progress")
            ))
            .stderr
            .contains("1,444 combinations")
    );
    insta::assert_snapshot!(sandbox.transcript(&[
        "explore spanish --vary king.landng=behind",
        "explore spanish --vary landing=behind",
        "explore spanish --vary king.landing=anywhere,behnd",
        "explore spanish --vary 'king.landing=behind } goal giveaway'",
        "explore spanish --vary board",
        "explore bagh-chal --vary man.capture=orthogonal,none",
        "explore spanish --vary king.landing --games 3",
        "explore spanish --svg missing/chart.svg",
    ]));
    assert_eq!(sandbox.names(), [""; 0]);

    let mixed = run("explore frisian --vary prisoners --vary king.streak=none,3 --games 1 --json");
    assert!(mixed.stderr.contains("no other value"), "{}", mixed.stderr);
    let mixed = run(
        "explore frisian --vary prisoners=removed,stacked --vary king.streak=none,3 --games 3 --depth 1 --json",
    );
    assert!(
        mixed
            .stderr
            .starts_with("note: `capture.prisoners stacked; king.streak 3` was left out")
    );
    assert_eq!(mixed.json_lines().len(), 3);
}

#[test]
fn a_setting_that_only_one_side_overrides_is_varied_for_the_other() {
    let found = run("explore asalto --vary man.move=all,orthogonal --games 2 --depth 1 --json");
    assert_eq!(found.json_lines().len(), 2);
}

#[test]
fn shards_cut_the_same_list_however_little_time_each_has() {
    let command = "explore english --depth 1 --games 100 --json";
    let mut parts = run(&format!("{command} --shard 1/2 --time 1ms")).json_lines();
    parts.extend(run(&format!("{command} --shard 2/2")).json_lines());
    let whole = run(command).json_lines();
    assert_eq!(
        (parts.len(), settings_of(&parts)),
        (whole.len(), settings_of(&whole))
    );
    assert!(
        run("explore english --vary timing --shard 9/9")
            .ok()
            .contains("This shard has no candidates.")
    );
}

#[test]
fn a_lead_in_fairness_is_claimed_only_if_the_difference_is_beyond_chance() {
    let odds = "setup=rows 1-3|white rows 1-3 black rows 1-3, not h8|white rows 1-3, not a1 black rows 1-3";
    let report = run(&format!(
        "explore english --vary '{odds}' --games 150 --depth 2 --seed 3"
    ))
    .ok();
    assert!(report.contains("could be chance"), "{report}");
}
