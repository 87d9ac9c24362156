//! Goals and draw rules: each ends a game on exactly the right ply.

use draughtsman::{Game, Side};

use crate::support::variant;

/// The first ply after which the game has a result, with that result.
fn first_result(rules: &str, fen: &str, line: &str) -> Option<(usize, Option<Side>, &'static str)> {
    let mut game = Game::new(variant(rules).position(fen).unwrap());
    let mut moves = line.split_whitespace();
    for ply in 0.. {
        if let Some(outcome) = game.outcome() {
            return Some((ply, outcome.winner(), outcome.reason().name()));
        }
        game.play(&game.position().parse_move(moves.next()?).unwrap())
            .unwrap();
    }
    None
}

const KINGS: &str = "W:WKc1,g1:BKf8";
const SHUFFLE: &str = "c1-d2 f8-e7 d2-c1 e7-f8 c1-d2 f8-e7 d2-c1 e7-f8";
const WITH_A_MAN: &str = "c1-d2 f8-e7 g1-h2 e7-d8 d2-c1 d8-c7 c1-b2 c7-b8";

#[test]
fn repetition_counts_the_start() {
    assert_eq!(
        first_result("english", KINGS, SHUFFLE),
        Some((8, None, "repetition"))
    );
    assert_eq!(
        first_result("english; draw { repetition 2 }", KINGS, SHUFFLE),
        Some((4, None, "repetition"))
    );
    assert_eq!(
        first_result("english; draw { repetition none }", KINGS, SHUFFLE),
        None
    );
}

#[test]
fn a_move_by_a_man_restarts_only_the_count_of_king_moves() {
    assert_eq!(
        first_result("english; draw { no-progress 2 }", KINGS, WITH_A_MAN),
        Some((4, None, "no-progress"))
    );
    assert_eq!(
        first_result("english; draw { kings-only 2 }", KINGS, WITH_A_MAN),
        Some((7, None, "kings-only"))
    );
}

#[test]
fn draws_are_tried_in_order_and_a_win_outranks_them() {
    assert_eq!(
        first_result(
            "english; draw { kings-only 2; no-progress 2; repetition 2 }",
            KINGS,
            SHUFFLE
        ),
        Some((4, None, "repetition"))
    );
    assert_eq!(
        first_result(
            "english; draw { ending 2 men vs 1 man after 0 }",
            "B:Wb2,c1:Ba3",
            ""
        ),
        Some((0, Some(Side::White), "no-moves"))
    );
}

#[test]
fn endings_match_either_way_round() {
    for armies in [
        "1 king and 1 man vs 1 king",
        "1 piece vs 1-2 pieces with 1+ kings",
    ] {
        assert_eq!(
            first_result(
                &format!("english; draw {{ ending {armies} after 3 }}"),
                KINGS,
                WITH_A_MAN
            ),
            Some((6, None, "ending"))
        );
    }
    assert_eq!(
        first_result(
            "english; draw { ending 1 king vs 1 king after 0 }",
            KINGS,
            WITH_A_MAN
        ),
        None
    );
}

#[test]
fn the_long_diagonal_is_held_or_only_reached() {
    let line = "c1-b2 f8-e7 b2-a3 e7-d8 a3-b2 d8-c7 b2-a1 c7-b8 a1-b2";
    let result = |words: &str| {
        first_result(
            &format!("english; draw {{ ending 2 pieces {words} long-diagonal vs 1 king after 2 }}"),
            KINGS,
            line,
        )
    };
    assert_eq!(result("once on"), Some((5, None, "ending")));
    assert_eq!(result("on"), Some((9, None, "ending")));
}

#[test]
fn goals() {
    assert_eq!(
        first_result("english", "W:Wc3:Bd4", "c3xe5"),
        Some((1, Some(Side::White), "no-moves"))
    );
    assert_eq!(
        first_result("english; goal giveaway", "W:Wc3:Bd4", "c3xe5"),
        Some((1, Some(Side::Black), "no-moves"))
    );
    assert_eq!(
        first_result("english; goal first-king", "B:Wc3:Bd2", "d2-e1"),
        Some((1, Some(Side::Black), "first-king"))
    );
    assert_eq!(
        first_result("english; goal first-king", "B:WKc3:BKh8", ""),
        Some((0, Some(Side::White), "first-king"))
    );
}

#[test]
fn a_king_alone_on_the_long_diagonal_shares_it_with_no_piece() {
    let rules = "english; draw { ending 1 king alone on long-diagonal vs 2 pieces after 1 }";
    let line = "c1-d2 h8-g7 c3-b4 g7-h8 d2-c1 h8-g7";
    assert_eq!(
        first_result(rules, "W:WKc1,c3:BKh8", line),
        Some((5, None, "ending"))
    );
}

#[test]
fn unchanged_counts_every_piece_and_is_tried_last() {
    let result =
        |lines: &str, fen| first_result(&format!("english; draw {{ {lines} }}"), fen, WITH_A_MAN);
    let drawn = Some((4, None, "unchanged"));
    assert_eq!(result("unchanged 3 pieces after 2", KINGS), drawn);
    assert_eq!(
        result(
            "unchanged 4+ pieces after 1; unchanged 2-3 pieces after 2",
            KINGS
        ),
        drawn
    );
    assert_eq!(
        result("unchanged 3 pieces with kings on both sides after 2", KINGS),
        drawn
    );
    assert_eq!(result("unchanged 1-2 pieces after 2", KINGS), None);
    assert_eq!(
        result(
            "unchanged 3 pieces after 2; ending 2 pieces vs 1 king after 2",
            KINGS
        ),
        Some((4, None, "ending"))
    );
    let with_kings = "english; draw { unchanged 3 pieces with kings on both sides after 1 }";
    assert_eq!(
        first_result(with_kings, "W:WKc1,g1:Bf8", "c1-d2 f8-e7"),
        None
    );
}

#[test]
fn a_win_by_material_goes_to_the_side_that_has_just_moved_if_both_match() {
    let rules = "english; win { ending 1+ pieces vs 1 piece }";
    assert_eq!(
        first_result(rules, "W:Wc3:Bd4,h8", ""),
        Some((0, Some(Side::Black), "material"))
    );
    assert_eq!(
        first_result(rules, "B:Wc3:Bh8", ""),
        Some((0, Some(Side::White), "material"))
    );
    assert_eq!(
        first_result(rules, "W:Wc3:Bh8", ""),
        Some((0, Some(Side::Black), "material"))
    );
}

#[test]
fn a_win_by_material_comes_after_the_first_king_and_before_no_moves() {
    let lone = "win { ending 1 piece vs 2 pieces }";
    assert_eq!(
        first_result(&format!("english; {lone}"), "B:Wb2,c1:Ba3", ""),
        Some((0, Some(Side::Black), "material"))
    );
    assert_eq!(
        first_result(
            &format!("english; goal first-king; {lone}"),
            "B:WKb2,c1:Bh8",
            ""
        ),
        Some((0, Some(Side::White), "first-king"))
    );
    assert_eq!(
        first_result("ghanaian; win { ending none }", "W:Wb1,d1:Ba10", ""),
        None
    );
}
