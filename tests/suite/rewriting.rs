//! Writing a file loses nothing that it held, and nothing that was saved in it meanwhile.

use std::{
    fs,
    io::{BufRead, BufReader, Lines},
    process::{Child, ChildStdout, Command},
};

use encoding_rs::{WINDOWS_1251, WINDOWS_1252, WINDOWS_1253};
use fastrand::Rng;

#[cfg(unix)]
use crate::support::send_signal;
use crate::{
    pdn::{cleaned, replayed},
    support::Sandbox,
};

const GAME: &str = "[GameType \"21\"]\n\n1. 11-15 23-19 *\n\n";

/// Notes in every place and form that people put them. `@` stands for a word that is found nowhere
/// else.
const NOTES: [&str; 16] = [
    "w@",
    "Played in 1@.",
    "1@.",
    "w@ 1@, w@.",
    "{w@ 22-18}",
    "(w@ 22-18)",
    "[w@]",
    "; 22-18 is w@\n",
    "; w@\n",
    "% w@ }\n",
    "(1@. w@)",
    "1@ w@",
    "w@ - w@",
    ") w@",
    "$1@",
    "\n\n",
];
const HEADINGS: [&str; 6] = [
    "",
    "Open 1@.\n",
    "w@ - w@ 1-0\n",
    "2. w@\n\n",
    "w@ 12-10 w@\n",
    "[Time-Control \"w@\"]\n[A b \"w@\"]\n",
];

#[test]
fn every_word_is_kept_and_the_games_replay_the_same() {
    let random = &mut Rng::with_seed(1);
    let mut text = String::new();
    for _ in 0..300 {
        text += &format!(
            "\n\n{}[GameType \"21\"]\n",
            random.choice(HEADINGS).unwrap()
        );
        for part in ["1. 11-15", "23-19", "2. 8-11", "(2. 9-14)", "22-17", "1-0"] {
            let note = random.choice(NOTES).filter(|_| random.bool());
            text += &format!("{part} {} ", note.unwrap_or_default());
        }
    }
    text += "\n\nPrinted in 1@.\n[1] w@";
    let mut words = 1000..;
    let text: String = text
        .split_inclusive('@')
        .map(|part| part.replace('@', &words.next().unwrap().to_string()))
        .collect();

    let clean = cleaned(&text, "");
    for word in 1000..words.start - 1 {
        assert!(clean.contains(&word.to_string()), "{word} is lost");
    }
    let verdicts = |text: &str| {
        let games = replayed(text, "");
        Vec::from_iter(
            games
                .iter()
                .filter(|game| game["plies"] != 0)
                .map(|game| (game["fen"].clone(), game["error"].clone())),
        )
    };
    assert_eq!(
        verdicts(&text),
        vec![verdicts("[GameType \"21\"] 11-15 23-19 8-11 22-17").remove(0); 300]
    );
    assert_eq!(verdicts(&clean), verdicts(&text));
}

#[test]
fn prose_and_odd_tags_are_written_as_they_were_meant() {
    let game = "Liège, 1998.\n[Time-Control \"5\"]\n[GameType \"21\"]\n1. 11-15 Played in 1998. \
                23-19 ; 22-18 is usual\n";
    assert_eq!(
        cleaned(game, ""),
        "[Time-Control \"5\"]\n[GameType \"21\"]\n\n{Liège, 1998.} 1. 11-15 {Played in 1998.} \
         1... 23-19 { 22-18 is usual} *\n\n"
    );
}

#[test]
fn a_game_that_cleaning_would_make_too_large_is_copied() {
    let game = format!(
        "[GameType \"21\"]\n1. 11-15 {}*\n\n",
        "a$1 !".repeat(200_000)
    );
    assert_eq!(cleaned(&game, ""), game);
}

#[test]
fn old_bytes_are_kept_beside_a_file_whose_encoding_is_a_guess() {
    for (encoding, name) in [
        (WINDOWS_1251, "Иван Петров"),
        (WINDOWS_1252, "René Müller"),
        (WINDOWS_1253, "Γιώργος Παπαδόπουλος"),
    ] {
        let text = format!("[White \"{name}\"]\n{GAME}");
        let old = encoding.encode(&text).0;
        let sandbox = Sandbox::with("games.pdn", &old);
        sandbox.write("games.pdn.bak", "older");
        let run = sandbox.run("replay games.pdn --write games.pdn");
        assert!(
            run.stderr
                .contains("its old bytes are kept in `games.pdn.2.bak`"),
            "{}",
            run.transcript()
        );
        assert_eq!(
            [sandbox.read("games.pdn"), sandbox.read("games.pdn.bak")],
            [&text, "older"]
        );
        assert_eq!(fs::read(sandbox.path("games.pdn.2.bak")).unwrap(), *old);

        let told = Sandbox::with("games.pdn", &old);
        told.run(&format!(
            "replay games.pdn --write games.pdn --encoding {}",
            encoding.name()
        ))
        .ok();
        assert_eq!((told.read("games.pdn"), told.names().len()), (text, 1));
    }
}

#[test]
fn fmt_keeps_the_old_bytes_too() {
    let text = "variant \"Русские шашки\"\nextends russian\n";
    let sandbox = Sandbox::with("mine.rules", WINDOWS_1251.encode(text).0);
    assert!(
        sandbox
            .run("fmt mine.rules")
            .stderr
            .starts_with("warning[encoding-guessed]")
    );
    assert_eq!(sandbox.read("mine.rules"), text);
    assert_eq!(
        fs::read(sandbox.path("mine.rules.bak")).unwrap(),
        *WINDOWS_1251.encode(text).0
    );
}

/// A `replay --write` that stalls on its unread output, halfway through the file.
fn stalled_rewrite(sandbox: &Sandbox, file: &str) -> (Child, Lines<BufReader<ChildStdout>>) {
    let command = format!("replay {file} --write {file} --json");
    stalled(&mut sandbox.command(&command))
}

fn stalled(command: &mut Command) -> (Child, Lines<BufReader<ChildStdout>>) {
    let mut child = command.spawn().unwrap();
    let mut said = BufReader::new(child.stdout.take().unwrap()).lines();
    said.next().unwrap().unwrap();
    (child, said)
}

#[test]
fn a_game_saved_during_a_rewrite_is_there_once() {
    let sandbox = Sandbox::with("club/games.pdn", GAME.repeat(3000));
    #[cfg(unix)]
    std::os::unix::fs::symlink("club/games.pdn", sandbox.path("link.pdn")).unwrap();
    let other_name = if cfg!(unix) {
        "link.pdn"
    } else {
        "club/games.pdn"
    };
    let (mut child, said) = stalled_rewrite(&sandbox, "club/games.pdn");
    sandbox
        .feed(
            &format!("play russian --white human --black human --save {other_name}"),
            "c3-d4\nb6-a5\n",
        )
        .ok();
    assert_eq!(
        (said.count(), child.wait().unwrap().code()),
        (2999, Some(0))
    );
    let text = sandbox.read("club/games.pdn");
    assert!(
        text.starts_with(&GAME.repeat(3000))
            && text.matches("c3-d4").count() == 1
            && text.contains("b6-a5")
    );
    assert_eq!(sandbox.read(other_name), text);
}

#[test]
fn games_saved_at_once_are_all_there() {
    let sandbox = Sandbox::new();
    let play = |seed| {
        sandbox.command(&format!(
            "play thai --white random --black random --seed {seed} --save all.pdn"
        ))
    };
    let children: Vec<_> = (0..6)
        .map(|seed| {
            play(seed)
                .stdout(std::process::Stdio::null())
                .spawn()
                .unwrap()
        })
        .collect();
    for child in children {
        assert_eq!(child.wait_with_output().unwrap().stderr, b"");
    }
    let text = sandbox.read("all.pdn");
    assert_eq!(
        (
            text.matches("[Event ").count(),
            text.matches("[Result \"*\"]").count()
        ),
        (6, 0)
    );
    assert_eq!(sandbox.names(), ["all.pdn"]);
}

#[test]
fn a_closed_pipe_does_not_stop_the_writing() {
    let sandbox = Sandbox::with("games.pdn", GAME.repeat(3000));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let status = sandbox
        .command("replay games.pdn --json --write clean.pdn")
        .stdout(writer)
        .status()
        .unwrap();
    assert_eq!(
        (status.code(), sandbox.read("clean.pdn")),
        (Some(0), GAME.repeat(3000))
    );
}

/// Gives the signals that end a program, less those that the tests inherit as ignored.
#[cfg(unix)]
fn heeded_signals() -> Vec<&'static str> {
    let ends_a_shell = |signal: &&str| {
        let status = Command::new("sh")
            .args(["-c", &format!("kill -{signal} $$")])
            .status();
        !status.unwrap().success()
    };
    let signals = ["INT", "TERM", "HUP"];
    signals.into_iter().filter(ends_a_shell).collect()
}

#[cfg(unix)]
fn interrupt(child: &Child) {
    send_signal(heeded_signals()[0], child);
}

#[cfg(unix)]
#[test]
fn interrupted_selfplay_keeps_its_finished_games() {
    let sandbox = Sandbox::new();
    let child = sandbox
        .command("selfplay english --games 1000000 --depth 2 --pdn games.pdn")
        .spawn()
        .unwrap();
    while fs::metadata(sandbox.path("games.pdn")).map_or(0, |found| found.len()) == 0 {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    interrupt(&child);
    let output = child.wait_with_output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!(
        (output.status.code(), sandbox.names()),
        (Some(130), vec!["games.pdn".to_owned()])
    );
    let games = sandbox.run("replay games.pdn --json").ok().lines().count();
    assert!(
        said.starts_with(&format!("Stopped, with {games} game")),
        "{said}"
    );
}

#[cfg(unix)]
#[test]
fn an_interrupted_rewrite_leaves_the_file_and_nothing_else() {
    let sandbox = Sandbox::with("games.pdn", "[GameType \"21\"] 11-15 *\n".repeat(3000));
    let (mut child, _said) = stalled_rewrite(&sandbox, "games.pdn");
    interrupt(&child);
    assert_eq!(
        (child.wait().unwrap().code(), sandbox.names()),
        (Some(130), vec!["games.pdn".to_owned()])
    );
    assert_eq!(
        sandbox.read("games.pdn"),
        "[GameType \"21\"] 11-15 *\n".repeat(3000)
    );
}

#[cfg(unix)]
#[test]
fn an_ignored_signal_stays_ignored_and_the_others_still_clean_up() {
    for ignored in ["INT", "TERM", "HUP"] {
        let sandbox = Sandbox::with("games.pdn", GAME.repeat(3000));
        let rewrite = "replay games.pdn --write games.pdn --json";
        let mut command = sandbox.command_after(&format!("trap '' {ignored}"), rewrite);

        let (mut child, said) = stalled(&mut command);
        send_signal(ignored, &child);
        let ended = (said.count(), child.wait().unwrap().code());
        assert_eq!(ended, (2999, Some(0)), "{ignored}");

        for signal in heeded_signals().into_iter().filter(|it| *it != ignored) {
            let (mut child, _said) = stalled(&mut command);
            send_signal(signal, &child);
            assert_eq!(
                (child.wait().unwrap().code(), sandbox.names()),
                (Some(130), vec!["games.pdn".to_owned()]),
                "{signal} with {ignored} ignored"
            );
        }
    }
}

#[test]
fn a_file_that_shrinks_around_its_control_characters_stays_text() {
    let (controls, padding) = ("\u{8}".repeat(14), " ".repeat(500));
    let game = format!("[GameType \"20\"]\n{{{controls}}}{padding}1. 32-28 *\n");
    let sandbox = Sandbox::with("old.pdn", game);
    sandbox.run("replay old.pdn --write old.pdn").ok();
    assert_eq!(sandbox.run("replay old.pdn --json").json()["replayed"], 1);
}

/// A limit on the size of files cuts a write short, as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_leaves_only_whole_games() {
    let sandbox = Sandbox::new();
    let selfplay = "selfplay english --games 40 --depth 1 --threads 1 --pdn";
    sandbox.run(&format!("{selfplay} all.pdn")).ok();
    let output = sandbox
        .command_after("ulimit -f 8", &format!("{selfplay} cut.pdn"))
        .output()
        .unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(said.contains("there is no room left"), "{said}");
    assert_eq!(output.status.code(), Some(1));
    let (all, cut) = (sandbox.read("all.pdn"), sandbox.read("cut.pdn"));
    assert!(cut.ends_with("*\n\n"), "{cut}");
    assert!(all.strip_prefix(&cut).unwrap().starts_with("[Event "));
    assert_eq!(sandbox.names(), ["all.pdn", "cut.pdn"]);
}

#[test]
fn a_change_that_keeps_the_size_and_the_time_is_not_written_over() {
    let sandbox = Sandbox::with("games.pdn", GAME.repeat(3000));
    let path = sandbox.path("games.pdn");
    let time = fs::metadata(&path).unwrap().modified().unwrap();
    let (mut child, said) = stalled_rewrite(&sandbox, "games.pdn");
    let edited = GAME.repeat(3000).replacen("23-19", "22-18", 1);
    sandbox.write("games.pdn", &edited);
    let file = fs::File::options().write(true).open(&path).unwrap();
    file.set_modified(time).unwrap();
    drop(file);
    assert_eq!(said.count(), 2999);
    assert_eq!(child.wait().unwrap().code(), Some(0));
    assert!(sandbox.read("games.pdn") == edited);
}
