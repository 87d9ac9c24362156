//! `play --save` and `--resume` lose nothing.

use std::{
    fs,
    io::{BufRead, BufReader, Lines, Write},
    process::{Child, ChildStdout},
};

use crate::{
    saved_forms::encodings,
    support::{Sandbox, extending},
};

const PEOPLE: &str = "--white human --black human";

/// A game of Russian that stays open while a test changes its file.
struct LiveGame {
    child: Child,
    output: Lines<BufReader<ChildStdout>>,
}

impl LiveGame {
    fn start(sandbox: &Sandbox, file: &str) -> Self {
        let command = format!("play russian {PEOPLE} --save {file}");
        let mut child = sandbox.command(&command).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap()).lines();
        Self { child, output }
    }

    /// Returns once the move is made.
    fn play(&mut self, text: &str) {
        writeln!(self.child.stdin.as_ref().unwrap(), "{text}").unwrap();
        assert!(self.output.any(|line| line.unwrap().contains(" plays ")));
    }

    fn kill(mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

fn plies(sandbox: &Sandbox, file: &str) -> Vec<u64> {
    sandbox
        .run(&format!("replay {file} --json"))
        .json_lines()
        .iter()
        .map(|game| game["replayed"].as_u64().unwrap())
        .collect()
}

#[test]
fn a_game_carries_its_own_rules() {
    let sandbox = Sandbox::with(
        "mine.rules",
        "variant \"A \\\"quoted\\\" } game\"; extends russian; man { move diagonal }; notation { \
         points 2 }",
    );
    sandbox
        .feed(
            &format!("play mine.rules {PEOPLE} --save game.pdn"),
            "c3-d4\nb6-a5\nd4-c3\n",
        )
        .ok();
    sandbox.write("mine.rules", extending("turkish"));
    sandbox
        .feed("play --resume game.pdn", "a5-b6\nresign\n")
        .ok();
    let filters = vec![(r"\d{4}\.\d\d\.\d\d", "today")];
    insta::with_settings!({ filters => filters }, {
        insta::assert_snapshot!(sandbox.read("game.pdn"));
    });
    assert!(
        sandbox
            .run("play --resume game.pdn")
            .stderr
            .starts_with("error[game-over]")
    );
}

/// These are files as the first release saved them. They are never to be changed.
#[test]
fn files_of_earlier_releases_open() {
    let games = Sandbox::with("saved.pdn", include_str!("../data/saved-by-0.1.pdn"))
        .run("replay saved.pdn --json")
        .json_lines();
    let read: Vec<_> = games
        .iter()
        .map(|game| {
            (
                game["variant"].as_str().unwrap(),
                game["fen"].as_str().unwrap(),
                game["error"].is_null(),
            )
        })
        .collect();
    assert_eq!(
        read,
        [
            ("Back and forth", "B:Wa1:Bg7", true),
            ("killer", "B:Wg3:Bj10", true)
        ]
    );
}

#[test]
fn other_games_stay_byte_for_byte() {
    for earlier in encodings("[White \"Zoë\"]\n[GameType \"25\"]\n1. c3-d4 {mine}\n") {
        let sandbox = Sandbox::with("club.pdn", &earlier);
        sandbox
            .feed(
                &format!("play english {PEOPLE} --save club.pdn"),
                "11-15\n22-18\n",
            )
            .ok();
        sandbox.feed("play --resume club.pdn", "15x22\n").ok();
        assert!(
            fs::read(sandbox.path("club.pdn"))
                .unwrap()
                .starts_with(&earlier)
        );
        assert_eq!(plies(&sandbox, "club.pdn"), [1, 3]);
    }
}

#[test]
fn resuming_keeps_notes_and_the_games_after() {
    let last = "[GameType \"21\"]\n1. 11-15 1-0\n";
    let sandbox = Sandbox::with(
        "club.pdn",
        format!(
            "[Site \"Here\"]\n[GameType \"25\"]\n1. cd4 {{bold}} (1. gh4) fg5 {{odd}} *\n\n{last}"
        ),
    );
    sandbox
        .feed(
            &format!("play --resume club.pdn --game 1 {PEOPLE}"),
            "undo\nb6-a5\n",
        )
        .ok();
    assert_eq!(
        sandbox.read("club.pdn"),
        format!(
            "[Site \"Here\"]\n[GameType \"25\"]\n[Result \"*\"]\n\n1. c3-d4 {{bold}} (1. g3-h4) \
             1... b6-a5 (1... f6-g5 {{odd}}) *\n\n{last}"
        )
    );
}

#[test]
fn a_killed_game_and_one_saved_meanwhile_are_both_whole() {
    let sandbox = Sandbox::new();
    let mut game = LiveGame::start(&sandbox, "both.pdn");
    game.play("c3-d4");
    sandbox
        .feed(&format!("play english {PEOPLE} --save both.pdn"), "11-15\n")
        .ok();
    game.play("b6-a5");
    game.kill();
    assert_eq!(plies(&sandbox, "both.pdn"), [2, 1]);
}

#[test]
fn a_file_that_is_not_pdn_is_not_touched() {
    let others = [
        ("mine.rules", extending("english; setup rows 1-3")),
        ("games.pdn", "[package]\nname = \"x\"\n".to_owned()),
        ("config", "[remote \"origin\"]\nurl = here\n".to_owned()),
        ("scores.csv", "2-1,3-4\n".to_owned()),
        ("data.json", "{\"a\": 1}".to_owned()),
        ("pdn.md", include_str!("../../docs/pdn.md").to_owned()),
    ];
    for (name, text) in others {
        let sandbox = Sandbox::with(name, &text);
        assert_eq!(
            (
                sandbox.run(&format!("play english --save {name}")).status,
                sandbox.read(name)
            ),
            (1, text),
            "{name}"
        );
    }
}

#[test]
fn a_game_is_found_by_its_place() {
    let game = "[Event \"Club\"]\n[GameType \"21\"]\n1. 11-15";
    for (wanted, expected) in [(1, [2, 1, 3]), (2, [1, 2, 3])] {
        let sandbox = Sandbox::with(
            "club.pdn",
            format!("{game}\n\n{game}\n\n{game} 23-19 2. 8-11 1-0\n"),
        );
        sandbox
            .feed(
                &format!("play --resume club.pdn --game {wanted} {PEOPLE}"),
                "22-18\n",
            )
            .ok();
        assert_eq!(plies(&sandbox, "club.pdn"), expected);
    }
}

#[test]
fn a_game_goes_back_in_its_own_encoding_and_line_ends() {
    let before = b"[White \"Ren\xe9\"][GameType \"20\"] 32-28 * ";
    let after = b" [White \"Zo\xeb\"]\r[GameType \"20\"] 31-27 *\r\n";
    let own = b"[Site \"Li\xe8ge\"]\r\n[GameType \"21\"]\n1. 11-15\r*";
    let sandbox = Sandbox::with("club.pdn", [&before[..], own, after].concat());
    sandbox
        .feed(
            &format!("play --resume club.pdn --game 2 {PEOPLE}"),
            "22-18\n15x22\n",
        )
        .ok();
    let played = b"[Site \"Li\xe8ge\"]\r\n[GameType \"21\"]\r\n[Result \"*\"]\r\n\r\n\
                   1. 11-15 22-18 2. 15x22 *";
    assert_eq!(
        fs::read(sandbox.path("club.pdn")).unwrap(),
        [&before[..], played, after].concat()
    );
    assert_eq!(sandbox.names(), ["club.pdn"]);
}

#[test]
fn a_game_is_followed_while_its_file_changes() {
    let other = "[GameType \"21\"]\n1. 11-15 *\n\n";
    let sandbox = Sandbox::with("club.pdn", other);
    let mut game = LiveGame::start(&sandbox, "club.pdn");
    game.play("c3-d4");
    sandbox.run("replay club.pdn --write club.pdn").ok();
    sandbox.write(
        "club.pdn",
        format!("{other}{}", sandbox.read("club.pdn")).replace('\n', "\r\n"),
    );
    game.play("b6-a5");
    assert_eq!(plies(&sandbox, "club.pdn"), [1, 1, 2]);
    sandbox.write(
        "club.pdn",
        sandbox
            .read("club.pdn")
            .replace("b6-a5", "b6-a5 {a note from an editor}"),
    );
    game.play("d4-c5");
    assert_eq!(plies(&sandbox, "club.pdn"), [1, 1, 2, 3]);
    game.kill();
}

#[test]
fn save_gives_a_game_a_file_midway() {
    let sandbox = Sandbox::with("notes.txt", "shopping");
    let said = sandbox
        .feed(
            &format!("play english {PEOPLE}"),
            "11-15\nsave\nsave My Game.pdn\nsave notes.txt\n22-18\n",
        )
        .ok();
    assert!(
        said.contains("Saved as game 1 of My Game.pdn") && said.contains("is not PDN"),
        "{said}"
    );
    assert_eq!(
        (plies(&sandbox, "'My Game.pdn'"), sandbox.read("notes.txt")),
        (vec![2], "shopping".to_owned())
    );
}

#[test]
fn a_game_is_resumed_in_place_however_it_was_saved() {
    for saved in encodings("[White \"René Zoë\"]\n[GameType \"25\"]\n1. c3-d4 *\n") {
        let sandbox = Sandbox::with("club.pdn", &saved);
        sandbox
            .feed(&format!("play --resume club.pdn {PEOPLE}"), "b6-a5\n")
            .ok();
        assert_eq!(plies(&sandbox, "club.pdn"), [2]);
        assert!(
            fs::read(sandbox.path("club.pdn"))
                .unwrap()
                .starts_with(&saved[..16])
        );
    }
}
