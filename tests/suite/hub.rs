//! The Hub protocol, spoken to a running engine.

use std::{
    io::{BufRead, BufReader, Lines, Write},
    process::{Child, ChildStdout},
};

use crate::support::Sandbox;

struct Engine {
    child: Child,
    answers: Lines<BufReader<ChildStdout>>,
    _folder: Sandbox,
}

impl Engine {
    fn start(variant: &str) -> Self {
        let folder = Sandbox::new();
        let mut child = folder.command(&format!("hub {variant}")).spawn().unwrap();
        Self {
            answers: BufReader::new(child.stdout.take().unwrap()).lines(),
            child,
            _folder: folder,
        }
    }

    /// The next answer that is not `info`.
    fn ask(&mut self, lines: &str) -> String {
        writeln!(self.child.stdin.as_ref().unwrap(), "{lines}").unwrap();
        self.answers
            .by_ref()
            .map(Result::unwrap)
            .find(|line| !line.starts_with("info"))
            .unwrap()
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        assert!(self.child.wait().unwrap().success() || std::thread::panicking());
    }
}

#[test]
fn start_up_and_bad_lines() {
    let lines = "hub\nset-param name=hash value=4\nset-param name=book \
                 value=false\ninit\n\ndance\npos pos=Wbw\ngo think\npos moves=\"11-15 \
                 11-15\"\npos moves=\"11-15\nlevel depth=deep\nlevel\nset-param name=variant \
                 value=chess\nping extra=\"a b\"\nquit\nping\n";
    insta::assert_snapshot!(
        Sandbox::new()
            .feed("hub english", lines)
            .transcript()
            .replace(env!("CARGO_PKG_VERSION"), "[version]")
    );
}

#[test]
fn captures_list_the_pieces_taken_in_any_order() {
    let mut engine = Engine::start("international");
    let position: String = (1..=50)
        .map(|square| {
            if [5, 12, 22].contains(&square) {
                'b'
            } else if square == 28 {
                'w'
            } else {
                'e'
            }
        })
        .collect();
    assert_eq!(
        engine.ask(&format!("pos pos=W{position}\nlevel depth=3\ngo think")),
        "done move=28x8x12x22 ponder=5-10"
    );
    assert!(
        engine
            .ask(&format!(
                "pos pos=W{position} moves=\"28x08x22x12\"\ngo think"
            ))
            .starts_with("done move=5-10")
    );
}

#[test]
fn every_kind_of_level_ends_in_a_move() {
    let mut engine = Engine::start("frisian");
    for level in [
        "depth=2",
        "nodes=1",
        "move-time=0.01",
        "time=0.2",
        "moves=5 time=0.1",
        "time=-1 inc=0.05",
        "depth=2 time=1e300",
    ] {
        assert!(
            engine
                .ask(&format!("new-game\npos\nlevel {level}\ngo think"))
                .starts_with("done move="),
            "{level}"
        );
    }
}

#[test]
fn it_listens_while_it_searches() {
    let mut engine = Engine::start("international");
    assert_eq!(engine.ask("level infinite\ngo analyze\nping"), "pong");
    assert!(engine.ask("stop").starts_with("done move="));
    assert_eq!(engine.ask("level move-time=0.01\ngo ponder\nping"), "pong");
    assert!(engine.ask("ponder-hit").starts_with("done move="));
    // The end of input, when the engine is dropped, must stop this search too.
    assert_eq!(engine.ask("level infinite\ngo analyze\nping"), "pong");
}

#[test]
fn the_search_knows_the_draw_rules() {
    // Two kings down, Black can only save the game by bringing the position about a third time.
    let position: String = (1..=32)
        .map(|square| {
            if square == 1 {
                'B'
            } else if square >= 30 {
                'W'
            } else {
                'e'
            }
        })
        .collect();
    let moves = "32-28 1-6 28-32 6-1 32-28 1-6 28-32";
    assert_eq!(
        Engine::start("english").ask(&format!(
            "pos pos=W{position} moves=\"{moves}\"\nlevel depth=6\ngo think"
        )),
        "done move=6-1"
    );
}

#[test]
fn moves_can_be_numbered_from_another_corner() {
    let (mut engine, position) = (
        Engine::start("russian"),
        format!("Web{}w{}", "e".repeat(26), "e".repeat(3)),
    );
    assert!(
        engine
            .ask(&format!("pos pos={position}\nlevel depth=1\ngo think"))
            .starts_with("done move=29-25")
    );
    let answer = engine.ask(&format!(
        "set-param name=move-origin value=bottom-left\npos pos={position}\ngo think"
    ));
    assert!(answer.starts_with("done move=1-5"));
}

#[test]
fn variants_go_by_scans_names_too() {
    // Giving the last man away wins the losing game, and loses the others.
    let position = format!(
        "pos pos=W{}b{}w{}\nlevel depth=4\ngo think",
        "e".repeat(21),
        "e".repeat(10),
        "e".repeat(17)
    );
    let gives_away = |start: &str, name: &str| {
        let answer =
            Engine::start(start).ask(&format!("set-param name=variant value={name}\n{position}"));
        assert!(answer.starts_with("done"), "{answer}");
        answer.starts_with("done move=33-28")
    };
    assert!(
        gives_away("", "losing")
            && gives_away("", "antidraughts")
            && gives_away("frisian", "losing")
    );
    assert!(
        !gives_away("", "normal") && !gives_away("", "bt") && !gives_away("antidraughts", "normal")
    );
    assert!(
        Engine::start("english").ask("set-param name=variant value=normal\npos moves=11-15\nping")
            == "pong"
    );
}

#[test]
fn no_move_is_given_under_a_variant_that_is_not_known() {
    let mut engine = Engine::start("");
    assert!(
        engine
            .ask("set-param name=variant value=chess")
            .starts_with("error")
    );
    assert!(engine.ask("level depth=1\ngo think").starts_with("error"));
    assert!(
        engine
            .ask("set-param name=variant value=normal\ngo think")
            .starts_with("done")
    );
}

#[test]
fn the_usual_game_is_not_drawn_while_men_move() {
    // After 49 plies without a capture, in which both sides' men have moved, White is far ahead.
    let pieces = [
        (1, 'B'),
        (5, 'b'),
        (36, 'w'),
        (46, 'w'),
        (47, 'W'),
        (48, 'W'),
        (49, 'W'),
    ];
    let variant = draughtsman::Variant::bundled("international").unwrap();
    let mut game = draughtsman::Game::new(variant.position("B:W36,46,K47,K48,K49:BK1,5").unwrap());
    let mut random = fastrand::Rng::with_seed(1);
    let mut moves = Vec::new();
    while moves.len() < 49 {
        let chosen = random.choice(game.position().moves().unwrap()).unwrap();
        let text = game.position().route(&chosen).unwrap().to_string();
        game.play(&chosen).unwrap();
        let is_quiet = |it: &draughtsman::Move| !it.is_capture() && !it.crowns();
        if game.outcome().is_none() && game.position().moves().unwrap().iter().all(is_quiet) {
            moves.push(text);
        } else {
            game.undo();
        }
    }
    let letter = |square| {
        pieces
            .iter()
            .find(|it| it.0 == square)
            .map_or('e', |it| it.1)
    };
    let position: String = (1..=50).map(letter).collect();
    let is_drawn = |start: &str, setting: &str| {
        let mut engine = Engine::start(start);
        let moves = moves.join(" ");
        let lines =
            format!("{setting}\npos pos=B{position} moves=\"{moves}\"\nlevel depth=1\ngo analyze");
        writeln!(engine.child.stdin.as_ref().unwrap(), "{lines}").unwrap();
        let info = engine.answers.next().unwrap().unwrap();
        assert!(info.starts_with("info"), "{info}");
        info.contains("score=0.00")
    };
    let [normal, standard] =
        ["normal", "standard"].map(|it| format!("set-param name=variant value={it}"));
    assert!(!is_drawn("", "") && !is_drawn("", &standard) && !is_drawn("frisian", &normal));
    assert!(is_drawn("international", "") && is_drawn("international", &normal));
}
