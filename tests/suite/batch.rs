//! Holds the batch path to the general path, on each instruction set. These tests need no other
//! process, so they also run under an emulator.

use draughtsman::{
    Position, Progress, Variant,
    perft::{Options, Perft, instruction_sets},
};
use fastrand::Rng;

/// At each depth until there are `enough` leaves.
fn assert_counts_agree(position: &Position, enough: u128) {
    for options in [Options::default(), Options::default().counting_routes()] {
        let counter = |name| {
            Some((
                name,
                Perft::new(position.variant(), options.with_instruction_set(name).ok()?),
            ))
        };
        let counters: Vec<_> = instruction_sets().filter_map(counter).collect();
        for depth in 1..9 {
            let count = |perft: &Perft| perft.count(position, depth, &Progress::new()).ok();
            let expected = count(&counters[0].1);
            for (name, perft) in &counters[1..] {
                assert_eq!(
                    count(perft),
                    expected,
                    "{position:?} {depth} {name} {options:?}"
                );
            }
            if expected.is_none_or(|leaves| leaves >= enough) {
                break;
            }
        }
    }
}

#[test]
fn the_middle_of_every_bundled_game_is_counted_alike() {
    let random = &mut Rng::with_seed(1);
    for name in Variant::bundled_names() {
        let variant = Variant::bundled(name).unwrap();
        let game = std::iter::successors(Some(variant.start()), |now| {
            now.play(&random.choice(now.moves().ok()?)?).ok()
        });
        for position in game.take(100).skip(20).step_by(25) {
            assert_counts_agree(&position, 1_000);
        }
    }
}

#[test]
fn routes_that_meet_or_cross_are_counted_alike() {
    let cases = [
        // Round a square, back to the start or to its first landing.
        ("international", "W:W38:B22,23,32,33"),
        ("international", "W:W49:B22,23,32,33,43"),
        // Round a triangle, and over one piece along two lines.
        ("frisian", "W:W38:B28,23,33"),
        ("frisian", "W:W38:B22,28"),
        // Two men come to one square, and can go on.
        ("international", "W:W37,39:B32,33,22"),
    ];
    for (name, fen) in cases {
        let position = Variant::bundled(name).unwrap().position(fen).unwrap();
        assert!(
            position
                .moves()
                .unwrap()
                .iter()
                .all(|mv| mv.pieces_taken() > 1),
            "{fen}"
        );
        assert_counts_agree(&position, 1_000);
    }
}

#[test]
fn slides_of_more_than_a_word_are_counted_alike() {
    for board in [
        "16 x 4 plain",
        "16 x 8 plain",
        "16 x 14 checkered",
        "16 x 16 plain",
    ] {
        let rules = format!(
            "variant \"Wide\"; extends frisian; board {board}; setup rows 1
             king {{ move flying all }}"
        );
        let variant = Variant::from_text(&rules).unwrap();
        assert_counts_agree(&variant.position("W:WKa1,Ko3:BKb4,Kp2").unwrap(), 1_000);
    }
}

#[test]
fn captures_that_overflow_the_queues_are_counted_alike() {
    let frisian = Variant::bundled("frisian").unwrap();
    let crowded = frisian
        .position("W:WK46,K48,K50,K41:BK2,7,9,12,14,17,19,22,24,28,K5")
        .unwrap();
    assert_counts_agree(&crowded, 3_000);
    let kings = frisian
        .position("W:WK46,K47,K48,K49,K50:BK1,K2,K3,K4,K5")
        .unwrap();
    assert_counts_agree(&kings, 20_000);
}
