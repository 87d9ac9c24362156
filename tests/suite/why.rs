//! The reason for each kind of illegal move.

use fastrand::Rng;

use crate::{
    plain::name,
    random::{invention, position},
    support::{Sandbox, extending, transcript},
};

/// A variant, a position, a move, and the setting that forbids it.
const CASES: &[(&str, &str, &str, &str)] = &[
    ("damone", "W:We4:BDd5", "e4xc6", "man.targets"),
    ("dablot", "W:WPa1:BKb2", "a1xc3", "piece prince.targets"),
    ("dablot", "W:WPa1:Bk13", "a1-a5", "piece prince.move"),
    (
        "russian; king { range 2 }",
        "W:WKa1:Bh2",
        "a1-d4",
        "king.range",
    ),
    (
        "russian; king { range 2 }",
        "W:WKa1:Bd4",
        "a1:e5",
        "king.range",
    ),
    (
        "russian; king { range 2 }",
        "W:WKa1:Bb2",
        "a1:e5",
        "king.range",
    ),
    (
        "turkish; king { taken becomes man }",
        "W:WKa2:BKa4,b5,c4,b3,a7",
        "a2xa5xc5xc3xa3xa8",
        "king.taken",
    ),
    ("english", "W:W22:B9", "9~22-18", "capture.obligation"),
    (
        "english-huffing",
        "W:W22:B9",
        "9~22-18",
        "capture.obligation",
    ),
    (
        "english-huffing",
        "W:W22:B~9,1",
        "1~22-18",
        "capture.obligation",
    ),
    ("english-huffing", "W:W22:B~9,1", "9~", "capture.obligation"),
    (
        "english-huffing",
        "W:W22:B~18,4",
        "18~22x15",
        "capture.obligation",
    ),
    (
        "northern; capture { reversal allowed; removal immediate }",
        "W:WKc3:BKd4,h6",
        "c3:e5:b2",
        "king.taken",
    ),
    (
        "damone; capture { priority most-kings }",
        "W:WDe4:Bd3,Df5",
        "e4xc2",
        "capture.priority",
    ),
    (
        "english-huffing",
        "W:W22:B~9",
        "9~22-18",
        "capture.obligation",
    ),
    ("english-huffing", "W:W22:B~9,1", "9~22-25", "man.move"),
    ("english", "W:W22:B18,1", "22x15~1", "capture.bonus"),
    ("yote", "W:Wa1:Bb1,f5", "a1-a2~f5", "capture.bonus"),
    ("yote", "W:Wa1:Bb1,f5", "a1xc1~b1", "capture.bonus"),
    ("bagh-chal", "W:Wc3,@5:Ba1", "c3-c4", "hand.moving"),
    ("bagh-chal", "W:Wc3:Ba1", "@c4", ""),
    (
        "bagh-chal; hand { zone a2-e4 }",
        "W:W@5:Ba1",
        "@c5",
        "hand.zone",
    ),
    (
        "turkish; hand { men 1; moving any-time }",
        "W:Wc3,@1:Bc4",
        "@a2",
        "capture.obligation",
    ),
    ("doov", "W:Wa3:Bb4,d6", "a3xc5xe7", "capture.continuation"),
    ("konane", "W:Wa1:Ba2,b3", "a1xa3xc3", "capture.turning"),
    (
        "fanorona; man { capture withdrawing all }",
        "W:Wc3:Be3",
        "c3xd3A",
        "man.capture",
    ),
    ("fanorona", "W:Wc3:Bb3,f3", "c3xd3Wxe3A", "capture.turning"),
    (
        "turkish; king { capture orthogonal }; capture { revisiting forbidden }",
        "W:WKa1:Ba2,b3,c2,Kb1",
        "a1xa3xc3xc1xa1",
        "capture.revisiting",
    ),
    ("keny", "W:Wa2,a3,a5:Bh7", "a2-a6", "man.hops"),
    ("ugolki; man { hops own }", "W:Wa1:Ba2", "a1-a3", "man.hops"),
    ("ugolki", "W:Wa1,b2:Bh8", "a1-c3", "man.move"),
    ("adugo", "W:Wb2:Ba7", "b2-b3", "lines"),
    ("fanorona", "W:Wc3:Be3", "c3-d3W", "man.capture"),
    ("fanorona", "W:Wc3:Bb3,e3", "c3xd3AW", ""),
    ("ugolki", "W:Wa1,a2:Bh7", "a1-a3-a1", ""),
    ("ugolki", "W:Wa1:Bh7", "a1-a3", "man.move"),
    ("russian", "W:Wc3,g3:Bd4", "g3-h4", "capture.obligation"),
    ("russian", "W:Wa3:Bb4,d6", "a3xc5", "capture.continuation"),
    ("russian", "W:WKa1:Bc3,f4", "a1xh8", "capture.continuation"),
    (
        "brazilian",
        "W:Wa3,g3:Bb4,f4,f6",
        "a3xc5",
        "capture.priority",
    ),
    ("malaysian", "W:Wa3,g3:BKb4,f4", "g3xe5", "capture.priority"),
    ("frisian", "W:Wa3,g3:BKb4,f4", "g3xe5", "capture.priority"),
    ("czech", "W:WKa3,g3:Bb4,f4", "g3xe5", "capture.priority"),
    (
        "german; capture { priority with-man }",
        "W:WKa3,g3:Bb4,f4",
        "a3xc5",
        "capture.priority",
    ),
    (
        "italian",
        "W:WKd1:BKe2,g4,c2,Kc4",
        "d1xd5",
        "capture.priority",
    ),
    ("south-german", "W:WKa1:Bc3", "a1xf6", "king.landing"),
    ("killer", "W:WKa1:BKc3", "a1xf6", "king.landing"),
    ("german", "W:Wd4:Bh8", "d4-c3", "man.move"),
    ("german", "W:Wd4:Bh8", "d4-f6", "man.move"),
    ("german", "W:Wd4:Bc3", "d4xb2", "man.capture"),
    ("english", "W:WKa1:Bd4", "a1xe5", "king.capture"),
    ("english", "W:Wa3:Bb4,d4", "a3xe3", "man.capture"),
    ("russian", "W:Wc3:Bh8", "c3-c4", "board"),
    ("italian", "W:Wd3:BKe4", "d3xf5", "man.targets"),
    ("turkish", "W:WKd4:Bb4,g4", "d4xh4xa4", "capture.reversal"),
    (
        "croda",
        "W:WKc2:Bc3,e5,f4,b3",
        "c2xc5xf5xf3xa3",
        "capture.removal",
    ),
    ("german", "W:Wb6:Bc7,e7", "b6xd8xf6", "promotion.timing"),
    ("brazilian", "W:Wb6:Bc7,f6", "b6xd8xg5", "promotion.timing"),
    ("breakthrough", "W:Wa1:BKj10", "a1-b2", "goal"),
    ("russian", "W:Wc3,d4:Bh8", "c3-d4", ""),
    ("russian", "W:WKa1:Bc3,d4", "a1xe5", ""),
    ("russian", "W:Wc3:Bf6", "f6-e5", ""),
    ("turkish", "W:WKd1:Bd3,d4,e5,g4", "d1xd5", ""),
    ("alquerque", "W:Wb1:Be5", "b1-c2", "board"),
    ("alquerque", "W:Wb1:Bc2", "b1xd3", "board"),
    ("hexdame", "W:Wd4:Bi9", "d4-e3", "board"),
    ("hexdame", "W:Wd4:Bi9", "d4-c3", "man.move"),
    ("russian; holes d4", "W:Wc3:Bh8", "c3-d4", "holes"),
    ("russian; holes d4", "W:WKa1:Bf6", "a1xg7", "holes"),
    ("dameo", "W:Wa1,a2:Bh8", "a1-a4", "man.move"),
    ("dameo", "W:Wa1,Ka2:Bh8", "a1-a3", "man.move"),
    ("dameo", "W:Wa1,b1:Bh8", "a1-c1", "man.move"),
    ("fox-and-hounds", "B:We1:Bd4", "d4-e5", "man for black.move"),
    (
        "fox-and-geese",
        "W:Wc3,c1,d1,e1:Bc4",
        "c3xc5",
        "man for white.capture",
    ),
    (
        "german; promotion { zone white c5 }",
        "W:Wa3:Bb4,d6",
        "a3xc5xe7",
        "promotion.timing",
    ),
    (
        "russian",
        "W:WKh4:Bb6,e7",
        "h4xd8xa5xd8",
        "capture.reversal",
    ),
    (
        "bashni",
        "W:WKh4:Bc5,b6/w,e7/B",
        "h4xd8xa5xd8",
        "capture.reversal",
    ),
    (
        "bashni",
        "W:Wc3:Bd4/w,f4,f2,d2",
        "c3xe5xg3xe1xc3xe5",
        "capture.prisoners",
    ),
    (
        "lasca; capture { removal immediate; reversal allowed }",
        "W:WKc5:Bf2/bbw,Kb6/b",
        "c5xa7xc5xa7",
        "",
    ),
];

#[test]
fn each_rule_is_named_and_put_in_words() {
    let reasons = CASES.iter().map(|&(rules, fen, text, setting)| {
        let answer = Sandbox::with("test.rules", extending(rules))
            .run(&format!("why test.rules {text} --fen {fen} --json"))
            .json();
        assert_eq!(
            (&answer["legal"], answer["setting"].as_str().unwrap_or("")),
            (&false.into(), setting),
            "{rules} {fen} {text}"
        );
        format!(
            "{rules}, {fen}, {text}\n  {}\n",
            answer["message"].as_str().unwrap()
        )
    });
    insta::assert_snapshot!(reasons.collect::<String>());
}

#[test]
fn the_deciding_line_is_shown() {
    insta::assert_snapshot!(transcript(&[
        "why brazilian a3xc5 --fen W:Wa3,g3:Bb4,f4,f6",
        "why frisian 44-50 --fen W:WK48,45:B6 --play '48-43 6-11 43-49 11-16 49-44 16-21'",
        "why russian cb2",
        "why russian c3xe5 --fen W:Wc3:Bd4",
        "why russian c3-d4 --json",
        "why russian hello",
        "why damone e4xc6 --fen W:We4:BDd5",
        "why english-huffing 32-28 --fen W:W22,32:B18",
    ]));
}

#[test]
fn a_default_is_said_to_be_one() {
    let rules = "variant \"Bare\"; board 4 x 4 plain; setup rows 1\nman { move forward; capture \
                 forward }; promotion { timing never }";
    insta::assert_snapshot!(
        Sandbox::with("bare.rules", rules).transcript(&["why bare.rules d1-d2 --fen W:Wa1,d1:Ba2"])
    );
}

#[test]
fn any_move_in_any_variant_gets_the_generators_verdict() {
    for seed in 0..150 {
        let (invention, random) = (invention(seed), &mut Rng::with_seed(seed));
        let (board, fen) = position(&invention.rules, random);
        let elsewhere = position(&invention.rules, random).0;
        let (Some(&from), Some(&to)) = (
            random.choice(board.pieces.keys()),
            random.choice(elsewhere.pieces.keys()),
        ) else {
            continue;
        };
        let text = format!("{}-{}", name(from), name(to));
        let run = Sandbox::with("random.rules", &invention.text)
            .run(&format!("why random.rules {text} --fen {fen} --json"));
        let is_legal = invention.rules.moves(&board).iter().any(|route| {
            (route.from, route.to) == (from, to)
                && (route.removed.is_none() || invention.rules.bonus == "one")
        });
        assert_eq!(
            run.status == 0 && run.json()["legal"] == false,
            !is_legal,
            "seed {seed}: {text} in {fen}"
        );
    }
}
