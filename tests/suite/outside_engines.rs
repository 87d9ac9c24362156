//! Matches against engines that are started by a command: this program, and scripts.

use serde_json::json;

use crate::support::{Run, Sandbox, extending};

/// A player that runs this program with these arguments and settings, as a word of a command line.
fn this_program(protocol: &str, rest: &str) -> String {
    let program = env!("CARGO_BIN_EXE_draughtsman");
    let port = if protocol == "dxp" {
        "--port {port}"
    } else {
        ""
    };
    let player = format!("{protocol}=\"{program}\" {protocol} {port} {rest}");
    shlex::try_quote(&player).unwrap().into_owned()
}

#[track_caller]
fn assert_stopped(run: &Run, words: &[&str]) {
    let has_all = words.iter().all(|it| run.stderr.contains(it));
    let has_score = run.stdout.contains("Elo");
    assert!(
        run.status == 1 && has_all && !has_score,
        "{}",
        run.transcript()
    );
}

#[test]
fn this_program_plays_as_an_outside_engine() {
    for outside in [
        this_program("hub", ",depth=1"),
        this_program("dxp", "thai --depth 1"),
    ] {
        let standing = Sandbox::new()
            .run(&format!("match thai depth=6 {outside} --games 6 --json"))
            .json();
        assert_eq!(standing["forfeits"], json!([]), "{outside}");
        assert!(standing["wins"].as_u64().unwrap() >= 5, "{standing}");
    }
}

#[test]
fn an_engine_runs_in_its_folder_and_says_why_it_cannot_start() {
    let rules = extending("thai; man { capture diagonal }");
    let sandbox = Sandbox::with("My engines, old/mine.rules", &rules);
    sandbox.write("copy.rules", &rules);
    for protocol in ["hub", "dxp"] {
        let play = |settings: &str| {
            let outside = this_program(protocol, &format!("mine.rules,time=1ms{settings}"));
            sandbox.run(&format!(
                "match copy.rules random {outside} --games 2 --max-plies 6 --json"
            ))
        };
        assert_eq!(play(",dir=My engines, old").json()["forfeits"], json!([]));
        let homeless = play("");
        assert_stopped(&homeless, &["B cannot play: it crashed", "mine.rules"]);
        assert_eq!(homeless.stdout, "");
    }
}

#[test]
fn an_engine_for_other_rules_gives_no_score() {
    let sandbox = Sandbox::with("mine.rules", extending("killer; goal giveaway"));
    let cases = [
        (
            "mine.rules",
            "hub",
            "",
            "it has no variant with the rules of `mine.rules`",
        ),
        (
            "english",
            "hub",
            ",param.variant=normal",
            "it said: a position of International",
        ),
        ("english", "dxp", "", "it said: a position of International"),
        (
            "english --opening 0",
            "dxp",
            "--depth 1",
            "refused the game",
        ),
        ("frisian", "dxp", "--depth 1", "or in most games"),
    ];
    for (variant, protocol, rest, words) in cases {
        let outside = this_program(protocol, rest);
        assert_stopped(
            &sandbox.run(&format!("match {variant} depth=1 {outside}")),
            &[words],
        );
    }
}

#[test]
fn a_follower_is_sent_any_start_but_the_usual_one() {
    let follower = this_program("dxp", "frisian --depth 1");
    for (variant, request_ends) in [("frysk", "eeewwwww\n"), ("frisian", "001600A\n")] {
        let sandbox = Sandbox::new();
        let options = "--opening 0 --games 2 --max-plies 8 --json --log dxp.log";
        let standing = sandbox
            .run(&format!("match {variant} random {follower} {options}"))
            .json();
        assert_eq!(standing["forfeits"], json!([]));
        assert!(sandbox.read("dxp.log").contains(request_ends), "{variant}");
    }
}

#[test]
fn parameters_are_checked_and_sent_and_the_log_shows_it() {
    let sandbox = Sandbox::new();
    let play = |parameter: &str, options: &str| {
        let outside = this_program("hub", &format!(",depth=1,param.{parameter}"));
        sandbox.run(&format!(
            "match thai random {outside} --games 1 --max-plies 2 {options}"
        ))
    };
    play("hash=2", "--log hub.log").ok();
    let log = sandbox.read("hub.log");
    let sent: Vec<&str> = log
        .lines()
        .filter_map(|it| Some(it.split_once(" B1 > ")?.1))
        .collect();
    let commands: Vec<&str> = sent.iter().flat_map(|it| it.split(' ').next()).collect();
    assert_eq!(
        sent[1..3],
        [
            "set-param name=variant value=thai",
            "set-param name=hash value=2"
        ]
    );
    assert_eq!(
        commands[3..],
        [
            "init", "pos", "ping", "new-game", "ping", "pos", "level", "go", "quit"
        ]
    );
    assert!(log.contains(" B1 < done move="), "{log}");

    assert_stopped(&play("hash=2", "--log hub.log"), &["it is already there"]);
    assert_stopped(&play("hush=2", ""), &["no parameter `hush`", "`hash`"]);
    assert_stopped(
        &play("move-origin=top", ""),
        &["cannot be `top`", "`top-left`"],
    );
    assert_stopped(&play("hash=big", ""), &["it said: value cannot be `big`"]);
}

#[test]
fn a_streak_in_the_opening_costs_nobody_a_game() {
    let kings = "frisian; setup white K47, K49, 36, 45 black K2, K4, 6, 15";
    let sandbox = Sandbox::with("kings.rules", extending(kings));
    let by_fen = "--opening 0 --fen W:WK46,45:BK4,6:+346+34";
    let cases = [
        ("dxp", "kings.rules --depth 2", "", 1..=30),
        ("dxp", "kings.rules --depth 2", by_fen, 30..=30),
        ("hub", ",depth=2", "", 0..=0),
        ("hub", ",depth=2", by_fen, 30..=30),
    ];
    for (protocol, rest, start, cleared) in cases {
        let outside = this_program(protocol, rest);
        let command =
            format!("match kings.rules random {outside} --games 30 --max-plies 8 {start}");
        let standing = sandbox.run(&format!("{command} --json")).json();
        assert_eq!(standing["forfeits"], json!([]), "{command}");
        assert!(
            cleared.contains(&standing["streaks_cleared"].as_u64().unwrap()),
            "{standing}"
        );
    }
}

#[cfg(unix)]
mod scripts {
    use std::{
        fs, io::Read, os::unix::fs::PermissionsExt, process::Command, sync::mpsc, thread,
        time::Duration,
    };

    use super::*;
    use crate::support::{binary, send_signal};

    /// A FEN is to follow.
    const FROM_FEN: &str = "english 'hub=sh engine.sh,timeout=2' random --opening 0 --fen";

    /// A Hub engine that answers as `cases` of a shell's `case` say, and otherwise as it must.
    fn engine(cases: &str) -> String {
        format!(
            "#!/bin/sh\nwhile read -r command rest; do case $command in\n{cases}\n\
             hub) echo wait;; init) echo ready;; ping) echo pong;;\nesac; done\n"
        )
    }

    /// The script has White. It makes a legal move, and does `on_go` at its next turn.
    fn play_until_second_move(on_go: &str, options: &str) -> (Sandbox, Run) {
        let cases = format!(
            "go) if [ $has_moved ]; then {on_go}; else has_moved=1; echo done move=32-28; fi;;"
        );
        let sandbox = Sandbox::with("engine.sh", engine(&cases));
        let run = sandbox.run(&format!("match {FROM_FEN} W:W32:B4 --games 1 {options}"));
        (sandbox, run)
    }

    #[test]
    fn a_hub_engine_that_fails_in_a_game_loses_it_with_the_reason() {
        let cases = [
            (
                "echo 'Déjà vu' >&2; exit 3",
                "crashed (exit status: 3)",
                json!(["Déjà vu"]),
            ),
            (
                "echo 'Out of memory'; exit",
                "exited",
                json!(["Out of memory"]),
            ),
            (":", "stalled, with no move in 2s", json!([])),
            (
                "echo done move=1-2",
                "played the illegal move `1-2`",
                json!([]),
            ),
            ("echo 'error message=\"no\"'", "gave no move", json!(["no"])),
            ("exec yes info", "stalled, with no move in 2s", json!([])),
        ];
        for (on_go, reason, said) in cases {
            let (sandbox, run) = play_until_second_move(on_go, "--json --pdn games.pdn");
            let standing = run.json();
            let forfeit = &standing["forfeits"][0];
            assert_eq!([&standing["losses"], &forfeit["game"]], [1, 1], "{on_go}");
            assert_eq!([&forfeit["player"], &forfeit["reason"]], ["A", reason]);
            assert_eq!(
                (&forfeit["fen"], &forfeit["said"]),
                (&json!("W:W28:B8"), &said)
            );
            sandbox.run("replay games.pdn").ok();
            assert!(sandbox.read("games.pdn").contains("forfeits:"));
        }
    }

    #[test]
    fn an_illegal_move_comes_with_the_position_and_the_rule() {
        let (sandbox, run) = play_until_second_move("echo done move=28-32", "--json");
        let forfeit = run.json()["forfeits"][0].clone();
        let why = sandbox
            .run("why english 28-32 --fen W:W28:B8 --json")
            .json_lines();
        let reason = why[0]["message"].as_str().unwrap();
        assert_eq!([&forfeit["move"], &forfeit["why"]], ["28-32", reason]);
        let report = play_until_second_move("echo done move=28-32", "").1.ok();
        let expected = format!(
            "A forfeited game 1: it played the illegal move `28-32`: {reason}.\n  \
             The position was W:W28:B8\n"
        );
        assert!(report.ends_with(&expected), "{report}");
    }

    #[test]
    fn an_engine_that_never_moves_stops_the_match() {
        let cases = [
            (
                "hub) printf 'no \\033[2Jbook\\n' >&2; exit 1;;",
                "it said: no \u{fffd}[2Jbook",
            ),
            (
                "init) echo 'error message=\"no eval\"';;",
                "it said: no eval",
            ),
            (
                "pos) echo 'error message=\"bad position\"';;",
                "it said: bad position",
            ),
            ("new-game) exit;;", "A cannot play: it exited"),
            ("ping) ;;", "stalled, with no `pong`"),
            ("go) echo 'no memory' >&2; exit 1;;", "it said: no memory"),
            ("go) echo done move=46-41;;", "in game 1, at W:W32:B4"),
        ];
        for (case, words) in cases {
            let sandbox = Sandbox::with("engine.sh", engine(case));
            assert_stopped(
                &sandbox.run(&format!("match {FROM_FEN} W:W32:B4")),
                &[words],
            );
        }
    }

    #[test]
    fn frysk_is_sent_as_frisian() {
        let cases = "hub) echo 'param name=variant value=normal type=enum values=\"normal frisian\"'; \
                     echo wait;; go) echo done move=46-41;;";
        let sandbox = Sandbox::with("engine.sh", engine(cases));
        let one_move = "'hub=sh engine.sh' random --opening 0 --games 1 --max-plies 1";
        sandbox
            .run(&format!("match frysk {one_move} --log hub.log"))
            .ok();
        assert!(
            sandbox
                .read("hub.log")
                .contains("> set-param name=variant value=frisian\n")
        );
        assert_stopped(
            &sandbox.run(&format!("match killer {one_move}")),
            &["it lists: normal frisian"],
        );
    }

    #[test]
    fn a_relative_program_is_found_from_either_folder() {
        let sandbox = Sandbox::with("scan/engine", engine("go) cat move.txt;;"));
        sandbox.write("scan/move.txt", "done move=32-28\n");
        // It is copied by another process, so that no child of this one holds it open for writing.
        let [source, program] = ["scan/engine", "scan/scan"].map(|it| sandbox.path(it));
        assert!(
            Command::new("cp")
                .args([&source, &program])
                .status()
                .unwrap()
                .success()
        );
        fs::set_permissions(program, fs::Permissions::from_mode(0o755)).unwrap();
        for program in ["./scan", "scan", "scan/scan", "sh engine"] {
            let one_move = "random --opening 0 --games 1 --max-plies 1 --json";
            let command = format!("match international 'hub={program},dir=scan' {one_move}");
            assert_eq!(sandbox.run(&command).json()["unfinished"], 1, "{program}");
        }
    }

    /// The wrapper leaves a process that holds a named pipe open, so reading the pipe to its end
    /// waits for that process to die.
    #[test]
    fn nothing_that_an_engine_started_outlives_the_match() {
        let endless = "--games 1000000";
        // Ctrl-C is handled as these are, but tests that run in the background ignore it.
        let cases: [(&str, &[&str]); 3] = [
            ("--games 2", &[]),
            (endless, &["TERM"]),
            (endless, &["TERM", "HUP"]),
        ];
        for (games, signals) in cases {
            let script = format!("(sleep 120; echo outlived) > alive &\n{} hub\n", binary());
            let sandbox = Sandbox::with("wrapper.sh", script);
            let pipe = sandbox.path("alive");
            assert!(
                Command::new("mkfifo")
                    .arg(&pipe)
                    .status()
                    .unwrap()
                    .success()
            );
            let command =
                format!("match thai random 'hub=sh wrapper.sh,depth=1' --threads 1 {games}");
            let mut child = sandbox.command(&command).spawn().unwrap();
            // Opening it waits for the wrapper to start, which a faulty match may never do.
            let (opened, opening) = mpsc::channel();
            thread::spawn(move || opened.send(fs::File::open(pipe).unwrap()));
            let mut alive = opening.recv_timeout(Duration::from_secs(120)).unwrap();
            for signal in signals {
                send_signal(signal, &child);
            }
            child.wait().unwrap();
            let mut said = String::new();
            alive.read_to_string(&mut said).unwrap();
            assert_eq!(said, "", "{signals:?}");
        }
    }
}
