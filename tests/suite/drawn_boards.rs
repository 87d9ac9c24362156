//! Boards of drawn lines: which points and lines they have, and their limits.

use draughtsman::Variant;

use crate::support::{Sandbox, move_texts};

/// Gives the text of a game on 9 x 9 paper with these lines.
fn drawn(lines: &str, changes: &str) -> String {
    format!(
        "variant \"Drawn\"; board 9 x 9 drawn; lines {lines}\n\
         setup white a1 black c3; promotion {{ timing never }}\n\
         man {{ {changes} }}"
    )
}

fn moves(lines: &str, changes: &str, fen: &str) -> String {
    move_texts(&Variant::from_text(&drawn(lines, changes)).unwrap(), fen)
}

const SHORT: &str = "move all; capture all";
const FLYING: &str = "move flying all; capture flying all";

#[test]
fn a_point_is_an_end_a_bend_or_a_meeting() {
    // b2 is passed by one line, and b3 is where two cross.
    let lines = "a1-c3-a3, b4-b3";
    assert_eq!(moves(lines, FLYING, "W:Wa1:Bb4"), "a1-a3 a1-b3 a1-c3");
    assert_eq!(moves(lines, SHORT, "W:Wa1:Bb4"), "a1-c3");
}

#[test]
fn lines_that_cross_between_squares_do_not_meet() {
    assert_eq!(moves("a1-b2, a2-b1, b1-c3", FLYING, "W:Wa1:Bc3"), "a1-b2");
}

#[test]
fn a_jump_follows_a_bend_but_changes_no_line() {
    assert_eq!(moves("a1-c3-e3", SHORT, "W:Wa1:Bc3"), "a1xe3");
    assert_eq!(moves("a1-c3, c3-e3", SHORT, "W:Wa1:Bc3"), "");
    assert_eq!(moves("a1-c3, c3-e5", SHORT, "W:Wa1:Bc3"), "a1xe5");
}

#[test]
fn a_flight_round_a_ring_stops_before_its_start() {
    let lines = "a1-c1-c3-a3-a1, c3-e5";
    assert_eq!(moves(lines, FLYING, "W:Wa1:Be5"), "a1-a3 a1-c1 a1-c3");
}

#[test]
fn jumps_that_land_alike_name_the_piece_that_they_take() {
    let text = drawn("a1-c1-c3-a3-a1", SHORT) + "; capture { continuation none }";
    let listed = move_texts(&Variant::from_text(&text).unwrap(), "W:Wa1:Bc1,a3");
    assert_eq!(listed, "a1xc3/a3 a1xc3/c1");
}

#[test]
fn a_capture_sign_of_a_hyphen_gives_way_only_to_a_mark() {
    let rules = "; capture { continuation none }; notation { capture-sign \"-\" }";
    let ring = Variant::from_text(&(drawn("a1-c1-c3-a3-a1, c3-e5-g7", SHORT) + rules)).unwrap();
    assert_eq!(move_texts(&ring, "W:Wc3:Be5"), "c3-g7");
    assert_eq!(move_texts(&ring, "W:Wa1:Bc1,a3"), "a1xc3/a3 a1xc3/c1");
}

#[test]
fn a_drawn_alquerque_board_plays_as_the_built_in_one() {
    let changes = "alquerque; board 5 x 5 drawn; lines alquerque a1-e5";
    let [drawn, built_in] = [changes, "alquerque"].map(crate::support::variant);
    assert_eq!(
        drawn.start().perft(9).unwrap(),
        built_in.start().perft(9).unwrap()
    );
}

#[test]
fn too_many_lines_are_refused() {
    // Each of these passes no other square, so no two share a stretch.
    let far_ends = (2..=13).flat_map(|row| {
        let column = char::from(b'a' + row - 1);
        [
            format!("n{row}"),
            format!("{column}14"),
            format!("l{}", row - 1),
        ]
    });
    let fan = Vec::from_iter(far_ends.map(|end| format!("a1-{end}"))).join(", ");
    let squares = (1..=16).flat_map(|row| ('a'..='p').map(move |column| (column, row)));
    let leaps = squares.flat_map(|(column, row)| {
        let next = char::from(column as u8 + 1);
        (1..=16)
            .filter(move |_| next <= 'p')
            .map(move |end| format!("{column}{row}-{next}{end}"))
    });
    for (lines, limit) in [(fan, "32"), (Vec::from_iter(leaps).join(", "), "2,048")] {
        let text = drawn(&lines, SHORT).replace("9 x 9", "16 x 16");
        let said = Sandbox::with("mine.rules", text)
            .run("check mine.rules")
            .stderr;
        assert!(
            said.contains("error[bad-line]") && said.contains(limit),
            "{said}"
        );
    }
}
