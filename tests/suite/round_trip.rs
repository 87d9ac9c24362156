//! What is written reads back as the same thing.

use draughtsman::Variant;
use fastrand::Rng;

use crate::{
    random::{invention, position},
    support::{Sandbox, extending, run},
};

#[test]
fn fens_and_moves_read_back() {
    for seed in 0..1000 {
        let (invention, random) = (invention(seed), &mut Rng::with_seed(seed));
        let position = invention
            .variant
            .position(&position(&invention.rules, random).1)
            .unwrap();
        let again = invention.variant.position(&position.fen()).unwrap();
        assert_eq!(
            Vec::from_iter(again.pieces()),
            Vec::from_iter(position.pieces()),
            "seed {seed}"
        );
        assert_eq!(again.side_to_move(), position.side_to_move());
        for legal in position.routes().unwrap().iter().take(60) {
            let whole_path: Vec<String> = legal.path().map(|square| square.to_string()).collect();
            // On tracks, marks can be all that tells two moves apart, and so can a huff or a bonus.
            let sign = if legal.as_move().is_capture() {
                "X"
            } else {
                "-"
            };
            let path = (!invention.has_additions && !invention.rules.has_removals())
                .then(|| whole_path.join(sign).to_uppercase());
            let written = legal.to_string();
            for text in [written.to_uppercase(), written].into_iter().chain(path) {
                let read = position.parse_move(&text).unwrap_or_else(|error| {
                    panic!("{}\n{}\n{error}", invention.text, position.fen())
                });
                assert_eq!(
                    &read,
                    legal.as_move(),
                    "seed {seed}: {text} in {}",
                    position.fen()
                );
            }
        }
    }
}

#[test]
fn the_fen_of_a_position_that_was_played_to_is_the_whole_position() {
    let mut streaks = 0;
    for seed in 0..400 {
        let (invention, random) = (invention(seed), &mut Rng::with_seed(seed));
        let variant = &invention.variant;
        let mut now = variant
            .position(&position(&invention.rules, random).1)
            .unwrap();
        for _ in 0..8 {
            assert_eq!(variant.position(&now.fen()).unwrap(), now, "seed {seed}");
            streaks += usize::from(now.fen().contains('+'));
            let Some(legal) = random.choice(now.moves().unwrap()) else {
                break;
            };
            now = now.play(&legal).unwrap();
        }
    }
    assert!(streaks > 20, "{streaks}");
}

#[test]
fn a_printed_fen_keeps_a_streak_of_any_length() {
    for (limit, ending) in [(3, ":+343+0"), (13, ":+13/42+0")] {
        let rules = format!("frisian; king {{ streak {limit} }}; draw {{ repetition none }}");
        let sandbox = Sandbox::with("long.rules", extending(&rules));
        let moves = match limit {
            3 => "47-42 4-9 42-48 9-4 48-43 4-9".to_owned(),
            _ => "47-42 4-9 42-47 9-4 ".repeat(6) + "47-42 4-9",
        };
        let played = format!("moves long.rules --fen W:WK47,45:BK4 --play '{moves}'");
        let text = sandbox.run(&played).ok();
        let numeric = text.lines().find(|line| line.starts_with("W:")).unwrap();
        assert!(numeric.ends_with(ending), "{numeric}");
        let answer = sandbox.run(&format!("{played} --json")).json();
        for fen in [numeric, answer["fen"].as_str().unwrap()] {
            let again = sandbox.run(&format!("moves long.rules --fen {fen} --json"));
            assert_eq!(again.json()["moves"], answer["moves"], "{fen}");
        }
    }
}

#[test]
fn flat_rules_read_back() {
    for seed in 0..100 {
        let (invention, random) = (invention(seed), &mut Rng::with_seed(seed));
        let flat = Sandbox::with("random.rules", &invention.text)
            .run("show random.rules --flat")
            .ok();
        assert_eq!(
            Sandbox::with("flat.rules", &flat)
                .run("show flat.rules --flat")
                .ok(),
            flat
        );
        let again = Variant::from_text(&flat).unwrap();
        assert_eq!(again.start().fen(), invention.variant.start().fen());
        for _ in 0..8 {
            let fen = position(&invention.rules, random).1;
            let [before, after] = [&invention.variant, &again].map(|variant| {
                let position = variant.position(&fen).unwrap();
                (
                    format!("{:?}", position.routes().unwrap()),
                    position.perft(3).unwrap(),
                )
            });
            assert_eq!(before, after, "seed {seed}: {fen}\n{flat}");
        }
    }
}

#[test]
fn flat_bundled_rules_stand_alone_and_raise_no_warning() {
    for name in Variant::bundled_names() {
        let flat = run(&format!("show {name} --flat")).ok();
        assert!(!flat.contains("extends"));
        let sandbox = Sandbox::with("flat.rules", flat);
        sandbox.run("check flat.rules --deny-warnings").ok();
        assert_eq!(
            sandbox.run("show flat.rules").ok(),
            run(&format!("show {name}")).ok()
        );
    }
}
