//! Hops, approach and withdrawal, and how their moves are written and read.

use draughtsman::Variant;

use crate::support::{Sandbox, move_texts, played, variant};

#[test]
fn hops_pass_over_the_pieces_that_they_may() {
    let hops = |over: &str| {
        let rules = format!("ugolki; man {{ move hopping orthogonal; hops {over} }}");
        let listed = move_texts(&variant(&rules), "W:Wa1,a2,h3:Bb1,b3,c2");
        Vec::from_iter(listed.split(' ').filter(|it| it.starts_with("a1"))).join(" ")
    };
    assert_eq!(hops("any"), "a1-a3 a1-c1 a1-c3");
    assert_eq!(hops("any once"), "a1-a3 a1-c1");
    assert_eq!(hops("own"), "a1-a3");
    assert_eq!(hops("enemy"), "a1-a3 a1-c1 a1-c3");
}

#[test]
fn a_chain_of_hops_is_read_by_its_ends_or_by_either_way() {
    let ugolki = Variant::bundled("ugolki").unwrap();
    let position = ugolki.position("W:Wa1,a2:Bb1,b3,c2").unwrap();
    let chain = position.parse_move("a1-c3").unwrap();
    for text in ["a1-a3-c3", "a1-c1-c3"] {
        assert_eq!(position.parse_move(text).unwrap(), chain);
    }
    assert!(position.parse_move("a1-b2-c3").is_err());
}

#[test]
fn a_step_that_could_take_both_ways_is_two_captures() {
    let fanorona = Variant::bundled("fanorona").unwrap();
    let fen = "W:Wc3:Ba3,b3,e3,f3,h3";
    assert_eq!(move_texts(&fanorona, fen), "c3xd3A c3xd3W");
    let after = |text| played(&fanorona, fen, text).position().fen();
    assert_eq!(after("c3xd3A"), "B:Wd3:Ba3,b3,h3");
    assert_eq!(after("c3-d3w"), "B:Wd3:Be3,f3,h3");
    let error = fanorona
        .position(fen)
        .unwrap()
        .parse_move("c3xd3")
        .unwrap_err();
    assert_eq!(error.code().name(), "ambiguous-move");

    let one = variant("fanorona; man { takes one }");
    assert_eq!(
        played(&one, fen, "c3xd3A").position().fen(),
        "B:Wd3:Ba3,b3,f3,h3"
    );
}

#[test]
fn saved_games_keep_their_placings_hops_and_marks() {
    for (name, moves) in [
        ("bagh-chal", "1. @b1 a1xc1 2. @c3 *"),
        ("ugolki", "1. c3-e3 f6-d6 2. a3-c3 *"),
        ("fanorona", "1. d3xe3W *"),
    ] {
        let sandbox = Sandbox::with("game.pdn", format!("[Variant \"{name}\"]\n\n{moves}\n"));
        sandbox.run("replay game.pdn --write game.pdn").ok();
        assert!(
            sandbox.read("game.pdn").contains(moves),
            "{}",
            sandbox.read("game.pdn")
        );
    }
}

#[test]
fn what_looks_like_a_mark_is_a_note_in_a_game_that_has_none() {
    let moves = "1. c3-d4 f6-e5 2. d4xf6A g7xe5/a1 @c3 *";
    for (tags, options) in [
        ("[Variant \"russian\"]", ""),
        ("", ""),
        ("", "--rules russian"),
    ] {
        let sandbox = Sandbox::with("game.pdn", format!("{tags} {moves}"));
        let said = sandbox.run(&format!("replay game.pdn {options}"));
        assert!(said.stderr.contains("`A` is not a move"), "{}", said.stderr);
        assert!(said.ok().contains("4 plies: all legal"));
    }
}

#[test]
fn placings_are_read_in_a_game_with_no_tags() {
    let sandbox = Sandbox::with("game.pdn", "1. @b1 a1xc1 2. @c3 *");
    assert!(
        sandbox
            .run("replay game.pdn --rules bagh-chal")
            .ok()
            .contains("3 plies: all legal")
    );
    assert!(sandbox.run("replay game.pdn").stderr.contains("bagh-chal"));
}
