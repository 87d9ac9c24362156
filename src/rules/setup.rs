//! Where the pieces start.

use std::{collections::BTreeSet, fmt};

use super::{Board, Choice, Kind, Piece, Side, Square, values::Values, words::Word};
use crate::{
    syntax::TokenKind,
    text::{Code, Diagnostic, Place, quote},
};

#[derive(Clone, Debug)]
pub(crate) enum Setup {
    /// Counted from 1 at each side's own edge.
    Rows(BTreeSet<u8>),
    Squares(Vec<(Square, Piece, Place)>),
}

impl Setup {
    pub(super) const WORDS: &[Word] = &[
        ("rows", "a man on every playable square of these rows, counted from each side's own edge"),
        ("white", "White's squares follow, with `K` before a king's"),
        ("black", "Black's squares follow, with `K` before a king's"),
    ];

    pub(super) fn read(values: &mut Values<'_>) -> Option<Self> {
        if values.take_word("row") || values.take_word("rows") {
            values.take(TokenKind::Assign);
            let ranges = values.list(|values| values.range("a row", 1..=Board::MAX_SIZE.into()))?;
            return Some(Self::Rows(ranges.into_iter().flatten().map(|row| row as u8).collect()));
        }
        let mut pieces = Vec::new();
        let mut side = Side::VALUES[values.word_of("a kind of setup", Side::WORDS, Self::WORDS)?];
        loop {
            values.take(TokenKind::Assign);
            let starts_other_side =
                |values: &Values<'_>| values.peek().is_some_and(|it| it.is_word(side.opponent().word()));
            if values.peek().is_some() && !starts_other_side(values) {
                let squares = values.list_until(starts_other_side, read_square)?;
                pieces.extend(squares.into_iter().map(|(square, kind, place)| (square, Piece { side, kind }, place)));
            }
            side = side.opponent();
            if !values.take_word(side.word()) {
                return Some(Self::Squares(pieces));
            }
        }
    }

    pub fn pieces(&self, board: Board) -> Vec<(Square, Piece)> {
        match self {
            Self::Squares(pieces) => pieces.iter().map(|&(square, piece, _)| (square, piece)).collect(),
            Self::Rows(rows) => {
                let men_of = |side| {
                    let squares =
                        board.squares().filter(move |&square| rows.contains(&(board.advance(side, square) + 1)));
                    squares.map(move |square| (square, Piece { side, kind: Kind::Man }))
                };
                Side::BOTH.into_iter().flat_map(men_of).collect()
            }
        }
    }
}

fn read_square(values: &mut Values<'_>) -> Option<(Square, Kind, Place)> {
    let help = "write a square as a letter and a row, with `K` before a king's: `white a1, Kc1`";
    let token = values.take(TokenKind::Number).or_else(|| values.expect(TokenKind::Word, "a square"))?;
    let man = Square::from_name(&token.text).map(|square| (square, Kind::Man));
    let king = || Some((Square::from_name(token.text.strip_prefix('k')?)?, Kind::King));
    match man.or_else(king) {
        Some((square, kind)) => Some((square, kind, token.place.clone())),
        None => {
            let fault = Diagnostic::error(
                Code::SetupSquare,
                format!("{} is not an algebraic square", quote(token.place.text())),
            );
            values.fail(fault.at(&token.place, "in the setup").help(help))
        }
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rows(rows) => {
                let rows: Vec<u8> = rows.iter().copied().collect();
                let runs = rows.chunk_by(|row, next| row + 1 == *next).map(|run| match run {
                    [first, .., last] => format!("{first}-{last}"),
                    _ => run[0].to_string(),
                });
                write!(out, "rows {}", runs.collect::<Vec<_>>().join(", "))
            }
            Self::Squares(pieces) => {
                let mut sorted: Vec<_> = pieces.iter().collect();
                sorted.sort_by_key(|(square, ..)| *square);
                let [white, black] = Side::BOTH.map(|side| {
                    let own = sorted.iter().filter(|(_, piece, _)| piece.side == side);
                    let names =
                        own.map(|(square, piece, _)| format!("{}{square}", if piece.is_king() { "K" } else { "" }));
                    names.collect::<Vec<_>>().join(", ")
                });
                write!(out, "white {white} black {black}")
            }
        }
    }
}
