//! Tests the public interface.

use std::{collections::HashSet, io, time::Duration};

use draughtsman::{
    Code, Error, Files, Game, Move, Piece, Position, Progress, Side, Square, Variant,
    endgame::{Material, Tablebase},
    explain, pdn, perft,
};

use crate::support::variant;

#[test]
fn values_can_cross_threads() {
    fn shared<T: Send + Sync + Clone + 'static>(value: T) -> T {
        std::thread::spawn(move || value).join().unwrap()
    }
    let start: Position = shared(shared(Variant::bundled("english").unwrap()).start());
    let first: Move = shared(start.parse_move("11-15").unwrap());
    let error: Error = shared(start.parse_move("11-17").unwrap_err());
    assert_eq!(
        (
            start.route(&first).unwrap().to_string().as_str(),
            error.code().name()
        ),
        ("11-15", "illegal-move")
    );
    assert_eq!(
        shared(Game::new(start)).position().side_to_move(),
        Side::Black
    );
}

#[test]
fn a_move_of_another_position_is_refused_and_changes_nothing() {
    let mut game = Game::new(Variant::bundled("russian").unwrap().start());
    let first = game.position().parse_move("c3-d4").unwrap();
    let foreign = Variant::bundled("canadian")
        .unwrap()
        .start()
        .moves()
        .unwrap()
        .remove(0);
    game.play(&first).unwrap();
    for wrong in [&first, &foreign] {
        assert_eq!(game.play(wrong).unwrap_err().code().name(), "illegal-move");
    }
    assert_eq!(game.moves(), [first]);
    assert!(game.undo() && !game.undo());
    assert_eq!(
        game.position().fen(),
        game.position().variant().start().fen()
    );
}

#[test]
fn squares_off_the_board_hold_nothing() {
    let start = Variant::bundled("english").unwrap().start();
    assert_eq!(
        start
            .piece_at(Square::new(0, 0).unwrap())
            .map(|piece| (piece.side(), piece.is_king())),
        Some((Side::White, false))
    );
    assert_eq!(
        [(1, 0), (15, 15)].map(|(column, row)| start.piece_at(Square::new(column, row).unwrap())),
        [None, None]
    );
    assert_eq!(Square::new(16, 0), None);
}

#[test]
fn fens_are_read_as_people_write_them() {
    let variant = Variant::bundled("international").unwrap();
    let forms = [
        "B:W31-33,K46:B5",
        "b:b5:wk46,31,32,33",
        " B : W 31 - 33 , K 46 : B 05 . ",
        "[FEN \"B:W31-33,K46:B5:H0:F1\"]",
        "B:Wb4,D4,f4,Ka1:Bj10",
    ];
    for fen in forms {
        assert_eq!(
            variant.position(fen).unwrap().fen(),
            "B:WKa1,b4,d4,f4:Bj10",
            "{fen}"
        );
    }
    let wide = Variant::bundled("canadian").unwrap();
    assert_eq!(wide.position("W:WK3,k3").unwrap().fen(), "W:Wk3,Kf12:B");
}

#[test]
fn moves_are_read_as_people_write_them() {
    let start = Variant::bundled("russian").unwrap().start();
    for text in [
        "c3-d4",
        "C3:D4",
        "c3xd4",
        "c3d4",
        "cd4",
        "22-18",
        "022X18",
        "c3–d4!?",
    ] {
        assert_eq!(
            start
                .route(&start.parse_move(text).unwrap())
                .unwrap()
                .to_string(),
            "c3-d4",
            "{text}"
        );
    }
    let fork = Variant::bundled("english")
        .unwrap()
        .position("W:We1:Bd2,f2,d4,f4")
        .unwrap();
    assert_eq!(
        fork.parse_move("e1xe5").unwrap_err().code().name(),
        "ambiguous-move"
    );
    let chosen = fork.parse_move("e1xc3xe5").unwrap();
    assert_eq!(fork.route(&chosen).unwrap().to_string(), "31x22x15");
}

#[test]
fn a_move_of_another_position_is_made_if_it_is_legal_here() {
    let russian = Variant::bundled("russian").unwrap();
    let step = russian.start().parse_move("c3-d4").unwrap();
    let play_in = |fen| {
        russian
            .position(fen)
            .unwrap()
            .play(&step)
            .map(|after| after.fen())
    };
    assert_eq!(play_in("W:Wc3:Bh8").unwrap(), "B:Wd4:Bh8");
    assert_eq!(play_in("W:Wc3:Bb4").unwrap_err().code(), Code::IllegalMove);

    // The same pieces, under rules that forbid it.
    let relaxed = variant("russian; capture { obligation optional }")
        .position("W:Wc3:Bb4")
        .unwrap();
    let strict = russian.position("W:Wc3:Bb4").unwrap();
    assert!(strict.play(&relaxed.parse_move("c3-d4").unwrap()).is_err());
}

#[test]
fn positions_are_equal_under_rules_that_play_alike() {
    let starts = [
        "russian",
        "russian; notation { squares numeric }",
        "russian; goal giveaway",
    ];
    let starts = starts.map(|rules| variant(rules).start());
    assert!(starts[0] == starts[1] && starts[0] != starts[2]);
    assert_eq!(HashSet::from(starts).len(), 2);
}

#[test]
fn the_builder_refuses_what_a_fen_would() {
    let russian = Variant::bundled("russian").unwrap();
    for (column, row) in [(1, 0), (15, 15), (1, 7)] {
        let builder = Position::builder(&russian)
            .put(Square::new(column, row).unwrap(), Piece::man(Side::White));
        assert_eq!(
            builder.build().unwrap_err().code(),
            Code::BadPosition,
            "{column} {row}"
        );
    }
}

#[test]
fn unsaved_text_can_be_a_parent() {
    let files = Files::in_memory()
        .with(
            "games/parent.rules",
            "variant \"Parent\"; extends english; board 10 x 10 checkered",
        )
        .with("games/child.rules", "variant \"Child\"; extends parent");
    assert_eq!(
        Variant::load("games/child.rules", &files).unwrap().width(),
        10
    );
}

#[test]
fn all_long_work_stops_when_its_time_is_up() {
    let [english, italian] = ["english", "italian"].map(|name| Variant::bundled(name).unwrap());
    let late = Progress::new().with_time_limit(Duration::ZERO);
    let men = Material::new(2, 0);
    let errors = [
        perft::Perft::new(&english, perft::Options::default())
            .count(&english.start(), 30, &late)
            .err(),
        Tablebase::solve(&english, men, men, 1 << 30, &late).err(),
        explain::diff(&english, &variant("english; king { targets men }"), &late).err(),
    ];
    assert_eq!(
        errors.map(|error| error.map(|error| error.code())),
        [Some(Code::Cancelled); 3]
    );

    let counter = perft::Perft::new(&english, perft::Options::default().with_threads(0));
    assert_eq!(
        counter
            .count(&english.start(), 2, &Progress::new())
            .unwrap(),
        49
    );
    assert_eq!(
        counter
            .count(&italian.start(), 2, &Progress::new())
            .unwrap_err()
            .code(),
        Code::WrongVariant
    );
}

#[test]
fn a_count_stops_in_the_middle_of_a_subtree() {
    let english = Variant::bundled("english").unwrap();
    for cache in [0, 1 << 20] {
        let options = perft::Options::default().with_cache(cache);
        let soon = Progress::new().with_time_limit(Duration::from_millis(200));
        let counted = perft::Perft::new(&english, options).count(&english.start(), 30, &soon);
        assert_eq!(counted.unwrap_err().code(), Code::Cancelled);
    }
}

#[test]
fn a_tablebase_answers_only_for_what_it_has_solved() {
    let [english, thai] = ["english", "thai"].map(|name| Variant::bundled(name).unwrap());
    let solve = |white, memory| {
        Tablebase::solve(
            &english,
            white,
            Material::new(0, 1),
            memory,
            &Progress::new(),
        )
    };
    assert_eq!(
        solve(Material::new(255, 255), usize::MAX)
            .unwrap_err()
            .code(),
        Code::OutOfRange
    );
    assert_eq!(
        solve(Material::new(0, 1), 100).unwrap_err().code(),
        Code::OutOfMemory
    );

    let tablebase = solve(Material::new(1, 0), 1 << 20).unwrap();
    assert!(
        tablebase
            .value(&english.position("W:WKa1:BKh8").unwrap())
            .is_some()
    );
    for (position, code) in [
        (english.start(), Code::OutOfRange),
        (thai.position("W:Wa1:BKh8").unwrap(), Code::WrongVariant),
    ] {
        assert_eq!(tablebase.value(&position), None);
        assert_eq!(tablebase.best_line(&position).unwrap_err().code(), code);
    }
}

#[test]
fn a_written_game_reads_back_whatever_tags_it_is_given() {
    let mut game = Game::new(
        variant("thai; goal giveaway")
            .position("W:Wc3:Bh8")
            .unwrap(),
    );
    game.play(&game.position().parse_move("c3-d4").unwrap())
        .unwrap();
    let name = "\"] [FEN \"\\";
    let text = pdn::write(
        &game,
        &[("White", name), ("FEN", "B:W1"), ("GameType", "20")],
    )
    .unwrap();
    let record = pdn::Reader::new(text.as_bytes())
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    assert_eq!(record.tag("White"), Some(name));
    assert_eq!(record.replay().game().unwrap().position(), game.position());
    assert_eq!(
        pdn::write(&game, &[("A] [B", "")]).unwrap_err().code(),
        Code::Syntax
    );
}

#[test]
fn annotations_follow_the_moves_that_are_still_in_a_game() {
    let file = r#"[White "Ann"] [GameType "21"] 1. 11-15! {Old} (1. 9-14) 22-18? {Bold} 1-0"#;
    let record = pdn::Reader::new(file.as_bytes())
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    let replay = record.replay();
    let annotations = record.annotations(&replay).unwrap();
    let mut game = replay.game().unwrap().clone();
    let whole = annotations.write(&game, &[]).unwrap();
    assert_eq!(
        (record.as_str(), &whole),
        (file, &annotations.to_pdn().unwrap())
    );
    assert!(
        whole.contains("[Result \"1-0\"]") && whole.contains("22-18? {Bold}"),
        "{whole}"
    );

    game.undo();
    assert_eq!(
        annotations.write(&game, &[("Site", "Here")]).unwrap(),
        "[White \"Ann\"]\n[GameType \"21\"]\n[Result \"*\"]\n[Site \"Here\"]\n\n\
         1. 11-15! {Old} (1. 9-14) *\n"
    );
    let other = Game::new(game.position().clone());
    assert_eq!(
        annotations.tags(&other).unwrap_err().code(),
        Code::WrongVariant
    );
}

#[test]
fn a_variant_names_its_squares_and_a_game_its_result() {
    let english = Variant::bundled("checkers").unwrap();
    let square = english.parse_square("d6").unwrap();
    assert_eq!(
        (english.squares()[9], english.square_name(square)),
        (square, "10".into())
    );
    assert_eq!(english.square_name(Square::new(15, 15).unwrap()), "p16");
    assert_eq!(
        english.parse_square("33").unwrap_err().code(),
        Code::OutOfRange
    );
    let copy = Variant::from_text(&english.rules_text()).unwrap();
    assert_eq!(
        (english.bundled_name(), copy.bundled_name()),
        (Some("english"), None)
    );

    let game = Game::new(copy.position("W:W:Bd6").unwrap());
    assert_eq!(
        (game.position().written_fen(), pdn::result(&game)),
        ("W:W:B10".into(), "1-0")
    );
    assert_eq!(
        game.describe_outcome().unwrap(),
        "Black wins: White has no move."
    );
}

#[test]
fn a_reader_ends_after_its_stream_fails() {
    struct Broken;
    impl io::Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    let games = format!("[GameType \"21\"] {{{}}} 11-15 *\n", "note ".repeat(20_000)).repeat(30);
    let reader = pdn::Reader::new(io::BufReader::new(io::Read::chain(
        games.as_bytes(),
        Broken,
    )))
    .unwrap();
    let failures: Vec<bool> = reader.map(|record| record.is_err()).collect();
    assert_eq!(
        failures.iter().position(|&has_failed| has_failed),
        Some(failures.len() - 1)
    );
}

#[test]
fn a_move_is_a_small_value() {
    fn copied<T: Copy + std::hash::Hash>(value: T) -> [T; 2] {
        [value; 2]
    }
    assert!(size_of::<Move>() <= 48);
    let start = Variant::bundled("english").unwrap().start();
    let [one, other] = copied(start.sorted_moves().unwrap()[0]);
    assert_eq!(
        (one, format!("{other:?}")),
        (start.parse_move("9-13").unwrap(), "b6-a5".to_owned())
    );
}

#[test]
fn a_move_is_played_only_where_it_is_legal() {
    let random = &mut fastrand::Rng::with_seed(1);
    let mut positions = Vec::new();
    for name in [
        "russian", "bashni", "english", "canadian", "turkish", "frisian",
    ] {
        let start = Variant::bundled(name).unwrap().start();
        let next = |now: &Position| now.play(&random.choice(now.moves().unwrap())?).ok();
        positions.extend(std::iter::successors(Some(start), next).take(80).step_by(4));
    }
    let moves: Vec<Move> = positions
        .iter()
        .flat_map(|it| it.moves().unwrap())
        .collect();
    for position in &positions {
        let legal = position.moves().unwrap();
        for mv in &moves {
            assert_eq!(
                position.play(mv).is_ok(),
                legal.contains(mv),
                "{mv:?} in {position:?}"
            );
        }
    }
}
