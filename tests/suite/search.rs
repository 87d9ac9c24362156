//! The engine, through the library: held to tablebases, and to its limits.

use std::sync::{Arc, Mutex};

use draughtsman::{
    Code, Game, Progress, Side, Variant,
    endgame::{Material, Tablebase, Value},
    engine::{Engine, Evaluation, Limits, Options},
};

use crate::support::{Sandbox, extending, scattered, variant};

/// The longest ending, in plies, that the search must see to its end.
const WITHIN_SIGHT: u16 = 7;

#[test]
fn the_search_agrees_with_the_tablebase() {
    let endings = [
        ("english", [(1, 1), (0, 1)]),
        ("russian", [(2, 0), (1, 0)]),
        ("thai", [(0, 2), (0, 1)]),
        ("poddavki", [(1, 1), (1, 0)]),
        ("dameo; board 5 x 5 plain; setup rows 1", [(2, 0), (1, 0)]),
        (
            "english; board 6 x 6 checkered; setup rows 1; win { ending 2 kings vs 1+ pieces }",
            [(1, 1), (0, 1)],
        ),
        (
            "breakthrough; board 6 x 6 checkered; setup rows 1",
            [(2, 0), (2, 0)],
        ),
    ];
    for (parent, armies) in endings {
        let variant = variant(&format!("{parent}; draw {{ ending none }}"));
        let armies = armies.map(|(men, kings)| Material::new(men, kings));
        let tablebase =
            Tablebase::solve(&variant, armies[0], armies[1], 1 << 26, &Progress::new()).unwrap();
        let mut random = fastrand::Rng::with_seed(1);
        let positions =
            std::iter::repeat_with(|| scattered(&variant, armies, &mut random)).flatten();
        let mut within_sight = 0;
        for position in positions
            .filter(|it| Game::new(it.clone()).outcome().is_none())
            .take(100)
        {
            let options = Options::default()
                .with_memory(1 << 18)
                .with_endgame_tables(false);
            let mut engine =
                Engine::with_evaluation(&variant, options, &Evaluation::HandCrafted).unwrap();
            let limits = Limits::depth(12).for_analysis();
            let found = engine.search(&Game::new(position.clone()), limits).unwrap();
            let value = tablebase.value(&position).unwrap();
            let perfect = match value {
                Value::Win(plies) => Some(i32::from(plies)),
                Value::Draw => None,
                Value::Loss(plies) => Some(-i32::from(plies)),
            };
            let said = format!(
                "{parent}: {position:?} is a {value}, and scores {}",
                found.score()
            );
            if let Some(claimed) = found.score().plies_to_end() {
                assert_eq!(Some(claimed.signum()), perfect.map(i32::signum), "{said}");
            }
            if value.plies().is_some_and(|plies| plies <= WITHIN_SIGHT) {
                assert_eq!(found.score().plies_to_end(), perfect, "{said}");
                let after = position.play(&found.best_move()).unwrap();
                let left = tablebase.value(&after).unwrap().plies();
                assert_eq!(left.map(|plies| plies + 1), value.plies(), "{said}");
                within_sight += 1;
            }
        }
        assert!(
            within_sight >= 10,
            "{parent}: only {within_sight} short endings were tried"
        );
    }
}

#[test]
fn a_search_reports_each_iteration_and_stops_when_cancelled() {
    let variant = Variant::bundled("english").unwrap();
    let fractions = Arc::new(Mutex::new(Vec::new()));
    let seen = Arc::clone(&fractions);
    let progress =
        Progress::new().with_observer(move |now| seen.lock().unwrap().push(now.fraction()));
    let mut depths = Vec::new();
    let found = Engine::new(&variant, Options::default())
        .search_with(
            &Game::new(variant.start()),
            Limits::depth(8),
            &progress,
            |so_far| {
                depths.push(so_far.depth());
                if so_far.depth() == 3 {
                    progress.cancel();
                }
            },
        )
        .unwrap();
    assert_eq!((depths, found.depth()), (vec![1, 2, 3], 3));
    assert_eq!(*fractions.lock().unwrap(), [0.125, 0.25, 0.375]);
    assert_eq!(found.line()[0], found.best_move());
}

#[test]
fn an_engine_refuses_what_it_cannot_answer() {
    let english = Variant::bundled("english").unwrap();
    let mut engine = Engine::new(&english, Options::default().with_memory(0));
    let mut search = |position| engine.search(&Game::new(position), Limits::depth(0));
    assert_eq!(
        search(Variant::bundled("canadian").unwrap().start())
            .unwrap_err()
            .code(),
        Code::WrongVariant
    );
    assert_eq!(
        search(english.position("W:W:B1").unwrap())
            .unwrap_err()
            .code(),
        Code::GameOver
    );
    assert_eq!(
        search(variant("english; notation { squares algebraic }").start())
            .unwrap()
            .depth(),
        1
    );
}

/// How many of six games the engine wins as `side`, against random moves.
fn wins_against_chance(name: &str, side: Side) -> usize {
    let variant = Variant::bundled(name).unwrap();
    let wins = (0..6).filter(|&seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut engine = Engine::new(&variant, Options::default().with_memory(1 << 18));
        let mut game = Game::new(variant.start());
        for _ in 0..400 {
            if let Some(outcome) = game.outcome() {
                return outcome.winner() == Some(side);
            }
            let chosen = if game.position().side_to_move() == side {
                engine.search(&game, Limits::depth(6)).unwrap().best_move()
            } else {
                random.choice(game.position().moves().unwrap()).unwrap()
            };
            game.play(&chosen).unwrap();
        }
        false
    });
    wins.count()
}

#[test]
fn both_sides_win_against_chance_without_kings_and_with_stacks() {
    for name in [
        "fox-and-geese",
        "fox-and-hounds",
        "alquerque",
        "lasca",
        "bashni",
    ] {
        let wins = [Side::White, Side::Black].map(|side| wins_against_chance(name, side));
        assert!(wins.iter().all(|&wins| wins >= 5), "{name}: {wins:?}");
    }
}

#[test]
fn unequal_armies_start_about_level() {
    for name in ["fox-and-geese", "fox-and-hounds"] {
        let variant = Variant::bundled(name).unwrap();
        let mut engine = Engine::new(&variant, Options::default().with_memory(1 << 18));
        let found = engine
            .search(&Game::new(variant.start()), Limits::depth(4))
            .unwrap();
        assert!(
            found.score().hundredths().abs() < 200,
            "{name}: {}",
            found.score()
        );
    }
}

#[test]
fn the_best_lines_show_whether_a_win_is_the_only_one() {
    let race = "english; board 6 x 6 checkered; setup rows 1-2; goal first-king";
    let sandbox = Sandbox::with("race.rules", extending(race));
    let position = "race.rules --fen W:W10,11,17:B1,2,9";
    let solved = sandbox.run(&format!("solve {position} --json")).json();
    let found = sandbox
        .run(&format!("best {position} --lines 99 --depth 24 --json"))
        .json();
    let lines = found["lines"].as_array().unwrap();
    assert_eq!(lines.len(), solved["moves"].as_array().unwrap().len());
    assert_eq!(found["move"], lines[0]["move"]);
    assert!(lines.is_sorted_by_key(|line| -line["score"].as_i64().unwrap()));
    for legal in solved["moves"].as_array().unwrap() {
        let line = lines
            .iter()
            .find(|line| line["move"]["text"] == legal["text"])
            .unwrap();
        let wins = line["plies_to_end"].as_i64().unwrap() > 0;
        assert_eq!(wins, legal["value"] == "win", "{legal}");
    }
    let two = sandbox
        .run(&format!("best {position} --lines 2 --depth 24 --json"))
        .json();
    assert_eq!(two["lines"].as_array().unwrap().len(), 2);
}

/// A change that is meant to leave the search alone must leave these alone. One that is meant to
/// change it needs a match to show that it is a gain.
#[test]
fn a_search_of_fixed_depth_visits_the_same_nodes() {
    let expected = [
        ("international", 12, 159_220),
        ("english", 14, 167_216),
        ("italian", 12, 60_745),
        ("frisian", 9, 67_688),
        ("canadian", 9, 38_613),
        ("zamma", 6, 3_146),
        ("lasca", 12, 40_964),
        ("antidraughts", 12, 111_863),
    ];
    let found = expected.map(|(name, depth, _)| {
        let variant = Variant::bundled(name).unwrap();
        let mut engine = Engine::new(&variant, Options::default());
        let found = engine.search(
            &Game::new(variant.start()),
            Limits::depth(depth).for_analysis(),
        );
        (name, depth, found.unwrap().nodes())
    });
    assert_eq!(found, expected);
}

#[test]
fn a_restarted_engine_searches_as_a_new_one_does() {
    let variant = Variant::bundled("english").unwrap();
    let level = draughtsman::engine::Level::new(4).unwrap();
    let new = |seed| {
        level
            .engine(
                &variant,
                Options::default().with_memory(1 << 18).with_seed(seed),
                &Evaluation::BuiltIn,
            )
            .unwrap()
    };
    let search = |engine: &mut Engine, fen: &str| {
        let found = engine
            .search(&Game::new(variant.position(fen).unwrap()), Limits::depth(6))
            .unwrap();
        (found.line().to_vec(), found.score(), found.nodes())
    };
    let mut used = new(1);
    for fen in [
        "W:WK29,K30:BK1",
        "B:W21-32:B1-12",
        "B:W21-32:B1-12",
        "W:W22,23,K30:B1,9",
    ] {
        used.restart(7);
        assert_eq!(search(&mut used, fen), search(&mut new(7), fen), "{fen}");
    }
}
