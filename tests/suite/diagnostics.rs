//! What `check` says of each kind of fault, whole.

use crate::support::{Sandbox, extending};

fn checked(text: &str) -> String {
    Sandbox::with("mine.rules", text).transcript(&["check mine.rules"])
}

macro_rules! faults {
    ($($name:ident: $text:expr;)*) => {$(
        #[test]
        fn $name() {
            insta::assert_snapshot!(checked(&$text));
        }
    )*};
}

faults! {
    syntax:
        "variant \"Mine\nextends english\nking { move diagonal flying\ndraw { repetition }\n}\n\
         first white black\nabout Mine\n";
    unknown_words: extending(
        "english\nboard 8 x 8 mirored\nkign { value 2 }\ncapture { priorty most-pieces }\n\
         man { move forward diagonal }"
    );
    misplaced_setting: extending("english\ndraw { timing at-rest }\nlanding behind");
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
    very_long_line: extending(&format!("english;{}frist white", " ".repeat(100_000)));
    terminal_codes_stay_text: extending("english\nfirst \u{1b}[31mred");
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
    let faults = Sandbox::with("mine.rules", "nonsense\n".repeat(5000))
        .run("check mine.rules --json")
        .json_lines();
    assert_eq!(
        (faults.len(), &faults[100]["code"]),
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
fn a_second_setup_on_two_lines_is_one_fault() {
    for between in ["", "first black\n"] {
        let setup = "setup white a1\nblack h8\n";
        let text = format!("variant \"Twice\"\nextends thai\n{setup}{between}{setup}");
        let error = draughtsman::Variant::from_text(&text).unwrap_err();
        let codes: Vec<_> = error
            .diagnostics()
            .iter()
            .map(|fault| fault.code())
            .collect();
        assert_eq!(codes, ["duplicate-setting"]);
    }
}
