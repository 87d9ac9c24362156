//! A square, and its name.

use std::fmt;

use super::Board;

/// A square, named as White sees the board: `a1` is the lower left corner.
///
/// It displays in algebraic form. Squares sort row by row from `a1`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square {
    pub(crate) row: u8,
    pub(crate) column: u8,
}

impl Square {
    /// The square at a column and a row, both from 0. `None` past the largest board.
    pub fn new(column: u8, row: u8) -> Option<Self> {
        (column < Board::MAX_SIZE && row < Board::MAX_SIZE).then_some(Self { row, column })
    }

    /// From 0, which is column `a`.
    pub fn column(self) -> u8 {
        self.column
    }

    /// From 0, which is row 1.
    pub fn row(self) -> u8 {
        self.row
    }

    /// Reads a lower-case name such as `c3`, which may be off any board.
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        let (letter, digits) = name.split_at_checked(1)?;
        let letter = letter.bytes().next().filter(u8::is_ascii_lowercase)?;
        let row: u8 = digits
            .parse()
            .ok()
            .filter(|_| digits.bytes().all(|digit| digit.is_ascii_digit()))?;
        Some(Self {
            row: row.checked_sub(1)?,
            column: letter - b'a',
        })
    }

    pub(crate) fn push_name(self, text: &mut String) {
        let row = u32::from(self.row) + 1;
        text.push(self.letter());
        for place in [100, 10, 1].into_iter().filter(|&place| row >= place) {
            text.extend(char::from_digit(row / place % 10, 10));
        }
    }

    pub(crate) fn letter(self) -> char {
        char::from(b'a' + self.column)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut name = String::new();
        self.push_name(&mut name);
        out.pad(&name)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
