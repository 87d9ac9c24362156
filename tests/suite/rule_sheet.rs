//! Tests the rule sheet of `show --html`, and the marks that a picture can have.

use draughtsman::{
    Progress, Variant,
    rule_sheet::{Options, RuleSheet},
};

use crate::support::{Sandbox, extending, run, variant};

fn sheet_of(variant: &Variant) -> RuleSheet {
    RuleSheet::new(variant, &Options::default(), &Progress::new()).unwrap()
}

fn in_words(sheet: &RuleSheet) -> String {
    let rules = sheet.rules().iter().map(|rule| {
        let example = rule
            .example
            .iter()
            .map(|it| format!("    {}  {}\n", it.before.fen(), it.caption));
        format!(
            "{}: {}\n{}",
            rule.title,
            rule.text,
            String::from_iter(example)
        )
    });
    rules.collect()
}

#[test]
fn unlike_games_are_put_into_plain_words() {
    for name in [
        "frisian",
        "damone",
        "fanorona",
        "bagh-chal",
        "lasca",
        "ugolki",
        "asalto",
        "pretwa",
    ] {
        insta::assert_snapshot!(name, in_words(&sheet_of(&Variant::bundled(name).unwrap())));
    }
}

#[test]
fn every_example_of_every_bundled_game_is_true() {
    for name in Variant::bundled_names() {
        let variant = Variant::bundled(name).unwrap();
        let sheet = sheet_of(&variant);
        for rule in sheet.rules() {
            let Some(example) = &rule.example else {
                let is_of_a_piece =
                    rule.title.starts_with("How ") || rule.title.starts_with("Crowning");
                assert!(
                    !is_of_a_piece || name == "konane",
                    "{name}: {} has no example",
                    rule.title
                );
                continue;
            };
            let before = variant.position(&example.before.fen()).unwrap();
            let after = before.play(example.played.as_move()).unwrap();
            assert_eq!(after.fen(), example.after().fen(), "{name}: {}", rule.title);
            let legal = before.moves().unwrap();
            assert!(
                example.others.iter().all(|it| legal.contains(it.as_move())),
                "{name}: {}",
                rule.title
            );
            assert!(
                !example
                    .refused
                    .iter()
                    .any(|it| legal.contains(it.as_move())),
                "{name}: {}",
                rule.title
            );
        }
    }
}

#[test]
fn a_change_of_any_setting_changes_the_words() {
    let words = |change: &str| {
        let sheet = sheet_of(&variant(&format!(
            "german; board 6 x 6 checkered; setup rows 1-2; {change}"
        )));
        Vec::from_iter(sheet.rules().iter().map(|it| it.text.clone()))
    };
    let mut seen = vec![words("")];
    for change in [
        "holes c3",
        "first black",
        "goal giveaway",
        "goal first-king",
        "hand { men 2 }",
        "hand { men 2; moving any-time }",
        "hand { men 2; zone rows 3 }",
        "man { move diagonal }",
        "man { capture diagonal }",
        "man { targets men }",
        "man { move forward-diagonal, hopping diagonal }",
        "man { move forward-diagonal, hopping diagonal; hops own once }",
        "man { move in-line forward-diagonal }",
        "man for black { capture diagonal }",
        "man { becomes king on capture }",
        "king { landing behind }",
        "king { landing behind-last }",
        "king { landing behind-last-king }",
        "king { range 2 }",
        "king { streak 2 }",
        "king { taken becomes man }",
        "capture { obligation optional }",
        "capture { obligation huff }",
        "capture { continuation optional }",
        "capture { continuation none }",
        "capture { removal immediate }",
        "capture { removal immediate; reversal allowed }",
        "capture { turning forbidden }",
        "capture { turning required }",
        "capture { priority with-man }",
        "capture { priority most-value }",
        "capture { priority most-value }; king { value 3 }",
        "capture { prisoners stacked }",
        "capture { bonus one }",
        "promotion { zone 2 }",
        "promotion { timing immediate }",
        "promotion { timing at-rest }",
        "promotion { timing deferred }",
        "promotion { timing never }",
        "win { ending 1+ pieces vs 1 piece }",
        "win { reach 1 king on rows 1 }",
        "win { reach 1 king on rows 1; reply allowed }",
        "win { blocked draws }",
        "draw { repetition 5 }",
        "draw { no-progress 9 }",
        "draw { kings-only 9 }",
        "draw { ending 2 kings vs 1 king after 5 }",
        "draw { unchanged 4-5 pieces after 9 }",
    ] {
        let changed = words(change);
        assert!(!seen.contains(&changed), "`{change}` does not show");
        seen.push(changed);
    }
}

#[test]
fn a_sheet_says_how_the_game_differs_from_its_parent() {
    let sheet = run("show killer-spanish --json").json();
    assert_eq!(sheet["parent"], "Spanish draughts");
    let [difference] = &sheet["differences"].as_array().unwrap()[..] else {
        panic!("{sheet}");
    };
    assert_eq!(
        (&difference["title"], &difference["in_parent"]),
        (&"Where a king lands".into(), &"".into())
    );
    assert!(
        run("show killer-spanish --html")
            .ok()
            .contains("Spanish draughts would allow that.")
    );

    let sandbox = Sandbox::with("same.rules", extending("english"));
    assert!(
        sandbox
            .run("show same.rules --html")
            .ok()
            .contains("It is played by the same rules.")
    );
    sandbox.write(
        "moved.rules",
        extending("english; setup white rows 1-2, rows 4 black rows 1-3"),
    );
    assert_eq!(
        sandbox.run("show moved.rules --json").json()["differences"][0]["title"],
        "The board"
    );
}

#[test]
fn a_rule_for_one_side_is_set_against_the_parents_rule_for_both() {
    let sandbox = Sandbox::with(
        "odd.rules",
        extending("english; man for black { capture diagonal }"),
    );
    let sheet = sandbox.run("show odd.rules --json").json();
    let [difference] = &sheet["differences"].as_array().unwrap()[..] else {
        panic!("{}", sheet["differences"]);
    };
    assert_eq!(difference["title"], "How a man captures");
    assert!(
        difference["here"]
            .as_str()
            .unwrap()
            .contains("A black man captures")
    );
    assert!(
        difference["in_parent"]
            .as_str()
            .unwrap()
            .starts_with("A man captures")
    );
}

#[test]
fn settings_that_bear_on_each_other_are_worded_together() {
    for (rules, wanted) in [
        (
            "english; goal giveaway; win { blocked loses }",
            "Give every piece away, or leave the other side with no move.",
        ),
        (
            "english; goal first-king; win { reach 2 men on rows 5 }",
            "get a king, or bring pieces to the marked squares",
        ),
        (
            "english; promotion { zone white b8, d8 }",
            "A black man stays as it is",
        ),
        (
            "brazilian; capture { continuation optional }",
            "may also stop after any capture, unless",
        ),
        (
            "english; hand { men 2 }",
            "only once you have placed all your men",
        ),
        (
            "english; king { taken becomes man }; capture { bonus one }",
            "leaves the board, whatever its kind",
        ),
        (
            "brazilian; capture { obligation huff }",
            "landing squares should pick one",
        ),
    ] {
        let words = in_words(&sheet_of(&variant(rules)));
        assert!(words.contains(wanted), "{rules}: {words}");
    }
    let huffing = sheet_of(&variant("brazilian; capture { obligation huff }"));
    for example in huffing.rules().iter().flat_map(|it| &it.example) {
        let legal = example.before.routes().unwrap();
        let is_legal =
            |refused: &draughtsman::Route| legal.iter().any(|it| it.path().eq(refused.path()));
        assert!(!example.refused.iter().any(is_legal), "{}", example.caption);
    }
}

#[test]
fn a_page_stands_alone_and_keeps_a_users_text_as_text() {
    let rules =
        "variant \"<script>alert(1)</script> & co\"; about \"<img src=x>\"; extends english";
    let sandbox = Sandbox::with("odd.rules", rules);
    sandbox.write(
        "child.rules",
        extending("odd; capture { obligation optional }"),
    );
    for file in ["odd.rules", "child.rules"] {
        let page = sandbox.run(&format!("show {file} --html --board")).ok();
        assert!(page.contains("&lt;script&gt;alert(1)&lt;/script&gt; &amp; co"));
        for outside in ["<script", "<img", "<link", "href=", "url(", "@import"] {
            assert!(!page.contains(outside), "{outside}");
        }
    }
}

#[test]
fn puzzles_come_six_to_a_page_with_their_solutions_on_the_next() {
    let puzzle = "[FEN \"W:Wg1,Kh4,a5:Bh2,c3\"] 1. h4-f6 c3-d2 2. f6-c3 d2:b4 3. a5:c3 *\n";
    let sandbox = Sandbox::with("seven.pdn", puzzle.repeat(7));
    let page = sandbox
        .run("show russian --html --puzzles seven.pdn --board")
        .ok();
    let sections = page
        .split("<section class=\"")
        .skip(2)
        .map(|it| &it[..it.find('"').unwrap()]);
    assert_eq!(
        Vec::from_iter(sections),
        ["puzzles", "solutions", "puzzles", "solutions", "board"]
    );
    assert_eq!(
        page.matches("1. h4-f6 c3-d2 2. f6-c3 d2:b4 3. a5:c3")
            .count(),
        7
    );
    assert_eq!(
        run("show kids --json --puzzles 1").json()["puzzles"]
            .as_array()
            .unwrap()
            .len(),
        1
    );

    sandbox.write("unsolved.pdn", "[FEN \"W:Wg1,Kh4,a5:Bh2,c3\"] *");
    insta::assert_snapshot!(sandbox.transcript(&[
        "show russian --html --puzzles unsolved.pdn",
        "show russian --html --puzzles 500",
        "show english --html --puzzles seven.pdn",
        "show english --svg --arrow a1-z9",
    ]));
}

#[test]
fn a_picture_takes_marks_and_a_plain_style() {
    let picture =
        |options: &str| run(&format!("show russian --fen W:Wc3:Bd4,f6 --svg {options}")).ok();
    let marked = picture("--to-move --caption 'Two <birds>' --arrow c3:g7 --arrow a1-h8");
    assert!(marked.contains("White to move") && marked.contains("Two &lt;birds&gt;"));
    // A legal capture's arrow goes through its landings.
    assert!(marked.contains(r#"d="M144.0 288.0L240.0 192.0L328.9 103.1""#));
    assert_eq!(marked.matches(r#"class="head""#).count(), 2);

    let white_man = |x, y| format!(r##"<circle cx="{x}" cy="{y}" r="18" fill="#faf6ee""##);
    assert!(picture("").contains(&white_man(144, 288)));
    assert!(picture("--flip").contains(&white_man(288, 144)));

    for name in ["damone", "hexdame", "lasca", "bagh-chal", "ugolki"] {
        let plain = run(&format!(
            "show {name} --svg --black-and-white --to-move --flip"
        ))
        .ok();
        for colour in plain
            .split("\"#")
            .skip(1)
            .map(|it| &it.as_bytes()[..it.find('"').unwrap()])
        {
            assert!(
                colour
                    .chunks(colour.len() / 3)
                    .all(|it| colour.starts_with(it)),
                "{name}"
            );
        }
    }
}
