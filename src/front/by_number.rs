//! Reads and writes positions and moves as the Hub and DXP protocols do: always by square number.

use crate::{
    Move, Piece, Position, Side, Variant,
    arena::IllegalMove,
    diagnostics::{Error, and_list, printable, quote},
    explain::{Ruling, why},
};

/// Reads a position: the side to move, then one of `wbWBe` for each square.
pub(super) fn read_position(variant: &Variant, text: &str) -> Result<Position, String> {
    let squares = variant.numbering().squares();
    let side_of = |letter: char| {
        Side::BOTH
            .into_iter()
            .find(|side| side.letter() == letter.to_ascii_uppercase())
    };
    let mut letters = text.chars();
    let to_move = letters
        .next()
        .and_then(side_of)
        .ok_or("a position starts with W or B")?;
    if letters.clone().count() != squares.len() {
        return Err(format!(
            "a position of {} has {} squares",
            variant.title(),
            squares.len()
        ));
    }
    let mut pieces = Vec::new();
    for (&square, letter) in squares
        .iter()
        .zip(letters)
        .filter(|&(_, letter)| letter != 'e')
    {
        let piece = Piece::from_letter(letter).ok_or_else(|| {
            format!(
                "{} is not one of w, b, W, B and e",
                quote(&letter.to_string())
            )
        })?;
        pieces.push((square, piece));
    }
    // Read again as a FEN, which refuses a man in its own zone.
    variant
        .position(&Position::from_pieces(variant, to_move, pieces).fen())
        .map_err(message)
}

pub(super) fn write_position(position: &Position) -> String {
    let squares = position.variant().numbering().squares().iter();
    let letters = squares.map(|&square| position.piece_at(square).map_or('e', Piece::letter));
    [position.side_to_move().letter()]
        .into_iter()
        .chain(letters)
        .collect()
}

/// Writes a move as `32-28`, or a capture as its start, its end and the pieces taken: `28x19x23`.
pub(super) fn write_move(variant: &Variant, mv: &Move) -> String {
    let numbers: Vec<String> = numbers(variant, mv).iter().map(u16::to_string).collect();
    numbers.join(if mv.is_capture() { "x" } else { "-" })
}

/// Reads a move. The pieces taken may be in any order, or left out if the start and end are enough.
pub(super) fn read_move(position: &Position, text: &str) -> Result<Move, IllegalMove> {
    let variant = position.variant();
    let refusal = |text: &str, why: String| IllegalMove {
        text: printable(text),
        why,
    };
    let mut given: Vec<u16> = text
        .split(['-', 'x'])
        .map(str::parse::<u16>)
        .collect::<Result<_, _>>()
        .unwrap_or_default();
    if let Some(taken) = given.get_mut(2..) {
        taken.sort_unstable();
    }
    let moves = position.moves().map_err(|it| refusal(text, message(it)))?;
    if let Some(&exact) = moves.iter().find(|mv| numbers(variant, mv) == given) {
        return Ok(exact);
    }
    let name = |&number: &u16| match variant.numbering().square(number.into()) {
        Some(square) => variant.square_name(square),
        None => number.to_string(),
    };
    let names: Vec<String> = given.iter().map(name).collect();
    let (written, taken) = match &names[..] {
        [from, to, taken @ ..] if text.contains('x') => (
            format!("{from}{}{to}", variant.notation().capture_sign),
            taken,
        ),
        [from, to, taken @ ..] => (format!("{from}-{to}"), taken),
        _ => (text.to_owned(), &[][..]),
    };
    let has_legal_ends = moves
        .iter()
        .any(|mv| given.starts_with(&numbers(variant, mv)[..2]));
    if has_legal_ends && !taken.is_empty() {
        let why = format!(
            "no move between those squares takes just {}",
            and_list(taken)
        );
        return Err(refusal(&written, why));
    }
    match why(position, &written) {
        Ok(Ruling::Legal(legal)) => Ok(*legal.as_move()),
        Ok(Ruling::Illegal(ruling)) => Err(refusal(&written, ruling.reason().to_owned())),
        Err(error) => Err(refusal(&written, message(error))),
    }
}

/// Lists the numbers of the start, the end, and the pieces taken in rising order.
pub(super) fn numbers(variant: &Variant, mv: &Move) -> Vec<u16> {
    let number = |bit| variant.numbering().number(variant.layout().square(bit));
    let mv = mv.raw();
    let mut numbers: Vec<u16> = [mv.from, mv.to]
        .into_iter()
        .chain(mv.taken.bits())
        .map(number)
        .collect();
    numbers[2..].sort_unstable();
    numbers
}

pub(super) fn message(error: Error) -> String {
    error.first().message().to_owned()
}

#[test]
fn an_illegal_move_is_given_in_our_notation_with_the_reason() {
    let russian = Variant::bundled("russian").unwrap();
    let position = russian.position("W:Wc3,g3:Bd4,h8").unwrap();
    let refused = |text| {
        let IllegalMove { text, why } = read_move(&position, text).unwrap_err();
        format!("{text} {why}")
    };
    let Ok(Ruling::Illegal(ruling)) = why(&position, "g3-h4") else {
        panic!("a capture is due")
    };
    assert_eq!(refused("24-20"), format!("g3-h4 {}", ruling.reason()));
    assert_eq!(
        refused("22x15x4"),
        "c3:e5 no move between those squares takes just h8"
    );
    assert!(refused("22-40").starts_with("c3-40 square `40` is off the board"));
    assert!(refused("pass\x1b").starts_with("pass\u{fffd} "));
    assert!(read_move(&position, "22x15x18").is_ok() && read_move(&position, "22x15").is_ok());
}
