//! The public interface.

use draughtsman::{Error, Game, Move, Position, Side, Square, Variant};

#[test]
fn values_can_cross_threads() {
    fn shared<T: Send + Sync + Clone + 'static>(value: T) -> T {
        std::thread::spawn(move || value).join().unwrap()
    }
    let start: Position = shared(shared(Variant::bundled("english").unwrap()).start());
    let first: Move = shared(start.parse_move("11-15").unwrap());
    let error: Error = shared(start.parse_move("11-17").unwrap_err());
    assert_eq!((first.to_string().as_str(), error.code()), ("11-15", "illegal-move"));
    assert_eq!(shared(Game::new(start)).position().side_to_move(), Side::Black);
}

#[test]
fn a_move_of_another_position_is_refused_and_changes_nothing() {
    let mut game = Game::new(Variant::bundled("russian").unwrap().start());
    let first = game.position().parse_move("c3-d4").unwrap();
    let foreign = Variant::bundled("canadian").unwrap().start().moves().unwrap().remove(0);
    game.play(&first).unwrap();
    for wrong in [&first, &foreign] {
        assert_eq!(game.play(wrong).unwrap_err().code(), "illegal-move");
    }
    assert_eq!(game.moves().unwrap(), [first]);
    assert!(game.undo() && !game.undo());
    assert_eq!(game.position().fen(), game.position().variant().start().fen());
}

#[test]
fn squares_off_the_board_hold_nothing() {
    let start = Variant::bundled("english").unwrap().start();
    assert_eq!(
        start.piece_at(Square::new(0, 0).unwrap()).map(|piece| (piece.side(), piece.is_king())),
        Some((Side::White, false))
    );
    assert_eq!([(1, 0), (15, 15)].map(|(column, row)| start.piece_at(Square::new(column, row).unwrap())), [None, None]);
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
        assert_eq!(variant.position(fen).unwrap().fen(), "B:WKa1,b4,d4,f4:Bj10", "{fen}");
    }
    let wide = Variant::bundled("canadian").unwrap();
    assert_eq!(wide.position("W:WK3,k3").unwrap().fen(), "W:Wk3,Kf12:B");
}

#[test]
fn moves_are_read_as_people_write_them() {
    let start = Variant::bundled("russian").unwrap().start();
    for text in ["c3-d4", "C3:D4", "c3xd4", "c3d4", "cd4", "22-18", "022X18", "c3–d4!?"] {
        assert_eq!(start.parse_move(text).unwrap().to_string(), "c3-d4", "{text}");
    }
    let fork = Variant::bundled("english").unwrap().position("W:We1:Bd2,f2,d4,f4").unwrap();
    assert_eq!(fork.parse_move("e1xe5").unwrap_err().code(), "ambiguous-move");
    assert_eq!(fork.parse_move("e1xc3xe5").unwrap().to_string(), "31x22x15");
}
