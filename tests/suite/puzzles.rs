//! Tests `puzzles`: that what it finds is sound, and that its check finds what is not.

use draughtsman::{
    Game, Progress, Variant,
    engine::{self, Engine, Limits},
    puzzles::{Options, Showing, find},
};
use serde_json::json;

use crate::support::{Sandbox, run, variant};

fn options(count: usize) -> Options {
    let mut options = Options::default();
    (options.count, options.depth) = (count, 4);
    options
}

/// Scores the best two moves, by a search that knows nothing of how the puzzle was found.
fn best_two(game: &Game) -> Vec<engine::SearchResult> {
    let mut engine = Engine::new(game.variant(), engine::Options::default().with_seed(7));
    engine
        .best_lines(game, 2, Limits::depth(14).for_analysis(), &Progress::new())
        .unwrap()
}

#[test]
fn each_move_of_the_solver_is_the_only_one_that_wins() {
    for (name, count) in [("russian", 6), ("english", 2), ("lasca", 2)] {
        let puzzles = find(&variant(name), None, &options(count), &Progress::new()).unwrap();
        assert_eq!(puzzles.len(), count);
        assert!(puzzles.is_sorted_by_key(|it| it.depth()));
        for puzzle in &puzzles {
            assert!(puzzle.line().len() >= 3 && puzzle.line().len() % 2 == 1);
            assert!(puzzle.checked_to() > puzzle.depth() || puzzle.score().is_decided());
            let mut game = Game::new(puzzle.position().clone());
            for (ply, mv) in puzzle.line().iter().enumerate() {
                if ply % 2 == 0 {
                    let lines = best_two(&game);
                    assert_eq!(lines[0].best_move(), *mv, "{puzzle:?}");
                    assert!(lines[0].score().hundredths() > 120, "{puzzle:?}");
                    assert!(
                        lines.get(1).is_none_or(|it| it.score().hundredths() < 100),
                        "{puzzle:?}"
                    );
                }
                game.play(mv).unwrap();
            }
        }
        let is_fine =
            |it: &&draughtsman::puzzles::Puzzle| it.sacrificed() > 0 || it.starts_quietly();
        assert_eq!(puzzles.iter().filter(is_fine).count(), count);
    }
}

#[test]
fn a_puzzle_that_shows_a_setting_fails_without_it() {
    let (killer, spanish) = (
        variant("killer-spanish"),
        Variant::bundled("spanish").unwrap(),
    );
    let mut options = options(2);
    let showing = Showing::read("King.Landing", &killer, Some(&spanish)).unwrap();
    assert_eq!(showing.to_string(), "king { landing anywhere }");
    options.showing = Some(showing);

    let puzzles = find(&killer, None, &options, &Progress::new()).unwrap();
    assert_eq!(puzzles.len(), 2);
    for puzzle in puzzles {
        let mut game = Game::new(spanish.position(&puzzle.position().fen()).unwrap());
        game.play(&puzzle.line()[0]).unwrap();
        assert!(best_two(&game)[0].score().hundredths() > -100, "{puzzle:?}");
    }
}

#[test]
fn what_it_writes_is_the_same_on_any_threads_and_passes_its_check() {
    let sandbox = Sandbox::new();
    let command = "puzzles russian --count 3 --depth 4";
    let found = sandbox
        .run(&format!("{command} --threads 3 --out found.pdn --json"))
        .json_lines();
    assert_eq!(
        sandbox.read("found.pdn"),
        run(&format!("{command} --threads 1")).ok()
    );
    assert_eq!(sandbox.run(&format!("{command} --out found.pdn")).status, 1);

    let checked = sandbox.run("puzzles --check found.pdn --depth 12 --json");
    assert_eq!((checked.status, found.len()), (0, 3));
    for (found, checked) in found.iter().zip(checked.json_lines()) {
        assert_eq!(
            (&found["fen"], &found["line"]),
            (&checked["fen"], &checked["line"])
        );
    }
}

const GAMES: &str = r#"
[White "Ann"] [Black "Bob"] [Event "Club"]
1. 32-28 18-23 2. 37-32 12-18 *

[White "Cy"] [Black "Di"]
1. 32-28 18-23 2. 37-32 23-29 3. 34x23 17-22 4. 28x17 19x26 5. 50-44 *
"#;

#[test]
fn real_games_give_a_missed_combination_once_and_a_faulty_one_stops_nothing() {
    let sandbox = Sandbox::with("games.pdn", GAMES);
    sandbox.write("empty.pdn", "");
    insta::assert_snapshot!(sandbox.transcript(&[
        "puzzles international games.pdn --depth 4",
        "puzzles international empty.pdn",
        "puzzles international games.pdn missing.pdn",
        "puzzles international --showing setup",
        "puzzles english --showing king.landing",
        "puzzles english --showing obligation=sometimes",
    ]));
}

const PROBLEMS: &str = r#"
[GameType "25"] [FEN "W:Wg1,Kh4,a5:Bh2,c3"]
1. h4-f6 c3-d2 2. f6-c3 d2:b4 3. a5:c3 *

[GameType "25"] [FEN "W:Wg1,Kh4,a5:Bh2,c3"] *

[GameType "25"] [FEN "W:Wg1,Kh4,a5:Bh2,c3"]
1. a5-b6 c3-b2 2. b6-c7 *

[GameType "21"] [FEN "W:W22,23:B18"]
1. 22x15 *

[GameType "25"] [FEN "W:WKa1:Bd4"]
1. a1-b2 *
"#;

#[test]
fn the_check_tells_of_second_solutions_and_of_failures() {
    let sandbox = Sandbox::with("problems.pdn", PROBLEMS);
    insta::assert_snapshot!(sandbox.transcript(&["puzzles --check problems.pdn --depth 10"]));
}

#[test]
fn the_check_finds_a_dual_after_the_first_move() {
    // Only the first move wins, but the last capture may end on either of two squares.
    let sandbox = Sandbox::with(
        "problem.pdn",
        "[FEN \"W:We1,Kh6:Bb4,g5,a7\"] 1. h6:a5 a7-b6 2. a5:c7 *",
    );
    let checked = sandbox.run("puzzles russian --check problem.pdn --depth 10 --json");
    let problem = &checked.json_lines()[0];
    assert_eq!((checked.status, &problem["sound"]), (1, &json!(false)));
    assert_eq!(
        (&problem["second_solutions"], &problem["fails"]),
        (&json!([]), &json!([]))
    );
    assert_eq!(
        (&problem["duals"][0]["before"], &problem["duals"][0]["text"]),
        (&json!(["h6:a5", "a7-b6"]), &json!("a5:d8"))
    );
}

const WITH_VARIATIONS: &str = r#"
[Event "Another defence, and a try"] [FEN "W:Wg1,Kh4,a5:Bh2,c3"]
1. h4-f6 (1. a5-b6? c3-b2 (1... c3-d2 2. b6-a7) 2. b6-c7) 1... c3-d2 (1... c3-b2 2. f6:a1)
2. f6-c3 d2:b4 3. a5:c3 *

[Event "A wrong answer, with a variation within it"] [FEN "W:Wg1,Kh4,a5:Bh2,c3"]
1. h4-f6 c3-b2 (1... c3-d2 2. a5-b6 d2-c1 (2... d2-e1 3. b6-a7) 3. b6-c7) 2. f6:a1 *

[Event "A dual in a variation"] [FEN "W:We1,Kh6:Bb4,g5,a7"]
1. h6:a5 (1... a7-b6 2. a5:c7) *

[Event "An illegal variation"] [FEN "W:We1,Kh6:Bb4,g5,a7"]
1. h6:a5 (1... a7-b6 2. a5-b4) *
"#;

#[test]
fn other_defences_are_checked_and_tries_are_not() {
    let sandbox = Sandbox::with("problems.pdn", WITH_VARIATIONS);
    let command = "puzzles russian --check problems.pdn --depth 10";
    insta::assert_snapshot!(sandbox.transcript(&[command]));

    let checked = sandbox.run(&format!("{command} --json")).json_lines();
    let fails = &checked[1]["fails"];
    assert_eq!(fails.as_array().unwrap().len(), 1);
    assert_eq!(
        (&fails[0]["before"], &fails[0]["in_variation"]),
        (&json!(["h4-f6", "c3-d2"]), &json!(true))
    );
}

#[test]
fn a_problem_with_no_moves_is_checked_to_the_end_of_its_win() {
    let sandbox = Sandbox::with(
        "problems.pdn",
        "[FEN \"W:We1,Kh6:Bb4,g5,a7\"] *\n[FEN \"W:Wc3:B\"] *",
    );
    let checked = sandbox
        .run("puzzles russian --check problems.pdn --depth 10 --json")
        .json_lines();
    assert_eq!(
        (&checked[0]["sound"], &checked[0]["duals"][0]["before"]),
        (&json!(false), &json!(["h6:a5", "a7-b6"]))
    );
    assert_eq!(checked[1]["error"]["code"], "bad-position");
}

#[test]
fn a_search_that_is_stopped_early_keeps_puzzles_however_many_were_wanted() {
    let progress = Progress::new().with_observer(|it| {
        if it.fraction() > 0.0 {
            it.cancel();
        }
    });
    // With ten thousand wanted, this would take an hour if none were checked until all were gathered.
    let mut options = options(10_000);
    options.time = Some(std::time::Duration::from_secs(120));
    assert!(
        !find(&variant("kids"), None, &options, &progress)
            .unwrap()
            .is_empty()
    );
}

#[test]
fn a_game_that_starts_from_a_puzzle_gives_it() {
    let fen = "B:Wc1,e1,b2,f2,h2,e3,d4,f4:Bh4,g5,d6,h6,c7,b8,d8,h8";
    let sandbox = Sandbox::with("game.pdn", format!("[FEN \"{fen}\"] *"));
    assert_eq!(
        sandbox
            .run("puzzles russian game.pdn --depth 4 --count 1 --json")
            .json()["fen"],
        fen
    );
}
