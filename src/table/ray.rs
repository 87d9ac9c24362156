//! Moves whole bitboards in one direction, by steps, slides and jumps.

use super::{Bitboard, Bits, Layout, Word};
use crate::rules::{Direction, Side, Stride};

/// A shift moves every square of a bitboard one step in the same direction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shift<const N: usize> {
    /// Holds the bits to rotate by for 1, 2, 4 and 8 steps.
    pub rotations: [u64; 4],
    /// Holds the squares that a step can reach. It stops steps over an edge from wrapping round,
    /// and steps where the board has no line.
    pub arrivals: Bitboard<N>,
    /// Counts the most steps that a slide can need.
    pub longest_slide: usize,
}

impl<const N: usize> Shift<N> {
    fn new(layout: &Layout, side: Side, direction: Direction, longest_slide: usize) -> Self {
        let board = layout.board;
        let shift = layout.shift(side, direction);
        Self {
            rotations: [1, 2, 4, 8].map(|steps| (shift * steps).rem_euclid(64 * N as i32) as u64),
            arrivals: layout.set(|square| board.step(square, side, direction.reverse()).is_some()),
            longest_slide,
        }
    }

    #[inline(always)]
    pub fn step<W: Word>(&self, squares: Bits<W, N>) -> Bits<W, N> {
        squares.rotate(self.rotations[0]) & Bits::splat(self.arrivals)
    }

    /// Gives `squares`, and all that they reach by sliding over `open`. Each round doubles the
    /// distance (Kogge-Stone).
    #[inline(always)]
    pub fn slide<W: Word>(&self, mut squares: Bits<W, N>, open: Bits<W, N>) -> Bits<W, N> {
        let [one, two, four, eight] = self.rotations;
        let mut open = open & Bits::splat(self.arrivals);
        squares |= open & squares.rotate(one);
        open &= open.rotate(one);
        squares |= open & squares.rotate(two);
        if self.longest_slide >= 4 {
            open &= open.rotate(two);
            squares |= open & squares.rotate(four);
            if self.longest_slide >= 8 {
                open &= open.rotate(four);
                squares |= open & squares.rotate(eight);
            }
        }
        squares
    }
}

/// A ray is one direction of one piece.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ray<const N: usize> {
    pub direction: Direction,
    /// Holds the `Stride`, with `is_in_line`. The batch path tests two flags faster than an enum.
    pub is_flying: bool,
    pub is_in_line: bool,
    /// Holds what one step adds to a bit number.
    pub shift: i8,
    pub ahead: Shift<N>,
    pub back: Shift<N>,
    /// Holds the squares with two more beyond them.
    pub jump_starts: Bitboard<N>,
}

impl<const N: usize> Ray<N> {
    /// Makes a ray. `least_steps` is 1 for a move and 2 for a jump; only the rest of a line is ever
    /// slid over.
    pub(super) fn new(
        layout: &Layout,
        side: Side,
        (direction, stride): (Direction, Stride),
        least_steps: usize,
    ) -> Self {
        let steps = layout
            .board
            .squares()
            .filter(|&square| {
                layout
                    .board
                    .step(square, side, direction.reverse())
                    .is_none()
            })
            .map(|square| layout.board.ray(square, side, direction).count())
            .max();
        let longest_slide = steps.unwrap_or(0).saturating_sub(least_steps);
        let [ahead, back] = [direction, direction.reverse()]
            .map(|way| Shift::new(layout, side, way, longest_slide));
        let shift = layout.shift(side, direction) as i8;
        let jump_starts =
            layout.set(|square| layout.board.ray(square, side, direction).nth(1).is_some());
        Self {
            direction,
            is_flying: stride == Stride::Flying,
            is_in_line: stride == Stride::InLine,
            shift,
            ahead,
            back,
            jump_starts,
        }
    }

    #[inline(always)]
    pub fn stride(&self) -> Stride {
        match (self.is_flying, self.is_in_line) {
            (true, _) => Stride::Flying,
            (_, true) => Stride::InLine,
            _ => Stride::Step,
        }
    }

    /// Gives those of `pieces`, which are of one side and kind, that have a quiet move.
    #[inline(always)]
    pub fn movers<W: Word>(&self, pieces: Bits<W, N>, empty: Bits<W, N>) -> Bits<W, N> {
        let heads = self.back.step(empty) & pieces;
        if self.is_in_line {
            self.back.slide(heads, pieces)
        } else {
            heads
        }
    }

    /// Finds where a piece that moves in line lands: a step past the head of its line of `pieces`.
    #[inline(always)]
    pub fn past_line<W: Word>(&self, mover: Bits<W, N>, pieces: Bits<W, N>) -> Bits<W, N> {
        self.ahead.step(self.ahead.slide(mover, pieces)) & !pieces
    }

    /// Finds where `pieces` can move to. Pieces on one line block each other, so each square stands
    /// for one move, not counting moves in line.
    #[inline(always)]
    pub fn destinations<W: Word>(&self, pieces: Bits<W, N>, empty: Bits<W, N>) -> Bits<W, N> {
        let first = self.ahead.step(pieces) & empty;
        if self.is_flying {
            self.ahead.slide(first, empty)
        } else {
            first
        }
    }

    /// Gives the squares from which a piece comes up to one of `targets`, whether or not they are
    /// empty.
    #[inline(always)]
    pub fn origins<W: Word>(&self, targets: Bits<W, N>, empty: Bits<W, N>) -> Bits<W, N> {
        self.back.step(if self.is_flying {
            self.back.slide(targets, empty)
        } else {
            targets
        })
    }

    /// Gives the squares from which a short jump is possible, whatever stands on them.
    #[inline(always)]
    pub fn takeoffs<W: Word>(&self, prey: Bits<W, N>, empty: Bits<W, N>) -> Bits<W, N> {
        prey.rotate(self.back.rotations[0])
            & empty.rotate(self.back.rotations[1])
            & Bits::splat(self.jump_starts)
    }

    /// Finds where short jumps from some of `takeoffs` land.
    #[inline(always)]
    pub fn leap<W: Word>(&self, takeoffs: Bits<W, N>) -> Bits<W, N> {
        takeoffs.rotate(self.ahead.rotations[1])
    }

    /// Gives those of `prey` that have an empty square behind them.
    #[inline(always)]
    pub fn exposed<W: Word>(&self, prey: Bits<W, N>, empty: Bits<W, N>) -> Bits<W, N> {
        self.back.step(empty) & prey
    }

    /// Gives those of `exposed` that a piece on one of `squares` can jump.
    #[inline(always)]
    pub fn victims<W: Word>(
        &self,
        squares: Bits<W, N>,
        exposed: Bits<W, N>,
        empty: Bits<W, N>,
    ) -> Bits<W, N> {
        self.ahead.step(if self.is_flying {
            self.ahead.slide(squares, empty)
        } else {
            squares
        }) & exposed
    }
}
