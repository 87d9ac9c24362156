//! Defines sides and pieces.

use std::fmt;

use super::Kind;

/// A side is one of the two players. White starts at the bottom of the board, whoever moves first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Side {
    /// White starts on row 1.
    #[default]
    White,
    /// Black starts on the top row.
    Black,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::White, Self::Black];

    /// Gives a value for White and one for Black. An array's `map` would compile nine functions for
    /// each caller.
    #[inline]
    pub(crate) fn each<T>(mut value: impl FnMut(Self) -> T) -> [T; 2] {
        [value(Self::White), value(Self::Black)]
    }

    /// Returns the other side.
    #[must_use]
    #[inline]
    pub fn opponent(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }

    pub(crate) fn letter(self) -> char {
        match self {
            Self::White => 'W',
            Self::Black => 'B',
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::White => "White",
            Self::Black => "Black",
        })
    }
}

/// A piece is a man, a king or a piece of a named kind, of one side. [`Variant::piece`](crate::Variant::piece) finds one
/// by the name of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    pub(crate) side: Side,
    pub(crate) kind: Kind,
}

impl Piece {
    /// Returns a man of `side`.
    pub fn man(side: Side) -> Self {
        Self {
            side,
            kind: Kind::Man,
        }
    }

    /// Returns a king of `side`.
    pub fn king(side: Side) -> Self {
        Self {
            side,
            kind: Kind::King,
        }
    }

    /// Returns the letter of diagrams and columns: `w` and `b` are men, `W` and `B` any other kind.
    pub(crate) fn letter(self) -> char {
        match self.kind {
            Kind::Man => self.side.letter().to_ascii_lowercase(),
            _ => self.side.letter(),
        }
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        let mut all = Side::BOTH
            .into_iter()
            .flat_map(|side| [Self::man(side), Self::king(side)]);
        all.find(|piece| piece.letter() == letter)
    }

    /// Returns the side that owns the piece.
    pub fn side(self) -> Side {
        self.side
    }

    /// Returns true for a man.
    pub fn is_man(self) -> bool {
        self.kind == Kind::Man
    }

    /// Returns true for a king, and false for a man or a piece of a named kind.
    pub fn is_king(self) -> bool {
        self.kind == Kind::King
    }
}
