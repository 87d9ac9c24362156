//! Named kinds, range, crowning to any kind, and demotion.

use draughtsman::{Game, Progress, Reason, Side, Variant, endgame::Tablebase};

use crate::{
    minimax::values_by_plies,
    support::{Sandbox, extending, move_texts, played, run, transcript, variant},
};

const SIX_KINDS: &str = "russian; setup white a1, Kc1, Pe1, Lg1, Tb2, Hd2 black h8, Kf8, Pd8, Lb8, Tg7, He7
piece prince { letter P; move flying diagonal; capture flying diagonal; range 2; becomes lion on capture }
piece lion { letter L; move diagonal; capture diagonal; taken becomes prince }
piece tower { letter T; move forward-diagonal; capture none; becomes king on rows 8 }
piece hare { letter H; move diagonal; capture diagonal; targets men, hares }";

fn after(rules: &str, fen: &str, moves: &str) -> String {
    played(&variant(rules), fen, moves).position().fen()
}

#[test]
fn range_limits_a_flight_a_run_up_and_a_landing() {
    let short = variant("brazilian; king { range 2 }");
    assert_eq!(move_texts(&short, "W:WKa1:Bh2"), "a1-b2 a1-c3");
    assert_eq!(move_texts(&short, "W:WKa1:Bc3"), "a1xd4 a1xe5");
    assert_eq!(move_texts(&short, "W:WKa1:Bd4"), "a1-b2 a1-c3");
}

#[test]
fn a_piece_changes_once_in_a_move() {
    let rules = "russian; king { becomes man on rows 6 }";
    // It is crowned on d8, and jumps on to the row on which a king becomes a man.
    assert_eq!(after(rules, "W:Wb6:Bc7,e7,h2", "b6:d8:f6"), "B:WKf6:Bh2");
    assert_eq!(after(rules, "W:WKe5:Bh2", "e5-f6"), "B:Wf6:Bh2");
    let by_capture = "russian; man { becomes king on capture }";
    assert_eq!(after(by_capture, "W:Wa1:Bb2,h6", "a1:c3"), "B:WKc3:Bh6");
    assert_eq!(after(by_capture, "W:Wa7:Bh6", "a7-b8"), "B:Wb8:Bh6");
}

#[test]
fn a_demoted_piece_blocks_and_cannot_be_taken_again() {
    let rules =
        "russian; capture { removal immediate; reversal allowed }; king { taken becomes man }";
    assert_eq!(
        move_texts(&variant(rules), "W:WKe5:BKf6,c3,h8"),
        "e5:b2:g7 e5:g7"
    );
    assert_eq!(after(rules, "W:Wa3:BKb4", "a3:c5"), "B:Wc5:Bb4");
}

#[test]
fn a_position_can_come_again_after_a_demotion_and_a_crowning() {
    let rules = variant(
        "english; king { becomes man on rows 2 }; man { move diagonal; becomes king on rows 3 }",
    );
    let game = played(&rules, "W:Wb2:Bg7", &"b2-c3 g7-f6 c3-b2 f6-g7 ".repeat(2));
    assert_eq!(
        game.outcome().map(|it| it.reason()),
        Some(Reason::Repetition)
    );
}

#[test]
fn a_king_that_is_crowned_still_moves_as_a_king_for_kings_only() {
    let rules = variant("damone; draw { kings-only 1 }");
    let game = played(&rules, "W:WKb7:BKe4", "b7-a8 e4-f3");
    assert_eq!(
        game.outcome().map(|it| it.reason()),
        Some(Reason::KingsOnly)
    );
}

#[test]
fn armies_and_goals_name_any_kind_and_one_side() {
    let winner = |rules: &str, fen| {
        Game::new(variant(rules).position(fen).unwrap())
            .outcome()?
            .winner()
    };
    let by_material = "damone; win { ending black 1 damone vs 1+ pieces with 0 kings }";
    assert_eq!(winner(by_material, "W:WDe4,d1:BDa8"), Some(Side::Black));
    assert_eq!(winner(by_material, "W:WKe4:BDa8"), None);
    assert_eq!(winner(by_material, "W:WDe4:Ba4,b5"), None);
    let by_reach = "damone; win { reach 1 king on d5 }";
    assert_eq!(winner(by_reach, "B:WKd5:Ba4"), Some(Side::White));
    assert_eq!(winner(by_reach, "B:WDd5:Ba4"), None);
    assert_eq!(
        winner(
            "damone; goal first-king; setup white d1, Dh1 black a4",
            "W:WDd5:Ba4"
        ),
        None
    );
}

#[test]
fn a_letter_is_read_as_k_is() {
    let start = |setup: &str| {
        variant(&format!(
            "english; setup {setup}; piece duke {{ move all; capture all; letter d }}"
        ))
        .start()
        .fen()
    };
    assert_eq!(start("white d2, Dc1 black dh8"), "B:WDc1,d2:BDh8");
    assert_eq!(start("white D21, 22 black D1-2"), "B:WDa3,c3:BDb8,Dd8");
    let damone = variant("damone");
    assert_eq!(
        damone.position("W:Wd1,dh1:BD1").unwrap().fen(),
        "W:Wd1,Dh1:BDa8"
    );
    let error = damone.position("W:WPh1:Ba8").unwrap_err().to_string();
    assert!(
        error.contains("no kind of piece has the letter P"),
        "{error}"
    );
}

#[test]
fn a_child_changes_a_kind_by_its_name_and_adds_its_own() {
    let child = variant(
        "damone; piece squire { letter S; move all; capture none }; piece damone { move flying diagonal; range 2 }",
    );
    assert_eq!(
        Vec::from_iter(child.kinds()),
        ["man", "king", "damone", "squire"]
    );
    assert_eq!(move_texts(&child, "W:WDh1:Ba4"), "h1-f3 h1-g2");
    assert_eq!(
        Variant::from_text(&child.rules_text()).unwrap().start(),
        child.start()
    );
}

#[test]
fn six_kinds_are_drawn_and_described() {
    let sandbox = Sandbox::with("six.rules", extending(SIX_KINDS));
    insta::assert_snapshot!(sandbox.transcript(&[
        "show six.rules",
        "moves six.rules --fen W:WPc3:BLd4,h8 --play c3:e5"
    ]));
    let svg = draughtsman::render::svg(&variant(SIX_KINDS).start());
    let shapes = svg
        .lines()
        .filter(|it| it.contains("font-weight"))
        .filter_map(|it| it.split('"').nth(3));
    assert_eq!(std::collections::BTreeSet::from_iter(shapes).len(), 4);
}

#[test]
fn diff_compares_kinds_by_name_and_sees_what_a_move_changes() {
    insta::assert_snapshot!(transcript(&[
        "diff russian northern",
        "diff damone dablot",
        "diff lasca northern"
    ]));
    let [one, other] = [
        "piece ox { letter O }; piece elk { letter E }",
        "piece elk { letter E }; piece ox { letter O }",
    ];
    let moves = "piece ox { move all; capture all }; piece elk { move forward; capture all; becomes ox on capture }";
    let [one, other] = [one, other].map(|order| variant(&format!("english; {order}; {moves}")));
    let difference = draughtsman::explain::diff(&one, &other, &Progress::new()).unwrap();
    assert!(
        difference.settings().is_empty() && difference.witness().is_none(),
        "{difference}"
    );
}

#[test]
fn tables_of_kinds_agree_with_a_plain_analysis() {
    let small = "board 4 x 5 checkered; setup rows 1; draw { ending none }";
    let duke = "piece duke { letter D; move diagonal; capture diagonal; taken becomes king; becomes man on rows 1 }";
    for (rules, material) in [
        (format!("northern; {small}"), "2 kings vs 1 king"),
        (
            format!("english-huffing; {small}"),
            "1 king and 1 man vs 2 men",
        ),
        (
            format!("english; {small}; capture {{ bonus one }}"),
            "2 men vs 1 king and 1 man",
        ),
        (
            format!("english; {small}; {duke}; king {{ becomes duke on capture }}"),
            "1 duke and 1 man vs 1 duke",
        ),
    ] {
        let variant = variant(&rules);
        let [white, black] = variant.read_material(material).unwrap();
        let table = Tablebase::solve(&variant, white, black, 1 << 28, &Progress::new()).unwrap();
        let values = values_by_plies(table.positions().map(|it| it.position).collect());
        assert!(values.values().any(|it| it.plies() > Some(8)), "{rules}");
        for (position, value) in values {
            assert_eq!(table.value(&position), Some(value), "{rules}: {position:?}");
        }
    }
}

#[test]
fn material_is_solved_by_the_names_of_its_kinds() {
    insta::assert_snapshot!(transcript(&[
        "solve damone '1 damone vs 1 man'",
        "solve damone '1 prince vs 1 man'",
        "solve damone '2 damones and 2 kings vs 3 damones' --memory 64",
    ]));
}

#[test]
fn small_games_are_solved_whole() {
    for (game, value, plies) in [("english-huffing", "loss", 26), ("northern", "win", 13)] {
        let rules = extending(&format!(
            "{game}; board 4 x 5 checkered; setup rows 1; draw {{ ending none }}"
        ));
        let solved = Sandbox::with("small.rules", rules)
            .run("solve small.rules --json")
            .json();
        assert_eq!(
            (&solved["value"], &solved["plies"]),
            (&value.into(), &plies.into()),
            "{game}"
        );
    }
}

#[test]
fn the_engine_takes_the_piece_that_is_worth_most() {
    let best = run("best damone --fen W:WDe4,d1:BDd5,f5,a4 --depth 1 --json").json();
    assert_eq!(best["move"]["text"], "e4xc6");
}

#[test]
fn training_beats_the_untrained_engine_with_three_named_kinds() {
    let sandbox = Sandbox::with(
        "mine.rules",
        include_str!("../../benches/invented/menagerie.rules"),
    );
    sandbox
        .run("train mine.rules --games 200 --out mine.weights")
        .ok();
    let played = sandbox
        .run(
            "match mine.rules nodes=500,weights=mine.weights nodes=500 --games 100 --seed 1 --json",
        )
        .json();
    assert!(
        played["wins"].as_u64() > played["losses"].as_u64().map(|it| 3 * it / 2),
        "{played}"
    );
}

#[test]
fn a_plural_is_written_in_english_and_read_with_a_plain_s_too() {
    let kinds = "english; setup white a1, Fc1, Le1 black h8
        piece fox { letter F; move diagonal; capture diagonal }
        piece lady { letter L; move diagonal; capture diagonal }";
    let [english, plain] = ["foxes, ladies", "foxs, ladys"]
        .map(|targets| variant(&format!("{kinds}; man {{ targets {targets} }}")));
    assert_eq!(english.start(), plain.start());
    let [material, _] = plain.read_material("2 foxs and 2 ladies vs 1 man").unwrap();
    assert_eq!(plain.describe_material(material), "2 ladies and 2 foxes");
}
