//! Lists of squares, and rules for one side, through a chain of files.

use draughtsman::{Files, Progress, Variant, explain::check};

use crate::support::{Sandbox, extending, variant};

fn child(parent: &str, changes: &str) -> Variant {
    let files = Files::in_memory()
        .with("parent.rules", extending(parent))
        .with("child.rules", extending(&format!("parent; {changes}")));
    Variant::load("child.rules", &files).unwrap()
}

#[test]
fn every_form_of_a_list_names_its_squares() {
    let setups = [
        (
            "english; setup white 30-32 black 1, K5",
            "B:Wc1,e1,g1:BKa7,b8",
        ),
        ("english; setup white K31-K32 black k1", "B:WKe1,Kg1:BKb8"),
        (
            "english; setup white a1-e1 black Kb6–f6",
            "B:Wa1,c1,e1:BKb6,Kd6,Kf6",
        ),
        (
            "english; setup white rows 1, Kc1\nblack row 2",
            "B:Wa1,Kc1,e1,g1:Ba7,c7,e7,g7",
        ),
        (
            "english; setup white 29-32, K30 black 1",
            "B:Wa1,Kc1,e1,g1:Bb8",
        ),
        ("english; holes b8; setup white 31 black 1", "B:Wg1:Bd8"),
        (
            "hexdame; setup white rows 2 black rows 1",
            "W:Wb1,a2,b2:Bi9",
        ),
        (
            "turkish; setup white a1-b2 black Kh8-g7",
            "W:Wa1,b1,a2,b2:BKg7,Kh7,Kg8,Kh8",
        ),
        (
            "english; setup white a1-h1 black b7-c8",
            "B:Wa1,c1,e1,g1:Bc7,b8",
        ),
        ("english; setup rows 1, not a1, not c1-f8", "B:Wg1:Bb8,h8"),
        (
            "turkish; setup white a1-c2, not dark, Kb2, a1 black a8-c8, not light",
            "W:Wa1,b1,a2,Kb2,c2:Bb8",
        ),
        (
            "turkish; setup white none, a1 black all, not rows 2-8, not b8-h8",
            "W:Wa1:Ba8",
        ),
        (
            "turkish; holes b1-h2, not c2; setup white rows 1-2 black a8",
            "W:Wa1,a2,c2:Ba8",
        ),
        (
            "canadian; setup white k3-k5 black a11",
            "W:WKf12,Kh12,Kj12:Ba11",
        ),
        ("canadian; setup white k5-k3 black a11", "W:Wk3,k5:Ba11"),
        (
            "canadian; setup white rows 1-3, not a1-j3, not k2-k3 black a11",
            "W:Wk1,l2:Ba11",
        ),
        (
            "canadian; holes k1-k3; setup white j1-l3 black a11",
            "W:Wj2,l2:Ba11",
        ),
        ("canadian; setup white K3 black K11", "W:Wk3:Bk11"),
        ("canadian; setup white K3 black 7", "W:WKf12:Ba11"),
        ("canadian; setup white k3 black 7", "W:Wk3:Ba11"),
    ];
    for (rules, fen) in setups {
        assert_eq!(variant(rules).start().fen(), fen, "{rules}");
        let sandbox = Sandbox::with("mine.rules", extending(rules));
        let flat = sandbox.run("show mine.rules --flat").ok();
        sandbox.run("fmt mine.rules").ok();
        for text in [flat, sandbox.read("mine.rules")] {
            assert_eq!(
                Variant::from_text(&text).unwrap().start().fen(),
                fen,
                "{text}"
            );
        }
    }
}

#[test]
fn a_child_does_not_move_its_parents_numbers_but_refills_its_rows() {
    let parent = "english; setup white rows 1 black 1";
    assert_eq!(
        child(parent, "notation { origin bottom-right }; holes c1")
            .start()
            .fen(),
        "B:Wa1,e1,g1:Bb8"
    );
    assert_eq!(
        child(parent, "board 10 x 10 checkered").start().fen(),
        "B:Wa1,c1,e1,g1,i1:Bb8"
    );
}

#[test]
fn a_zone_by_squares_is_the_same_game_as_by_rows() {
    let by_squares = variant("english; promotion { zone white 1-4\nblack rows 8 }");
    assert_eq!(by_squares.start(), variant("english").start());
}

#[test]
fn a_side_that_a_zone_leaves_out_is_never_crowned() {
    let variant = variant("english; promotion { zone white d4 }");
    let crowns = |fen, text| {
        variant
            .position(fen)
            .unwrap()
            .parse_move(text)
            .unwrap()
            .crowns()
    };
    assert!(crowns("W:Wc3:Bh8", "c3-d4"));
    assert!(!crowns("W:Wc7:Bh8", "c7-d8") && !crowns("B:Wh2:Bb2", "b2-a1"));
}

#[test]
fn a_parents_block_for_one_side_outranks_a_childs_for_both() {
    let variant = child(
        "english; man for white { move forward-left }",
        "man { move diagonal }",
    );
    let moves = |fen| variant.position(fen).unwrap().moves().unwrap().len();
    assert_eq!([moves("W:Wc3:Bf6"), moves("B:Wc3:Bf6")], [1, 4]);
}

#[test]
fn a_list_has_a_limit() {
    let text = extending(&format!(
        "english; promotion {{ zone white {} }}",
        "1-32, ".repeat(9000)
    ));
    let checked = check(
        "long.rules",
        &Files::in_memory().with("long.rules", text),
        &Progress::new(),
    );
    assert!(checked.diagnostics()[0].message().contains("limit of 1024"));
}

#[test]
fn home_follows_the_setup_that_a_child_has() {
    let parent = "english; promotion { zone enemy-home, not rows 7 }";
    assert_eq!(
        child(parent, "setup rows 1-2").start(),
        variant("english; setup rows 1-2").start()
    );
}
