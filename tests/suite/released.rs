//! Uses each item of the library as a program of its day would, with the types spelt out.
//!
//! What is here changes only with an upgrade step in `CHANGELOG.md`.

use std::{error, fmt::Debug, hash::Hash, ops::Range, time::Duration};

use draughtsman::{
    Code, Diagnostic, Error, Files, Game, Location, Move, Outcome, Piece, Position,
    PositionBuilder, Progress, Reason, Route, Side, Square, Variant, endgame, engine, explain, pdn,
    perft,
};

fn crosses_threads<T: Debug + Send + Sync>() {}
fn is_a_value<T: Clone + Debug + Send + Sync>() {}
fn is_a_key<T: Eq + Hash>() {}

#[test]
fn variants_positions_and_games() -> Result<(), Error> {
    is_a_value::<(
        Variant,
        Position,
        Move,
        Game,
        Outcome,
        Piece,
        Square,
        Side,
        Error,
        Diagnostic,
    )>();
    let names: Vec<&'static str> = Variant::bundled_names().collect();
    assert!(names.contains(&"italian"));
    let variant: Variant = Variant::bundled("RUSSIAN")?;
    let size: [u8; 2] = [variant.width(), variant.height()];
    assert_eq!((variant.title(), size), ("Russian draughts", [8, 8]));
    let leaves: u128 = variant.start().perft(3_u32)?;
    assert_eq!(leaves, 302);

    let position: Position = variant.position("W:Wb6:Bc7")?;
    let b6: Square = Square::new(1_u8, 5_u8).unwrap();
    assert_eq!(
        (b6.column(), b6.row(), b6.to_string().as_str()),
        (1_u8, 5_u8, "b6")
    );
    let man: Piece = position.piece_at(b6).unwrap();
    assert_eq!((man.side().opponent(), man.is_king()), (Side::Black, false));
    assert_eq!(position.pieces().next(), Some((b6, man)));
    let capture: Move = position.parse_move("b6:d8")?;
    assert_eq!(position.moves()?, std::slice::from_ref(&capture));
    let route: Route = position.route(&capture)?;
    let path: Vec<Option<Square>> = route.path().map(Some).collect();
    assert_eq!(path, [capture.from(), capture.to()]);
    assert_eq!((route.captured().count(), route.as_move()), (1, &capture));
    assert_eq!(
        (
            capture.pieces_taken(),
            capture.is_capture(),
            capture.crowns()
        ),
        (1_u32, true, true)
    );
    let after: Position = position.play(&capture)?;
    assert_eq!(
        (after.fen().as_str(), after.variant().width()),
        ("B:WKd8:B", 8)
    );

    let mut game = Game::new(position);
    game.play(&capture)?;
    let outcome: Outcome = game.outcome().unwrap();
    let reason: &'static str = outcome.reason().name();
    assert_eq!((outcome.winner(), reason), (Some(Side::White), "no-moves"));
    assert_eq!(game.moves(), [capture]);
    assert!(game.undo() && game.position().side_to_move() == Side::White);
    Ok(())
}

#[test]
fn errors() {
    assert_eq!(
        Variant::open("absent.rules").unwrap_err().code().name(),
        "unreadable"
    );
    let error: Error = Variant::from_text("variant \"X\"\nextends thai\ngoal norml").unwrap_err();
    let fault: &Diagnostic = &error.diagnostics()[0];
    let codes: [&'static str; 2] = [error.code().name(), fault.code().name()];
    assert_eq!(codes, ["unknown-value"; 2]);
    let place: [Option<usize>; 2] = [fault.line(), fault.column()];
    assert_eq!(
        (fault.is_error(), fault.file(), place),
        (true, Some("text"), [Some(3), Some(6)])
    );
    assert!(fault.message().contains("norml") && fault.advice().unwrap().contains("normal"));

    let span: Range<Location> = fault.span().unwrap();
    assert_eq!((span.end.line, span.end.column), (3, 11));
    assert_eq!([error.code(), fault.code()], [Code::UnknownValue; 2]);
    assert_eq!(Code::UnknownValue.name(), Code::UnknownValue.to_string());
    let boxed: Box<dyn error::Error + Send + Sync> = error.into();
    assert!(boxed.to_string().contains("unknown-value"));
}

#[test]
fn building_and_loading() -> Result<(), Error> {
    is_a_key::<(
        Move,
        Position,
        Code,
        Reason,
        Location,
        endgame::Material,
        endgame::Value,
    )>();
    is_a_value::<(PositionBuilder, Progress)>();
    let files: Files = Files::in_memory().with("mine.rules", "variant \"Mine\"; extends russian");
    let variant = Variant::load("mine.rules", &files)?;
    assert!(Variant::load("mine.rules", &Files::on_disk()).is_err());

    let [a1, c1] = [Square::new(0, 0).unwrap(), Square::new(2, 0).unwrap()];
    let builder = Position::builder(&variant).put(a1, Piece::man(Side::White));
    let position = builder
        .put(c1, Piece::king(Side::White))
        .side_to_move(Side::Black)
        .build()?;
    let material: endgame::Material = position.material(Side::White);
    assert_eq!([material.men(), material.kings()], [1_u16, 1]);
    assert_eq!(
        position.to_builder().remove(c1).build()?,
        variant.position("B:Wa1:B")?
    );
    let game = Game::new(position.clone());
    assert_eq!(
        (game.start(), game.outcome().map(Outcome::reason)),
        (position, Some(Reason::NoMoves))
    );
    Ok(())
}

#[test]
fn counting_searching_and_solving() -> Result<(), Error> {
    crosses_threads::<(perft::Perft, engine::Engine, endgame::Tablebase)>();
    is_a_value::<(
        perft::Options,
        engine::Options,
        engine::Limits,
        engine::SearchResult,
        engine::Score,
    )>();
    let variant = Variant::bundled("english")?;
    let hour = Duration::from_secs(3600);
    let progress = Progress::new()
        .with_time_limit(hour)
        .with_observer(|_: &Progress| {});
    let options = perft::Options::default()
        .with_threads(2_usize)
        .with_cache(1_usize << 20);
    assert_eq!(
        perft::Perft::new(&variant, options).count(&variant.start(), 6, &progress)?,
        36_768
    );
    assert_eq!(
        (progress.fraction(), progress.is_cancelled()),
        (1.0_f64, false)
    );

    let position = variant.position("W:WK22:BK18")?;
    let options = engine::Options::default()
        .with_memory(1_usize << 16)
        .with_seed(3_u64);
    let mut engine = engine::Engine::new(&variant, options);
    assert_eq!(engine.memory_bytes(), 1 << 16);
    let limits = engine::Limits::NONE
        .with_nodes(9_000_u64)
        .with_move_time(hour);
    let found = engine.search(
        &Game::new(position.clone()),
        limits.with_clock(hour, hour, Some(9_u32)),
    )?;
    assert_eq!(
        (found.score().plies_to_end(), found.score().hundredths() > 0),
        (Some(1_i32), true)
    );
    assert!(found.depth() > 0_u32 && found.nodes() > 0_u64 && found.time() < hour);

    let king = endgame::Material::new(0_u8, 1_u8);
    let tablebase = endgame::Tablebase::solve(&variant, king, king, 1_usize << 20, &progress)?;
    assert_eq!(tablebase.value(&position), Some(endgame::Value::Win(1_u16)));
    assert_eq!(tablebase.best_line(&position)?, found.line());
    Ok(())
}

#[test]
fn explaining() -> Result<(), Error> {
    is_a_value::<(explain::Checked, explain::Ruling, explain::Difference)>();
    let files = Files::in_memory().with(
        "mine.rules",
        "variant \"Mine\"; extends russian; capture { obligation optional }",
    );
    let checked: explain::Checked = explain::check("mine.rules", &files, &Progress::new());
    assert!(checked.diagnostics().is_empty());

    let russian = Variant::bundled("russian")?;
    let difference = explain::diff(checked.variant().unwrap(), &russian, &Progress::new())?;
    let setting: &explain::SettingDifference = &difference.settings()[0];
    assert_eq!(
        (setting.name(), setting.values()),
        ("capture.obligation", ["optional", "mandatory"])
    );
    let witness: &explain::Witness = difference.witness().unwrap();
    let [only_mine, only_russian]: [&[Route]; 2] = witness.moves_only_in();
    assert!(only_russian.is_empty() && !difference.to_string().is_empty());

    let position = russian.position(&witness.game().position().fen())?;
    let refusal: explain::Refusal = match explain::why(&position, &only_mine[0].to_string())? {
        explain::Ruling::Legal(legal) => panic!("{legal} is not legal"),
        explain::Ruling::Illegal(refusal) => refusal,
    };
    assert_eq!(refusal.setting(), Some(setting.name()));
    assert!(refusal.diagnostic().message().ends_with(refusal.reason()));
    Ok(())
}

#[test]
fn reading_and_writing_pdn() -> Result<(), Error> {
    crosses_threads::<(pdn::Record, pdn::Replay)>();
    assert!(pdn::Reader::open("absent.pdn").is_err());
    let text = "[GameType \"21\"] 1. 11-15 0-1";
    let records: Vec<pdn::Record> =
        pdn::Reader::new(text.as_bytes())?.collect::<Result<_, Error>>()?;
    let record = &records[0];
    assert_eq!(
        (record.number(), record.tag("gametype")),
        (1_u64, Some("21"))
    );
    assert_eq!(
        record.tags().collect::<Vec<(&str, &str)>>(),
        [("GameType", "21")]
    );
    assert_eq!(record.result().as_deref(), Some("0-1"));

    let replay: pdn::Replay = record.replay();
    assert!(replay.error().is_none() && replay.warnings().is_empty());
    assert_eq!(replay.moves(), replay.game().unwrap().moves());
    assert!(
        record
            .replay_as(&Variant::bundled("turkish")?)
            .error()
            .is_some()
    );
    let written: String = pdn::write(replay.game().unwrap(), &[("Site", "Here")])?;
    assert!(written.contains("[Site \"Here\"]"));
    Ok(())
}

#[test]
fn columns_and_wins_by_material() -> Result<(), Error> {
    let a1 = Square::new(0, 0).unwrap();
    let pieces = [Piece::man(Side::White), Piece::king(Side::Black)];
    let position = Position::builder(&Variant::bundled("lasca")?)
        .put_column(a1, pieces)
        .build()?;
    assert_eq!(position.column(a1).collect::<Vec<Piece>>(), pieces);

    let lost = Game::new(Variant::bundled("ghanaian")?.position("W:W50:B1,2")?);
    let reason = lost.outcome().map(|outcome| outcome.reason());
    assert!(reason == Some(Reason::Material) && reason != Some(Reason::Unchanged));
    Ok(())
}

#[test]
fn weights_and_endgame_tables() -> Result<(), Error> {
    is_a_value::<engine::Weights>();
    let english = Variant::bundled("english")?;
    let stored: engine::Weights = engine::Weights::open(
        concat!(env!("CARGO_MANIFEST_DIR"), "/weights/english.weights"),
        &english,
    )?;
    let built_in: Option<engine::Weights> = engine::Weights::built_in(&english);
    let options: engine::Options = engine::Options::default().with_endgame_tables(false);
    assert!(built_in.is_some());
    for evaluation in [
        engine::Evaluation::Trained(stored),
        engine::Evaluation::BuiltIn,
        engine::Evaluation::HandCrafted,
    ] {
        let mut engine: engine::Engine =
            engine::Engine::with_evaluation(&english, options, &evaluation)?;
        let found = engine.search(&Game::new(english.start()), engine::Limits::depth(2))?;
        assert_eq!(found.depth(), 2);
    }
    let codes = [
        Code::BadWeights,
        Code::BadGames,
        Code::OtherRules,
        Code::EngineFailed,
    ];
    assert!(
        codes.contains(
            &engine::Weights::open("Cargo.toml", &english)
                .unwrap_err()
                .code()
        )
    );
    Ok(())
}
