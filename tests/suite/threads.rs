//! A search on several threads gives sound answers, and keeps to its limits.

use draughtsman::{
    Game, Progress, Variant,
    engine::{Engine, Limits, Options},
};

use crate::support::{Sandbox, run};

fn engine(variant: &Variant, threads: usize) -> Engine {
    Engine::new(
        variant,
        Options::default()
            .with_threads(threads)
            .with_memory(1 << 16)
            .with_endgame_tables(false),
    )
}

/// The table is tiny, so the threads often write over each other.
#[test]
fn threads_find_the_wins_that_one_finds_and_their_lines_are_legal() {
    let mut wins = 0;
    for name in ["russian", "lasca", "canadian", "damone"] {
        let variant = Variant::bundled(name).unwrap();
        let (mut alone, mut together) = (engine(&variant, 1), engine(&variant, 4));
        let (mut game, mut random) = (Game::new(variant.start()), fastrand::Rng::with_seed(1));
        while game.outcome().is_none() && game.moves().len() < 200 {
            let found = together
                .search(&game, Limits::depth(6).for_analysis())
                .unwrap();
            let mut line = game.clone();
            found.line().iter().for_each(|mv| line.play(mv).unwrap());
            let score = alone
                .search(&game, Limits::depth(2).for_analysis())
                .unwrap()
                .score();
            if score.plies_to_end().is_some_and(|plies| plies > 0) {
                assert!(
                    found.score().plies_to_end().is_some_and(|plies| plies > 0),
                    "{name}: {game:?}"
                );
                wins += 1;
            }
            let moves = game.position().moves().unwrap();
            let is_random = game.moves().len() % 2 == 0;
            game.play(&if is_random {
                moves[random.usize(..moves.len())]
            } else {
                found.best_move()
            })
            .unwrap();
        }
    }
    assert!(wins >= 4, "{wins}");
}

#[test]
fn a_limit_on_nodes_counts_those_of_all_the_threads() {
    let variant = Variant::bundled("international").unwrap();
    let limits = Limits::NONE.with_nodes(200_000);
    let nodes = |threads| {
        engine(&variant, threads)
            .search(&Game::new(variant.start()), limits)
            .unwrap()
            .nodes()
    };
    assert_eq!(nodes(1), 200_000);
    assert!((200_000..220_000).contains(&nodes(3)));
    assert_eq!(
        run("best international --nodes 5000 --json").json()["nodes"],
        5000
    );
}

#[test]
fn cancelling_stops_every_thread() {
    let variant = Variant::bundled("international").unwrap();
    let progress = Progress::new();
    let stop_at_depth_6 = |found: &draughtsman::engine::SearchResult| {
        if found.depth() == 6 {
            progress.cancel();
        }
    };
    let found = engine(&variant, 3).search_with(
        &Game::new(variant.start()),
        Limits::NONE,
        &progress,
        stop_at_depth_6,
    );
    assert!((6..40).contains(&found.unwrap().depth()));
}

#[test]
#[should_panic(expected = "the caller's own fault")]
fn a_panic_in_the_report_stops_every_thread() {
    let variant = Variant::bundled("international").unwrap();
    let _ = engine(&variant, 3).search_with(
        &Game::new(variant.start()),
        Limits::NONE,
        &Progress::new(),
        |_| panic!("the caller's own fault"),
    );
}

#[test]
fn every_command_that_searches_takes_threads() {
    let sandbox = Sandbox::with(
        "lost.pdn",
        "[GameType \"21\"]\n[FEN \"W:W22,23,24:B15\"]\n1. 23-18 *\n",
    );
    let won = "--fen W:W22,23,24,27:B15,4 --depth 12 --threads 3";
    assert!(
        sandbox.run(&format!("best english {won} --json")).json()["score"].as_i64() > Some(100)
    );
    let played = sandbox
        .run(&format!(
            "play english {won} --level 6 --white engine --black engine"
        ))
        .ok();
    assert!(played.contains("White wins"), "{played}");
    assert_eq!(
        sandbox
            .run("analyse lost.pdn --depth 6 --threads 3 --json")
            .json()["loser"],
        "black"
    );
    let said = sandbox.feed("hub --threads 3", "hub\n").ok();
    assert!(
        said.contains("param name=threads value=3 type=int"),
        "{said}"
    );
}
