//! The real generator held to the plain one, on random rule files.

use draughtsman::{
    Game, Position, Progress, Route, Variant,
    perft::{Options, Perft, instruction_sets},
};
use fastrand::Rng;

use crate::{
    plain::{self, Board, Rules},
    random::{invention, position},
    support::extending,
};

fn describe_plain(rules: &Rules, board: &Board, route: &plain::Route) -> String {
    let mut taken: Vec<String> = route
        .jumps
        .iter()
        .map(|&(square, _)| plain::name(square))
        .collect();
    taken.sort();
    let is_known = !rules.has_removals();
    format!(
        "{} {} {:?} {}",
        plain::name(route.from),
        plain::name(route.to),
        is_known.then_some((taken, route.crowns)),
        rules.play(board, route).fen()
    )
}

/// With the huff or a bonus, one move can be made by taking different pieces, so those are left out.
fn describe(rules: &Rules, position: &Position, legal: &Route) -> String {
    let mut taken: Vec<String> = legal.captured().map(|square| square.to_string()).collect();
    taken.sort();
    let to = legal.as_move().to().or(legal.as_move().huffed()).unwrap();
    format!(
        "{} {to} {:?} {}",
        legal.as_move().from().unwrap_or(to),
        (!rules.has_removals()).then_some((taken, legal.as_move().crowns())),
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
                let describe = |legal: &Route| describe(&invention.rules, &position, legal);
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
                let result = Game::new(position.clone()).outcome().map(|it| {
                    let winner = it
                        .winner()
                        .map_or("draw".to_owned(), |side| side.to_string());
                    (winner.to_lowercase(), it.reason().name())
                });
                assert_eq!(
                    result
                        .as_ref()
                        .map(|(winner, reason)| (winner.as_str(), *reason)),
                    invention.rules.result(&board),
                    "seed {seed}, ply {ply} from {fen}\n{}",
                    invention.text
                );
                let mut listed = position.moves().unwrap();
                let mut traced = Vec::from_iter(found.iter().map(|it| *it.as_move()));
                listed.sort();
                traced.sort();
                assert_eq!(
                    listed, traced,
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

/// Counts each position at each depth.
fn counts(variant: &Variant, options: Options, fens: &[String], depths: &[u32]) -> Vec<u64> {
    let perft = Perft::new(variant, options);
    let mut counts = Vec::new();
    for fen in fens {
        let position = variant.position(fen).unwrap();
        for &depth in depths {
            counts.push(perft.count(&position, depth, &Progress::new()).unwrap() as u64);
        }
    }
    counts
}

/// Gives `options` with each instruction set that this processor has, the general path first.
fn on_each_instruction_set(options: Options) -> Vec<Options> {
    let sets = instruction_sets().filter_map(|name| options.with_instruction_set(name).ok());
    sets.collect()
}

#[test]
fn every_instruction_set_counts_as_the_plain_generator_does() {
    for seed in 2000..2120 {
        let (invention, random) = (invention(seed), &mut Rng::with_seed(seed));
        let (boards, fens): (Vec<_>, Vec<_>) =
            (0..6).map(|_| position(&invention.rules, random)).unzip();
        for (options, list) in [
            (Options::default(), Rules::moves as fn(&_, &_) -> _),
            (Options::default().counting_routes(), Rules::routes),
        ] {
            let expected: Vec<u64> = boards
                .iter()
                .flat_map(|board| (1..=2).map(|depth| invention.rules.perft(board, depth, list)))
                .collect();
            for way in on_each_instruction_set(options) {
                let found = counts(&invention.variant, way, &fens, &[1, 2]);
                assert_eq!(
                    found, expected,
                    "seed {seed}, {way:?}: {fens:?}\n{}",
                    invention.text
                );
            }
        }
    }
}

#[test]
fn fast_paths_and_the_cache_count_deep_trees_as_the_general_path_does() {
    for seed in 3000..3200 {
        let (invention, random) = (invention(seed), &mut Rng::with_seed(seed));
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
        let options = match seed % 3 {
            0 => Options::default().counting_routes(),
            _ => Options::default(),
        };
        let mut ways = on_each_instruction_set(options);
        ways.push(options.with_cache(1 << 20).with_threads(3));
        let expected = counts(&invention.variant, ways[0], &fens, &[depth]);
        for &way in &ways[1..] {
            let found = counts(&invention.variant, way, &fens, &[depth]);
            assert_eq!(
                found, expected,
                "seed {seed}, depth {depth} {way:?}: {fens:?}\n{}",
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
        let random = &mut Rng::with_seed(1);
        let start = Variant::from_text(&extending(rules)).unwrap().start();
        let mut fens = Vec::new();
        for _ in 0..8 {
            let game = std::iter::successors(Some(start.clone()), |now| {
                now.play(&random.choice(now.moves().unwrap())?).ok()
            });
            fens.extend(game.take(90).step_by(9).map(|position| position.fen()));
        }
        let ways = on_each_instruction_set(Options::default());
        let expected = counts(start.variant(), ways[0], &fens, &[5]);
        for &way in &ways[1..] {
            assert_eq!(
                counts(start.variant(), way, &fens, &[5]),
                expected,
                "{rules}, {way:?}"
            );
        }
    }
}
