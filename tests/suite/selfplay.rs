//! Engine games are repeatable, and add up.

use crate::support::{Sandbox, run, transcript};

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
fn games_at_the_cap_are_not_draws() {
    let summary = run("selfplay english --games 5 --depth 1 --max-plies 10 --json").json();
    assert_eq!([&summary["unfinished"], &summary["draws"]], [5, 0]);
    assert_eq!(summary["mean_plies"], 10.0);
    assert!(summary["draw_rate"].is_null());
}

#[test]
fn report() {
    insta::assert_snapshot!(transcript(&[
        "selfplay spanish breakthrough --games 20 --depth 2",
        SERIES
    ]));
}
