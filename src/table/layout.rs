//! Maps the squares of a board to the bits of a bitboard, and back.

use super::Bitboard;
use crate::rules::{Board, Direction, Side, Square};

/// A layout numbers the playable squares so that a step in any direction adds the same amount
/// everywhere.
///
/// Squares are numbered row by row. On a board of two colours, rows are padded to an odd length,
/// which makes every other number playable, and the numbers are halved: 10 x 10 takes 55 bits. A
/// drawn board has no such steps, so its points are numbered with no gaps.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub board: Board,
    stride: u8,
    halving: u8,
    squares: Vec<Square>,
    /// The bits are indexed by row, then column.
    bits: [[u8; Board::MAX_SIZE as usize]; Board::MAX_SIZE as usize],
}

impl Layout {
    pub fn new(board: Board) -> Self {
        Self::beside(board, &board)
    }

    /// Makes a layout that has the same bits as that of `other` beside `board`, for the squares that
    /// they have in common, if the boards agree.
    pub fn beside(board: Board, other: &Board) -> Self {
        let halving = u8::from(board.has_two_colours());
        let mut layout = Self {
            board,
            stride: board.width | halving,
            halving,
            squares: Vec::new(),
            bits: Default::default(),
        };
        let is_packed = board.is_drawn() && other.is_drawn();
        let has_bit = |&it: &Square| board.is_playable(it) || (is_packed && other.is_playable(it));
        for square in Square::all_within(board.width, board.height).filter(has_bit) {
            let (row, column) = (usize::from(square.row), usize::from(square.column));
            let bit = match is_packed {
                true => layout.squares.len(),
                false => (row * usize::from(layout.stride) + column) >> halving,
            };
            layout.bits[row][column] = bit as u8;
            layout.squares.resize(bit + 1, square);
        }
        layout
    }

    pub fn bits_used(&self) -> usize {
        self.squares.len()
    }

    /// Says whether the boards are of one size and have squares in common.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let shape = |layout: &Self| (layout.board.width, layout.board.height, layout.halving);
        let mut common = self
            .board
            .squares()
            .filter(|&it| other.board.is_playable(it));
        shape(self) == shape(other) && common.nth(1).is_some()
    }

    pub fn has_bits_of(&self, other: &Self) -> bool {
        self.bits == other.bits
    }

    /// Gives the bit of `square`, which must be playable.
    pub fn bit(&self, square: Square) -> u8 {
        self.bits[usize::from(square.row)][usize::from(square.column)]
    }

    pub fn bits(&self, squares: &[Square]) -> Vec<u8> {
        squares.iter().map(|&square| self.bit(square)).collect()
    }

    pub fn square(&self, bit: u8) -> Square {
        self.squares[usize::from(bit)]
    }

    pub fn squares<const N: usize>(&self, set: Bitboard<N>) -> impl Iterator<Item = Square> {
        set.bits().map(|bit| self.square(bit))
    }

    /// Makes a bitboard of the playable squares for which `is_in` holds.
    pub fn set<const N: usize>(&self, is_in: impl Fn(Square) -> bool) -> Bitboard<N> {
        self.board
            .squares()
            .filter(|&square| is_in(square))
            .map(|square| self.bit(square))
            .collect()
    }

    /// Gives what one step adds to a bit number.
    pub fn shift(&self, side: Side, direction: Direction) -> i32 {
        let (columns, rows) = self.board.offset(side, direction);
        (i32::from(rows) * i32::from(self.stride) + i32::from(columns)) >> self.halving
    }
}
