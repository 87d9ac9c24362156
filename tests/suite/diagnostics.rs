//! Snapshots all that `check` says of each kind of error.

use crate::support::{Sandbox, extending};

fn checked(text: &str) -> String {
    Sandbox::with("mine.rules", text).transcript(&["check mine.rules"])
}

macro_rules! errors {
    ($($name:ident: $text:expr;)*) => {$(
        #[test]
        fn $name() {
            insta::assert_snapshot!(checked(&$text));
        }
    )*};
}

errors! {
    names_of_kinds: extending(
        "english\npiece { letter P }\npiece king { }\npiece all { }\nemperor { letter E; move all }\n\
         piece ox { letter O; move all; capture all }\npiece oxs { }"
    );
    too_many_kinds: extending(
        "dablot\npiece a { letter A }\npiece c { letter C }\npiece d { letter D }\n\
         piece e { letter E }\npiece a { move all; capture all }\npiece c { move all; capture all }\n\
         piece d { move all; capture all }"
    );
    letters_of_kinds: extending(
        "damone\npiece duke { letter D; move all; capture all }\npiece baron { letter B; move all; capture all }\n\
         piece prince { move all; capture all }\nking { letter Q }"
    );
    unknown_kinds: extending(
        "damone\nsetup white Pd1 black a4\nman { targets men, damons; becomes man on capture; taken king }\n\
         king { becomes queen on rows 1; range 1 }\npiece damone { becomes king on captures }\nwin { reach 1 wolf on a8 }"
    );
    kinds_with_stacks_and_streaks: extending("frisian\nking { taken becomes man }\ncapture { obligation huff; bonus one }");
        an_army_of_nothing: extending("philosophy\nwin { ending 1+ pieces vs 0 ideals }");
    idle_kinds: extending(
        "english\npiece duke { letter D; move all; capture all; range 3 }\n\
         man { becomes king on capture }\npromotion { zone 2 }"
    );
    syntax:
        "variant \"Mine\nextends english\nking { move diagonal flying\ndraw { repetition }\n}\n\
         first white black\nabout Mine\n";
    unknown_words: extending(
        "english\nboard 8 x 8 mirored\nkign { value 2 }\ncapture { priorty most-pieces }\n\
         man { move forward diagonal }"
    );
    misplaced_setting: extending("english\ndraw { timing at-rest }\nlanding behind");
    draws_that_were_meant_to_win: extending(
        "english\nwin { repetition 3; no-progress 9; threefold 3; zone 1 }\ndraw { goal normal }"
    );
    rules_that_were_meant_for_some_pieces: extending(
        "english\nking { obligation optional; streak 3 for white }\nman { streak 3; zone 2 }\n\
         man for white { zone 2; timing at-rest }"
    );
    names_of_other_settings: extending(
        "english\nposition \"W:W32:B1\"\nnotation { capture \":\" }\nking { points 3 }"
    );
    misused_words: extending("english\ncapture optional\nman { move none, forward }");
    duplicates: extending(
        "english\nfirst white\nfirst black\ncapture { priority most-pieces, most-pieces }"
    );
    missing_settings: "board 8 x 8 plain\nman { move forward }\n";
    out_of_range: extending(
        "english\nboard 8 x 80 checkered\ndraw { repetition 1; no-progress -5 }\nsetup rows 3-1"
    );
    zone_too_deep: extending("english\npromotion { zone 8 }");
    parent_not_found: extending("spansh");
    rows_overlap_in_the_parent: extending("english\nboard 4 x 4 checkered");
    setup_squares: extending("english\nsetup white a1, a2, a1, k9, b8");
    no_long_diagonal: extending("russian\nboard 10 x 8 checkered");
    failed_tests: extending(
        "russian\ntest \"counts\" { expect perft 7, 50 }\ntest \"moves\" {\n  position \
         \"W:Wc3:Bh8\"\n  expect moves \"c3-d4\"\n  \
         expect result draw\n  play \"c3-c4\"\n}\ntest \"deep\" { expect perft 200000000 }"
    );
    idle_settings: extending(
        "english\nking { landing behind; value 2 }\ncapture { reversal allowed }"
    );
    hopeless_rules: extending("english\nman { move backward; capture none }");
    endless_game: extending("german\ndraw { repetition none }");
    doubtful_directions: extending(
        "english\nman { capture backward }\nking { move forward; capture diagonal, backward }"
    );
    capture_only_backward: extending("turkish\nman { capture backward }");
    beyond_the_language: extending(
        "english\nsetup random\nking { targets own }\npassing on"
    );
    other_words_for_the_huff: extending("english\ncapture { obligation huffing }\nhuffing on");
    words_from_elsewhere: extending("english\ndraw { no-capture 40 }\nqueen { move all }");
    nested_blocks: extending(
        "english\nwhite { king { move all } }\nman { black { move all } }\n\
         draw { notation { points 2 } }"
    );
    misnamed_sides: extending(
        "english\nwhite king { value 2 }\nking black { streak 3 }\ndraw for white { repetition 2 }"
    );
    missing_brace: extending(
        "english\nking\n  move flying diagonal\n  capture flying diagonal\n}\n}"
    );
    missing_commas: extending(
        "english\ncapture { priority most-pieces most-kings with-king }\n\
         man { move forward flying left }\nsetup white a1 c1 black b8 d8"
    );
    blocked_setup: extending("english\nsetup rows 1-4\nman { move forward-diagonal }");
    won_from_the_start: extending("english\nwin { ending 12 men vs 12 men }");
    odd_board_has_no_long_diagonal: extending("russian\nboard 9 x 9 checkered");
    misplaced_holes: extending("english\nholes a2, k9, a3\nsetup white a1, a3 black h8");
    unreadable_holes: extending("english\nholes 14, d4, d4, z99");
    even_hexagon: extending("hexdame\nboard 8 x 8 hexagonal");
    sideways_on_a_hexagon: extending("turkish\nboard 5 x 5 hexagonal\nsetup white a1, a5 black e5");
    numbers_off_the_board: extending(
        "english\nsetup white 21-40 black 0\npromotion { zone white a8, Kb8, rows 9 }"
    );
    unreadable_lists: extending("english\nsetup white 12-1, a1-c3, left\npromotion { zone far }");
    number_after_rows: extending("english\nsetup white rows 1 black rows 2, 4");
    misused_in_line: extending(
        "dameo\nman { move in-line all, flying forward; capture in-line forward }\n\
         king { move forward in-line }"
    );
    one_side_lacks_a_setting:
        "variant \"Half\"\nboard 5 x 5 plain\nsetup rows 1\nman { capture none }\n\
         man for white { move all }\npromotion { timing never }";
    outranked: extending("fox-and-hounds\nman { move all }");
    misread_endings: extending(
        "english\nwin { ending 2 kings vs 1 king after 5 }\n\
         draw { unchanged 4 pieces with kings after 9 }"
    );
    unclosed_block: extending("english\nking { value 1\ndraw { repetition 2 }");
    rows_as_the_board_counts_them: extending("english\nsetup white rows 1-3 black rows 6-8");
    inherited_squares_do_not_fit: extending("fox-and-geese\nboard 5 x 5 alquerque");
    holes_take_the_zone: extending("english\nholes b8, d8, f8, h8");
    men_cannot_hold_the_diagonal: extending(
        "english\nwin { ending 2 men on long-diagonal vs 1 king }"
    );
    two_in_one_and_one_in_two: extending(
        "english\nsetup white 32\nsetup black 1\nman { move diagonal for white }\n\
         win { ending 1 man vs 1 man, 2 men vs 1 man }"
    );
    not_with_stacks: extending(
        "frisian\nboard 12 x 12 checkered\nman { move in-line forward-diagonal }\n\
         capture { prisoners stacked }"
    );
    column_in_a_setup: extending("lasca\nsetup white a1/b black g7");
    very_long_line: extending(&format!("english;{}frist white", " ".repeat(100_000)));
    terminal_codes_stay_text: extending("english\nfirst \u{1b}[31mred");
    unreadable_lines: extending("adugo\nlines a1, a1-a1, grid a1, 3-4, a1-c3-, alquerqe a1-c3");
    figures_with_an_even_side: extending("adugo\nlines alquerque a1-d5, crossed a1-e4");
    lines_that_share_a_stretch: extending("adugo\nlines grid a1-e7, b1-d1");
    a_line_of_one_point: extending("adugo\nlines grid a1-e7, b1-b1");
    a_line_that_passes_a_point_twice: extending("adugo\nlines a1-c3-c1-a1-a3, grid a4-e7");
    lines_off_the_paper: extending("adugo\nlines grid a1-f7");
    lines_on_other_boards: extending("english\nlines a1-c3");
    paper_with_no_lines: extending("english\nboard 8 x 8 drawn");
    what_a_drawn_board_cannot_have: extending(
        "adugo\nholes c3\nman for white { capture approaching all }\ncapture { removal immediate }"
    );
    a_long_diagonal_on_a_drawn_board: extending(
        "adugo\ndraw { ending 1 king on long-diagonal vs 1 king after 5 }"
    );
    a_board_in_parts: extending("adugo\nlines grid a1-e2, grid a4-e7");
    pieces_between_points: extending("adugo\nsetup white a2 black rows 1");
    faulty_hands: extending("english\nhand { men 300; moving later; zone a2 }");
    hands_and_streaks: extending("frisian\nhand { men 2 }");
    hands_and_stacks: extending("lasca\nhand { men white 2 }");
    idle_hands: extending("english\nhand { moving any-time; zone home }");
    misplaced_manners: extending(
        "turkish\nman { move approaching all; capture hopping all; hops twice }"
    );
    approach_needs_immediate_removal: extending("fanorona\ncapture { removal after-move }");
    revisiting_with_flying_captures: extending("russian\ncapture { revisiting forbidden }");
    idle_shapes_of_a_capture: extending(
        "doov\ncapture { turning required; revisiting forbidden }\nman { hops own; takes line }\n\
         win { reply allowed }"
    );
    faulty_goals: extending(
        "ugolki\nwin { reach filled; reach 0 men on a1; reach all on i9; blocked passes }"
    );
    a_goal_that_is_too_small: extending("ugolki\nwin { reach 5 men on e6-f7 }");
    a_goal_with_no_count: extending("german\nwin { reach rows 8 }");
    a_goal_for_men_that_crowns_them: extending("german\nwin { reach 1 man on rows 8 }");
    a_zone_that_looks_like_rows: extending("german\nhand { men 3; zone 2 }");
    a_setup_that_refers_to_itself: extending("ugolki\nsetup white enemy-home black h8");
    kings_that_look_like_a_column: extending("canadian\nsetup white k3-k5 black 40");
}

#[test]
fn cycle() {
    let sandbox = Sandbox::with("one.rules", extending("two"));
    sandbox.write("two.rules", extending("one"));
    insta::assert_snapshot!(sandbox.transcript(&["check one.rules"]));
}

#[test]
fn chain_of_parents_has_a_limit() {
    let sandbox = Sandbox::with("v0.rules", extending("gothic; goal normal"));
    (1..=32).for_each(|number| {
        sandbox.write(
            &format!("v{number}.rules"),
            extending(&format!("v{}", number - 1)),
        )
    });
    insta::assert_snapshot!(sandbox.transcript(&["check v31.rules", "check v32.rules"]));
}

#[test]
fn files_that_cannot_be_read() {
    let sandbox = Sandbox::with("binary.rules", (0..=255).collect::<Vec<u8>>());
    sandbox.write("large.rules", "#".repeat((1 << 20) + 1));
    sandbox.write("folder/notes.txt", "");
    let commands = [
        "check missing.rules binary.rules large.rules folder rusian",
        "perft folder 1",
        "check missing.rules --json",
    ];
    insta::assert_snapshot!(sandbox.transcript(&commands));
}

#[test]
fn the_report_stops_at_a_hundred_errors() {
    let errors = Sandbox::with("mine.rules", "nonsense\n".repeat(5000))
        .run("check mine.rules --json")
        .json_lines();
    assert_eq!(
        (errors.len(), &errors[100]["code"]),
        (101, &"too-many-errors".into())
    );
}

#[test]
fn warnings_fail_only_when_denied() {
    let sandbox = Sandbox::with("mine.rules", extending("english\nking { value 2 }"));
    insta::assert_snapshot!(sandbox.transcript(&[
        "check mine.rules --json",
        "check mine.rules --json --deny-warnings"
    ]));
}

#[test]
fn a_second_setup_on_two_lines_is_one_error() {
    for between in ["", "first black\n"] {
        let setup = "setup white a1\nblack h8\n";
        let text = format!("variant \"Twice\"\nextends thai\n{setup}{between}{setup}");
        let error = draughtsman::Variant::from_text(&text).unwrap_err();
        let codes: Vec<_> = error
            .diagnostics()
            .iter()
            .map(|error| error.code().name())
            .collect();
        assert_eq!(codes, ["duplicate-setting"]);
    }
}
