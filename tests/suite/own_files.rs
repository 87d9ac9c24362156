//! A name means the user's own file before a bundled variant, and one line says so.

use crate::support::{Sandbox, extending};

const NOTICE: &str =
    "note: `german` means your file `german.rules` here, and not the bundled variant\n";

/// With a german.rules that has one row of men, where the bundled one has three.
fn folder() -> Sandbox {
    Sandbox::with("german.rules", extending("german; setup rows 1"))
}

#[test]
fn a_fault_in_ones_own_file_is_not_hidden() {
    let sandbox = Sandbox::with("german.rules", extending("rusian"));
    for command in [
        "check german",
        "check GERMAN",
        "fmt german",
        "show german",
        "diff english german",
        "match german depth=1 depth=1",
        "hub german",
        "play german",
        "replay games.pdn --rules german",
    ] {
        let run = sandbox.run(command);
        assert!(
            run.status == 1 && run.stderr.contains("error[extends-not-found]"),
            "{}",
            run.transcript()
        );
    }
}

#[test]
fn ones_own_file_is_used_and_said_so_once() {
    let sandbox = folder();
    sandbox.write("child.rules", extending("german"));
    for name in ["german", "child", "child.rules"] {
        let run = sandbox.run(&format!("moves {name} --json"));
        assert_eq!(run.stderr, NOTICE);
        assert_eq!(run.json()["fen"], "W:Wa1,c1,e1,g1:Bb8,d8,f8,h8");
    }
    assert_eq!(sandbox.run("check german child").stderr, NOTICE);
    assert_eq!(sandbox.run("check german.rules").stderr, "");
}

#[test]
fn hub_finds_ones_own_file_too() {
    let sandbox = Sandbox::with("german.rules", extending("rusian"));
    let said = sandbox.feed("hub", "set-param name=variant value=german\nquit\n");
    assert!(
        said.stdout.contains("no variant `rusian`"),
        "{}",
        said.transcript()
    );
}

#[test]
fn bundled_children_and_stored_games_keep_their_meaning() {
    let (sandbox, elsewhere) = (folder(), Sandbox::new());
    for place in [&sandbox, &elsewhere] {
        place.write("game.pdn", "[Variant \"german\"] 1. c3-d4 *");
    }
    let commands = ["show czech --flat", "replay game.pdn --json"];
    assert_eq!(
        sandbox.transcript(&commands),
        elsewhere.transcript(&commands)
    );
    assert_eq!(sandbox.run("replay game.pdn --json").json()["replayed"], 1);
}

#[test]
fn a_file_with_no_extension_is_used_only_if_it_holds_rules() {
    let sandbox = Sandbox::with("russian", "1. c3-d4 *");
    sandbox.write("english", extending("international"));
    sandbox.run("replay russian --rules russian").ok();
    assert_eq!(sandbox.run("perft english 1").ok(), "9\n");
}
