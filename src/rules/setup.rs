//! Where the pieces start.

use std::{collections::BTreeSet, fmt};

use super::{Board, Choice, Kind, Piece, Side, Square, values::Values, words::Word};
use crate::{
    syntax::TokenKind,
    text::{Code, Diagnostic, Place, quote},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Setup {
    /// Counted from 1 at each side's own edge.
    Rows(BTreeSet<u8>),
    Squares(Vec<Placed>),
}

/// A piece of a setup. Where it was written is no part of what it is.
#[derive(Clone, Debug)]
pub(crate) struct Placed {
    pub square: Square,
    pub piece: Piece,
    pub written_at: Option<Place>,
}

impl PartialEq for Placed {
    fn eq(&self, other: &Self) -> bool {
        self.square == other.square && self.piece == other.piece
    }
}

impl Eq for Placed {}

impl Setup {
    pub(super) const WORDS: &[Word] = &[
        (
            "rows",
            "a man on every playable square of these rows, counted from each side's own edge",
        ),
        ("white", "White's squares follow, with `K` before a king's"),
        ("black", "Black's squares follow, with `K` before a king's"),
    ];

    pub(super) fn read(values: &mut Values<'_>) -> Option<Self> {
        if values.take_word("row") || values.take_word("rows") {
            values.take(TokenKind::Assign);
            let ranges = values.list(|values| values.range("a row", 1..=Board::MAX_SIZE.into()))?;
            return Some(Self::Rows(
                ranges.into_iter().flatten().map(|row| row as u8).collect(),
            ));
        }
        let mut pieces = Vec::new();
        let mut side = Side::VALUES[values.word_of("a kind of setup", Side::WORDS, Self::WORDS)?];
        loop {
            values.take(TokenKind::Assign);
            let starts_other_side = |values: &Values<'_>| {
                values
                    .peek()
                    .is_some_and(|it| it.is_word(side.opponent().word()))
            };
            if values.peek().is_some() && !starts_other_side(values) {
                pieces.extend(
                    values.list_until(starts_other_side, |values| read_piece(values, side))?,
                );
            }
            side = side.opponent();
            if !values.take_word(side.word()) {
                return Some(Self::Squares(pieces));
            }
        }
    }

    /// The same pieces, listed square by square in one order.
    pub fn by_squares(&self, board: Board) -> Self {
        let mut pieces = self.pieces(board);
        pieces.sort_by_key(|&(square, _)| square);
        Self::Squares(
            pieces
                .into_iter()
                .map(|(square, piece)| Placed {
                    square,
                    piece,
                    written_at: None,
                })
                .collect(),
        )
    }

    pub fn pieces(&self, board: Board) -> Vec<(Square, Piece)> {
        match self {
            Self::Squares(pieces) => pieces
                .iter()
                .map(|placed| (placed.square, placed.piece))
                .collect(),
            Self::Rows(rows) => {
                let men_of = |side| {
                    let squares = board
                        .squares()
                        .filter(move |&square| rows.contains(&(board.advance(side, square) + 1)));
                    squares.map(move |square| {
                        (
                            square,
                            Piece {
                                side,
                                kind: Kind::Man,
                            },
                        )
                    })
                };
                Side::BOTH.into_iter().flat_map(men_of).collect()
            }
        }
    }
}

fn read_piece(values: &mut Values<'_>, side: Side) -> Option<Placed> {
    let help = "write a square as a letter and a row, with `K` before a king's: `white a1, Kc1`";
    let token = values
        .take(TokenKind::Number)
        .or_else(|| values.expect(TokenKind::Word, "a square"))?;
    let man = Square::from_name(&token.text).map(|square| (square, Kind::Man));
    let king = || {
        Some((
            Square::from_name(token.text.strip_prefix('k')?)?,
            Kind::King,
        ))
    };
    match man.or_else(king) {
        Some((square, kind)) => Some(Placed {
            square,
            piece: Piece { side, kind },
            written_at: Some(token.place.clone()),
        }),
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
                let runs = rows
                    .chunk_by(|row, next| row + 1 == *next)
                    .map(|run| match run {
                        [first, .., last] => format!("{first}-{last}"),
                        _ => run[0].to_string(),
                    });
                write!(out, "rows {}", runs.collect::<Vec<_>>().join(", "))
            }
            Self::Squares(pieces) => {
                let mut sorted: Vec<_> = pieces.iter().collect();
                sorted.sort_by_key(|placed| placed.square);
                let [white, black] = Side::BOTH.map(|side| {
                    let own = sorted.iter().filter(|placed| placed.piece.side == side);
                    let names = own.map(|Placed { square, piece, .. }| {
                        format!("{}{square}", if piece.is_king() { "K" } else { "" })
                    });
                    names.collect::<Vec<_>>().join(", ")
                });
                write!(out, "white {white} black {black}")
            }
        }
    }
}
