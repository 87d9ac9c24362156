//! Engine games are repeatable, and add up.

use crate::support::{Sandbox, extending, run, transcript};

const SERIES: &str = "selfplay thai --games 24 --depth 3 --seed 5 --json";

#[test]
fn a_seed_gives_the_same_games_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let [one, three] = [1, 3].map(|threads| {
        (
            sandbox
                .run(&format!("{SERIES} --threads {threads} --pdn {threads}.pdn"))
                .ok(),
            sandbox.read(&format!("{threads}.pdn")),
        )
    });
    assert_eq!(one, three);
    assert_ne!(run(&SERIES.replace("--seed 5", "--seed 6")).ok(), one.0);
    assert!(
        sandbox
            .run("replay 1.pdn")
            .ok()
            .starts_with("Replayed 24 games")
    );
    assert_eq!(sandbox.run(&format!("{SERIES} --pdn 1.pdn")).status, 1);
}

#[test]
fn shards_add_up() {
    let whole = run(SERIES).json();
    let parts = [1, 2, 3, 4, 5].map(|index| run(&format!("{SERIES} --shard {index}/5")).json());
    for key in ["games", "white", "black", "draws", "unfinished"] {
        assert_eq!(
            parts
                .iter()
                .map(|part| part[key].as_u64().unwrap())
                .sum::<u64>(),
            whole[key],
            "{key}"
        );
    }
}

#[test]
fn the_rates_count_games_at_the_cap_as_draws() {
    let summary = run("selfplay english --games 5 --depth 1 --max-plies 10 --json").json();
    assert_eq!([&summary["unfinished"], &summary["draws"]], [5, 0]);
    assert_eq!(summary["mean_plies"], 10.0);
    assert_eq!(summary["draw_rate"]["value"], 1.0);
    assert_eq!(summary["first_player_score"]["value"], 0.5);
}

#[test]
fn variants_that_are_compared_get_one_engine() {
    let idle_rule = "english; win { ending 12 kings vs 12 kings }";
    let sandbox = Sandbox::with("same.rules", extending(idle_rule));
    let columns = |variants: &str| {
        let command = format!("selfplay {variants} --games 10 --depth 2 --json");
        let mut columns = sandbox.run(&command).json_lines();
        columns.iter_mut().for_each(|it| _ = it["variant"].take());
        columns
    };
    let alone = columns("same.rules");
    assert_eq!(
        columns("english same.rules"),
        [alone[0].clone(), alone[0].clone()]
    );
    let evaluation =
        |variants: &str| columns(&format!("{variants} --max-plies 20"))[1]["evaluation"].take();
    assert_eq!(evaluation("russian english"), "hand-made");
    assert_eq!(evaluation("english english-wcdf"), "built-in");
}

#[test]
fn openings_keep_a_handicap() {
    let sandbox = Sandbox::with(
        "short.rules",
        extending("english; setup white 21-32 black 1-11"),
    );
    let summary = sandbox
        .run("selfplay short.rules --games 100 --depth 4 --json")
        .json();
    let score = &summary["first_player_score"];
    assert!(score["high"].as_f64() < Some(0.4), "{score}");
    assert!(summary["distinct"].as_u64() > Some(90));
}

#[test]
fn games_start_from_listed_openings() {
    let sandbox = Sandbox::with(
        "starts.txt",
        "W:W22:B18\nB:W22,23:B18\n# and again\nW:W22:B18\n",
    );
    let listed = "selfplay english --openings starts.txt --depth 2 --json";
    let results = |summary: serde_json::Value| {
        ["games", "white", "black"].map(|key| summary[key].as_u64().unwrap())
    };
    assert_eq!(results(sandbox.run(listed).json())[..2], [3, 2]);
    assert_eq!(
        results(sandbox.run(&format!("{listed} --games 4")).json())[..2],
        [4, 3]
    );
}

#[test]
fn doubtful_figures_come_with_warnings() {
    let race = "english; board 6 x 6 checkered; setup rows 1-2; first white; goal first-king";
    let sandbox = Sandbox::with("race.rules", extending(race));
    let cases = [
        (
            "race.rules",
            "forced-result: White wins by force in 23 plies",
        ),
        (
            "english --max-plies 10",
            "many-unfinished: 10 of 10 games did not finish, and count as draws",
        ),
        (
            "english --fen W:W22:B18",
            "forced-result: White wins by force in 1 ply; few-distinct: 9 of 10 games repeat an earlier one",
        ),
        ("english", ""),
    ];
    for (arguments, expected) in cases {
        let summary = sandbox
            .run(&format!("selfplay {arguments} --games 10 --depth 2 --json"))
            .json();
        let warnings = summary["warnings"].as_array().unwrap().iter();
        let text = |it: &serde_json::Value| {
            ["code", "message"]
                .map(|key| it[key].as_str().unwrap())
                .join(": ")
        };
        let said = warnings.map(text).collect::<Vec<_>>().join("; ");
        assert_eq!(said.trim_end_matches(" at most"), expected);
    }
}

#[test]
fn report() {
    insta::assert_snapshot!(transcript(&[
        "selfplay spanish breakthrough --games 20 --depth 2",
        SERIES,
        "selfplay fox-and-hounds --games 4 --depth 2",
    ]));
}
