//! What each command prints.

use insta::assert_snapshot;

use crate::support::{Sandbox, extending, run, transcript};

#[test]
fn help() {
    assert_snapshot!(transcript(&["--help", "perft --help", "play --help"]));
}

#[test]
fn list() {
    assert_snapshot!(run("list").ok());
}

#[test]
fn list_by_board_size_and_rule() {
    assert_snapshot!(transcript(&[
        "list HEX",
        "list 10 x 10 mirrored",
        "list in-line --json",
        "list alquerque removal",
        "list holes",
        "list chess",
    ]));
}

#[test]
fn boards_of_points_hexagons_and_holes() {
    let sandbox = Sandbox::with(
        "small.rules",
        extending(
            "hexdame; board 5 x 5 hexagonal; holes c3; setup rows 1-2; \
             notation { squares numeric }",
        ),
    );
    sandbox.write(
        "pond.rules",
        extending("russian; holes d4, e5; promotion { zone white b8 }"),
    );
    assert_snapshot!(sandbox.transcript(&[
        "show fox-and-geese",
        "show dameo",
        "show pond.rules",
        "moves hexdame --play d4-e5",
        "moves alquerque --play 'd3-c3 b3xd3'",
        "moves small.rules",
        "show small.rules --svg",
    ]));
}

#[test]
fn new() {
    let sandbox = Sandbox::new();
    let said = sandbox.transcript(&[
        "new my-game",
        "new my-game",
        "check my-game.rules --deny-warnings",
        "new missing/game",
    ]);
    assert_snapshot!(format!("{said}\n{}", sandbox.read("my-game.rules")));
}

#[test]
fn new_from_a_parent_plays_as_the_parent() {
    let sandbox = Sandbox::with("below/keep.txt", "");
    sandbox.run("new first --from shashki").ok();
    sandbox
        .run("new below/second.rules --from first.rules")
        .ok();
    assert!(
        sandbox
            .read("below/second.rules")
            .contains("extends \"../first.rules\"\n")
    );
    sandbox.run("check . --deny-warnings").ok();
    assert_eq!(sandbox.run("perft below/second.rules 5").ok(), "7482\n");
}

#[test]
fn show() {
    assert_snapshot!(transcript(&["show frisian", "show turkish", "show thai"]));
}

#[test]
fn svg_keeps_a_title_as_text() {
    let rules =
        "variant \"<script>&\"; extends english; board 4 x 3 checkered; setup white Ka1 black c3";
    assert_snapshot!(
        Sandbox::with("small.rules", rules)
            .run("show small.rules --svg")
            .ok()
    );
}

#[test]
fn moves() {
    assert_snapshot!(transcript(&[
        "moves russian --play 'c3-d4 f6-e5 d4:f6'",
        "moves english --fen W:We1:Bd2,f2,d4,f4 --json",
        "moves turkish --fen W:WKa1:Bh7",
        "moves russian --fen B:Wa1:B --json",
    ]));
}

#[test]
fn bad_positions_and_moves() {
    assert_snapshot!(transcript(&[
        "moves english --fen W:W33:B1",
        "moves russian --fen W:Wa2:Bb8",
        "moves russian --fen W:Wa1:Ba1",
        "moves russian --fen W:Wb8:Bd8",
        "moves russian --fen nonsense",
        "moves russian --play 'c3-d4 d4-e5'",
        "moves russian --play c3-z9",
        "moves english --fen W:We1:Bd2,f2,d4,f4 --play e1xe5",
        "best english --fen W:W:B1",
    ]));
}

#[test]
fn a_bad_line_of_input_does_not_stop_the_rest() {
    assert_snapshot!(
        Sandbox::new()
            .feed(
                "moves german --fen - --json",
                "W:Wa1:Bh8\nW:Wa2\nB:Wa1:Bh8\n"
            )
            .transcript()
    );
}

#[test]
fn perft() {
    let said = transcript(&[
        "perft english 6",
        "perft english 0-3",
        "perft russian 3 --divide",
        "perft english 2 --json",
        "perft english 1000",
    ]);
    let timings = vec![
        (r" +\d+\.\d{3} +\d+\.\d\n", " [time]\n"),
        (r#""seconds":[^,}]+"#, r#""seconds":0"#),
    ];
    insta::with_settings!({ filters => timings }, { assert_snapshot!(said) });
}

#[test]
fn best() {
    let shot = "best russian --fen W:Wc3,d2,e3,c1:Bc5,e7,a5 --depth 8";
    let said = transcript(&[shot, &format!("{shot} --json")]);
    let filters = vec![
        (r"[\d,]+ nodes", "[n] nodes"),
        (r#""nodes":\d+"#, r#""nodes":0"#),
    ];
    insta::with_settings!({ filters => filters }, {
        assert_snapshot!(said);
    });
}

#[test]
fn completions() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(
            run(&format!("completions {shell}"))
                .ok()
                .contains("deny-warnings")
        );
    }
}

#[test]
fn wrong_calls_exit_with_2() {
    let calls = [
        "",
        "dance",
        "perft english",
        "perft english -1",
        "perft english 3 --threads 0",
        "perft english 3 --shard 3/2",
        "best english --time 0",
    ];
    for call in calls {
        assert_eq!(run(call).status, 2, "{call}");
    }
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let sandbox = Sandbox::with(
        "endless.rules",
        extending("german; draw { repetition none }"),
    );
    for arguments in [
        "list",
        "completions bash",
        "perft english 1-30",
        "play endless.rules --white random --black random",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = sandbox.command(arguments).stdout(writer).output().unwrap();
        assert_eq!(
            (
                output.status.code(),
                &*String::from_utf8_lossy(&output.stderr)
            ),
            (Some(0), ""),
            "{arguments}"
        );
    }
}

#[test]
fn a_dash_reads_standard_input() {
    let sandbox = Sandbox::with("parent.rules", extending("english"));
    let runs = [
        sandbox.feed("check -", extending("parent; first purple")),
        sandbox.feed("fmt -", extending("parent;first   white")),
        sandbox.feed("fmt - --check", extending("parent;first   white")),
        sandbox.feed(
            "best english --fen - --depth 1",
            "W:W22:B18\nW:W99\nB:W22:B18\n",
        ),
        sandbox.feed("why english 22-17 --fen -", "W:W22:B18\n"),
        sandbox.feed("why english 22-17 --fen -", "W:W22:B18\nB:W22:B18\n"),
    ];
    assert_snapshot!(runs.map(|run| run.transcript()).join("\n"));
}

#[test]
fn a_pdn_file_is_not_taken_for_rules() {
    let sandbox = Sandbox::with(
        "games.pdn",
        "[Event \"Club\"]\n1. 11-15 23-19 *\n".repeat(100),
    );
    assert_snapshot!(sandbox.transcript(&["best games.pdn"]));
}

#[test]
fn flat_rules_hold_no_terminal_codes() {
    let sandbox = Sandbox::with(
        "mine.rules",
        "variant \"\x1b[31mRed\"; about \"\u{9b}2J\"; extends english",
    );
    assert!(
        sandbox
            .run("show mine.rules --flat")
            .ok()
            .starts_with("variant \"\u{fffd}[31mRed\"\nabout \"\u{fffd}2J\"\n")
    );
}

#[test]
fn material_is_set_against_material_in_any_words() {
    let solved = |word: &str| run(&format!("solve english '1 king {word} 1 king' --json")).ok();
    for word in ["v", "V.", "vs.", "versus", "against"] {
        assert_eq!(solved(word), solved("vs"), "{word}");
    }
}

#[test]
fn variants_are_found_by_everyday_words() {
    let found = |words: &str| {
        let listed = run(&format!("list {words} --json")).json_lines();
        Vec::from_iter(
            listed
                .iter()
                .map(|it| it["name"].as_str().unwrap().to_owned()),
        )
    };
    assert_eq!(found("turkish checkers"), found("turkish"));
    assert_eq!(found("pool chequers"), ["tournament"]);
    assert_eq!(
        found("checkers"),
        [
            "double-back",
            "english",
            "english-huffing",
            "philosophy",
            "suicide"
        ]
    );
    assert_eq!(found("towers"), ["bashni", "lasca", "stapeldammen"]);
    assert_eq!(
        found("losing draughts"),
        ["antidraughts", "poddavki", "suicide"]
    );
    assert_eq!(found("give away"), ["antidraughts", "poddavki", "suicide"]);
    assert_eq!(found("turkish dama"), found("turkish"));
    assert_eq!(found("dama"), found(""));
    assert_eq!(found("dam haji"), ["malaysian"]);
    assert_eq!(found("10 by 10"), found("10x10"));
    assert_eq!(
        found("plain backward"),
        ["croda", "dameo", "harzdame", "keny", "konane", "yote"]
    );
    assert_eq!(found("towers backwards"), ["bashni", "stapeldammen"]);
}

#[test]
fn named_crowning_squares_are_marked() {
    let rules = "german; board 6 x 6 checkered; setup rows 1; \
                 promotion { zone white b6, c3 black c3, e1 }";
    let sandbox = Sandbox::with("named.rules", extending(rules));
    let board = sandbox.run("moves named.rules").stdout;
    let picture = sandbox.run("show named.rules --svg").stdout;
    assert_eq!(picture.matches(r#"class="crowning""#).count(), 4);
    assert!(!run("show german --svg").stdout.contains("crowning"));
    insta::assert_snapshot!(board);
}
