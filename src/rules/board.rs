//! The board's geometry.

use std::fmt;

use super::{Choice, Direction, Pattern, Side, Square, values::Values};
use crate::syntax::TokenKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    pub width: u8,
    pub height: u8,
    pub pattern: Pattern,
}

impl Board {
    pub const MAX_SIZE: u8 = 16;

    pub(super) fn read(values: &mut Values<'_>) -> Option<Self> {
        let sizes = 3..=u16::from(Self::MAX_SIZE);
        let width = values.number("a board's width", sizes.clone());
        if width.is_none()
            && values
                .peek()
                .is_none_or(|next| next.kind != TokenKind::Times)
        {
            return None;
        }
        values.expect(TokenKind::Times, "`x`")?;
        let height = values.number("a board's height", sizes);
        let pattern = if values.take_word("chequered") {
            Some(Pattern::Checkered)
        } else {
            values.choice()
        };
        Some(Self {
            width: width? as u8,
            height: height? as u8,
            pattern: pattern?,
        })
    }

    pub fn contains(self, square: Square) -> bool {
        square.column < self.width && square.row < self.height
    }

    pub fn is_playable(self, square: Square) -> bool {
        let has_a1_colour = square.column % 2 == square.row % 2;
        self.contains(square)
            && match self.pattern {
                Pattern::Checkered => has_a1_colour,
                Pattern::Mirrored => !has_a1_colour,
                Pattern::Plain => true,
            }
    }

    /// The fault is a clause that names the square.
    pub fn refuse_unplayable(self, square: Square) -> Result<(), String> {
        if !self.contains(square) {
            return Err(format!(
                "{square} is off the {} x {} board",
                self.width, self.height
            ));
        }
        if self.is_playable(square) {
            Ok(())
        } else {
            Err(format!("{square} is not a playable square"))
        }
    }

    /// The playable squares, row by row from `a1`.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        let all = (0..self.height)
            .flat_map(move |row| (0..self.width).map(move |column| Square { row, column }));
        all.filter(move |&square| self.is_playable(square))
    }

    /// Columns and rows covered by one step, which goes to the next playable square.
    pub fn offset(self, side: Side, direction: Direction) -> (i8, i8) {
        let (right, forward) = direction.offset();
        let length = if self.pattern != Pattern::Plain && (right == 0 || forward == 0) {
            2
        } else {
            1
        };
        let scale = if side == Side::White { length } else { -length };
        (right * scale, forward * scale)
    }

    pub fn step(self, from: Square, side: Side, direction: Direction) -> Option<Square> {
        let (columns, rows) = self.offset(side, direction);
        let to = Square {
            column: from.column.checked_add_signed(columns)?,
            row: from.row.checked_add_signed(rows)?,
        };
        self.contains(to).then_some(to)
    }

    /// The squares from the one after `from` to the board's edge.
    pub fn ray(
        self,
        from: Square,
        side: Side,
        direction: Direction,
    ) -> impl Iterator<Item = Square> {
        std::iter::successors(Some(from), move |&square| {
            self.step(square, side, direction)
        })
        .skip(1)
    }

    /// How far `square` is from `side`'s own edge, from 0.
    pub fn advance(self, side: Side, square: Square) -> u8 {
        if side == Side::White {
            square.row
        } else {
            self.height - 1 - square.row
        }
    }

    pub fn has_long_diagonal(self) -> bool {
        self.pattern != Pattern::Plain && self.width == self.height && self.width.is_multiple_of(2)
    }

    pub fn is_on_long_diagonal(self, square: Square) -> bool {
        self.has_long_diagonal()
            && self.is_playable(square)
            && (square.column == square.row || square.column + square.row == self.width - 1)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "{} x {} {}",
            self.width,
            self.height,
            self.pattern.word()
        )
    }
}
