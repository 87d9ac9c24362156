//! Sides and pieces.

use std::fmt;

/// One of the two players. White starts at the bottom of the board, whoever moves first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Side {
    /// The side that starts on row 1.
    #[default]
    White,
    /// The side that starts on the top row.
    Black,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::White, Self::Black];

    /// The other side.
    #[must_use]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Man,
    King,
}

impl Kind {
    pub const BOTH: [Self; 2] = [Self::Man, Self::King];

    pub fn king_if(is_king: bool) -> Self {
        if is_king { Self::King } else { Self::Man }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Man => "man",
            Self::King => "king",
        }
    }

    pub fn plural(self) -> &'static str {
        match self {
            Self::Man => "men",
            Self::King => "kings",
        }
    }
}

/// A man or a king of one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    pub(crate) side: Side,
    pub(crate) kind: Kind,
}

impl Piece {
    /// A man of `side`.
    pub fn man(side: Side) -> Self {
        Self {
            side,
            kind: Kind::Man,
        }
    }

    /// A king of `side`.
    pub fn king(side: Side) -> Self {
        Self {
            side,
            kind: Kind::King,
        }
    }

    /// As diagrams and FENs write it: `w` and `b` are men, `W` and `B` kings.
    pub(crate) fn letter(self) -> char {
        match self.kind {
            Kind::Man => self.side.letter().to_ascii_lowercase(),
            Kind::King => self.side.letter(),
        }
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        let mut all = Side::BOTH
            .into_iter()
            .flat_map(|side| [Self::man(side), Self::king(side)]);
        all.find(|piece| piece.letter() == letter)
    }

    /// Whose piece it is.
    pub fn side(self) -> Side {
        self.side
    }

    /// False for a man.
    pub fn is_king(self) -> bool {
        self.kind == Kind::King
    }
}
