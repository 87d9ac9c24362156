//! Defines where the pieces start.

use std::collections::BTreeSet;

use super::{Board, Lists, Piece, Side, Square, SquareSet, Word, lists::Letters};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Setup {
    /// Rows count from 1 at each side's own edge.
    Rows(BTreeSet<u8>),
    Squares(Lists),
}

impl Setup {
    /// A setup has the words of any list, but for those that refer to it.
    pub const WORDS: &[Word] = Lists::WORDS.split_at(Lists::WORDS.len() - 2).0;

    /// Returns the same pieces, listed square by square in one order.
    pub fn by_squares(&self, board: Board) -> Self {
        Self::Squares(Lists::of(self.pieces(board)))
    }

    /// Returns the squares that each `Side` starts on.
    pub fn homes(&self, board: Board) -> [SquareSet; 2] {
        let mut homes = [SquareSet::default(); 2];
        for (square, piece) in self.pieces(board) {
            if board.is_playable(square) {
                homes[piece.side as usize].insert(square);
            }
        }
        homes
    }

    pub fn pieces(&self, board: Board) -> Vec<(Square, Piece)> {
        match self {
            Self::Squares(lists) => {
                let placed = lists.placed(board).into_iter();
                placed.map(|it| (it.square, it.piece)).collect()
            }
            Self::Rows(rows) => {
                let men_of = |side| {
                    let squares = board
                        .squares()
                        .filter(move |&square| rows.contains(&(board.advance(side, square) + 1)));
                    squares.map(move |square| (square, Piece::man(side)))
                };
                Side::BOTH.into_iter().flat_map(men_of).collect()
            }
        }
    }

    /// Writes it as a rule file does.
    pub fn written(&self, letter_of: Letters<'_>) -> String {
        match self {
            Self::Rows(rows) => {
                let rows: Vec<u8> = rows.iter().copied().collect();
                let runs = rows
                    .chunk_by(|row, next| row + 1 == *next)
                    .map(|run| match run {
                        [first, .., last] => format!("{first}-{last}"),
                        _ => run[0].to_string(),
                    });
                format!("rows {}", runs.collect::<Vec<_>>().join(", "))
            }
            Self::Squares(lists) => lists.written(letter_of),
        }
    }
}
