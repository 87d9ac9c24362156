//! Men in hand, in positions, moves, draws and the protocols.

use draughtsman::{Game, Side, Variant};
use serde_json::json;

use crate::support::{move_texts, played, run, transcript, variant};

#[test]
fn a_side_places_before_it_moves_unless_it_may_move_at_any_time() {
    let rules = "english; hand { men 2; zone a1-c1 }";
    let any_time = variant(&format!("{rules}; hand {{ moving any-time }}"));
    let fen = "W:W22,@1:B1";
    assert_eq!(move_texts(&variant(rules), fen), "@29 @30");
    assert_eq!(move_texts(&any_time, fen), "22-17 22-18 @29 @30");
    // A capture is due only where the side may move.
    let fen = "W:W22,@1:B18";
    assert_eq!(move_texts(&variant(rules), fen), "@29 @30");
    assert_eq!(move_texts(&any_time, fen), "22x15");
}

#[test]
fn a_placed_man_is_crowned_only_when_it_next_lands_in_the_zone() {
    let turkish = variant("turkish; hand { men 1 }");
    let game = played(&turkish, "W:W@1:Ba5,h5", "@c8 a5-a4");
    assert_eq!(game.position().fen(), "W:Wc8:Ba4,h5");
    let game = played(&turkish, "W:Wc8:Ba4,h5", "c8-d8");
    assert_eq!(game.position().fen(), "B:WKd8:Ba4,h5");
}

#[test]
fn a_placing_has_no_start() {
    let listed = run("moves bagh-chal --json").json();
    let first = &listed["moves"][0];
    assert_eq!(
        [&first["text"], &first["from"], &first["to"]],
        [&json!("@a2"), &json!(null), &json!("a2")]
    );
}

#[test]
fn men_in_hand_count_as_material() {
    let bagh_chal = Variant::bundled("bagh-chal").unwrap();
    let winner = |fen| {
        Game::new(bagh_chal.position(fen).unwrap())
            .outcome()
            .map(|it| it.winner())
    };
    assert_eq!(winner("W:Wc3,@15:Ba1,e1,a5,e5"), None);
    assert_eq!(winner("W:Wc3,@14:Ba1,e1,a5,e5"), Some(Some(Side::Black)));
}

#[test]
fn a_placing_starts_the_counts_of_a_draw_again() {
    let rules =
        variant("turkish; hand { men 1; moving any-time }; draw { no-progress 2; ending none }");
    let fen = "W:Wa2,@1:Bh7";
    assert!(
        played(&rules, fen, "a2-a3 h7-h6 a3-a4 h6-h5")
            .outcome()
            .is_some()
    );
    assert!(
        played(&rules, fen, "a2-a3 h7-h6 @c2 h6-h5 a3-a4")
            .outcome()
            .is_none()
    );
}

#[test]
fn a_position_is_built_with_its_hands() {
    let start = Variant::bundled("bagh-chal").unwrap().start();
    let fewer = start.to_builder().in_hand(Side::White, 17).build().unwrap();
    assert_eq!(fewer.fen(), "W:W@17:Ba1,e1,a5,e5");
    assert_ne!(fewer, start);
    let english = Variant::bundled("english").unwrap().start();
    assert!(
        english
            .to_builder()
            .in_hand(Side::White, 1)
            .build()
            .is_err()
    );
}

#[test]
fn refusals() {
    insta::assert_snapshot!(transcript(&[
        "moves bagh-chal --fen W:W@256:Ba1",
        "moves bagh-chal --fen W:W@1,@2:Ba1",
        "moves bagh-chal --fen W:W@200:Ba1,@200",
        "moves english --fen W:W21,@1:B1",
        "hub bagh-chal",
        "dxp bagh-chal",
    ]));
}
