//! Turns the complete captures of a batch into each position's legal ones.

use super::{
    lanes::Lanes,
    queue::{CAPACITY, Positions, Queue},
};
use crate::{
    movegen::Counting,
    table::{Bitboard, Ranking, SideTable},
};

/// The word that travels with each capture.
pub(super) mod tag {
    /// The row of its position.
    pub const POSITION: u64 = 0xffff;
    /// The man has landed in the zone on the way.
    pub const CROWNED: u64 = 1 << 16;
    /// It meets a rule that only the general path follows.
    pub const UNSURE: u64 = 1 << 63;
    /// The sum of `Ranking`'s weights starts here.
    pub const RANK_SHIFT: u32 = 20;
    pub const BELOW_RANK: u64 = (1 << RANK_SHIFT) - 1;
}

const _: () = assert!(tag::RANK_SHIFT + Ranking::BITS < 63);

/// Complete captures, and for each position the rank and number of its best ones.
pub(super) struct Ends<const N: usize> {
    /// The squares where the capture may stop, the open squares, and the enemy pieces left.
    pub queue: Box<Queue<N, 3, 1>>,
    /// Rows from here on have enough jumps to be another's twin: the same move by another route.
    first_possible_twin: usize,
    /// A tag's rank, over a count of moves.
    best: Box<[u64; CAPACITY]>,
    /// One bit for each capture's hash.
    seen: Box<[u64; CAPACITY]>,
}

impl<const N: usize> Ends<N> {
    pub fn new() -> Self {
        Self {
            queue: Queue::new(),
            first_possible_twin: 0,
            best: Box::new([0; CAPACITY]),
            seen: Box::new([0; CAPACITY]),
        }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.queue.len = 0;
        self.first_possible_twin = usize::MAX;
    }

    #[inline(always)]
    pub fn start_wave(&mut self, jumps_made: u32) {
        if jumps_made == 2 {
            self.first_possible_twin = self.queue.len;
        }
    }

    /// Finds the best rank in each position. A position that may have twins becomes unsure.
    #[inline(always)]
    pub fn tally(&mut self, positions: &Positions<N>, counting: Counting) {
        self.best[..positions.len].fill(0);
        for row in 0..self.queue.len {
            let ([stops, ..], tag) = (self.queue.row(row), self.queue.tag::<u64>(row));
            let (best, rank) = (&mut self.best[position_of(tag)], tag & !tag::BELOW_RANK);
            let so_far = rank.max(*best);
            *best = so_far + u64::from(stops.len()).keep(u8::from(so_far & !tag::BELOW_RANK == rank));
        }
        if counting == Counting::Moves && self.first_possible_twin < self.queue.len {
            self.seen[..positions.len].fill(0);
            for row in self.first_possible_twin..self.queue.len {
                let ([_, open, foe], tag) = (self.queue.row(row), self.queue.tag::<u64>(row));
                let position = position_of(tag);
                // Twins start on the same square and leave the same enemy pieces.
                let [own, ..] = positions.row(position);
                let hash = 1 << ((own & open | foe).mix(0) >> 58);
                self.best[position] |= tag::UNSURE.keep(u8::from(self.seen[position] & hash != 0));
                self.seen[position] |= hash;
            }
        }
    }

    /// The number of legal captures in a position, or `None` if the general path must find them.
    #[inline(always)]
    pub fn count(&self, position: usize) -> Option<u64> {
        let best = self.best[position % CAPACITY];
        (best & tag::UNSURE == 0).then_some(best & tag::BELOW_RANK)
    }

    /// The positions that row `row` leads to, if it is a legal capture, as seen by the next side to move.
    #[inline(always)]
    pub fn children(
        &self,
        row: usize,
        side: &SideTable<N>,
        positions: &Positions<N>,
    ) -> impl Iterator<Item = [Bitboard<N>; 3]> + use<N> {
        let ([stops, open, foe], tag) = (self.queue.row(row), self.queue.tag::<u64>(row));
        let position = position_of(tag);
        let is_legal = (self.best[position] ^ tag) & !tag::BELOW_RANK == 0 && tag & tag::UNSURE == 0;
        let [own, _, kings] = positions.row(position);
        let others = own & !open;
        let is_king = (own & open).meets(kings) || tag & tag::CROWNED != 0;
        let (crowns, kings) = (if is_king { stops } else { side.zone }, kings & (others | foe));
        let stops = if is_legal { stops } else { Bitboard::none() };
        stops.bits().map(Bitboard::bit).map(move |to| [foe, others | to, kings | to & crowns])
    }
}

#[inline(always)]
fn position_of(tag: u64) -> usize {
    (tag & tag::POSITION) as usize % CAPACITY
}
