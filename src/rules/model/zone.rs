//! Defines where men are crowned.

use std::fmt;

use super::{Board, Lists, Piece, Side, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Zone {
    /// The zone is this many of the farthest rows.
    Rows(u16),
    Squares(Lists),
}

impl Zone {
    /// Returns whether the zone of `side` has `square`, which must be playable.
    pub fn has(&self, board: &Board, side: Side, square: Square) -> bool {
        match self {
            Self::Rows(rows) => u16::from(board.height - board.advance(side, square)) <= *rows,
            Self::Squares(lists) => lists.has(board, side, square),
        }
    }

    pub fn squares(&self, board: Board, side: Side) -> impl Iterator<Item = Square> {
        board
            .squares()
            .filter(move |&it| self.has(&board, side, it))
    }

    /// Returns a form that is equal for two zones with the same squares.
    pub(super) fn canonical(&self, board: Board) -> Self {
        let listed = |zone: &Self| {
            let of = |side| {
                zone.squares(board, side)
                    .map(move |it| (it, Piece::man(side)))
            };
            Lists::of(Side::BOTH.into_iter().flat_map(of).collect())
        };
        if let Self::Rows(_) = self {
            return self.clone();
        }
        let own = listed(self);
        let mut by_rows = (1..board.height.into()).map(Self::Rows);
        by_rows
            .find(|rows| listed(rows) == own)
            .unwrap_or(Self::Squares(own))
    }
}

impl fmt::Display for Zone {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rows(rows) => rows.fmt(out),
            Self::Squares(lists) => lists.fmt(out),
        }
    }
}
