//! Training learns, is repeatable and resumable, and its files are kept or refused whole.
//!
//! The games are few. How much it learns is for the benchmark.

use std::fs;

use draughtsman::{
    Variant,
    engine::{Engine, Evaluation, Options, Weights},
    training::borrow_weights,
};

use crate::support::{Sandbox, built, extending, run, variant};

const SMALL: &str = "english; board 6 x 6 checkered; setup rows 1-2";

fn sandbox() -> Sandbox {
    Sandbox::with("small.rules", extending(SMALL))
}

fn bytes(sandbox: &Sandbox, name: &str) -> Vec<u8> {
    fs::read(sandbox.path(name)).unwrap()
}

/// With the files that the first release of `train` wrote.
fn sandbox_with_stored_files() -> Sandbox {
    let sandbox = sandbox();
    sandbox.write("small.weights", include_bytes!("../data/format-1.weights"));
    sandbox.write(
        "small.weights.games",
        include_bytes!("../data/format-1.games"),
    );
    sandbox
}

#[test]
fn a_training_is_the_same_on_any_number_of_threads_and_in_two_sittings() {
    let sandbox = sandbox();
    let train = |options: &str| {
        sandbox
            .run(&format!("train small.rules --json {options}"))
            .json()
    };
    let whole = train("--games 1000 --threads 1 --out whole");
    train("--games 400 --threads 3 --out parts --seed 1");
    assert_eq!(train("--games 600 --threads 2 --out parts")["games"], 1000);
    assert_eq!([&whole["games"], &whole["match"]["games"]], [1000, 200]);
    assert!(bytes(&sandbox, "whole.games") == bytes(&sandbox, "parts.games"));
    assert!(bytes(&sandbox, "whole") == bytes(&sandbox, "parts"));
}

#[test]
fn a_short_training_beats_the_hand_crafted_evaluation() {
    let sandbox = Sandbox::new();
    let trained = sandbox.run("train thai --weights none --games 1000 --out learnt --json");
    assert_eq!(trained.json()["is_gain"], true);
    let command = "match thai depth=2,weights=learnt depth=2,weights=none --seed 2 --json";
    let score = &sandbox.run(command).json()["score"];
    assert!(score["low"].as_f64() > Some(0.5), "{score}");
}

#[test]
fn the_first_round_on_a_large_board_is_not_learned_by_heart() {
    let sandbox = Sandbox::new();
    for command in [
        "train international --weights none --games 400 --shard 1/1 --out games",
        "train international --fit games --out learnt",
    ] {
        sandbox.run(command).ok();
    }
    let command = "match international nodes=500,weights=learnt nodes=500,weights=none --json";
    let score = &sandbox.run(command).json()["score"];
    assert!(score["low"].as_f64() > Some(0.5), "{score}");
}

#[test]
fn a_training_has_to_beat_what_the_engine_would_use() {
    let sandbox = Sandbox::new();
    let said = sandbox
        .run("train english --games 400 --seed 2 --out new")
        .ok();
    let copy = "After 400 games, new holds a copy of the built-in weights, which no new ones have beaten.\n";
    assert_eq!(said, copy);
    let search = "best english --depth 4";
    assert_eq!(
        sandbox.run(&format!("{search} --weights new")).ok(),
        run(search).ok()
    );

    // Stored weights that are weaker are no yardstick, and are not lost either.
    sandbox.run("train english --fit new.games --out weak").ok();
    let weak = bytes(&sandbox, "weak");
    let resumed = sandbox.run("train english --games 2 --out weak --json");
    assert!(
        resumed
            .stderr
            .contains("measured against the built-in weights")
    );
    let report = resumed.json();
    assert!(
        report["is_gain"] == false && report["match"].is_null(),
        "{report}"
    );
    assert!(bytes(&sandbox, "weak") == weak);
}

#[test]
fn weights_that_have_not_won_are_not_called_the_best() {
    let said = sandbox().run("train small.rules --games 2 --out few").ok();
    let start =
        "After 2 games, few holds weights that have not beaten the hand-crafted evaluation.\n";
    assert!(
        said.starts_with(start) && said.ends_with("That shows no clear gain.\n"),
        "{said}"
    );
}

#[test]
fn shards_in_any_order_fit_as_the_whole_does() {
    let sandbox = sandbox();
    for (shard, file) in [("1/1", "all"), ("1/2", "odd"), ("2/2", "even")] {
        sandbox
            .run(&format!(
                "train small.rules --games 41 --shard {shard} --out {file}"
            ))
            .ok();
    }
    let fitted = |games: &str, file: &str| {
        let report = sandbox.run(&format!(
            "train small.rules --out {file} --json --fit {games}"
        ));
        assert_eq!(report.json()["games"], 41);
        bytes(&sandbox, file)
    };
    assert!(fitted("all", "a") == fitted("even odd even", "b"));
    assert!(bytes(&sandbox, "a") != fitted("all --seed 2", "c"));
}

#[test]
fn every_kind_of_variant_can_be_trained() {
    for name in [
        "lasca",
        "fox-and-geese",
        "poddavki",
        "frisian",
        "hexdame",
        "canadian",
    ] {
        let sandbox = Sandbox::new();
        sandbox
            .run(&format!("train {name} --games 4 --shard 1/1 --out games"))
            .ok();
        sandbox
            .run(&format!("train {name} --fit games --out weights"))
            .ok();
        let best = sandbox.run(&format!("best {name} --weights weights --depth 2 --json"));
        assert_eq!(best.json()["depth"], 2, "{name}");
    }
}

#[cfg(unix)]
#[test]
fn a_training_that_is_stopped_keeps_its_work() {
    use std::io::{BufRead, BufReader};

    let sandbox = sandbox();
    let mut child = sandbox
        .command("train small.rules --time 1h --out kept")
        .spawn()
        .unwrap();
    let mut said = BufReader::new(child.stderr.take().unwrap())
        .lines()
        .map(Result::unwrap);
    assert!(said.any(|line| line.contains(" 400 ")));
    crate::support::send_signal("TERM", &child);
    assert!(said.last().unwrap().starts_with("Stopped. After "));
    assert_eq!(child.wait().unwrap().code(), Some(130));
    let resumed = sandbox
        .run("train small.rules --games 2 --out kept --json")
        .json();
    assert!(resumed["games"].as_u64().unwrap() >= 402);
    assert_eq!(sandbox.names(), ["kept", "kept.games", "small.rules"]);
}

#[test]
fn files_of_format_1_mean_what_they_did() {
    let sandbox = sandbox_with_stored_files();
    let scores = ["W:W13-18:B1-6", "B:W10,14,16:B2,4,5", "W:W9,13,K2:B3,K18"].map(|fen| {
        let depth = "--depth 1 --json --weights small.weights";
        sandbox
            .run(&format!("best small.rules --fen {fen} {depth}"))
            .json()["score"]
            .clone()
    });
    assert_eq!(scores, [31, 16, 168]);
    let refit = sandbox.run("train small.rules --fit small.weights.games --out again --json");
    assert_eq!(refit.json()["games"], 40);
}

#[test]
fn files_of_format_2_mean_what_they_did() {
    let sandbox = sandbox();
    sandbox.write("small.weights", include_bytes!("../data/format-2.weights"));
    let small = variant(SMALL);
    let weights = Weights::open(sandbox.path("small.weights"), &small).unwrap();
    assert!(weights.to_bytes().unwrap() == bytes(&sandbox, "small.weights"));
    let engine =
        Engine::with_evaluation(&small, Options::default(), &Evaluation::Trained(weights)).unwrap();
    let score = |fen| {
        engine
            .evaluate(&small.position(fen).unwrap())
            .unwrap()
            .hundredths()
    };
    assert_eq!(
        ["W:W13-18:B1-6", "B:W10,14,16:B2,4,5", "W:W9,13,K2:B3,K18"].map(score),
        [1, 60, 100]
    );
}

#[test]
fn weights_of_format_1_are_written_as_they_were_read() {
    let sandbox = sandbox_with_stored_files();
    let weights = Weights::open(sandbox.path("small.weights"), &variant(SMALL)).unwrap();
    assert!(weights.to_bytes().unwrap() == bytes(&sandbox, "small.weights"));
}

#[test]
fn other_rules_on_the_same_board_can_borrow_a_network() {
    let sandbox = sandbox_with_stored_files();
    sandbox.write("lent", include_bytes!("../data/format-2.weights"));
    let scores = |changes: &str| {
        let rules = variant(&format!("{SMALL}; {changes}"));
        let borrowed = Evaluation::Trained(borrow_weights(sandbox.path("lent"), &rules).unwrap());
        let engine = Engine::with_evaluation(&rules, Options::default(), &borrowed).unwrap();
        ["W:W13-18:B1-6", "B:W10,14,16:B2,4,5"]
            .map(|fen| engine.evaluate(&rules.position(fen).unwrap()).unwrap())
    };
    // These have more inputs than the lender, and rows of their own for Black.
    assert_eq!(
        scores("king { streak 3 }"),
        scores("notation { squares numeric }")
    );
    assert_eq!(
        scores("king for white { move forward-diagonal }"),
        scores("notation { squares numeric }")
    );

    sandbox.write(
        "optional.rules",
        extending(&format!("{SMALL}; capture {{ priority most-pieces }}")),
    );
    sandbox
        .run("train optional.rules --from lent --games 100 --out new")
        .ok();
    // On so small a board a deep search plays well with any weights.
    let command = "match optional.rules depth=2,weights=new depth=2 --json";
    let score = &sandbox.run(command).json()["score"];
    assert!(score["low"].as_f64() > Some(0.5), "{score}");
    insta::assert_snapshot!(sandbox.transcript(&[
        "train english --from lent --out other",
        "train optional.rules --from small.weights --out other",
        "train optional.rules --from lasca --out other",
        "train optional.rules --from missing --out other",
        "train german --from rusian --out other",
        "train polish --from russian --out other",
    ]));
}

#[test]
fn tablebases_change_what_the_games_teach() {
    let (sandbox, ..) = built(&variant(SMALL), 5, true);
    sandbox.write("small.rules", extending(SMALL));
    let games = |name: &str, options: &str| {
        sandbox
            .run(&format!(
                "train small.rules --games 10 --shard 1/1 --out {name} {options}"
            ))
            .ok();
        bytes(&sandbox, name)
    };
    assert!(games("plain", "") == games("none", "--tablebases none"));
    assert!(games("with", "--tablebases endings") != bytes(&sandbox, "plain"));
}

#[test]
fn weights_reach_the_engine_in_every_command() {
    let sandbox = sandbox_with_stored_files();
    let commands = [
        ("best small.rules --depth 4", ""),
        ("selfplay small.rules --games 10 --depth 2", ""),
        (
            "play small.rules --white engine --black engine --seed 1 --level 3",
            "",
        ),
        ("play small.rules --time 1m --level 1", "hint\n"),
    ];
    for (command, input) in commands {
        let said = |weights: &str| sandbox.feed(&format!("{command} {weights}"), input).ok();
        assert_eq!(said("--weights none"), said(""), "{command}");
        assert_ne!(said("--weights small.weights"), said(""), "{command}");
    }
}

#[test]
fn files_that_are_not_for_this_are_refused_and_left_alone() {
    let sandbox = sandbox_with_stored_files();
    let weights = bytes(&sandbox, "small.weights");
    let mut flipped = weights.clone();
    flipped[weights.len() / 2] ^= 1;
    sandbox.write("flipped.weights", flipped);
    sandbox.write("cut.weights", &weights[..weights.len() - 1]);
    sandbox.write("later.weights", "draughtsman weights 3\n");
    sandbox.write(
        "edited.rules",
        extending(&format!("{SMALL}; goal giveaway")),
    );
    let names = sandbox.names();
    insta::assert_snapshot!(sandbox.transcript(&[
        "best english --weights small.weights",
        "hub edited.rules --weights small.weights",
        "dxp small.rules --weights flipped.weights",
        "serve small.rules --weights cut.weights",
        "play small.rules --weights later.weights",
        "match small.rules weights=small.weights.games random",
        "train english --out small.weights",
        "train small.rules --out small.rules",
        "train small.rules --fit small.weights --out new",
        "train small.rules --fit small.weights.games --out small.weights",
        "train small.rules --out missing/new",
    ]));
    assert!(sandbox.names() == names && bytes(&sandbox, "small.weights") == weights);
}

#[test]
fn built_in_weights_serve_the_rules_that_play_alike() {
    let served: Vec<&str> = Variant::bundled_names()
        .filter(|name| Weights::built_in(&Variant::bundled(name).unwrap()).is_some())
        .collect();
    insta::assert_snapshot!(served.join("\n"));
    let can_lend = |name: &&str| borrow_weights(name, &Variant::bundled(name).unwrap()).is_ok();
    assert!(served.iter().all(can_lend));
    assert!(Weights::built_in(&variant("russian; notation { squares numeric }")).is_some());
    assert!(Weights::built_in(&variant("russian; goal giveaway")).is_none());

    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/weights");
    let sizes = fs::read_dir(folder)
        .unwrap()
        .map(|it| it.unwrap().metadata().unwrap().len());
    assert!(sizes.sum::<u64>() < 5_000_000);
}

/// The static site knows a file's rules by its name, before it has fetched it.
#[test]
fn built_in_weights_are_named_after_their_variants() {
    insta::glob!("../../weights", "*.weights", |path| {
        let name = path.file_stem().unwrap().to_str().unwrap();
        Weights::open(path, &variant(name)).unwrap();
    });
}

#[test]
fn built_in_weights_beat_the_hand_crafted_evaluation() {
    let names = "international english russian brazilian tournament italian \
                 spanish czech thai turkish frisian dameo";
    for name in names.split(' ') {
        let command = format!("match {name} depth=2 depth=2,weights=none --games 60 --json");
        let score = run(&command).json()["score"]["low"].as_f64().unwrap();
        assert!(score > 0.5, "{name}: {score}");
    }
}
