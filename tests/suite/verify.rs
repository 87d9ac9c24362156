//! Tests `suite` and `verify`, against generators that have one wrong setting.

use std::collections::BTreeSet;

use draughtsman::{
    Position, Progress, Side, Variant,
    arena::Foul,
    verify::{Disagreement, Options, Report, verify},
};

use crate::support::{run, variant};

fn fens_after(position: &Position) -> BTreeSet<String> {
    let moves = position.moves().unwrap();
    moves
        .iter()
        .map(|mv| position.play(mv).unwrap().fen())
        .collect()
}

/// Verifies a generator that plays `own`, and answers as `answer` does.
fn verified(rules: &Variant, own: &Variant, answer: fn(&Position) -> String) -> Report {
    let generator = |fen: &str| match own.position(fen) {
        Ok(position) => Ok(answer(&position)),
        Err(error) => Err(Foul::new(error.to_string())),
    };
    verify(rules, generator, &Options::default(), &Progress::new()).unwrap()
}

fn with_fens(position: &Position) -> String {
    Vec::from_iter(fens_after(position)).join(" ")
}

fn with_count(position: &Position) -> String {
    position.moves().unwrap().len().to_string()
}

fn planted(name: &str, change: &str, answer: fn(&Position) -> String) -> Disagreement {
    let (rules, own) = (variant(name), variant(&format!("{name}; {change}")));
    let found = verified(&rules, &own, answer).disagreement;
    found.unwrap_or_else(|| panic!("{name}: `{change}` was not found"))
}

/// Each has a bundled variant, a wrong line, and the setting that it is about.
const SLIPS: [(&str, &str, &str); 17] = [
    ("turkish", "king { capture diagonal }", "king.capture"),
    (
        "russian",
        "promotion { timing at-rest }",
        "promotion.timing",
    ),
    ("russian", "king { range 5 }", "king.range"),
    ("russian", "promotion { zone 2 }", "promotion.zone"),
    (
        "international",
        "capture { removal immediate }",
        "capture.removal",
    ),
    (
        "italian",
        "capture { priority most-pieces, with-king, most-kings }",
        "capture.priority",
    ),
    (
        "italian",
        "man for black { targets all }",
        "man for black.targets",
    ),
    ("frisian", "king { value 150 }", "king.value"),
    ("frisian", "king { streak 4 }", "king.streak"),
    ("english", "king { streak 9 }", "king.streak"),
    ("thai", "capture { reversal forbidden }", "capture.reversal"),
    (
        "killer-spanish",
        "king { landing behind-last }",
        "king.landing",
    ),
    ("lasca", "capture { removal immediate }", "capture.removal"),
    (
        "fanorona",
        "capture { revisiting allowed }",
        "capture.revisiting",
    ),
    ("yote", "hand { moving after }", "hand.moving"),
    (
        "english-huffing",
        "capture { obligation optional }",
        "capture.obligation",
    ),
    ("damone", "king { targets all }", "king.targets"),
];

#[test]
fn one_wrong_setting_is_found_named_and_cut_down() {
    for (name, change, setting) in SLIPS {
        let found = planted(name, change, with_fens);
        assert_eq!(
            found.setting.as_deref(),
            Some(setting),
            "{name}: {}",
            found.explanation
        );
        assert!(
            !found.missing.is_empty() || !found.extra.is_empty(),
            "{name}: {change}"
        );

        let (position, own) = (&found.position, variant(&format!("{name}; {change}")));
        // The builder would drop a streak, and with it the difference.
        for (square, piece) in position.pieces().filter(|_| !change.contains("streak")) {
            if position
                .pieces()
                .filter(|(_, it)| it.side() == piece.side())
                .count()
                > 1
            {
                let smaller = position.to_builder().remove(square).build().unwrap();
                let theirs = fens_after(&own.position(&smaller.fen()).unwrap());
                assert_eq!(
                    fens_after(&smaller),
                    theirs,
                    "{name}: {} can lose {square}",
                    position.fen()
                );
            }
        }
    }
}

#[test]
fn numbers_alone_show_a_wrong_setting_that_changes_them() {
    let found = planted("spanish", "capture { priority most-pieces }", with_count);
    assert_eq!(found.setting.as_deref(), Some("capture.priority"));
    assert_eq!(
        (found.count, found.position.moves().unwrap().len()),
        (Some(2), 1)
    );
    assert_eq!(found.position.pieces().count(), 3);

    let found = planted("frisian", "king { streak none }", with_count);
    assert_eq!(found.setting.as_deref(), Some("king.streak"));
}

#[test]
fn a_true_generator_agrees_however_it_writes_its_answers() {
    let numbered_twice = |position: &Position| {
        let moves = position.moves().unwrap();
        let fens = moves
            .iter()
            .rev()
            .map(|mv| position.play(mv).unwrap().written_fen());
        Vec::from_iter(fens.clone().chain(fens)).join("  ") + "\r"
    };
    for name in ["frisian", "bashni", "yote", "asalto"] {
        let report = verified(&variant(name), &variant(name), numbered_twice);
        assert!(report.disagreement.is_none(), "{name}: {report:?}");
        assert_eq!((report.positions, report.has_only_counts), (2_000, false));
    }
}

#[test]
fn a_fault_that_is_no_setting_is_still_cut_down_and_is_not_blamed_on_one_as_certain() {
    // This generator loses every move of a piece on the edge column.
    let blind = |position: &Position| {
        let mut moves = position.moves().unwrap();
        moves.retain(|mv| mv.from().unwrap().column() != 0);
        moves.len().to_string()
    };
    let found = verified(&variant("english"), &variant("english"), blind)
        .disagreement
        .unwrap();
    assert_eq!(found.position.pieces().count(), 2);
    assert!(
        !found.explanation.starts_with("The rule is"),
        "{}",
        found.explanation
    );
}

#[test]
fn slips_in_the_protocol_are_not_blamed_on_the_rules() {
    let english = variant("english");
    let same_turn = |position: &Position| {
        let turn = &position.fen()[..1];
        let fens = fens_after(position)
            .into_iter()
            .map(|it| format!("{turn}{}", &it[1..]));
        Vec::from_iter(fens).join(" ")
    };
    let found = verified(&english, &english, same_turn)
        .disagreement
        .unwrap();
    assert_eq!(found.setting, None);
    assert!(found.explanation.contains("wrong side to move"));

    let mut lines = std::collections::VecDeque::new();
    let one_on_each_line = |fen: &str| {
        lines.extend(fens_after(&english.position(fen).unwrap()));
        Ok(lines.pop_front().unwrap())
    };
    let error = verify(
        &english,
        one_on_each_line,
        &Options::default(),
        &Progress::new(),
    )
    .unwrap_err();
    assert!(error.to_string().contains("exactly one line"), "{error}");
}

#[test]
fn a_fault_of_one_side_is_said_to_be_so() {
    let found = planted("english", "promotion { zone white rows 8 }", with_fens);
    assert!(
        found.explanation.ends_with("only with Black to move."),
        "{}",
        found.explanation
    );
}

#[test]
fn a_suite_has_each_setting_decide_a_position_and_true_answers() {
    let suite = run("suite italian --positions 40").json_lines();
    assert_eq!(suite.len(), 40);
    assert_eq!(suite[0]["leaves"], serde_json::json!([7, 49, 302]));
    let italian = variant("italian");
    let mut fens = BTreeSet::new();
    for test in &suite {
        let position = italian.position(test["fen"].as_str().unwrap()).unwrap();
        let moves = test["moves"].as_array().unwrap();
        let after = moves
            .iter()
            .map(|it| it["fen"].as_str().unwrap().to_owned());
        assert_eq!(BTreeSet::from_iter(after), fens_after(&position));
        assert_eq!(test["leaves"][2], position.perft(3).unwrap() as u64);
        assert!(fens.insert(position.fen()));
    }

    for (change, setting) in [
        ("man { targets all }", "man.targets"),
        ("capture { priority none }", "capture.priority"),
        ("capture { obligation optional }", "capture.obligation"),
        ("promotion { timing immediate }", "promotion.timing"),
        ("king { move flying diagonal }", "king.move"),
    ] {
        let other = variant(&format!("italian; {change}"));
        let is_decided = |test: &&serde_json::Value| {
            let [own, theirs] =
                [&italian, &other].map(|it| it.position(test["fen"].as_str().unwrap()).unwrap());
            fens_after(&own) != fens_after(&theirs)
        };
        let test = suite.iter().find(is_decided).expect(change);
        assert!(
            test["settings"]
                .as_array()
                .unwrap()
                .contains(&setting.into())
        );
    }
    assert_eq!(
        suite,
        run("suite italian --positions 40 --json").json_lines()
    );
    assert_ne!(
        suite,
        run("suite italian --positions 40 --seed 2").json_lines()
    );
}

#[test]
fn a_suite_gives_no_side_more_than_it_could_have() {
    let geese = variant("fox-and-geese");
    for test in run("suite fox-and-geese --depth 1").json_lines() {
        let position = geese.position(test["fen"].as_str().unwrap()).unwrap();
        let [white, black] = [Side::White, Side::Black].map(|it| position.material(it));
        assert!(white.men() <= 13 && black.men() == 1 && white.kings() + black.kings() == 0);
    }
}

#[cfg(unix)]
mod commands {
    use crate::support::{Sandbox, binary, extending};

    /// Makes a generator of the binary's own `moves`, under rules with one wrong line.
    fn with_generator(change: &str) -> Sandbox {
        let sandbox = Sandbox::with("own.rules", extending(&format!("russian; {change}")));
        let script = format!(
            r#"{} moves own.rules --fen - --json | while read -r line; do
                 echo "${{line#*moves}}" | grep -o '[WB]:W[^"]*' | tr '\n' ' '; echo
               done"#,
            binary()
        );
        sandbox.write("moves.sh", script);
        sandbox
    }

    #[test]
    fn a_disagreement_is_drawn_and_gives_status_1() {
        let sandbox = with_generator("promotion { timing ends-move }");
        insta::assert_snapshot!(sandbox.transcript(&[
            "verify russian 'sh moves.sh'",
            "verify russian sh moves.sh --json",
            "verify own.rules 'sh moves.sh' --positions 30 --numeric",
            "verify own.rules 'sh moves.sh' --positions 30 --json",
        ]));
    }

    #[test]
    fn a_generator_that_fails_gets_a_clear_error() {
        insta::assert_snapshot!(Sandbox::new().transcript(&[
            "verify kids no-such-program",
            r#"verify kids 'sh -c "read fen; echo out of memory >&2; exit 3"'"#,
            "verify kids 'sleep 60' --timeout 100ms",
            r#"verify kids 'sh -c "echo Ready.; sleep 60"'"#,
            "verify kids '\"sh'",
        ]));
    }
}
