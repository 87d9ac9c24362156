//! Moves a vector of positions in one direction.
//!
//! A `Way` is a `Ray` whose masks are vectors already, and whose type says which way it shifts.
//! Most instruction sets cannot rotate, and a rotation made of shifts takes three operations.

use super::lanes::Lanes;
use crate::table::{Bitboard, Bits, Ray, unrolled};

/// The first three rounds of a slide cover this many steps.
const FIRST_ROUNDS: usize = 7;

/// A way is one direction of one piece. It leads to higher bits if it is `UP`. One that the piece
/// lacks has empty masks.
#[derive(Clone, Copy)]
pub(super) struct Way<V: Lanes, const N: usize, const UP: bool> {
    /// Holds the bits to shift by for 1, 2 and 4 steps.
    distances: [V::Distance; 3],
    /// Holds 64 less each distance, to shift the bits that pass into the next word.
    remainders: [V::Distance; 3],
    arrivals: Bits<V, N>,
    departures: Bits<V, N>,
    /// Holds the squares that have a neighbour before them and behind.
    middles: Bits<V, N>,
    later_rounds: usize,
    pub exists: bool,
    pub is_flying: bool,
    pub is_in_line: bool,
}

impl<V: Lanes, const N: usize, const UP: bool> Way<V, N, UP> {
    pub fn new(ray: Option<&Ray<N>>) -> Self {
        let bits = [1, 2, 4].map(|steps| steps * ray.map_or(1, |ray| ray.shift.unsigned_abs()));
        let arrivals = ray.map_or(Bitboard::none(), |ray| ray.ahead.arrivals);
        let departures = ray.map_or(Bitboard::none(), |ray| ray.back.arrivals);
        let longest_slide = ray.map_or(0, |ray| ray.ahead.longest_slide);
        Self {
            distances: bits.map(|bits| V::distance(bits.into())),
            remainders: bits.map(|bits| V::distance(64_u8.saturating_sub(bits).into())),
            arrivals: Bits::splat(arrivals),
            departures: Bits::splat(departures),
            middles: Bits::splat(arrivals & departures),
            later_rounds: longest_slide.saturating_sub(FIRST_ROUNDS).div_ceil(4),
            exists: ray.is_some(),
            is_flying: ray.is_some_and(|ray| ray.is_flying),
            is_in_line: ray.is_some_and(|ray| ray.is_in_line),
        }
    }

    /// Shifts by 1, 2 or 4 steps, for a `power` of 0, 1 or 2, and with no regard for edges.
    #[inline(always)]
    fn shift(&self, squares: Bits<V, N>, is_up: bool, power: usize) -> Bits<V, N> {
        let (by, rest) = (self.distances[power], self.remainders[power]);
        let mut moved = squares;
        if is_up {
            unrolled!(index in N => moved.0[index] = squares.0[index].shift_left(by));
            unrolled!(index in N - 1 => {
                moved.0[index + 1] = moved.0[index + 1].or(squares.0[index].shift_right(rest));
            });
        } else {
            unrolled!(index in N => moved.0[index] = squares.0[index].shift_right(by));
            unrolled!(index in N - 1 => {
                moved.0[index] = moved.0[index].or(squares.0[index + 1].shift_left(rest));
            });
        }
        moved
    }

    /// Takes one step. Each of `squares` must have a neighbour that way.
    #[inline(always)]
    pub fn ahead(&self, squares: Bits<V, N>) -> Bits<V, N> {
        self.shift(squares, UP, 0)
    }

    #[inline(always)]
    fn back(&self, squares: Bits<V, N>) -> Bits<V, N> {
        self.shift(squares, !UP, 0)
    }

    /// Finds where short jumps from some of `takeoffs` land.
    #[inline(always)]
    pub fn leap(&self, takeoffs: Bits<V, N>) -> Bits<V, N> {
        self.shift(takeoffs, UP, 1)
    }

    /// Gives `squares`, and all that they reach by sliding over `open`.
    #[inline(always)]
    pub fn slide(&self, squares: Bits<V, N>, open: Bits<V, N>) -> Bits<V, N> {
        self.flood(squares, open & self.arrivals, UP)
    }

    /// Slides `squares` over `open`. Each of the first rounds doubles the distance (Kogge-Stone).
    #[inline(always)]
    fn flood(&self, mut squares: Bits<V, N>, mut open: Bits<V, N>, is_up: bool) -> Bits<V, N> {
        unrolled!(power in 2 => {
            squares |= open & self.shift(squares, is_up, power);
            open &= self.shift(open, is_up, power);
        });
        let mut rounds = self.later_rounds;
        loop {
            // Four steps may shift by 64 bits or more. If so, a board of one word has no line of
            // four steps.
            squares |= open
                & if const { N == 1 } {
                    self.shift(squares, is_up, 2)
                } else {
                    self.shift(self.shift(squares, is_up, 1), is_up, 1)
                };
            if rounds == 0 {
                return squares;
            }
            rounds -= 1;
        }
    }

    /// Gives the squares that `pieces` come up to, whatever stands on them, and some over the edge.
    #[inline(always)]
    pub fn reach(&self, pieces: Bits<V, N>, open: Bits<V, N>) -> Bits<V, N> {
        self.ahead(if self.is_flying {
            self.slide(pieces, open)
        } else {
            pieces
        })
    }

    /// Gives the squares that lead up to `target`, from the piece that reaches it.
    #[inline(always)]
    pub fn run_up(&self, target: Bits<V, N>, open: Bits<V, N>) -> Bits<V, N> {
        self.back(if self.is_flying {
            self.flood(target, open & self.departures, !UP)
        } else {
            target
        })
    }

    /// Gives those of a `reach` that can be moved to. Each stands for one move.
    #[inline(always)]
    pub fn destinations(&self, reach: Bits<V, N>, empty: Bits<V, N>) -> Bits<V, N> {
        reach & empty & self.arrivals
    }

    /// Gives those of `pieces` that can take a step.
    #[inline(always)]
    pub fn movers(&self, pieces: Bits<V, N>, empty: Bits<V, N>) -> Bits<V, N> {
        self.back(empty) & pieces & self.departures
    }

    /// Gives the pieces that can move in line, and have others of their line in front of them.
    #[inline(always)]
    pub fn followers(&self, pieces: Bits<V, N>, empty: Bits<V, N>) -> Bits<V, N> {
        let heads = self.movers(pieces, empty);
        self.flood(heads, pieces & self.departures, !UP) ^ heads
    }

    /// Gives those of `prey` that have an open square behind them.
    #[inline(always)]
    pub fn exposed(&self, prey: Bits<V, N>, open: Bits<V, N>) -> Bits<V, N> {
        self.back(open) & prey & self.middles
    }

    /// Gives the squares from which a short jump is possible, whatever stands on them.
    #[inline(always)]
    pub fn takeoffs(&self, prey: Bits<V, N>, empty: Bits<V, N>) -> Bits<V, N> {
        self.back(self.exposed(prey, empty))
    }
}

/// An axis is two opposite directions.
#[derive(Clone, Copy)]
pub(super) struct Axis<V: Lanes, const N: usize> {
    pub up: Way<V, N, true>,
    pub down: Way<V, N, false>,
}

/// No board has more axes than this.
pub(super) const MAX_AXES: usize = 4;

/// Runs `$body` for each way of `$axes` that exists. It is compiled once for each type of way.
macro_rules! for_each_way {
    ($way:ident in $axes:expr => $body:expr) => {
        for axis in $axes {
            if axis.up.exists {
                let $way = &axis.up;
                $body;
            }
            if axis.down.exists {
                let $way = &axis.down;
                $body;
            }
        }
    };
}
pub(super) use for_each_way;
