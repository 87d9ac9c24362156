//! The huff and the bonus.

use draughtsman::{Code, Game, Position, Reason, Side, Square};

use crate::support::{Sandbox, move_texts, played, run, transcript, variant};

fn after(rules: &str, fen: &str, moves: &str) -> String {
    played(&variant(rules), fen, moves).position().fen()
}

#[test]
fn each_piece_that_had_a_capture_due_is_an_offender() {
    let fen = "W:Wa1,g1,h2:Bb2,d4,f2,h8";
    assert_eq!(
        after("english-huffing", fen, "h2-g3"),
        "B:W~a1,~g1,g3:Bb2,f2,d4,h8"
    );
    assert_eq!(
        after("english-huffing", fen, "a1xc3"),
        "B:W~g1,h2,~c3:Bf2,d4,h8"
    );
    assert_eq!(after("english-huffing", fen, "a1xe5"), "B:Wg1,h2,e5:Bf2,h8");
    let ranked = "brazilian; capture { obligation huff }";
    assert_eq!(
        after(ranked, "W:Wa1,h2:Bb2,d4,g3", "h2xf4"),
        "B:W~a1,f4:Bb2,d4"
    );
}

#[test]
fn captures_are_judged_without_the_huffed_piece_and_offenders_last_one_turn() {
    let fen = "B:Wa1,~d4:Be5";
    assert_eq!(after("english-huffing", fen, "d4~e5-f4"), "W:Wa1:Bf4");
    assert_eq!(after("english-huffing", fen, "e5-f4"), "W:Wa1,d4:B~f4");
}

#[test]
fn the_huff_of_a_last_piece_is_the_whole_move() {
    let position = variant("english-huffing").position("B:W~Ka1:Bh8").unwrap();
    let huff = position.parse_move("29~").unwrap();
    assert_eq!(
        (huff.from(), huff.to(), huff.huffed()),
        (None, None, Square::new(0, 0))
    );
    let outcome = Game::new(position.play(&huff).unwrap()).outcome().unwrap();
    assert_eq!(outcome.winner(), Some(Side::Black));
    assert_eq!(move_texts(position.variant(), "B:W~Ka1,c1:B"), "");
}

#[test]
fn a_huff_can_free_a_side_that_has_no_other_move() {
    let rules = variant("english-huffing");
    assert_eq!(move_texts(&rules, "W:Wa1:B~b2,c3"), "25~29-25");
    assert_eq!(
        Game::new(rules.position("W:Wa1:B~b2,c3").unwrap()).outcome(),
        None
    );
}

#[test]
fn a_huff_that_comes_to_the_same_as_a_capture_is_that_capture() {
    let position = variant("brazilian; capture { obligation huff }")
        .position("W:WKa1:B~c3,h2")
        .unwrap();
    let [huff, capture] = ["c3~a1-d4", "a1xd4"].map(|text| position.parse_move(text).unwrap());
    assert_eq!((huff, huff.huffed()), (capture, None));
}

#[test]
fn for_draws_a_huff_is_a_capture() {
    let rules = variant("english-huffing; draw { no-progress 1 }");
    let reason = |moves| {
        played(&rules, "B:W~Ka1,Kg1:BKh8", moves)
            .outcome()
            .map(|it| it.reason())
    };
    assert_eq!(reason("h8-g7 g1-h2"), Some(Reason::NoProgress));
    assert_eq!(reason("a1~h8-g7 g1-h2"), None);
}

#[test]
fn only_the_side_that_has_moved_has_offenders() {
    let huffing = variant("english-huffing");
    for fen in ["B:W21,~K22:B9", "B:W21,K~22:B9", "B:W21, ～K22:B9"] {
        assert_eq!(
            huffing.position(fen).unwrap().written_fen(),
            "B:W21,~K22:B9"
        );
    }
    for (rules, fen) in [("english-huffing", "W:W~22:B9"), ("english", "B:W~22:B9")] {
        assert_eq!(
            variant(rules).position(fen).unwrap_err().code(),
            Code::BadFen
        );
    }
    let built = huffing.position("B:W22:B9").unwrap().to_builder();
    let with = |name| {
        built
            .clone()
            .offender(huffing.parse_square(name).unwrap())
            .build()
    };
    assert_eq!(
        with("22").as_ref().map(Position::written_fen).unwrap(),
        "B:W~22:B9"
    );
    assert!(with("9").is_err() && with("1").is_err());
}

#[test]
fn a_bonus_must_be_chosen_unless_there_is_no_choice() {
    let yote = variant("yote");
    assert_eq!(move_texts(&yote, "W:Wa1:Bb1,@5"), "a1-a2 a1xc1");
    assert_eq!(after("yote", "W:Wa1:Bb1,f5,@5", "a1xc1"), "B:Wc1:B@5");
    let error = yote
        .position("W:Wa1:Bb1,f4,f5")
        .unwrap()
        .parse_move("a1xc1")
        .unwrap_err();
    assert_eq!(
        error.diagnostics()[0].advice(),
        Some("write a1xc1~f4 or a1xc1~f5")
    );
}

#[test]
fn offenders_and_removals_are_shown() {
    insta::assert_snapshot!(transcript(&[
        "moves english-huffing --fen W:W22,32:B4,18 --play 32-28",
        "moves english-huffing --fen B:W~22:B4 --json",
        "moves yote --fen W:Wa1,@5:Bb1,f4,f5,@5 --play a1xc1~f5",
    ]));
}

#[test]
fn games_with_removals_are_saved_and_read_back() {
    for name in ["asalto", "english-huffing", "kharberg", "yote"] {
        let sandbox = Sandbox::new();
        sandbox
            .run(&format!(
                "match {name} random random --games 20 --seed 1 --pdn games.pdn"
            ))
            .ok();
        assert!(sandbox.read("games.pdn").contains('~'), "{name}");
        for game in sandbox.run("replay games.pdn --json").json_lines() {
            assert!(
                game["error"].is_null() && game["warnings"][0].is_null(),
                "{game}"
            );
            assert_eq!(game["replayed"], game["plies"], "{name}");
        }
    }
}

#[test]
fn the_engine_huffs_and_avoids_a_huff() {
    let best = |fen: &str| {
        run(&format!(
            "best english-huffing --fen {fen} --depth 4 --json"
        ))
        .json()["move"]
            .clone()
    };
    assert_eq!(best("B:W~K15,29,30:B1,2,3")["huffed"], "e5");
    assert_eq!(best("W:W22,29,30:B18,1,2")["text"], "22x15");
}

#[test]
fn protocols_refuse_what_they_cannot_carry() {
    for name in ["damone", "english-huffing"] {
        let refused = run(&format!("hub {name}"));
        assert!(
            refused.status != 0 && refused.stderr.contains("Hub's"),
            "{}",
            refused.stderr
        );
    }
}

#[test]
fn a_huff_in_words_is_answered_with_its_notation() {
    let position = variant("english-huffing").position("W:W22:B~18,4").unwrap();
    for text in ["huff 18", "~18"] {
        let error = position.parse_move(text).unwrap_err().to_string();
        assert!(
            error.contains("to huff 18, write `18~` and then the move"),
            "{error}"
        );
    }
}

#[test]
fn diff_says_that_a_move_which_both_allow_risks_a_huff() {
    let difference = run("diff pleasant english-huffing").ok();
    assert!(difference.contains("risks a huff"), "{difference}");
}
