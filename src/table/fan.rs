//! Lays a piece's steps or short jumps out in arrays, so that the hottest loops follow them with no branch.

use super::{Bitboard, Exposed, Ray, flights::LINES, unrolled};
use crate::rules::Stride;

/// A fan is the rays of one piece, as far as their first two squares. Those that it lacks start nowhere.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fan<const N: usize> {
    len: usize,
    /// Holds the squares from which each ray can be followed.
    starts: [Bitboard<N>; LINES],
    /// Holds the bits to rotate by, to bring the first square of each ray onto its start.
    from_first: [u8; LINES],
    /// Holds the same for the second square.
    from_second: [u8; LINES],
    /// Holds the bits to rotate by, to bring the start of each ray onto its first square.
    onto_first: [u8; LINES],
    /// Holds the first squares of each ray, from all its starts.
    firsts: [Bitboard<N>; LINES],
}

/// The first jumps sum up the short jumps that some pieces can make from where they stand.
pub(crate) struct FirstJumps<const N: usize> {
    pub count: u32,
    pub landings: Bitboard<N>,
    /// Holds the squares from which a short jump is possible, whatever stands on them.
    pub takeoffs: Bitboard<N>,
}

/// Runs `$body` for each `$ray` that `$fan` may have, with the ray as a constant.
macro_rules! each_ray {
    ($ray:ident in $fan:expr => $body:expr) => {{
        unrolled!($ray in 2 => $body);
        if $fan.len > 2 {
            unrolled!(index in 2 => { let $ray = 2 + index; $body });
            for $ray in 4..$fan.len.min(LINES) {
                $body;
            }
        }
    }};
}

impl<const N: usize> Fan<N> {
    /// Makes the fan of some quiet moves, if each is one step.
    pub(super) fn of_steps(rays: &[Ray<N>]) -> Option<Self> {
        Self::new(rays, |ray| ray.back.arrivals)
    }

    /// Makes the fan of some captures, if each is a short jump.
    pub(super) fn of_jumps(rays: &[Ray<N>]) -> Option<Self> {
        Self::new(rays, |ray| ray.jump_starts)
    }

    fn new(rays: &[Ray<N>], starts: fn(&Ray<N>) -> Bitboard<N>) -> Option<Self> {
        let mut fan = Self {
            len: rays.len(),
            ..Self::default()
        };
        for (index, ray) in rays.iter().enumerate() {
            fan.starts[index] = starts(ray);
            fan.from_first[index] = ray.back.rotations[0] as u8;
            fan.from_second[index] = ray.back.rotations[1] as u8;
            fan.onto_first[index] = ray.ahead.rotations[0] as u8;
            fan.firsts[index] = starts(ray).rotate(ray.ahead.rotations[0]);
        }
        rays.iter()
            .all(|ray| ray.stride() == Stride::Step)
            .then_some(fan)
    }

    /// Gives the squares from which `ray` leads first to one of `squares`.
    #[inline(always)]
    fn before(&self, ray: usize, squares: Bitboard<N>) -> Bitboard<N> {
        squares.rotate(self.from_first[ray].into()) & self.starts[ray]
    }

    #[inline(always)]
    fn takeoffs_along(&self, ray: usize, prey: Bitboard<N>, open: Bitboard<N>) -> Bitboard<N> {
        self.before(ray, prey) & open.rotate(self.from_second[ray].into())
    }

    /// Gives the squares from which a step is possible, whatever stands on them.
    #[inline(always)]
    pub fn step_starts(&self, empty: Bitboard<N>) -> Bitboard<N> {
        let mut all = Bitboard::none();
        each_ray!(ray in self => all |= self.before(ray, empty));
        all
    }

    #[inline(always)]
    pub fn count_steps(&self, pieces: Bitboard<N>, empty: Bitboard<N>) -> u32 {
        let mut count = 0;
        each_ray!(ray in self => count += (self.before(ray, empty) & pieces).len());
        count
    }

    /// Gives the squares from which a jump is possible, whatever stands on them.
    #[inline(always)]
    pub fn takeoffs(&self, prey: Bitboard<N>, open: Bitboard<N>) -> Bitboard<N> {
        let mut all = Bitboard::none();
        each_ray!(ray in self => all |= self.takeoffs_along(ray, prey, open));
        all
    }

    #[inline(always)]
    pub fn exposed(&self, prey: Bitboard<N>, open: Bitboard<N>) -> Exposed<N> {
        let mut exposed = [Bitboard::none(); LINES];
        each_ray!(ray in self => {
            exposed[ray] = prey & self.firsts[ray] & open.rotate(self.from_first[ray].into());
        });
        exposed
    }

    /// Gives those of `exposed` that a piece on `square` can jump.
    #[inline(always)]
    pub fn victims(&self, square: u8, exposed: &Exposed<N>) -> Bitboard<N> {
        let (start, mut all) = (Bitboard::bit(square), Bitboard::none());
        each_ray!(ray in self => all |= start.rotate(self.onto_first[ray].into()) & exposed[ray]);
        all
    }

    #[inline(always)]
    pub fn first_jumps(
        &self,
        pieces: Bitboard<N>,
        prey: Bitboard<N>,
        open: Bitboard<N>,
    ) -> FirstJumps<N> {
        let mut all = FirstJumps {
            count: 0,
            landings: Bitboard::none(),
            takeoffs: Bitboard::none(),
        };
        each_ray!(ray in self => {
            let takeoffs = self.takeoffs_along(ray, prey, open);
            let onward = u64::from(self.from_second[ray]).wrapping_neg() % (64 * N as u64);
            all.count += (takeoffs & pieces).len();
            all.landings |= (takeoffs & pieces).rotate(onward);
            all.takeoffs |= takeoffs;
        });
        all
    }
}
