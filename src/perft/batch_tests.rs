//! Holds each instruction set to the general path. They need no other process, so they also run
//! under an emulator.

use fastrand::Rng;

use super::counter::Counter;
use crate::{
    Position, Variant,
    cpu::InstructionSet,
    movegen::{Counting, with_generator},
};

fn count(
    position: &Position,
    depth: u32,
    counting: Counting,
    instructions: Option<InstructionSet>,
) -> Option<u128> {
    with_generator!(position.variant().generator(), generator => {
        let mut counter = Counter::new(generator, counting, instructions, None);
        counter.count(&position.state.narrow(), depth).ok()
    })
}

/// At each depth until there are `enough` leaves.
fn assert_counts_agree(position: &Position, enough: u128) {
    for counting in [Counting::Moves, Counting::Routes] {
        for depth in 1..9 {
            let expected = count(position, depth, counting, None);
            for instructions in InstructionSet::NAMES
                .iter()
                .copied()
                .filter_map(InstructionSet::named)
            {
                let found = count(position, depth, counting, Some(instructions));
                let (variant, fen) = (position.variant(), position.fen());
                assert_eq!(
                    found, expected,
                    "{variant:?} {fen} {depth} {counting:?} {instructions:?}"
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
    for variant in Variant::all_bundled() {
        let game = std::iter::successors(Some(variant.start()), |now| {
            Some(now.after(&random.choice(now.moves().ok()?)?))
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
