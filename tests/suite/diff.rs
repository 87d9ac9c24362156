//! Witnesses are real, and what cannot be witnessed is said plainly.

use std::collections::BTreeSet;

use draughtsman::{Game, Route, Variant};
use serde_json::Value;

use crate::support::{Sandbox, extending, run, transcript};

/// Checks the witness against each variant's own moves, and gives it.
fn witness(a: &str, b: &str) -> Value {
    let sandbox = Sandbox::with("a.rules", extending(a));
    sandbox.write("b.rules", extending(b));
    let witness = sandbox.run("diff a.rules b.rules --json").json()["witness"].take();
    let texts = |list: &Value| {
        list.as_array()
            .unwrap()
            .iter()
            .map(|it| {
                it.get("path")
                    .unwrap_or(it)
                    .to_string()
                    .replace(['[', ']', '"'], "")
                    .replace(',', "x")
            })
            .collect::<Vec<_>>()
    };
    let [a, b] = [("a.rules", "fen"), ("b.rules", "fen_b")].map(|(name, fen)| {
        let mut game = Game::new(
            Variant::open(sandbox.path(name))
                .unwrap()
                .position(witness["start"].as_str().unwrap())
                .unwrap(),
        );
        texts(&witness["line"]).iter().for_each(|text| {
            game.play(&game.position().parse_move(text).unwrap())
                .unwrap()
        });
        assert_eq!(game.position().fen(), witness[fen]);
        game.position().clone()
    });
    for (key, own, other) in [("only_a", &a, &b), ("only_b", &b, &a)] {
        let mut only = own.routes().unwrap();
        let effect = |legal: &Route| {
            let taken = BTreeSet::from_iter(legal.captured());
            let mv = legal.as_move();
            (mv.from(), mv.to(), taken, mv.crowns())
        };
        let shared: Vec<_> = other.routes().unwrap().iter().map(effect).collect();
        only.retain(|legal| !shared.contains(&effect(legal)));
        assert_eq!(
            texts(&witness[key])
                .iter()
                .map(|text| own.parse_move(text).unwrap())
                .collect::<Vec<_>>(),
            Vec::from_iter(only.iter().map(|it| *it.as_move()))
        );
    }
    assert_ne!(witness["only_a"], witness["only_b"]);
    witness
}

#[test]
fn fine_differences_have_witnesses() {
    let pairs = [
        ("spanish", "killer-spanish"),
        ("south-german", "south-german-3"),
        ("malaysian", "malaysian-2"),
        ("czech", "bulgarian"),
        (
            "italian",
            "italian; capture { priority most-pieces, with-king, most-kings }",
        ),
        ("frysk", "frysk; king { streak 4 }"),
        ("frysk", "frisian; king { streak none }"),
        ("english", "english; holes d4"),
        ("bashni", "bashni; capture { removal after-move }"),
        ("turkish; holes h8; setup rows 2", "turkish; setup rows 2"),
        ("alquerque", "alquerque; board 5 x 5 plain"),
        ("dameo", "dameo; man { move forward, forward-diagonal }"),
        (
            "english",
            "english; king for black { capture flying diagonal }",
        ),
        ("hexdame", "hexdame; promotion { zone white i9 black a1 }"),
    ];
    for (a, b) in pairs {
        witness(a, b);
    }
}

#[test]
fn a_witness_is_a_game_that_goes_on_if_any_is() {
    for (a, b) in [("armenian", "gothic"), ("croda", "turkish")] {
        let witness = witness(a, b);
        for (name, fen) in [(a, "fen"), (b, "fen_b")] {
            let variant = Variant::bundled(name).unwrap();
            let position = variant.position(witness[fen].as_str().unwrap()).unwrap();
            assert_eq!(Game::new(position).outcome(), None, "{name}");
        }
    }
    let message = run("diff breakthrough international --json").json()["message"].to_string();
    let ending = "Under the first the game is over there. White wins";
    assert!(message.contains(ending), "{message}");
}

#[test]
fn mirrored_boards_are_compared_through_the_mirror() {
    let [english, italian] = ["english", "italian"].map(|name| Variant::bundled(name).unwrap());
    let difference = run("diff english italian --json").json();
    assert_eq!(difference["mirrored"], true);
    let witness = &difference["witness"];
    let moves = |variant: &Variant, fen: &str, only: &str| {
        let position = variant.position(witness[fen].as_str().unwrap()).unwrap();
        position.moves().unwrap().len() - witness[only].as_array().unwrap().len()
    };
    assert_ne!(witness["only_a"], witness["only_b"]);
    assert_eq!(
        moves(&english, "fen", "only_a"),
        moves(&italian, "fen_b", "only_b")
    );

    let left = "english; holes c5; man { move forward-left }; promotion { zone white b8 black a1 }";
    let image = "english; board 8 x 8 mirrored; holes f5; promotion { zone white g8 black h1 }";
    let sandbox = Sandbox::with("left.rules", extending(left));
    for (way, finding) in [("right", "same-move-rules"), ("left", "witness")] {
        let rules = format!("{image}; man {{ move forward-{way} }}");
        sandbox.write("image.rules", extending(&rules));
        let difference = sandbox.run("diff left.rules image.rules --json").json();
        assert_eq!(difference["finding"], finding, "{way}");
    }
}

#[test]
fn the_line_is_as_short_as_the_published_counts_say() {
    // Their counts first differ at depth 6, so after five plies.
    assert_eq!(
        witness("german", "malaysian-2")["line"]
            .as_array()
            .unwrap()
            .len(),
        5
    );
}

#[test]
fn reports() {
    insta::assert_snapshot!(transcript(&[
        "diff german brazilian",
        "diff spanish killer-spanish",
        "diff spanish killer-spanish --json",
        "diff german singaporean-2",
        "diff german tanzanian",
        "diff english english-wcdf",
        "diff international canadian",
        "diff spanish german",
        "diff nigerian ghanaian",
        "diff zamma srand",
        "diff english italian",
        "diff english international",
    ]));
}

#[test]
fn settings_that_make_no_difference() {
    let sandbox = Sandbox::with(
        "same.rules",
        extending(
            "malaysian-2; board 4 x 4 checkered; setup rows 1; capture { priority most-value }",
        ),
    );
    sandbox.write(
        "small.rules",
        extending("same; capture { priority most-pieces }"),
    );
    insta::assert_snapshot!(sandbox.transcript(&["diff same.rules small.rules"]));
}
