//! Defines wins by standing on squares.

use super::{Board, Choice, Kind, KindNames, Lists, Side, Square, Word};
use crate::diagnostics::count;

/// A reach is one `reach` line: a side wins when enough of its pieces stand on some squares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Reach {
    /// A line that names no side is for both.
    pub side: Option<Side>,
    pub quota: Quota,
    pub squares: Lists,
}

/// A quota says what must stand on the squares of a reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quota {
    /// The side has at least so many pieces there, of one kind or of any.
    AtLeast(u16, Option<Kind>),
    /// The side has a piece there, and none elsewhere or in hand.
    All,
    /// No square is empty, and the side has a piece on one.
    Filled,
}

impl Reach {
    pub const WORDS: &[Word] = &[
        ("white", "first in the line: a win for White alone"),
        ("black", "first in the line: a win for Black alone"),
        ("pieces", "at least so many pieces of any kinds"),
        ("men", "at least so many men"),
        ("kings", "at least so many kings"),
        (
            "all",
            "before `on`: every piece of the side; after it: every square",
        ),
        (
            "filled",
            "no square is empty, and the side has a piece on one",
        ),
        ("on", "a list of squares follows"),
        Lists::WORDS[2],
        ("none", "clears the parent's lines"),
        Lists::WORDS[5],
        Lists::WORDS[6],
        Lists::WORDS[7],
        Lists::WORDS[8],
        Lists::WORDS[9],
    ];

    /// Returns whether `square`, which must be playable, is a goal of `side`.
    pub fn has(&self, board: &Board, side: Side, square: Square) -> bool {
        self.side.is_none_or(|own| own == side) && self.squares.has(board, side, square)
    }

    /// Lists the squares on which `side` is to stand. There are none if the line is for the other side.
    pub fn goal(&self, board: Board, side: Side) -> impl Iterator<Item = Square> {
        board
            .squares()
            .filter(move |&it| self.has(&board, side, it))
    }

    pub fn written(&self, names: &KindNames) -> String {
        let side = self.side.map(|side| format!("{} ", side.word()));
        format!(
            "{}{} on {}",
            side.unwrap_or_default(),
            self.quota.written(names),
            self.squares
        )
    }

    /// Names the same squares one by one, each moved to where `image` puts it.
    pub(super) fn mapped(&self, board: Board, image: impl Fn(Square) -> Square) -> Self {
        let mut squares = self.squares.mapped(board, image);
        let is_meant = |side| self.side.is_none_or(|own| own == side);
        squares.items.retain(|item| is_meant(item.piece.side));
        Self {
            side: None,
            quota: self.quota,
            squares,
        }
    }
}

impl Quota {
    pub fn written(self, names: &KindNames) -> String {
        match self {
            Self::AtLeast(least, Some(kind)) => names.count(least, kind),
            Self::AtLeast(least, None) => count(least, "piece"),
            Self::All => "all".to_owned(),
            Self::Filled => "filled".to_owned(),
        }
    }
}
