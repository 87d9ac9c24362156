//! What `show` says of the rules is what the rules do.

use crate::support::{Sandbox, extending};

/// On one line.
fn described(parent_and_changes: &str) -> String {
    let shown = Sandbox::with("mine.rules", extending(parent_and_changes))
        .run("show mine.rules")
        .ok();
    shown.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_says(rules: &str, words: &str) {
    let description = described(rules);
    assert!(description.contains(words), "{description}");
}

#[test]
fn directions_are_alternatives() {
    assert_says(
        "turkish",
        "moves one step forward or sideways. It captures by a short jump forward or sideways.",
    );
}

#[test]
fn each_way_to_be_crowned_is_told() {
    assert_says(
        "russian",
        "A man that moves into it is crowned. A man that jumps into it is crowned at once",
    );
    assert_says(
        "english; man { capture none }",
        "A man that moves into it is crowned. Winning",
    );
    assert_says(
        "russian; king { capture none }",
        "jumps into it is crowned, and the move ends.",
    );
}

#[test]
fn nothing_is_said_of_what_cannot_happen() {
    let peaceful = "english; man { capture none; targets men }; king { capture none }; \
                    draw { no-progress 9; kings-only 8; unchanged 24 pieces after 7 }";
    for rules in [peaceful, "fox-and-hounds"] {
        let description = described(rules);
        for word in ["jump", "capture", "take"] {
            assert!(!description.contains(word), "{description}");
        }
    }
    assert_says(
        "fox-and-geese; draw { no-progress 9; kings-only 8 }",
        "after 9 moves each with no capture. Notation",
    );
}

#[test]
fn armies_are_put_in_words() {
    let cases = [
        (
            "2+ pieces with 2+ kings",
            "at least 2 kings and any number of men",
        ),
        (
            "3+ pieces with 2+ kings",
            "at least 3 pieces (at least 2 of them kings)",
        ),
        (
            "1-3 pieces with 1+ kings",
            "1 to 3 pieces (at least 1 of them a king)",
        ),
        ("4 pieces with 0 kings", "4 pieces (none of them kings)"),
        (
            "4 pieces with 1 king and 0+ men",
            "4 pieces (exactly 1 of them a king)",
        ),
        ("2 kings and 0-2 men", "2 kings and at most 2 men"),
        (
            "1 king alone on long-diagonal",
            "1 king alone on the long diagonal",
        ),
        (
            "3 kings once on long-diagonal",
            "3 kings (with a king that has reached the long diagonal)",
        ),
    ];
    for (army, words) in cases {
        let rules = format!("english; draw {{ ending {army} vs 1 king after 5 }}");
        assert_says(
            &rules,
            &format!("after 5 moves each with {words} against 1 king."),
        );
    }
    assert_says(
        "english; win { ending 1+ pieces vs 1 piece }",
        "with at least 1 piece against 1 piece.",
    );
    assert_says(
        "english; draw { unchanged 2-3 pieces after 0 }",
        "at once with 2 to 3 pieces on the board.",
    );
}
