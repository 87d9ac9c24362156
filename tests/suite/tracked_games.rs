//! Perft, the engine, the solver and the other tools, in games that are played on tracks, or have kinds
//! or removals.

use crate::support::{Sandbox, extending, run};

const GAMES: [&str; 10] = [
    "bagh-chal",
    "fanoron-dimy",
    "konane",
    "pretwa",
    "ugolki",
    "damone",
    "english-huffing",
    "kharberg",
    "northern",
    "philosophy",
];

#[test]
fn threads_the_cache_and_shards_change_no_count() {
    for name in GAMES {
        let count = |options: &str| -> u64 {
            run(&format!("perft {name} 5 {options}"))
                .ok()
                .trim()
                .parse()
                .unwrap()
        };
        let plain = count("--threads 1 --cache 0");
        assert_eq!(count("--threads 2 --cache 8"), plain, "{name}");
        let shards = (1..=3).map(|shard| count(&format!("--shard {shard}/3")));
        assert_eq!(shards.sum::<u64>(), plain, "{name}");
    }
}

#[test]
fn the_engine_beats_random_moves() {
    for name in GAMES {
        let played = run(&format!(
            "match {name} depth=6 random --games 4 --seed 1 --json"
        ))
        .json();
        assert_eq!(played["wins"], 4, "{name}: {played}");
    }
}

#[test]
fn the_engine_finishes_a_race_against_itself() {
    let played = run("match ugolki depth=3 depth=3 --games 4 --seed 1 --json").json();
    assert_eq!(played["unfinished"], 0, "{played}");
}

#[test]
fn the_engine_takes_the_last_step_to_its_goal() {
    let rules = extending("ugolki; setup white a1, b1 black g8, h8; win { reply none }");
    let best =
        Sandbox::with("race.rules", rules).run("best race.rules --fen W:Wg8,h6:Bh7,c1 --depth 1");
    assert!(best.ok().contains("h6-h8"));
}

#[test]
fn small_games_are_solved() {
    let three_by_three = "fanorona; board 3 x 3 alquerque; setup white rows 1, a2 black rows 1, c2";
    let sandbox = Sandbox::with("telo.rules", extending(three_by_three));
    for (game, value, plies) in [("telo.rules", "win", 11), ("jeu-militaire", "loss", 24)] {
        let solved = sandbox.run(&format!("solve {game} --json")).json();
        assert_eq!(
            (&solved["value"], &solved["plies"]),
            (&value.into(), &plies.into()),
            "{game}"
        );
    }
}

#[test]
fn weights_are_trained_and_played_with() {
    for name in ["bagh-chal", "pretwa", "english-huffing"] {
        let sandbox = Sandbox::new();
        for step in [
            "--games 40 --shard 1/1 --out mine.games",
            "--fit mine.games --out mine.weights",
        ] {
            sandbox.run(&format!("train {name} {step}")).ok();
        }
        let best = sandbox
            .run(&format!(
                "best {name} --weights mine.weights --depth 3 --json"
            ))
            .json();
        sandbox
            .run(&format!(
                "moves {name} --play {}",
                best["move"]["text"].as_str().unwrap()
            ))
            .ok();
    }
}
