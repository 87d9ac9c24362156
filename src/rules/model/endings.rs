//! Defines the lines that end a game by what is on the board.

use std::{fmt, ops::RangeInclusive};

use super::{Army, Choice, Diagonal, KindNames, Side, Word, army::write_amount};

const NONE: Word = ("none", "clears the parent's lines");

/// Holds the two sides of `ARMY vs ARMY`. In a win, the winner's is first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Armies(pub [Army; 2]);

impl Armies {
    pub fn written(&self, names: &KindNames) -> String {
        self.0
            .each_ref()
            .map(|army| army.written(names))
            .join(" vs ")
    }

    pub fn needs_long_diagonal(&self) -> bool {
        self.0.iter().any(|army| army.diagonal != Diagonal::Ignored)
    }

    /// Returns the fewest pieces on the board with which the armies can match.
    pub fn fewest_pieces(&self) -> u32 {
        self.0.iter().map(Army::fewest_pieces).sum()
    }

    /// Returns the most pieces on the board with which the armies can match.
    pub fn most_pieces(&self) -> u32 {
        self.0.iter().map(Army::most_pieces).sum()
    }
}

/// A material win is one `ending` line of `win { }`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct MaterialWin {
    /// A line that names no side is for both.
    pub side: Option<Side>,
    pub armies: Armies,
}

impl MaterialWin {
    pub const WORDS: &[Word] = Ending::WORDS.split_last().unwrap().1;

    #[inline]
    pub fn is_for(&self, side: Side) -> bool {
        self.side.is_none_or(|own| own == side)
    }

    pub fn written(&self, names: &KindNames) -> String {
        let side = self.side.map(|side| format!("{} ", side.word()));
        side.unwrap_or_default() + &self.armies.written(names)
    }
}

/// An ending is a draw once two armies have faced each other for some moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ending {
    pub armies: Armies,
    pub moves: u16,
}

impl Ending {
    pub const AFTER: Word = ("after", "the number of moves by each side");

    pub const WORDS: &[Word] = &[
        ("kings", "a number of kings"),
        ("men", "a number of men"),
        ("pieces", "a number of pieces of any kinds"),
        ("and", "joins two kinds of piece"),
        ("with", "puts a condition on a total"),
        ("vs", "separates the two armies"),
        (
            "on",
            "`on long-diagonal`: a king stands there all through the count",
        ),
        (
            "once",
            "`once on long-diagonal`: the count starts when a king stands there",
        ),
        (
            "alone",
            "`alone on long-diagonal`: a king stands there, and no other piece does",
        ),
        (
            "long-diagonal",
            "the playable diagonal from corner to corner",
        ),
        NONE,
        Self::AFTER,
    ];

    pub fn written(&self, names: &KindNames) -> String {
        format!("{} after {}", self.armies.written(names), self.moves)
    }
}

/// An `unchanged` line is a draw once some number of pieces have made some moves with no capture
/// and no crowning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Unchanged {
    /// Counts the pieces of both sides together.
    pub pieces: RangeInclusive<u16>,
    pub needs_kings: bool,
    pub moves: u16,
}

impl Unchanged {
    pub const KINGS: &str = "with kings on both sides";
    pub const WORDS: &[Word] = &[
        ("pieces", "the number on the board, of both sides"),
        (
            "with",
            "`with kings on both sides`: only while each side has a king",
        ),
        Ending::AFTER,
        NONE,
    ];
}

impl fmt::Display for Unchanged {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&write_amount(&self.pieces, "piece", "pieces"))?;
        if self.needs_kings {
            write!(out, " {}", Self::KINGS)?;
        }
        write!(out, " after {}", self.moves)
    }
}
