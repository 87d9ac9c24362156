//! Covers the board with overlapping windows. Each pattern of men in a window has a weight of its
//! own.

use crate::{
    Square, Variant,
    engine::symmetry::View,
    movegen::{State, Storage},
    rules::{Board, Side},
    table::Bitboard,
};

/// This many windows have their patterns numbered together, in one SIMD vector.
const LANES: usize = 16;

/// A window is a few squares, as one side sees them. Windows that are each other's images share
/// their weights.
pub(super) struct Window {
    pub side: Side,
    pub squares: Vec<Square>,
    /// Holds the index of its first weight, which is for the empty window.
    pub first_weight: usize,
}

/// Lists the windows on the half of the board that is nearer to `side`. Their weights start at
/// `next_weight`, which is moved past them.
pub(super) fn on_half(
    board: Board,
    side: Side,
    wings_are_alike: bool,
    next_weight: &mut usize,
) -> Vec<Window> {
    let size = if board.has_two_colours() { 4 } else { 3 };
    let (width, height) = (size.min(board.width), size.min(board.height));
    let (last_column, last_row) = (board.width - width, board.height - height);
    let mut windows = Vec::new();
    for row in starts(last_row).filter(|row| 2 * row <= last_row) {
        let is_middle_row = 2 * row == last_row;
        for column in starts(last_column) {
            if 2 * column > last_column && (wings_are_alike || is_middle_row) {
                continue;
            }
            let window = |view: View| Window {
                side,
                squares: Square::all_within(width, height)
                    .map(|it| Square {
                        column: column + it.column,
                        row: row + it.row,
                    })
                    .map(|it| view.apply(board, it))
                    .filter(|&it| board.is_playable(it))
                    .collect(),
                first_weight: *next_weight,
            };
            let own = window(View::of(side));
            if wings_are_alike && !is_middle_row && 2 * column < last_column {
                windows.push(window(View::of(side).mirrored()));
            }
            *next_weight += 3_usize.pow(own.squares.len() as u32);
            windows.push(own);
        }
    }
    windows
}

/// Lists every other row or column up to `last`, counted from both edges, with no wider gap in the
/// middle.
fn starts(last: u8) -> impl Iterator<Item = u8> {
    (0..=last).filter(move |&start| {
        let from_edge = start.min(last - start);
        from_edge.is_multiple_of(2) || (last % 4 == 3 && from_edge == last / 2)
    })
}

/// Finds the pattern in each window.
pub(super) struct Patterns<const N: usize>(Vec<Block<N>>);

/// A block is up to `LANES` windows. A pattern's number has a digit in base 3 for each square: 1
/// for a man of the window's side, and 2 for one of the other's.
struct Block<const N: usize> {
    covered: Bitboard<N>,
    /// Holds what a man adds to the number of each pattern, by its `Side` and bit.
    digits: [Vec<[u16; LANES]>; 2],
    /// Holds each window's first weight, and 1 if it is White's or -1 if it is Black's.
    windows: Vec<(usize, i32)>,
}

impl<const N: usize> Patterns<N> {
    pub fn new(variant: &Variant, windows: &[Window]) -> Self {
        let blocks = windows.chunks(LANES);
        Self(blocks.map(|windows| Block::new(variant, windows)).collect())
    }

    /// Gives `visit` the weight's index and the sign, for White, of each window's pattern.
    #[inline(always)]
    pub fn visit<S: Storage>(&self, state: &State<N, S>, visit: &mut impl FnMut(usize, i32)) {
        for block in &self.0 {
            let mut numbers = [0_u16; LANES];
            for side in Side::BOTH {
                let digits = &block.digits[side as usize];
                for bit in (state.pieces(side) & !state.kings & block.covered).bits() {
                    numbers = sum(numbers, &digits[usize::from(bit)]);
                }
            }
            for (lane, &(first_weight, sign)) in block.windows.iter().enumerate() {
                visit(first_weight + usize::from(numbers[lane % LANES]), sign);
            }
        }
    }
}

/// Adds lane by lane, which compiles to one vector instruction.
#[inline(always)]
fn sum(mut numbers: [u16; LANES], digits: &[u16; LANES]) -> [u16; LANES] {
    for lane in 0..LANES {
        numbers[lane] += digits[lane];
    }
    numbers
}

impl<const N: usize> Block<N> {
    fn new(variant: &Variant, windows: &[Window]) -> Self {
        let layout = variant.layout();
        let mut digits = Side::each(|_| vec![[0; LANES]; layout.bits_used()]);
        for (lane, window) in windows.iter().enumerate() {
            for (&square, exponent) in window.squares.iter().zip(0..) {
                let bit = usize::from(layout.bit(square));
                digits[window.side as usize][bit][lane] = 3_u16.pow(exponent);
                digits[window.side.opponent() as usize][bit][lane] = 2 * 3_u16.pow(exponent);
            }
        }
        Self {
            covered: layout.set(|square| windows.iter().any(|it| it.squares.contains(&square))),
            digits,
            windows: windows
                .iter()
                .map(|it| (it.first_weight, super::sign(it.side)))
                .collect(),
        }
    }
}

#[test]
fn the_windows_of_both_sides_cover_every_bundled_board() {
    for variant in Variant::all_bundled() {
        let rules = variant.rules_of_play();
        let is_mirrored = crate::engine::symmetry::wings_are_alike(rules);
        let halves = Side::each(|side| on_half(rules.board, side, is_mirrored, &mut 0));
        let windows = || halves.iter().flatten();
        assert!(windows().all(|window| window.squares.len() <= 9));
        for square in rules.board.squares() {
            assert!(
                windows().any(|it| it.squares.contains(&square)),
                "{variant:?}, {square}"
            );
        }
    }
}
