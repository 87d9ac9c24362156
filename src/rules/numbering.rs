//! The numbers of the playable squares.

use super::{Board, Origin, Square};

/// Squares are numbered from 1, row by row from the origin.
#[derive(Clone, Debug)]
pub(crate) struct Numbering {
    squares: Vec<Square>,
    /// By row, then column.
    numbers: [[u16; Board::MAX_SIZE as usize]; Board::MAX_SIZE as usize],
}

impl Numbering {
    pub fn new(board: Board, origin: Origin) -> Self {
        let from_top = matches!(origin, Origin::TopLeft | Origin::TopRight);
        let from_right = matches!(origin, Origin::TopRight | Origin::BottomRight);
        let flipped = |index: u8, is_flipped| if is_flipped { !index } else { index };
        let mut squares: Vec<Square> = board.squares().collect();
        squares.sort_by_key(|square| (flipped(square.row, from_top), flipped(square.column, from_right)));
        let mut numbering = Self { squares, numbers: Default::default() };
        for (number, square) in (1..).zip(&numbering.squares) {
            numbering.numbers[usize::from(square.row)][usize::from(square.column)] = number;
        }
        numbering
    }

    /// In the order of their numbers.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    pub fn square(&self, number: usize) -> Option<Square> {
        self.squares.get(number.checked_sub(1)?).copied()
    }

    /// `square` must be playable.
    pub fn number(&self, square: Square) -> u16 {
        self.numbers[usize::from(square.row)][usize::from(square.column)]
    }
}
