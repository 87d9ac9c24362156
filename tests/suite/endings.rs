//! The engine's play of small endings, held to tablebases and to a plain search of the whole game.

use std::time::Duration;

use draughtsman::{
    Game, Position, Progress, Variant,
    endgame::{Material, Tablebase, Value},
    engine::{Engine, Limits, Options},
};

use crate::{
    minimax::true_result,
    support::{run, scattered, variant},
};

fn engine(variant: &Variant) -> Engine {
    Engine::new(variant, Options::default().with_memory(1 << 16))
}

/// Positions that are not over, each with its value in a tablebase.
fn valued(variant: &Variant, armies: [(u8, u8); 2]) -> impl Iterator<Item = (Position, Value)> {
    let armies = armies.map(|(men, kings)| Material::new(men, kings));
    let table = Tablebase::solve(variant, armies[0], armies[1], 1 << 26, &Progress::new()).unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    std::iter::repeat_with(move || scattered(variant, armies, &mut random))
        .flatten()
        .filter(|it| Game::new(it.clone()).outcome().is_none())
        .map(move |position| {
            let value = table.value(&position).unwrap();
            (position, value)
        })
}

#[test]
fn the_shallowest_search_knows_the_length_of_each_win() {
    for (parent, armies) in [
        ("english", [(1, 1), (0, 1)]),
        ("thai", [(0, 2), (1, 0)]),
        ("poddavki", [(1, 1), (1, 0)]),
        ("russian", [(0, 1), (0, 3)]),
    ] {
        let variant = variant(&format!(
            "{parent}; draw {{ no-progress none; ending none }}"
        ));
        let mut engine = engine(&variant);
        for (position, value) in valued(&variant, armies).take(100) {
            let found = engine
                .search(&Game::new(position.clone()), Limits::depth(1))
                .unwrap();
            let expected = match value {
                Value::Win(plies) => Some(i32::from(plies)),
                Value::Draw => None,
                Value::Loss(plies) => Some(-i32::from(plies)),
            };
            assert_eq!(
                found.score().plies_to_end(),
                expected,
                "{parent}: {position:?}"
            );
            if let Some(plies) = value.plies() {
                assert_eq!(found.line().len(), usize::from(plies));
            }
            assert!(expected.is_some() || found.score().hundredths() == 0);
        }
    }
}

#[test]
fn wins_that_a_count_cuts_short_are_draws() {
    let small = "board 6 x 6 checkered; setup rows 1";
    let short = "ending 2 pieces vs 1 piece after 3; ending 1 piece vs 1 piece after 1";
    for (parent, draws, armies) in [
        ("english", short.to_owned(), [(0, 2), (1, 0)]),
        (
            "english",
            format!("{short}; no-progress 2"),
            [(1, 1), (1, 0)],
        ),
        ("thai", format!("{short}; kings-only 1"), [(1, 1), (1, 0)]),
        (
            "english",
            short.replace("after 1", "after 0"),
            [(1, 1), (1, 0)],
        ),
    ] {
        let variant = variant(&format!("{parent}; {small}; draw {{ {draws} }}"));
        let mut engine = engine(&variant);
        let (mut cut_short, mut decided) = (0, 0);
        for (position, value) in valued(&variant, armies).take(120) {
            let said = format!("{parent}, {draws}: {position:?}");
            let mut game = Game::new(position);
            let result = true_result(&mut game);
            let found = engine.search(&game, Limits::depth(1)).unwrap();
            assert_eq!(found.score().hundredths().signum(), result, "{said}");
            game.play(&found.best_move()).unwrap();
            assert_eq!(-true_result(&mut game), result, "{said}");
            cut_short += usize::from(result == 0 && value != Value::Draw);
            decided += usize::from(result != 0);
        }
        assert!(
            cut_short >= 10 && decided >= 10,
            "{draws}: {cut_short}, {decided}"
        );
    }
}

#[test]
fn a_win_goes_round_the_positions_that_would_draw_by_repetition() {
    let variant = variant("english; draw { repetition 2 }");
    let mut engine = engine(&variant);
    let mut random = fastrand::Rng::with_seed(1);
    let mut wins = 0;
    for (position, _) in valued(&variant, [(0, 2), (0, 1)]).take(60) {
        let mut game = Game::new(position);
        let mut claim = None;
        for ply in 0.. {
            if let Some(outcome) = game.outcome() {
                assert!(claim.is_none() || claim == outcome.winner(), "{game:?}");
                wins += usize::from(claim.is_some());
                break;
            }
            let chosen = if ply < 6 {
                random.choice(game.position().moves().unwrap()).unwrap()
            } else {
                let found = engine.search(&game, Limits::depth(1)).unwrap();
                let is_win = found.score().plies_to_end().is_some_and(|plies| plies > 0);
                claim = claim.or(is_win.then(|| game.position().side_to_move()));
                found.best_move()
            };
            game.play(&chosen).unwrap();
        }
    }
    assert!(wins >= 10, "{wins}");
}

#[test]
fn a_search_against_the_clock_builds_its_tables_over_several_moves() {
    let variant = variant("english; board 8 x 6 checkered; setup rows 1");
    let game = Game::new(variant.position("W:WKa1,Kc1:BKh6").unwrap());
    let mut engine = engine(&variant);
    let limits = Limits::depth(1).with_move_time(Duration::from_nanos(1));
    let mut searches =
        std::iter::repeat_with(|| engine.search(&game, limits).unwrap()).take(10_000);
    let first_to_know = searches.position(|found| found.score().plies_to_end().is_some());
    assert!(
        first_to_know.is_some_and(|searches| searches > 10),
        "{first_to_know:?}"
    );
}

#[test]
fn levels_from_4_up_win_won_endings() {
    let ending = |start: &str, level: u8, seed: u8| {
        let players = "--white engine --black engine --time 1m";
        let said = run(&format!(
            "play {start} {players} --level {level} --seed {seed}"
        ))
        .ok();
        said.lines().last().unwrap().to_owned()
    };
    for start in [
        "english --fen W:WK29,K30:BK1",
        "russian --fen B:WKa1,Kc1,Kg1:BKa5",
    ] {
        for (level, seed) in [(4, 1), (4, 2), (5, 3), (6, 4)] {
            assert_eq!(
                ending(start, level, seed),
                "White wins: Black has no move.",
                "{start}"
            );
        }
    }
}
