//! DXP over loopback, with the other end scripted.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    process::{Child, ChildStdout},
    thread,
    time::Duration,
};

use crate::support::{Sandbox, run, transcript};

struct Peer(BufReader<TcpStream>);

impl Peer {
    fn new(stream: TcpStream) -> Self {
        stream
            .set_read_timeout(Some(Duration::from_secs(60)))
            .unwrap();
        Self(BufReader::new(stream))
    }

    fn send(&mut self, message: &str) {
        write!(self.0.get_mut(), "{message}\0").unwrap();
    }

    /// Empty once the connection is closed.
    fn receive(&mut self) -> String {
        let mut bytes = Vec::new();
        let _ = self.0.read_until(0, &mut bytes);
        String::from_utf8(bytes)
            .unwrap()
            .trim_end_matches('\0')
            .to_owned()
    }

    fn ask(&mut self, message: &str) -> String {
        self.send(message);
        self.receive()
    }
}

struct Follower {
    child: Child,
    output: BufReader<ChildStdout>,
    address: String,
}

impl Follower {
    fn start(sandbox: &Sandbox, options: &str) -> Self {
        let mut child = sandbox
            .command(&format!("dxp --port 0 --depth 2 {options}"))
            .spawn()
            .unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap());
        let mut address = String::new();
        output.read_line(&mut address).unwrap();
        let address = address.trim().to_owned();
        Self {
            child,
            output,
            address,
        }
    }

    fn connect(&self) -> Peer {
        Peer::new(TcpStream::connect(&self.address).unwrap())
    }

    fn report(mut self) -> String {
        let mut report = String::new();
        self.output.read_to_string(&mut report).unwrap();
        assert!(self.child.wait().unwrap().success());
        report.replace(concat!(" ", env!("CARGO_PKG_VERSION")), "")
    }
}

impl Drop for Follower {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn request(follower: char, start: &str) -> String {
    format!("R01{:32}{follower}001050{start}", "Tried")
}

/// A start of International with these letters on these squares.
fn position(to_move: char, pieces: &[(usize, char)]) -> String {
    let letter = |square| {
        pieces
            .iter()
            .find(|it| it.0 == square)
            .map_or('e', |it| it.1)
    };
    format!("B{to_move}{}", (1..=50).map(letter).collect::<String>())
}

#[test]
fn the_follower_plays_takes_back_and_ends_games() {
    let sandbox = Sandbox::new();
    let follower = Follower::start(&sandbox, "--games 4 --pdn games.pdn");
    assert!(follower.address.starts_with("127.0.0.1:"));
    let mut peer = follower.connect();

    let shot = position('W', &[(33, 'w'), (28, 'z'), (17, 'z')]);
    assert!(peer.ask(&request('W', &shot)).ends_with(" 0"));
    assert_eq!(&peer.receive()[5..], "3311021728");
    assert_eq!(peer.ask("E10"), "E30");

    assert!(peer.ask(&request('Z', "A")).ends_with(" 0"));
    peer.send("CGood luck");
    assert!(peer.ask("M0001322800").starts_with('M'));
    assert_eq!(peer.ask("B009W"), "K2");
    assert_eq!(peer.ask("B001W"), "K0");
    assert!(peer.ask("M0001322800").starts_with('M'));
    assert_eq!(
        peer.ask("M0001465000"),
        "CYou played the illegal move `46-50`: 50 is blocked by a white man."
    );
    assert_eq!(peer.receive(), "E30");
    peer.send("E11");
    assert_eq!(peer.receive(), "");

    let mut peer = follower.connect();
    assert!(
        peer.ask(&request('Z', &position('W', &[(33, 'w'), (28, 'z')])))
            .ends_with(" 0")
    );
    assert_eq!(peer.ask("M000033220128"), "E10");
    peer.send("E30");
    assert!(peer.ask(&request('Z', "A")).ends_with(" 0"));
    drop(peer);

    insta::assert_snapshot!(follower.report());
    assert!(
        sandbox
            .run("replay games.pdn")
            .ok()
            .starts_with("Replayed 4 games")
    );
}

#[test]
fn the_follower_records_no_claim_and_no_control_character() {
    let sandbox = Sandbox::new();
    let follower = Follower::start(&sandbox, "--games 4 --pdn games.pdn");
    let mut peer = follower.connect();
    // The name fills its 32 bytes.
    let request = format!("R01{:31}Z001001A", "René\x1b[2J\r\n[Result");
    for (claim, answer) in [("E30", "E00"), ("E20", "E00"), ("E10", "E30")] {
        assert!(peer.ask(&request).ends_with(" 0"));
        assert_eq!(peer.ask(claim), answer);
    }
    assert!(peer.ask(&request).ends_with(" 0"));
    assert!(peer.ask("M0001322800").starts_with('M'));
    assert_eq!(peer.ask("E20"), "E00");

    insta::assert_snapshot!(follower.report());
    let games = sandbox.run("replay games.pdn --json").json_lines();
    let results: Vec<_> = games.iter().map(|it| &it["tags"]["Result"]).collect();
    assert_eq!(results, ["*", "*", "0-2", "*"]);
    assert_eq!(games[0]["variant"], "international-fmjd");
    assert_eq!(games[0]["tags"]["White"], "René\u{fffd}[2J\u{fffd} [Result");
}

#[test]
fn the_follower_refuses_what_it_cannot_play_and_goes_on() {
    let follower = Follower::start(&Sandbox::new(), "");
    let mut peer = follower.connect();
    assert!(
        peer.ask(&request('Z', "A").replace("R01", "R02"))
            .ends_with(" 1")
    );
    let long = "R".repeat(1 << 20);
    for faulty in [
        "R01",
        "é",
        &long,
        &request('Z', "BWwz"),
        &request('Z', &position('W', &[(1, 'w')])),
    ] {
        assert!(peer.ask(faulty).starts_with('C'));
        assert!(peer.receive().ends_with(" 2"));
    }
    assert!(peer.ask(&request('Z', "A")).ends_with(" 0"));
}

#[test]
fn the_initiator_plays_the_follower() {
    let follower = Follower::start(&Sandbox::new(), "english --games 2");
    let command = format!(
        "dxp english --connect {} --depth 6 --time 1m",
        follower.address
    );
    assert!(run(&command).ok().contains("2 wins, 0 draws, 0 losses"));
    let report = follower.report();
    assert!(
        report.contains("White wins") && report.contains("Black wins"),
        "{report}"
    );
}

/// A follower that answers our first move with a legal one, and our second with `answers`. If there
/// are none, it closes the connection. It has Black in the first game.
fn scripted_follower(answers: &'static [&str]) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    thread::spawn(move || {
        let mut peer = Peer::new(listener.accept().unwrap().0);
        let (mut moves, mut has_ended) = (0, false);
        while let Some(kind) = peer.receive().chars().next() {
            moves += usize::from(kind == 'M');
            match kind {
                'R' => peer.send(&format!("A{:32}0", "Faulty")),
                'M' if moves == 1 => peer.send("M0000051000"),
                'M' if answers.is_empty() => break,
                'M' => answers.iter().for_each(|answer| peer.send(answer)),
                _ if !has_ended => peer.send("E00"),
                _ => {}
            }
            has_ended = moves > 1 && answers.iter().any(|it| it.starts_with('E'));
        }
    });
    format!("match international --fen W:W46:B5 --opening 0 --json random dxp={address},timeout=2")
}

#[test]
fn a_follower_that_fails_loses_the_game_with_the_reason() {
    let cases: [(&[&str], _); 8] = [
        (&["M0000010200"], "played the illegal move `1-2`"),
        (&["E10"], "resigned"),
        (&["E20"], "claimed a draw that these rules do not give"),
        (&["E00"], "broke the game off"),
        (&["M00"], "sent a bad message: a square cannot be ``"),
        (&["K0"], "sent `K0` out of turn"),
        (&["CStill thinking"], "stalled, with no move in 2s"),
        (&[], "closed the connection"),
    ];
    for (answers, reason) in cases {
        let standing = run(&format!("{} --games 1", scripted_follower(answers))).json();
        assert_eq!([&standing["wins"], &standing["games"]], [1, 1]);
        assert_eq!(standing["forfeits"][0]["reason"], reason);
    }
}

#[test]
fn a_game_that_is_stopped_at_the_move_limit_is_unfinished() {
    // The longest clock, of 999 minutes, is then for two moves.
    for answers in [&["E00"], &["E20"], &["E30"]] {
        let standing = run(&format!("{},time=8h --games 1", scripted_follower(answers))).json();
        assert_eq!([&standing["draws"], &standing["unfinished"]], [1, 1]);
        assert_eq!(standing["forfeits"], serde_json::json!([]));
    }
}

#[test]
fn stop_code_1_ends_the_match_and_loses_no_game() {
    let resigned = run(&format!("{} --games 4", scripted_follower(&["E11"])));
    assert_eq!(resigned.json_lines()[0]["games"], 1);
    let left = run(&format!(
        "{} --games 4",
        scripted_follower(&["CClosing", "E01"])
    ));
    assert!(left.stdout.is_empty() && left.stderr.contains("it said: Closing"));
    for run in [resigned, left] {
        assert_eq!(run.status, 1);
        assert!(run.stderr.contains("wants no more games"), "{}", run.stderr);
    }
}

#[test]
fn rules_that_the_protocol_cannot_write_are_refused() {
    let large = Sandbox::with(
        "large.rules",
        "variant \"L\"; extends turkish; board 10 x 10 plain",
    );
    insta::assert_snapshot!(transcript(&["dxp lasca"]) + &large.transcript(&["dxp large.rules"]));
}
