//! Defines a square and its name, and sets of squares.

use std::fmt;

/// No board has more rows or columns than this.
pub(super) const MAX_SIZE: u8 = 16;

/// A square is named as White sees the board: `a1` is the lower left corner.
///
/// It displays in algebraic form. Squares sort row by row from `a1`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square {
    pub(crate) row: u8,
    pub(crate) column: u8,
}

impl Square {
    /// Makes the square at a column and a row, both from 0. Returns `None` past the largest board.
    pub fn new(column: u8, row: u8) -> Option<Self> {
        (column < MAX_SIZE && row < MAX_SIZE).then_some(Self { row, column })
    }

    /// Returns the column, where 0 is column `a`.
    pub fn column(self) -> u8 {
        self.column
    }

    /// Returns the row, where 0 is row 1.
    pub fn row(self) -> u8 {
        self.row
    }

    /// Lists the squares of a rectangle, row by row from `a1`.
    pub(crate) fn all_within(width: u8, height: u8) -> impl Iterator<Item = Self> {
        (0..height).flat_map(move |row| (0..width).map(move |column| Self { row, column }))
    }

    /// Returns the lower left and the upper right corner of the rectangle between two squares.
    pub(crate) fn corners_with(self, other: Self) -> [Self; 2] {
        [u8::min, u8::max].map(|pick| Self {
            row: pick(self.row, other.row),
            column: pick(self.column, other.column),
        })
    }

    /// Returns how many columns and rows further on `other` is.
    pub(crate) fn offset_to(self, other: Self) -> (i16, i16) {
        (
            i16::from(other.column) - i16::from(self.column),
            i16::from(other.row) - i16::from(self.row),
        )
    }

    /// Returns whether the way from `before` to `after` leaves its straight line here.
    pub(crate) fn is_corner_between(self, before: Self, after: Self) -> bool {
        let ((right, up), (next_right, next_up)) = (before.offset_to(self), self.offset_to(after));
        right * next_up != up * next_right
    }

    /// Returns whether it has the colour of `a1`, on a board of two colours.
    pub(crate) fn is_like_a1(self) -> bool {
        self.column % 2 == self.row % 2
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

/// A square set holds some squares of the largest board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SquareSet {
    /// Each row has a bit for each column.
    rows: [u16; MAX_SIZE as usize],
}

impl SquareSet {
    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        let row = self.rows.get(usize::from(square.row));
        square.column < MAX_SIZE && row.is_some_and(|row| row >> square.column & 1 == 1)
    }

    /// Adds `square`, which must be on the largest board.
    pub fn insert(&mut self, square: Square) {
        self.rows[usize::from(square.row)] |= 1 << square.column;
    }

    /// Lists the squares row by row from `a1`.
    pub fn iter(self) -> impl Iterator<Item = Square> {
        Square::all_within(MAX_SIZE, MAX_SIZE).filter(move |&it| self.contains(it))
    }
}

impl FromIterator<Square> for SquareSet {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        let mut set = Self::default();
        squares.into_iter().for_each(|square| set.insert(square));
        set
    }
}
