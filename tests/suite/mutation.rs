//! Damaged input gives an answer or an error, and never a panic.

use std::fs;

use draughtsman::{Error, Variant};
use fastrand::Rng;

use crate::{random::mutant, support::Sandbox};

/// Drawing a diagnostic is part of what must not panic.
#[track_caller]
fn assert_is_clear(error: &Error) {
    assert!(error.to_string().starts_with("error["), "{error}");
    assert!(
        error
            .diagnostics()
            .iter()
            .all(|error| error.advice().is_some()),
        "{error}"
    );
}

fn bundled_text(random: &mut Rng) -> Vec<u8> {
    let name = random
        .choice(Vec::from_iter(Variant::bundled_names()))
        .unwrap();
    fs::read(format!("{}/rules/{name}.rules", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn rule_files() {
    let random = &mut Rng::with_seed(1);
    let mut refused = 0;
    for _ in 0..3000 {
        match Variant::from_text(&String::from_utf8_lossy(&mutant(
            &bundled_text(random),
            random,
        ))) {
            Ok(variant) => assert!(variant.start().perft(2).is_ok()),
            Err(error) => {
                assert_is_clear(&error);
                refused += 1;
            }
        }
    }
    assert!((1000..2900).contains(&refused), "{refused}");
}

#[test]
fn rule_files_with_their_tests() {
    let (sandbox, random) = (Sandbox::new(), &mut Rng::with_seed(2));
    for number in 0..400 {
        sandbox.write(
            &format!("mutant-{number}.rules"),
            mutant(&bundled_text(random), random),
        );
    }
    assert_eq!(sandbox.run("check .").status, 1);
    assert!(
        sandbox
            .run("check . --json")
            .json_lines()
            .iter()
            .all(|error| error["file"].is_string())
    );
}

#[test]
fn fens_and_moves() {
    let random = &mut Rng::with_seed(3);
    let variant = Variant::bundled("canadian").unwrap();
    let position = variant.position("W:WKa1,k3:Bc3,f4,f6,Kl12").unwrap();
    let mut damaged = |samples: [&str; 3]| {
        let sample = samples[random.usize(..3)];
        String::from_utf8_lossy(&mutant(sample.as_bytes(), random)).into_owned()
    };
    for _ in 0..10_000 {
        match variant.position(&damaged([
            "W:W43-72:B1-30",
            "[FEN \"B:WKa1,k3:BK3,c9.\"]",
            "w:b1,K2:w50:H0:F1",
        ])) {
            Ok(read) => assert_eq!(variant.position(&read.fen()).unwrap().fen(), read.fen()),
            Err(error) => assert_is_clear(&error),
        }
        match position.parse_move(&damaged(["a1xe5xg3", "67:46:g7", "ah2"])) {
            Ok(read) => assert!(position.moves().unwrap().contains(&read)),
            Err(error) => assert_is_clear(&error),
        }
    }
}
