//! Lists the lines from each square along which a piece flies, so that one subtraction finds how far it gets.

use super::{Bitboard, Layout, Ray, unrolled};

/// A piece has at most this many directions.
pub(super) const LINES: usize = 8;
/// Only boards of one word have flights, which has this many bits.
const BITS: usize = 64;

/// The flights are the lines of one piece that flies in all its directions. The bit numbers rise along the
/// even lines, and fall along the odd ones. The lines that it lacks are empty.
#[derive(Clone, Debug)]
pub(crate) struct Flights<const N: usize> {
    /// Holds the squares of each line, for each bit.
    lines: Box<[[Bitboard<N>; LINES]; BITS]>,
    /// Holds the line that leads from each bit to each other, where one does.
    line_between: Box<[[u8; BITS]; BITS]>,
    /// Holds the squares that have another behind them on each line.
    has_behind: [Bitboard<N>; LINES],
    /// Holds the bits to rotate by, to bring a square onto the one before it.
    from_behind: [u64; LINES],
    /// Says whether any of the last four lines is used.
    has_many: bool,
}

/// Holds, for each line, the pieces that have an open square behind them.
pub(crate) type Exposed<const N: usize> = [Bitboard<N>; LINES];

/// Runs `$body` for each `$line` that `$flights` may have, with the line as a constant.
macro_rules! each_line {
    ($line:ident in $flights:expr => $body:expr) => {{
        unrolled!($line in LINES / 2 => $body);
        if $flights.has_many {
            unrolled!(index in LINES / 2 => {
                let $line = LINES / 2 + index;
                $body
            });
        }
    }};
}

impl<const N: usize> Flights<N> {
    /// Makes the flights along `rays`, if there are some, all of them fly, and the board fits in one word.
    pub(super) fn new(layout: &Layout, rays: &[Ray<N>]) -> Option<Self> {
        if N > 1 || rays.is_empty() || !rays.iter().all(|ray| ray.is_flying) {
            return None;
        }
        let mut flights = Self {
            lines: Box::new([[Bitboard::none(); LINES]; BITS]),
            line_between: Box::new([[0; BITS]; BITS]),
            has_behind: [Bitboard::none(); LINES],
            from_behind: [0; LINES],
            has_many: false,
        };
        let mut next = [0, 1];
        for ray in rays {
            let line = next[usize::from(ray.shift < 0)];
            next[line % 2] += 2;
            *flights.has_behind.get_mut(line)? = ray.back.arrivals;
            flights.from_behind[line] = ray.back.rotations[0];
            flights.has_many |= line >= LINES / 2;
            for (bit, lines) in flights.lines[..layout.bits_used()].iter_mut().enumerate() {
                let mut square = ray.ahead.step(Bitboard::bit(bit as u8));
                while !square.is_empty() {
                    lines[line] |= square;
                    square = ray.ahead.step(square);
                }
                for other in lines[line].bits() {
                    flights.line_between[bit][usize::from(other)] = line as u8;
                }
            }
        }
        Some(flights)
    }

    /// Gives the squares of one line from `square`, up to and with the first that is not `open`.
    #[inline(always)]
    fn reach(&self, square: u8, line: usize, open: Bitboard<N>) -> Bitboard<N> {
        let squares = self.lines[usize::from(square) % BITS][line];
        let closed = squares & !open;
        match line % 2 {
            0 => squares & closed.up_to_lowest(),
            _ => squares & closed.down_to_highest(),
        }
    }

    /// Gives the squares that a piece on `square` can move to.
    #[inline(always)]
    pub fn destinations(&self, square: u8, open: Bitboard<N>) -> Bitboard<N> {
        let mut all = Bitboard::none();
        each_line!(line in self => all |= self.reach(square, line, open));
        all & open
    }

    #[inline(always)]
    pub fn exposed(&self, prey: Bitboard<N>, open: Bitboard<N>) -> Exposed<N> {
        let mut exposed = [Bitboard::none(); LINES];
        each_line!(line in self => {
            exposed[line] = prey & open.rotate(self.from_behind[line]) & self.has_behind[line];
        });
        exposed
    }

    /// Gives those of `exposed` that a piece on `square` can jump.
    #[inline(always)]
    pub fn victims(&self, square: u8, exposed: &Exposed<N>, open: Bitboard<N>) -> Bitboard<N> {
        let mut all = Bitboard::none();
        each_line!(line in self => all |= self.reach(square, line, open) & exposed[line]);
        all
    }

    /// Gives the squares on which a jump from `square` over `victim` can land, and all the line behind `victim`.
    #[inline(always)]
    pub fn behind(&self, square: u8, victim: u8, open: Bitboard<N>) -> [Bitboard<N>; 2] {
        let line = self.line_between[usize::from(square) % BITS][usize::from(victim) % BITS];
        let squares = self.lines[usize::from(victim) % BITS][usize::from(line) % LINES];
        let (closed, rises) = (squares & !open, victim > square);
        let reach = closed.up_to_lowest().only_if(rises) | closed.down_to_highest().only_if(!rises);
        [squares & reach & open, squares]
    }
}
