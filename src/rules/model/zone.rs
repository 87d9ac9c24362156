//! Defines where men are crowned.

use std::fmt;

use super::{Board, Choice, Lists, Piece, Side, Square, Word};
use crate::{
    diagnostics::{Code, Diagnostic},
    rules::vocabulary::Values,
    syntax::TokenKind,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Zone {
    /// The zone is this many of the farthest rows.
    Rows(u16),
    Squares(Lists),
}

impl Zone {
    pub const WORDS: &[Word] = &[
        ("white", "the squares that crown White's men follow"),
        ("black", "the squares that crown Black's men follow"),
        (
            "rows",
            "in a side's list: whole rows, counted from its own edge",
        ),
    ];

    pub fn read(values: &mut Values<'_>) -> Option<Self> {
        let Some(side) = Side::BOTH
            .into_iter()
            .find(|it| values.take_word(it.word()))
        else {
            if let Some(word) = values.take(TokenKind::Word) {
                let error = Diagnostic::error(Code::Syntax, "expected a number or a side");
                return values.fail(error.at(&word.span, "after `zone`").help(
                    "write `zone 2` for the far two rows, `zone white b8, d8 black a1` for \
                     squares, or `timing never` for no zone",
                ));
            }
            let most = u16::from(Board::MAX_SIZE) - 1;
            return values.number("`zone`", 1..=most).map(Self::Rows);
        };
        let lists = Lists::read(values, side, Code::ZoneSquare)?;
        if lists == Lists::default() {
            values.expect(TokenKind::Word, "a square")?;
        }
        Some(Self::Squares(lists))
    }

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
            Lists::of(Side::BOTH.into_iter().flat_map(of))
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
