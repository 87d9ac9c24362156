//! The lines that end a game by what is on the board.

use std::fmt;

use super::{Army, Diagonal, values::Values, words::Word};

const MAX_DRAW_LIMIT: u16 = 10_000;

/// A draw once two armies have faced each other for some moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ending {
    pub armies: [Army; 2],
    pub moves: u16,
}

impl Ending {
    pub(super) const WORDS: &[Word] = &[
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
            "long-diagonal",
            "the playable diagonal from corner to corner",
        ),
        ("after", "the number of moves by each side"),
        ("none", "clears the parent's endings"),
    ];

    pub(super) fn read(values: &mut Values<'_>) -> Option<Self> {
        let first = Army::read(values)?;
        values.keyword("vs")?;
        let second = Army::read(values)?;
        values.keyword("after")?;
        Some(Self {
            armies: [first, second],
            moves: values.number("an ending's limit", 0..=MAX_DRAW_LIMIT)?,
        })
    }

    pub fn needs_long_diagonal(&self) -> bool {
        self.armies
            .iter()
            .any(|army| army.diagonal != Diagonal::Ignored)
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "{} vs {} after {}",
            self.armies[0], self.armies[1], self.moves
        )
    }
}
