//! Wins by reaching squares, and the result for a side that is blocked.

use crate::support::{Sandbox, extending, played, variant};

/// Gives the result after `moves`, such as `White reach`.
fn result(rules: &str, fen: &str, moves: &str) -> String {
    let Some(outcome) = played(&variant(rules), fen, moves).outcome() else {
        return "ongoing".to_owned();
    };
    let winner = outcome
        .winner()
        .map_or("draw".to_owned(), |it| it.to_string());
    format!("{winner} {}", outcome.reason().name())
}

fn race(lines: &str) -> String {
    format!("ugolki; setup white a1, b1 black g8, h8; win {{ {lines} }}")
}

#[test]
fn each_count_of_a_goal() {
    for (count, fen, expected) in [
        ("2 men", "B:Wg8,h8,c3:Bd4", "White reach"),
        ("2 men", "B:Wg8,Kh8:Bd4", "ongoing"),
        ("2 pieces", "B:Wg8,Kh8:Bd4", "White reach"),
        ("1 king", "B:Wg8,h8:Bd4", "ongoing"),
        ("all", "B:Wg8:Bd4", "White reach"),
        ("all", "B:Wg8,h8,c3:Bd4", "ongoing"),
        ("filled", "B:Wg8,c3:Bh8", "White reach"),
        ("filled", "B:Wg8:Bd4", "ongoing"),
        ("filled", "B:Wc3:Bg8,h8", "ongoing"),
        ("black 1 man", "B:Wg8:Bd4", "ongoing"),
    ] {
        let rules = race(&format!("reach {count} on enemy-home; reply none"))
            + "; promotion { timing ends-move; zone white d8 }; king { move all; capture none }";
        assert_eq!(result(&rules, fen, ""), expected, "{count} in {fen}");
    }
}

#[test]
fn the_second_player_may_have_one_move_to_draw() {
    let fen = "W:Wh7:Ba2";
    let [with, without] =
        ["allowed", "none"].map(|it| race(&format!("reach 1 man on enemy-home; reply {it}")));
    assert_eq!(result(&without, fen, "h7-h8"), "White reach");
    assert_eq!(result(&with, fen, "h7-h8"), "ongoing");
    assert_eq!(result(&with, fen, "h7-h8 a2-a1"), "draw reach");
    assert_eq!(result(&with, fen, "h7-h8 a2-a3"), "White reach");
    assert_eq!(result(&with, fen, "h7-h6 a2-a1"), "Black reach");
}

#[test]
fn a_blocked_side_gets_the_result_that_the_file_gives() {
    // White's man on 29 is shut in.
    for (word, fen, expected) in [
        ("loses", "W:W29:B25,22", "Black no-moves"),
        ("wins", "W:W29:B25,22", "White no-moves"),
        ("draws", "W:W29:B25,22", "draw no-moves"),
        ("most-pieces", "W:W29:B25,22", "Black no-moves"),
        ("most-pieces", "W:W29,25:B21,22,18", "Black no-moves"),
        ("most-pieces", "W:W5,9:B1,6,2", "Black no-moves"),
        ("wins", "W:W:B22", "Black no-moves"),
    ] {
        let rules = format!("english; win {{ blocked {word} }}");
        assert_eq!(result(&rules, fen, ""), expected, "{word} in {fen}");
    }
    let tie = "konane; win { blocked most-pieces }";
    assert_eq!(result(tie, "W:Wa1:Bh8", ""), "draw no-moves");
    assert_eq!(result(tie, "W:Wa1,c1:Bh8", ""), "White no-moves");
}

#[test]
fn diff_shows_a_position_with_another_result() {
    let sandbox = Sandbox::with("reply.rules", extending("ugolki; win { reply none }"));
    sandbox.write("blocked.rules", extending("konane; win { blocked draws }"));
    sandbox.write(
        "hand.rules",
        extending("bagh-chal; hand { moving any-time }"),
    );
    sandbox.write(
        "lines.rules",
        extending("lau-kata-kati; lines a1-g7, g1-a7, d1-d7, a1-g1, b2-f2, b6-f6, a7-g7"),
    );
    insta::assert_snapshot!(sandbox.transcript(&[
        "diff english double-back",
        "diff ugolki reply.rules",
        "diff konane blocked.rules",
        "diff bagh-chal hand.rules",
        "diff lau-kata-kati lines.rules",
    ]));
}
