//! Captures of one or two short jumps, found for all the men of a position at once.
//!
//! They are most of the captures in play. Within two jumps a man cannot meet its own trail, and no
//! two routes make one move, so the captures can be counted as sets of landing squares and need
//! never be listed.

use super::lanes::{LaneSets, Lanes, Mask};
use crate::{
    rules::{Kind, Timing},
    table::{Bits, Ray, SideTable, Table},
};

/// A vector of positions in which only men can capture.
pub(super) struct ShortJumps<'a, V, const N: usize> {
    table: &'a Table<N>,
    side: &'a SideTable<N>,
    men: Bits<V, N>,
    prey: Bits<V, N>,
    kings: Bits<V, N>,
    empty: Bits<V, N>,
}

/// What the first jumps of a position have in common.
struct FirstJumps<V, const N: usize> {
    /// Landing squares from which the man can jump on.
    pauses: Bits<V, N>,
    /// Squares that are the end of more than one jump.
    shared: Bits<V, N>,
    takeoffs: Takeoffs<V, N>,
    /// Lanes that meet a rule which is not followed here.
    unsure: Mask,
}

/// Squares from which a man could jump.
#[derive(Clone, Copy)]
struct Takeoffs<V, const N: usize> {
    one_way: Bits<V, N>,
    two_ways: Bits<V, N>,
}

impl<V: Lanes, const N: usize> Takeoffs<V, N> {
    #[inline(always)]
    fn none() -> Self {
        Self {
            one_way: Bits::none(),
            two_ways: Bits::none(),
        }
    }

    /// Adds those of one more direction.
    #[inline(always)]
    fn add(&mut self, squares: Bits<V, N>) {
        self.two_ways |= self.one_way & squares;
        self.one_way |= squares;
    }
}

impl<'a, V: Lanes, const N: usize> ShortJumps<'a, V, N> {
    #[inline(always)]
    pub fn new(
        table: &'a Table<N>,
        side: &'a SideTable<N>,
        [own, foe, kings]: [Bits<V, N>; 3],
        live: Mask,
    ) -> Self {
        let prey = side.piece(Kind::Man).prey(foe, kings);
        let empty = Bits::splat(table.playable) & !(own | foe);
        Self {
            table,
            side,
            men: (own & !kings).keep(live),
            prey,
            kings,
            empty,
        }
    }

    #[inline(always)]
    fn rays(&self) -> &'a [Ray<N>] {
        &self.side.piece(Kind::Man).captures
    }

    /// The men that can jump along `ray`.
    #[inline(always)]
    pub fn jumpers(&self, ray: &Ray<N>) -> Bits<V, N> {
        ray.takeoffs(self.prey, self.empty) & self.men
    }

    /// Also calls `visit` with each ray's landing squares.
    #[inline(always)]
    fn first_jumps(&self, mut visit: impl FnMut(Bits<V, N>)) -> FirstJumps<V, N> {
        let mut landings = Bits::none();
        let mut shared = Bits::none();
        let mut takeoffs = Takeoffs::none();
        for ray in self.rays() {
            let here = ray.takeoffs(self.prey, self.empty);
            takeoffs.add(here);
            let landed = ray.leap(here & self.men);
            shared |= landings & landed;
            landings |= landed;
            visit(landed);
        }
        let zone = Bits::splat(self.side.zone);
        let pauses = landings
            & takeoffs.one_way
            & if self.table.timing == Timing::EndsMove {
                !zone
            } else {
                landings
            };
        let mut unsure = if self.table.timing == Timing::Immediate {
            (landings & zone).nonzero()
        } else {
            0
        };
        if self.side.ranking.tells_victims_apart() {
            unsure |= (self.prey & self.kings).nonzero();
        }
        FirstJumps {
            pauses,
            shared,
            takeoffs,
            unsure,
        }
    }

    /// The lanes in which every jump is a whole legal move.
    #[inline(always)]
    pub fn lanes_of_single_jumps(&self) -> Mask {
        let first = self.first_jumps(|_| {});
        !(first.unsure | first.pauses.nonzero())
    }

    /// The number of legal captures in each lane, and the lanes in which that number is not to be
    /// trusted.
    #[inline(always)]
    pub fn count(&self) -> (V, Mask) {
        let mut singles = V::splat(0);
        let FirstJumps {
            pauses,
            shared,
            takeoffs,
            mut unsure,
        } = self.first_jumps(
            #[inline(always)]
            |landed| singles = singles.add(landed.count_ones()),
        );
        let mut doubles = V::splat(0);
        let mut doubtful = pauses & shared;
        let takeoffs = if self.side.piece(Kind::Man).can_circle_in_three {
            self.takeoffs_with_men_lifted()
        } else {
            takeoffs
        };
        let crowning = if self.table.timing == Timing::Immediate {
            Bits::splat(self.side.zone)
        } else {
            Bits::none()
        };
        for ray in self.rays() {
            let landed = ray.leap(ray.takeoffs(self.prey, self.empty) & pauses);
            doubles = doubles.add(landed.count_ones());
            // The way straight back looks like a third jump, so where the man can turn back it
            // takes two.
            doubtful |= landed
                & (crowning
                    | if ray.has_reverse {
                        takeoffs.two_ways
                    } else {
                        takeoffs.one_way
                    });
        }
        unsure |= doubtful.nonzero();

        if self.side.ranking.prefers_longer() {
            singles = singles.keep(!doubles.nonzero());
        } else if self.table.must_continue {
            singles = singles.add(pauses.count_ones().negate());
        }
        (singles.add(doubles), unsure)
    }

    /// As `FirstJumps::takeoffs`, for a third jump that may end where the man began.
    #[inline(always)]
    fn takeoffs_with_men_lifted(&self) -> Takeoffs<V, N> {
        let mut jumpers = Bits::none();
        for ray in self.rays() {
            jumpers |= self.jumpers(ray);
        }
        let mut takeoffs = Takeoffs::none();
        for ray in self.rays() {
            let here = ray.takeoffs(self.prey, self.empty | jumpers);
            takeoffs.add(here);
        }
        takeoffs
    }
}
