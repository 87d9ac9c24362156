//! The real generator held to the plain one, on random rule files.

use draughtsman::{Position, Route, Variant};
use fastrand::Rng;

use crate::{
    plain::{self, Board, Rules},
    random::{invention, position},
    support::{Sandbox, extending, instruction_sets},
};

fn describe_plain(rules: &Rules, board: &Board, route: &plain::Route) -> String {
    let mut taken: Vec<String> = route
        .jumps
        .iter()
        .map(|&(square, _)| plain::name(square))
        .collect();
    taken.sort();
    format!(
        "{} {} {taken:?} {} {}",
        plain::name(route.from),
        plain::name(route.to),
        route.crowns,
        rules.play(board, route).fen()
    )
}

fn describe(position: &Position, legal: &Route) -> String {
    let mut taken: Vec<String> = legal.captured().map(|square| square.to_string()).collect();
    taken.sort();
    format!(
        "{} {} {taken:?} {} {}",
        legal.as_move().from().unwrap(),
        legal.as_move().to().unwrap(),
        legal.as_move().crowns(),
        position.play(legal.as_move()).unwrap().fen()
    )
}

#[test]
fn move_lists_agree_along_random_games() {
    let mut captures = 0;
    for seed in 0..1500 {
        let (invention, random) = (invention(seed), &mut Rng::with_seed(seed));
        for _ in 0..3 {
            let (mut board, fen) = position(&invention.rules, random);
            let mut position = invention.variant.position(&fen).unwrap();
            for ply in 0..8 {
                let mut expected = Vec::from_iter(invention.rules.moves(&board));
                let mut found = position.routes().unwrap();
                let describe_plain =
                    |route: &plain::Route| describe_plain(&invention.rules, &board, route);
                let describe = |legal: &Route| describe(&position, legal);
                expected.sort_by_cached_key(describe_plain);
                found.sort_by_cached_key(describe);
                let lists: (Vec<_>, Vec<_>) = (
                    found.iter().map(describe).collect(),
                    expected.iter().map(describe_plain).collect(),
                );
                assert_eq!(
                    lists.0, lists.1,
                    "seed {seed}, ply {ply} from {fen}\n{}",
                    invention.text
                );
                let Some(index) = random.choice(0..found.len()) else {
                    break;
                };
                captures += usize::from(found[index].captured().count() > 1);
                (board, position) = (
                    invention.rules.play(&board, &expected[index]),
                    position.play(found[index].as_move()).unwrap(),
                );
            }
        }
    }
    assert!(
        captures > 500,
        "only {captures} multiple captures were tried"
    );
}

fn counts(sandbox: &Sandbox, options: &str, fens: &str) -> Vec<u64> {
    let run = sandbox.feed(
        &format!("perft random.rules --fen - --json {options}"),
        fens,
    );
    run.json_lines()
        .iter()
        .map(|count| count["leaves"].as_u64().unwrap())
        .collect()
}

#[test]
fn every_instruction_set_counts_as_the_plain_generator_does() {
    let instruction_sets = instruction_sets();
    for seed in 2000..2120 {
        let (invention, random) = (invention(seed), &mut Rng::with_seed(seed));
        let sandbox = Sandbox::with("random.rules", &invention.text);
        let (boards, fens): (Vec<_>, Vec<_>) =
            (0..6).map(|_| position(&invention.rules, random)).unzip();
        for (flag, list) in [
            ("", Rules::moves as fn(&_, &_) -> _),
            ("--routes", Rules::routes),
        ] {
            let expected: Vec<u64> = boards
                .iter()
                .flat_map(|board| (1..=2).map(|depth| invention.rules.perft(board, depth, list)))
                .collect();
            for name in &instruction_sets {
                let found = counts(
                    &sandbox,
                    &format!("1-2 --isa {name} {flag}"),
                    &fens.join("\n"),
                );
                assert_eq!(
                    found, expected,
                    "seed {seed}, {name} {flag}: {fens:?}\n{}",
                    invention.text
                );
            }
        }
    }
}

#[test]
fn fast_paths_and_the_cache_count_deep_trees_as_the_general_path_does() {
    let instruction_sets = instruction_sets();
    for seed in 3000..3200 {
        let (invention, random) = (invention(seed), &mut Rng::with_seed(seed));
        let sandbox = Sandbox::with("random.rules", &invention.text);
        let fens: Vec<String> = (0..3)
            .map(|_| position(&invention.rules, random).1)
            .collect();
        let is_small = |depth| {
            fens.iter().all(|fen| {
                invention
                    .variant
                    .position(fen)
                    .unwrap()
                    .perft(depth)
                    .unwrap()
                    < 8_000
            })
        };
        let depth = (1..10).find(|&depth| !is_small(depth)).unwrap_or(10);
        let (flag, fens) = (if seed % 3 == 0 { "--routes" } else { "" }, fens.join("\n"));
        let expected = counts(
            &sandbox,
            &format!("{depth} {flag} --isa general --cache 0 --threads 1"),
            &fens,
        );
        let ways = instruction_sets[1..]
            .iter()
            .map(|name| format!("--isa {name} --cache 0 --threads 1"));
        for way in ways.chain(["--cache 1 --threads 3".to_owned()]) {
            let found = counts(&sandbox, &format!("{depth} {flag} {way}"), &fens);
            assert_eq!(
                found, expected,
                "seed {seed}, depth {depth} {way} {flag}: {fens}\n{}",
                invention.text
            );
        }
    }
}

/// Random rule files seldom have the plain short captures that the stacked batch path makes itself.
#[test]
fn the_batch_path_counts_the_middle_of_stacked_games_as_the_general_path_does() {
    let games = [
        "lasca",
        "bashni",
        "lasca; man { capture diagonal }; capture { removal immediate; continuation optional }",
        "lasca; man { capture diagonal }; capture { obligation optional }; \
         promotion { timing deferred }",
        "alquerque; capture { prisoners stacked; removal immediate }",
        "brazilian; capture { prisoners stacked }",
    ];
    for rules in games {
        let sandbox = Sandbox::with("random.rules", extending(rules));
        let random = &mut Rng::with_seed(1);
        let start = Variant::from_text(&extending(rules)).unwrap().start();
        let mut fens = Vec::new();
        for _ in 0..8 {
            let game = std::iter::successors(Some(start.clone()), |now| {
                now.play(&random.choice(now.moves().unwrap())?).ok()
            });
            fens.extend(game.take(90).step_by(9).map(|position| position.fen()));
        }
        let count = |way: &str| {
            counts(
                &sandbox,
                &format!("5 --cache 0 --isa {way}"),
                &fens.join("\n"),
            )
        };
        let expected = count("general");
        for name in &instruction_sets()[1..] {
            assert_eq!(count(name), expected, "{rules}, {name}");
        }
    }
}
