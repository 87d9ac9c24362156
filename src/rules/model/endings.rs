//! Defines the lines that end a game by what is on the board.

use std::{fmt, ops::RangeInclusive};

use super::{Army, Diagonal, Word, read_amount, write_amount};
use crate::{
    diagnostics::{Code, Diagnostic},
    rules::vocabulary::Values,
};

const MAX_DRAW_LIMIT: u16 = 10_000;

const AFTER: Word = ("after", "the number of moves by each side");
const NONE: Word = ("none", "clears the parent's lines");

/// Holds the two sides of `ARMY vs ARMY`. In a win, the winner's is first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Armies(pub [Army; 2]);

impl Armies {
    pub const WORDS: &[Word] = Ending::WORDS.split_last().unwrap().1;

    fn read(values: &mut Values<'_>) -> Option<Self> {
        let first = Army::read(values)?;
        values.keyword("vs")?;
        Some(Self([first, Army::read(values)?]))
    }

    pub fn read_win(values: &mut Values<'_>) -> Option<Self> {
        let armies = Self::read(values)?;
        if values.take_word(AFTER.0) {
            let error = Diagnostic::error(Code::Syntax, "a win by material comes at once");
            return values.fail(
                error
                    .at(&values.last_span(), "only a draw waits")
                    .help("remove `after` and its number: the language has no win that waits"),
            );
        }
        Some(armies)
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

impl fmt::Display for Armies {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} vs {}", self.0[0], self.0[1])
    }
}

/// An ending is a draw once two armies have faced each other for some moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ending {
    pub armies: Armies,
    pub moves: u16,
}

impl Ending {
    pub const WORDS: &[Word] = &[
        ("kings", "a number of kings"),
        ("men", "a number of men"),
        ("pieces", "a number of men and kings together"),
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
        AFTER,
    ];

    pub fn read(values: &mut Values<'_>) -> Option<Self> {
        let armies = Armies::read(values)?;
        values.keyword(AFTER.0)?;
        Some(Self {
            armies,
            moves: values.number("an ending's limit", 0..=MAX_DRAW_LIMIT)?,
        })
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} after {}", self.armies, self.moves)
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
    const KINGS: &str = "with kings on both sides";
    pub const WORDS: &[Word] = &[
        ("pieces", "the number on the board, of both sides"),
        (
            "with",
            "`with kings on both sides`: only while each side has a king",
        ),
        AFTER,
        NONE,
    ];

    pub fn read(values: &mut Values<'_>) -> Option<Self> {
        let pieces = read_amount(values)?;
        if !values.take_word("piece") {
            values.keyword("pieces")?;
        }
        let needs_kings = values.peek().is_some_and(|next| next.is_word("with"));
        if needs_kings {
            Self::KINGS
                .split(' ')
                .try_for_each(|word| values.keyword(word))?;
        }
        values.keyword(AFTER.0)?;
        Some(Self {
            pieces,
            needs_kings,
            moves: values.number("the limit of `unchanged`", 0..=MAX_DRAW_LIMIT)?,
        })
    }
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
