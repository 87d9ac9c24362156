//! A file has one encoding, `--encoding` overrules the guess, and a guess loses no bytes.

use std::fs;

use encoding_rs::{ISO_8859_5, WINDOWS_1251, WINDOWS_1252};

use crate::{pdn::replayed, support::Sandbox};

const PEOPLE: &str = "--white human --black human";
const RULES: &str = "variant \"Русские шашки\"\nextends russian\n";
const GAME: &str = "[Event \"Чемпионат города\"]\n[GameType \"25\"]\n\n1. c3-d4 *\n";

/// UTF-16 with no byte order mark, which only `--encoding` can tell.
fn unmarked(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn one_name_is_read_one_way_throughout_a_file() {
    let game = |name: &str| format!("[Site \"{name}\"] [GameType \"20\"] *\n\n");
    let padding = format!("[GameType \"20\"] {{{}}} *\n\n", " ".repeat(900_000)).repeat(3);
    let text = [
        game("Liège"),
        padding,
        game("Señor Muñoz, Málaga"),
        game("Liège"),
    ]
    .concat();
    let games = replayed(WINDOWS_1252.encode(&text).0, "");
    assert_eq!(games[0]["tags"]["Site"], games[5]["tags"]["Site"]);
}

#[test]
fn reading_says_when_it_guesses() {
    let sandbox = Sandbox::with("old.pdn", WINDOWS_1251.encode(GAME).0);
    let said = sandbox.run("replay old.pdn").stderr;
    assert!(said.contains("was read as windows-1251"), "{said}");
    assert_eq!(sandbox.run("replay old.pdn --encoding cp1251").stderr, "");
}

#[test]
fn every_kind_of_file_is_read_in_the_stated_encoding() {
    let fen = "W:Wa1,c1:Bh8,f8\n";
    let sandbox = Sandbox::with("mine.rules", unmarked(RULES));
    sandbox.write("child.rules", "variant \"Child\"; extends mine");
    sandbox.write("game.pdn", unmarked(GAME));
    sandbox.write("fens.txt", unmarked(fen));
    let against = "match russian depth=1 depth=1 --games 2 --max-plies 4 --openings";
    for (command, input) in [
        ("show mine", ""),
        ("check child", ""),
        ("check -", RULES),
        ("fmt -", RULES),
        ("replay game.pdn --rules child", ""),
        ("replay -", GAME),
        ("analyse game.pdn --depth 1", ""),
        (&format!("play --resume game.pdn {PEOPLE}"), ""),
        ("moves russian --fen -", fen),
        (&format!("{against} game.pdn"), ""),
        (&format!("{against} fens.txt"), ""),
    ] {
        assert_eq!(
            sandbox.feed(command, unmarked(input)).status,
            1,
            "{command}"
        );
        let stated = format!("{command} --encoding utf-16le");
        sandbox.feed(&stated, unmarked(input)).ok();
    }
    assert!(sandbox.run("show mine").stderr.contains("`--encoding`"));
}

#[test]
fn fmt_keeps_no_copy_of_a_stated_encoding_and_leaves_utf_8_alone() {
    let sandbox = Sandbox::with("old.rules", ISO_8859_5.encode(RULES).0);
    sandbox.write("new.rules", RULES);
    sandbox.run("fmt . --encoding iso-8859-5").ok();
    assert_eq!(sandbox.names(), ["new.rules", "old.rules"]);
    assert_eq!(
        ["new.rules", "old.rules"].map(|name| sandbox.read(name)),
        [RULES; 2]
    );
}

#[test]
fn a_saved_game_goes_into_the_encoding_of_its_file() {
    let old = WINDOWS_1251.encode(GAME).0;
    let sandbox = Sandbox::with("club.pdn", &old);
    sandbox.write("mine.rules", RULES);
    sandbox.write("other.rules", "variant \"Españolas\"; extends spanish");
    let play = |rules| sandbox.feed(&format!("play {rules} {PEOPLE} --save club.pdn"), "c3-d4\n");

    let refused = play("other");
    assert!(
        refused.stderr.contains("which has no `ñ`"),
        "{}",
        refused.transcript()
    );
    assert_eq!(fs::read(sandbox.path("club.pdn")).unwrap(), *old);

    play("mine").ok();
    let games = sandbox.run("replay club.pdn --json").json_lines();
    let events = Vec::from_iter(games.iter().map(|game| &game["tags"]["Event"]));
    assert_eq!(events, ["Чемпионат города", "Русские шашки"]);
    assert_eq!(fs::read(sandbox.path("club.pdn.bak")).unwrap(), *old);
    assert!(!sandbox.path("club.pdn.2.bak").exists());
}
