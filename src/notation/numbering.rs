//! Names and numbers a board's playable squares.

use crate::{
    diagnostics::quote,
    rules::{Board, Notation, Square, SquareNames},
};

/// A numbering counts the playable squares from 1, row by row from the origin.
#[derive(Clone, Debug)]
pub(crate) struct Numbering {
    board: Board,
    squares: Vec<Square>,
    rows_from_top: bool,
    /// The numbers are indexed by row, then column.
    numbers: [[u16; Board::MAX_SIZE as usize]; Board::MAX_SIZE as usize],
}

impl Numbering {
    pub fn new(board: Board, notation: Notation) -> Self {
        let mut numbering = Self {
            board,
            squares: board.numbered(notation.origin),
            rows_from_top: notation.reads_rows_from_top,
            numbers: Default::default(),
        };
        for (number, square) in (1..).zip(&numbering.squares) {
            numbering.numbers[usize::from(square.row)][usize::from(square.column)] = number;
        }
        numbering
    }

    pub fn board(&self) -> Board {
        self.board
    }

    pub fn name(&self, square: Square, names: SquareNames) -> String {
        match names {
            SquareNames::Algebraic => self.as_named(square).to_string(),
            SquareNames::Numeric => self.number(square).to_string(),
        }
    }

    /// Reads `c3` or `22`, in lower case. The error is a clause that names the square.
    pub fn read(&self, text: &str) -> Result<Square, String> {
        if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()) {
            let square = text.parse().ok().and_then(|number| self.square(number));
            return square.ok_or_else(|| {
                format!(
                    "square {} is off the board, which has 1 to {}",
                    quote(text),
                    self.squares.len()
                )
            });
        }
        let square =
            Square::from_name(text).ok_or_else(|| format!("{} is not a square", quote(text)))?;
        let meant = self.as_named(square);
        match self.board.refuse_unplayable(meant) {
            Ok(()) => Ok(meant),
            Err(error) => Err(error.replacen(&meant.to_string(), text, 1)),
        }
    }

    /// Converts between a square and the one with its name, either way.
    fn as_named(&self, square: Square) -> Square {
        let from_top = (self.board.height - 1).checked_sub(square.row);
        Square {
            row: from_top
                .filter(|_| self.rows_from_top)
                .unwrap_or(square.row),
            ..square
        }
    }

    /// Returns the playable squares in the order of their numbers.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    pub fn square(&self, number: usize) -> Option<Square> {
        self.squares.get(number.checked_sub(1)?).copied()
    }

    /// Returns the number of `square`, which must be playable.
    pub fn number(&self, square: Square) -> u16 {
        self.numbers[usize::from(square.row)][usize::from(square.column)]
    }
}
