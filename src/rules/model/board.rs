//! Defines the board's geometry.

use std::fmt;

use super::{Choice, Direction, Origin, Pattern, Side, Square, SquareSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    pub width: u8,
    pub height: u8,
    pub pattern: Pattern,
    pub holes: SquareSet,
    /// Holds the playable squares of a drawn board, which follow from its lines.
    pub points: SquareSet,
}

impl Board {
    pub const MAX_SIZE: u8 = super::square::MAX_SIZE;

    /// Returns whether play is on every other square.
    #[inline]
    pub fn has_two_colours(&self) -> bool {
        matches!(self.pattern, Pattern::Checkered | Pattern::Mirrored)
    }

    /// Returns whether 64 bits hold its squares, with the padding that steps need.
    pub fn fits_one_word(&self) -> bool {
        let (width, height) = (u16::from(self.width), u16::from(self.height));
        if self.has_two_colours() {
            (width | 1) * height <= 128
        } else if self.is_drawn() {
            self.squares().count() <= 64
        } else {
            width * height <= 64
        }
    }

    pub fn is_hexagonal(&self) -> bool {
        self.pattern == Pattern::Hexagonal
    }

    /// Returns whether its steps follow `lines`, of which [`step`](Self::step) knows nothing.
    pub fn is_drawn(&self) -> bool {
        self.pattern == Pattern::Drawn
    }

    pub fn without_holes(self) -> Self {
        Self {
            holes: SquareSet::default(),
            ..self
        }
    }

    /// Returns the square in the last column and the last row, which may not be playable.
    pub fn far_corner(&self) -> Square {
        Square {
            column: self.width - 1,
            row: self.height - 1,
        }
    }

    /// Returns whether the board has the column and the row of `square`.
    #[inline]
    pub fn spans(&self, square: Square) -> bool {
        square.column < self.width && square.row < self.height
    }

    /// Returns whether `square` is within the board's outline.
    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        self.spans(square)
            && (!self.is_hexagonal() || square.column.abs_diff(square.row) <= self.width / 2)
    }

    /// Returns whether `square` would be playable if the board had no holes.
    pub fn is_in_pattern(&self, square: Square) -> bool {
        self.contains(square)
            && match self.pattern {
                Pattern::Checkered => square.is_like_a1(),
                Pattern::Mirrored => !square.is_like_a1(),
                Pattern::Plain | Pattern::Alquerque | Pattern::Hexagonal => true,
                Pattern::Drawn => self.points.contains(square),
            }
    }

    #[inline]
    pub fn is_playable(&self, square: Square) -> bool {
        self.is_in_pattern(square) && !self.holes.contains(square)
    }

    /// Fails unless `square` is playable. The error is a clause that names the square.
    pub fn refuse_unplayable(&self, square: Square) -> Result<(), String> {
        let what = if !self.contains(square) {
            let shape = if self.is_hexagonal() {
                "hexagon"
            } else {
                "board"
            };
            format!("off the {} x {} {shape}", self.width, self.height)
        } else if self.is_drawn() && !self.is_in_pattern(square) {
            "not a point of the board".to_owned()
        } else if !self.is_in_pattern(square) {
            "not a playable square".to_owned()
        } else if self.holes.contains(square) {
            "a hole".to_owned()
        } else {
            return Ok(());
        };
        Err(format!("{square} is {what}"))
    }

    /// Lists the playable squares, row by row from `a1`.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        Square::all_within(self.width, self.height).filter(move |&it| self.is_playable(it))
    }

    /// Lists the playable squares in the order of their numbers.
    pub fn numbered(self, origin: Origin) -> Vec<Square> {
        let from_top = matches!(origin, Origin::TopLeft | Origin::TopRight);
        let from_right = matches!(origin, Origin::TopRight | Origin::BottomRight);
        let from_edge =
            |index: u8, size: u8, is_flipped| if is_flipped { size - 1 - index } else { index };
        let in_order = Square::all_within(self.width, self.height).map(|it| Square {
            row: from_edge(it.row, self.height, from_top),
            column: from_edge(it.column, self.width, from_right),
        });
        in_order
            .filter(|&square| self.is_playable(square))
            .collect()
    }

    /// Returns the columns and rows covered by one step, which goes to the next playable square.
    #[inline]
    pub fn offset(&self, side: Side, direction: Direction) -> (i8, i8) {
        let (right, forward) = direction.offset();
        let (columns, rows) = match self.pattern {
            Pattern::Checkered | Pattern::Mirrored if !direction.is_diagonal() => {
                (2 * right, 2 * forward)
            }
            // The hexagon stands on a1, so its columns and rows both run at a slant.
            Pattern::Hexagonal if direction.is_diagonal() => {
                ((forward + right) / 2, (forward - right) / 2)
            }
            Pattern::Hexagonal => (forward, forward),
            _ => (right, forward),
        };
        match side {
            Side::White => (columns, rows),
            Side::Black => (-columns, -rows),
        }
    }

    /// Returns the next square in `direction`, if a line leads that way to a playable one.
    #[inline]
    pub fn step(&self, from: Square, side: Side, direction: Direction) -> Option<Square> {
        let has_line = match self.pattern {
            Pattern::Alquerque => !direction.is_diagonal() || from.is_like_a1(),
            Pattern::Hexagonal => !direction.is_sideways(),
            Pattern::Checkered | Pattern::Mirrored | Pattern::Plain => true,
            Pattern::Drawn => false,
        };
        let (columns, rows) = self.offset(side, direction);
        let to = Square {
            column: from.column.checked_add_signed(columns)?,
            row: from.row.checked_add_signed(rows)?,
        };
        (has_line && self.is_playable(to)).then_some(to)
    }

    /// Lists the squares from the one after `from` to the end of the line.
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

    /// Returns the row of `square` as `side` counts rows: from 0 at its own edge, or its own corner
    /// of a hexagon.
    pub fn advance(&self, side: Side, square: Square) -> u8 {
        let (column, row) = match side {
            Side::White => (square.column, square.row),
            Side::Black => (self.width - 1 - square.column, self.height - 1 - square.row),
        };
        if self.is_hexagonal() {
            column.max(row)
        } else {
            row
        }
    }

    /// Returns where `square` is drawn: its position from the left, and its level from the bottom.
    /// On a hexagon, levels are half a cell apart.
    pub fn as_drawn(&self, square: Square) -> (u8, u8) {
        if self.is_hexagonal() {
            (
                square.column + self.width / 2 - square.row,
                square.column + square.row,
            )
        } else {
            (square.column, square.row)
        }
    }

    pub fn levels(&self) -> u8 {
        if self.is_hexagonal() {
            2 * self.height - 1
        } else {
            self.height
        }
    }

    /// Says in a clause why the board has no long diagonal, if it has none.
    pub fn lack_of_long_diagonal(&self) -> Option<&'static str> {
        let is_odd = !self.width.is_multiple_of(2);
        match self.pattern {
            Pattern::Hexagonal => Some("three lines run from corner to corner"),
            Pattern::Drawn => Some("a drawn board has only its own lines"),
            _ if self.width != self.height => Some("no diagonal runs from corner to corner"),
            Pattern::Mirrored if is_odd => {
                Some("neither diagonal from corner to corner is played on")
            }
            Pattern::Alquerque if !is_odd => Some("only checkered and mirrored boards name one"),
            Pattern::Checkered | Pattern::Mirrored if !is_odd => None,
            _ => Some("both diagonals from corner to corner are played on, so neither is the one"),
        }
    }

    pub fn is_on_long_diagonal(&self, square: Square) -> bool {
        self.lack_of_long_diagonal().is_none()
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
