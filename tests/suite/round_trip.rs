//! What is written reads back as the same thing.

use draughtsman::Variant;
use fastrand::Rng;

use crate::{
    random::{invention, position},
    support::{Sandbox, run},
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
        for legal in position.moves().unwrap().iter().take(60) {
            let whole_path: Vec<String> = legal.path().map(|square| square.to_string()).collect();
            for text in [legal.to_string(), whole_path.join("X").to_uppercase()] {
                let read = position.parse_move(&text).unwrap_or_else(|error| {
                    panic!("{}\n{}\n{error}", invention.text, position.fen())
                });
                assert_eq!(&read, legal, "seed {seed}: {text} in {}", position.fen());
            }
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
                    format!("{:?}", position.moves().unwrap()),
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
