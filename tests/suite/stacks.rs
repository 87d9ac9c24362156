//! Columns, from a FEN to a saved game.

use draughtsman::{Code, Game, Piece, Position, Reason, Side, Square, Variant};
use insta::assert_snapshot;

use crate::support::{Sandbox, extending, run, transcript, variant};

fn bundled(name: &str) -> Variant {
    Variant::bundled(name).unwrap()
}

fn after(name: &str, fen: &str, line: &str) -> Game {
    let mut game = Game::new(variant(name).position(fen).unwrap());
    for text in line.split_whitespace() {
        assert_eq!(game.outcome(), None, "before {text}");
        game.play(&game.position().parse_move(text).unwrap())
            .unwrap();
    }
    game
}

#[test]
fn one_line_stacks_any_game() {
    let game = after(
        "international; capture { prisoners stacked }",
        "W:W28:B23/w,K13",
        "28x8",
    );
    assert_eq!(game.position().fen(), "B:Wf6,e9/bB:B");
}

#[test]
fn a_fen_is_read_as_people_type_it() {
    let clean = bundled("bashni").position("W:Wc3/bB,Kd4/w:Bf6").unwrap();
    for fen in [
        "w:wC3/bB kD4/w:bF6.",
        "W:W c3 / bB, K d4/w :Bf6",
        "[FEN \"W:W22/bB,K18/w:B11\"]",
    ] {
        assert_eq!(bundled("bashni").position(fen).unwrap(), clean, "{fen}");
    }
    assert_ne!(
        bundled("bashni").position("W:Wc3/Bb,Kd4/w:Bf6").unwrap(),
        clean
    );
}

#[test]
fn faulty_columns() {
    let tower =
        |height: usize| format!("moves bashni --json --fen W:Wc3/{}:Bh8", "b".repeat(height));
    assert_snapshot!(transcript(&[
        "moves russian --fen W:Wc3/b:Bh8",
        "moves bashni --fen W:Wc3/:Bh8",
        "moves bashni --fen W:Wc3/bk:Bh8",
        "moves bashni --fen W:W29-32/b:Bh8",
        &tower(63),
        &tower(62),
        "hub lasca",
    ]));
}

#[test]
fn the_order_of_prisoners_tells_two_captures_apart() {
    let ends = |fen| {
        let position = bundled("lasca").position(fen).unwrap();
        let moves = position.moves().unwrap();
        let mut ends: Vec<_> = moves
            .iter()
            .map(|it| position.play(it).unwrap().fen())
            .collect();
        ends.sort();
        ends
    };
    assert_eq!(
        ends("W:WKc1:Bb2,b4,d4,Kd2"),
        ["B:WKc1/Bbbb:B", "B:WKc1/bbbB:B"]
    );
    assert_eq!(ends("W:WKc1:Bb2,b4,d4,d2"), ["B:WKc1/bbbb:B"]);
}

#[test]
fn a_column_that_is_jumped_twice_is_named_twice() {
    let position = bundled("bashni").position("W:Wc3:Bd4/B,f4,f2,d2").unwrap();
    let capture = position.parse_move("c3xe5").unwrap();
    let taken: Vec<String> = position
        .route(&capture)
        .unwrap()
        .captured()
        .map(|it| it.to_string())
        .collect();
    assert_eq!(taken, ["d4", "f4", "f2", "d2", "d4"]);
    assert_eq!(position.play(&capture).unwrap().fen(), "B:We5/bbbbB:B");
}

#[test]
fn a_man_uncovered_in_its_zone_is_crowned_only_when_it_lands_there() {
    let rules = "lasca; promotion { zone 2 }";
    let game = after(rules, "W:Wc5,a1:Bd6/w,g5", "c5xe7 g5-f4");
    assert_eq!(game.position().fen(), "W:Wa1,d6,Ke7/b:Bf4");
    assert!(game.position().parse_move("d6-c7").unwrap().crowns());
}

#[test]
fn repetition_is_seen_across_captures() {
    let rules = "bashni; board 3 x 3 plain; setup rows 1; man { move all; capture all }
        capture { obligation optional; continuation optional }
        promotion { timing never }; draw { repetition 2 }";
    let line = "a1-a2 b2-c2 a2-b2 c2xa2 a3xa1 b2-a3 a2-b2 a3xc1 b2-a3 c1-b2";
    let game = after(rules, "W:Wa1/b,a3:Bb2/w,c3/wb", line);
    assert_eq!(
        game.outcome().map(|it| it.reason()),
        Some(Reason::Repetition)
    );
}

#[test]
fn the_builder_keeps_columns_where_the_rules_have_them() {
    let c3 = Square::new(2, 2).unwrap();
    let column = [Piece::king(Side::White), Piece::man(Side::Black)];
    let build = |name, pieces: &[Piece]| {
        Position::builder(&bundled(name))
            .put_column(c3, pieces.to_vec())
            .build()
    };
    let built = build("lasca", &column).unwrap();
    assert_eq!(built.fen(), "W:WKc3/b:B");
    assert_eq!(built.to_builder().build().unwrap(), built);
    assert_eq!(built.column(c3).collect::<Vec<_>>(), column);
    for refused in [
        build("russian", &column),
        build("lasca", &column.repeat(33)),
    ] {
        assert_eq!(refused.unwrap_err().code(), Code::BadPosition);
    }
}

#[test]
fn columns_are_drawn_and_explained() {
    let sandbox = Sandbox::with(
        "points.rules",
        extending("alquerque; capture { prisoners stacked }"),
    );
    assert_snapshot!(sandbox.transcript(&[
        "show lasca --play 'c3-d4 e5xc3 b2xd4'",
        "moves bashni --fen W:WKc3/wwbbbbbbBb,g3/b:Bd4/w",
        "moves points.rules --play 'd3-c3 b3xd3'",
        "show lasca --svg --fen W:WKa1/bB:Bg7",
        "why bashni c1xg5xe7xc5xg1 --fen W:WKc1:Be3/w,f6,d6,f2",
        "why lasca c3xe5xc3 --fen W:WKc3:Bd4/b",
        "diff russian bashni",
    ]));
}

#[test]
fn a_game_from_columns_is_saved_and_resumed() {
    let sandbox = Sandbox::with(
        "mine.rules",
        extending("thai; capture { prisoners stacked }"),
    );
    let play = |options: &str, input: &str| {
        sandbox
            .feed(
                &format!("play {options} --white human --black human"),
                input,
            )
            .ok()
    };
    play(
        "mine.rules --fen W:Wc3/B:Bd4/b,h8/w --save game.pdn",
        "c3xe5\nquit\n",
    );
    std::fs::remove_file(sandbox.path("mine.rules")).unwrap();
    play("--resume game.pdn", "d4-e3\nquit\n");
    assert_eq!(
        sandbox.run("replay game.pdn --json").json()["fen"],
        "W:We5/Bb:Be3,h8/w"
    );
}

#[test]
fn a_setup_among_the_moves_may_have_columns() {
    let game = "[Variant \"Lasca\"]\n1. c3-d4 /FEN \"W:Wc3/b:Bd4/w\"/ 1. c3xe5 *\n";
    let replayed = Sandbox::with("game.pdn", game)
        .run("replay game.pdn --json")
        .json();
    assert_eq!(replayed["fen"], "B:Wd4,e5/bb:B");
}

#[test]
fn shards_threads_and_the_cache_add_up() {
    let count = |options: &str| -> u64 {
        run(&format!("perft bashni 7 {options}"))
            .ok()
            .trim()
            .parse()
            .unwrap()
    };
    let shards: u64 = (1..=3).map(|nth| count(&format!("--shard {nth}/3"))).sum();
    assert_eq!([shards, count("--threads 2 --cache 1")], [189_912; 2]);
}

#[test]
fn vast_numbers_of_captures_are_refused() {
    let rules =
        "turkish; man { capture flying all }; capture { prisoners stacked; reversal allowed }";
    let columns = "b2/bbb,d2/bbb,f2/bbb,b4/bbb,d4/bbb,f4/bbb,b6/bbb,d6/bbb,f6/bbb";
    let position = variant(rules)
        .position(&format!("W:Wa1:B{columns}"))
        .unwrap();
    assert_eq!(position.moves().unwrap_err().code(), Code::TooManyJumps);
}

#[test]
fn hub_refuses_stacks_by_name() {
    let said = Sandbox::new()
        .feed(
            "hub",
            "hub\nset-param name=variant value=bashni\ninit\nquit\n",
        )
        .ok();
    assert!(
        said.contains("`bashni` has `prisoners stacked`") && !said.contains(" lasca "),
        "{said}"
    );
}
