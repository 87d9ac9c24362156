//! Games through a pipe.

use draughtsman::Variant;
use insta::assert_snapshot;

use crate::support::{Sandbox, extending, run};

fn played(arguments: &str, typed: &str) -> String {
    Sandbox::new()
        .feed(&format!("play {arguments}"), typed)
        .transcript()
}

#[test]
fn commands_and_wrong_moves_cost_nothing() {
    let typed = "help\nmoves\nundo\nc3-c5\nc3-e5\nhnit\nc3-d4\nf6-e5\na3-b4\nd4:f6\nundo\n\
                 history\nfen\ndraw\nno\nresign\n";
    assert_snapshot!(played("russian --white human --black human", typed));
}

#[test]
fn black_sits_at_the_bottom_and_the_end_names_its_rule() {
    assert_snapshot!(played(
        "english --fen B:W18:B10,14 --depth 4",
        "hint\n14x23\n"
    ));
}

#[test]
fn undo_against_the_engine_takes_back_its_reply_too() {
    let said = played("russian --depth 2 --seed 1", "c3-d4\nundo\nfen\n");
    assert!(said.contains("Took back 2 moves."));
    assert!(said.ends_with(&format!(
        "The game stands at {}\n",
        Variant::bundled("russian").unwrap().start().fen()
    )));
}

#[test]
fn the_engine_takes_a_draw_only_when_it_should() {
    assert!(
        played("russian --depth 4 --fen W:Wa1,c1,e1,g1:Bb8", "draw\n")
            .ends_with("Draw: by agreement.\n")
    );
    assert!(
        played("russian --depth 4 --fen W:Wa1:Bb8,d8,f8", "draw\n")
            .contains("Black declines the draw.")
    );
    assert!(played("russian --depth 4", "draw\n").contains("Black declines the draw."));
}

#[test]
fn a_seed_repeats_a_game() {
    let game = |seed: u32| {
        run(&format!(
            "play thai --white engine --black random --level 2 --time 60 --seed {seed}"
        ))
        .ok()
    };
    assert_eq!(game(1), game(1));
    assert_ne!(game(1), game(2));
}

#[test]
fn the_engine_beats_random_moves_whatever_the_goal() {
    for name in [
        "english",
        "turkish",
        "frisian",
        "poddavki",
        "antidraughts",
        "breakthrough",
    ] {
        let game = run(&format!(
            "play {name} --white random --black engine --depth 5 --time 60 --seed 7"
        ))
        .ok();
        assert!(
            game.lines().last().unwrap().starts_with("Black wins"),
            "{name}"
        );
    }
}

#[test]
fn machines_stop_where_no_rule_ends_the_game() {
    let sandbox = Sandbox::with(
        "peace.rules",
        extending("gothic; king { capture none }; draw { repetition none }"),
    );
    let game = sandbox
        .run("play peace.rules --white random --black random --fen W:WKa1:BKb8")
        .ok();
    assert!(game.contains("Stopped at the limit of 2,000 plies"));
}

#[test]
fn why_and_level_take_an_argument() {
    assert_snapshot!(played(
        "english",
        "why 9-18\nwhy 9-14\nwhy\nwhy not\nlevel 2\nlevel 9\nlevle 3\n"
    ));
}

#[test]
fn level_changes_the_opponent() {
    let reply = |options: &str, typed: &str| {
        let said = played(
            &format!("international --white human --time 60 --seed 1 {options}"),
            &format!("{typed}32-28\n"),
        );
        said.lines().last().unwrap().to_owned()
    };
    assert_eq!(reply("--level 4", "level 1\n"), reply("--level 1", ""));
    assert_ne!(reply("--level 4", ""), reply("--level 1", ""));
}
