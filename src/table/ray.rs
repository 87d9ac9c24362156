//! One direction of one piece, as operations on whole sets of squares.

use super::{Bitboard, Bits, Layout, Word};
use crate::rules::{Direction, Directions, Reach, Side};

/// A step of every square in a set, the same way at once.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shift<const N: usize> {
    /// For 1, 2, 4 and 8 steps.
    rotations: [u64; 4],
    /// Whether a step leads to a higher bit.
    is_upward: bool,
    /// The squares that a step can reach. It stops steps over an edge from wrapping round, and
    /// steps where the board has no line.
    pub arrivals: Bitboard<N>,
    /// The most steps that a slide can need.
    pub longest_slide: usize,
}

impl<const N: usize> Shift<N> {
    fn new(layout: &Layout, side: Side, direction: Direction, longest_slide: usize) -> Self {
        let board = layout.board;
        let shift = layout.shift(side, direction);
        Self {
            rotations: [1, 2, 4, 8].map(|steps| (shift * steps).rem_euclid(64 * N as i32) as u64),
            is_upward: shift > 0,
            arrivals: layout.set(|square| board.step(square, side, direction.reverse()).is_some()),
            longest_slide,
        }
    }

    #[inline(always)]
    pub fn step<W: Word>(&self, squares: Bits<W, N>) -> Bits<W, N> {
        squares.rotate(self.rotations[0]) & Bits::splat(self.arrivals)
    }

    /// `squares`, and all that they reach by sliding over `open`.
    #[inline(always)]
    pub fn slide<W: Word>(&self, squares: Bits<W, N>, open: Bits<W, N>) -> Bits<W, N> {
        // Where a rotation is two shifts, only one of them holds squares, and a slide is long
        // enough to ask which.
        match (W::HAS_ROTATE || N > 1, self.is_upward) {
            (true, _) => self.flood(squares, open, Part::Whole),
            (false, true) => self.flood(squares, open, Part::Unwrapped),
            (false, false) => self.flood(squares, open, Part::Wrapped),
        }
    }

    /// Each round doubles the distance (Kogge-Stone).
    #[inline(always)]
    fn flood<W: Word>(&self, mut squares: Bits<W, N>, open: Bits<W, N>, part: Part) -> Bits<W, N> {
        let [one, two, four, eight] = self.rotations;
        let mut open = open & Bits::splat(self.arrivals);
        squares |= open & part.rotate(squares, one);
        open &= part.rotate(open, one);
        squares |= open & part.rotate(squares, two);
        if self.longest_slide >= 4 {
            open &= part.rotate(open, two);
            squares |= open & part.rotate(squares, four);
            if self.longest_slide >= 8 {
                open &= part.rotate(open, four);
                squares |= open & part.rotate(squares, eight);
            }
        }
        squares
    }
}

/// The bits of a rotation that are worked out. Only a set of one word can be rotated in part.
#[derive(Clone, Copy)]
enum Part {
    Whole,
    Unwrapped,
    Wrapped,
}

impl Part {
    #[inline(always)]
    fn rotate<W: Word, const N: usize>(self, squares: Bits<W, N>, by: u64) -> Bits<W, N> {
        let word = squares.0[0];
        let zero = W::splat(0);
        match self {
            Self::Whole => squares.rotate(by),
            Self::Unwrapped => Bits([word.funnel(zero, by); N]),
            Self::Wrapped => Bits([zero.funnel(word, by); N]),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ray<const N: usize> {
    pub direction: Direction,
    /// As two flags, which the batch code tests faster than a `Reach`.
    pub is_flying: bool,
    pub is_in_line: bool,
    /// What one step adds to a bit number.
    pub shift: i8,
    pub ahead: Shift<N>,
    pub back: Shift<N>,
    /// Whether the same list of rays holds the opposite direction.
    pub has_reverse: bool,
    /// The squares with two more beyond them.
    pub jump_starts: Bitboard<N>,
}

impl<const N: usize> Ray<N> {
    /// `least_steps` is 1 for a move and 2 for a jump; only the rest of a line is ever slid over.
    pub(super) fn new(
        layout: &Layout,
        side: Side,
        (direction, reach): (Direction, Reach),
        among: Directions,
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
        let has_reverse = among.contains(direction.reverse());
        let jump_starts =
            layout.set(|square| layout.board.ray(square, side, direction).nth(1).is_some());
        Self {
            direction,
            is_flying: reach == Reach::Flying,
            is_in_line: reach == Reach::InLine,
            shift,
            ahead,
            back,
            has_reverse,
            jump_starts,
        }
    }

    #[inline(always)]
    pub fn reach(&self) -> Reach {
        match (self.is_flying, self.is_in_line) {
            (true, _) => Reach::Flying,
            (_, true) => Reach::InLine,
            _ => Reach::Step,
        }
    }

    /// Those of `pieces`, which are of one side and kind, that have a quiet move.
    #[inline(always)]
    pub fn movers<W: Word>(&self, pieces: Bits<W, N>, empty: Bits<W, N>) -> Bits<W, N> {
        let heads = self.back.step(empty) & pieces;
        if self.is_in_line {
            self.back.slide(heads, pieces)
        } else {
            heads
        }
    }

    /// Those of `movers` that have others of their line in front of them.
    #[inline(always)]
    pub fn followers<W: Word>(&self, pieces: Bits<W, N>, empty: Bits<W, N>) -> Bits<W, N> {
        self.movers(pieces, empty) & !self.back.step(empty)
    }

    /// Where a piece that moves in line lands: a step past the head of its line of `pieces`.
    #[inline(always)]
    pub fn past_line<W: Word>(&self, mover: Bits<W, N>, pieces: Bits<W, N>) -> Bits<W, N> {
        self.ahead.step(self.ahead.slide(mover, pieces)) & !pieces
    }

    /// Where `pieces` can move to. Pieces on one line block each other, so each square stands for
    /// one move, not counting those of `followers`.
    #[inline(always)]
    pub fn destinations<W: Word>(&self, pieces: Bits<W, N>, empty: Bits<W, N>) -> Bits<W, N> {
        let first = self.ahead.step(pieces) & empty;
        if self.is_flying {
            self.ahead.slide(first, empty)
        } else {
            first
        }
    }

    /// The squares from which a piece comes up to one of `targets`, whether or not they are empty.
    #[inline(always)]
    pub fn origins<W: Word>(&self, targets: Bits<W, N>, empty: Bits<W, N>) -> Bits<W, N> {
        self.back.step(if self.is_flying {
            self.back.slide(targets, empty)
        } else {
            targets
        })
    }

    /// The squares from which a short jump is possible, whatever stands on them.
    #[inline(always)]
    pub fn takeoffs<W: Word>(&self, prey: Bits<W, N>, empty: Bits<W, N>) -> Bits<W, N> {
        prey.rotate(self.back.rotations[0])
            & empty.rotate(self.back.rotations[1])
            & Bits::splat(self.jump_starts)
    }

    /// Where short jumps from some of `takeoffs` land.
    #[inline(always)]
    pub fn leap<W: Word>(&self, takeoffs: Bits<W, N>) -> Bits<W, N> {
        takeoffs.rotate(self.ahead.rotations[1])
    }

    /// Those of `prey` that have an empty square behind them.
    #[inline(always)]
    pub fn exposed<W: Word>(&self, prey: Bits<W, N>, empty: Bits<W, N>) -> Bits<W, N> {
        self.back.step(empty) & prey
    }

    /// Those of `exposed` that a piece on one of `squares` can jump.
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
