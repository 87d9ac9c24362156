//! Positions and moves as Hub and DXP write them: always by square number.

use crate::{
    Piece, Position, Side, Variant,
    explain::read_explained,
    game::AnyPly,
    text::{Error, quote},
};

/// The side to move, then one of `wbWBe` for each square.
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

/// `32-28`, or for a capture its start, its end and the pieces taken: `28x19x23`.
pub(super) fn write_move(variant: &Variant, ply: &AnyPly) -> String {
    let numbers: Vec<String> = numbers(variant, ply).iter().map(u16::to_string).collect();
    numbers.join(if ply.is_capture() { "x" } else { "-" })
}

/// The pieces taken may be in any order, or left out if the start and end are enough.
pub(super) fn read_move(position: &Position, text: &str) -> Result<AnyPly, String> {
    let mut given: Vec<u16> = text
        .split(['-', 'x'])
        .map(str::parse::<u16>)
        .collect::<Result<_, _>>()
        .unwrap_or_default();
    if let Some(taken) = given.get_mut(2..) {
        taken.sort_unstable();
    }
    let plies = position.plies().map_err(message)?;
    let exact = plies
        .iter()
        .find(|ply| numbers(position.variant(), ply) == given);
    match exact {
        Some(&ply) => Ok(ply),
        None if given.len() > 2 => Err(format!(
            "{} is not a legal move in {}",
            quote(text),
            position.written_fen()
        )),
        None => read_explained(position, text).map_err(message),
    }
}

/// The start, the end, and the pieces taken in rising order.
pub(super) fn numbers(variant: &Variant, ply: &AnyPly) -> Vec<u16> {
    let number = |bit| variant.numbering().number(variant.layout().square(bit));
    let mut numbers: Vec<u16> = [ply.from, ply.to]
        .into_iter()
        .chain(ply.taken.bits())
        .map(number)
        .collect();
    numbers[2..].sort_unstable();
    numbers
}

pub(super) fn message(error: Error) -> String {
    error.first().message().to_owned()
}
