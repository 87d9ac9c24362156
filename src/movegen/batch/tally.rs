//! Turns the complete captures of a batch into each position's legal ones.

use super::{
    lanes::Lanes,
    queue::{CAPACITY, Positions, Queue},
};
use crate::table::{Bitboard, Ranking, SideTable};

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
    /// Each position's possible twins as a list: its last row, and for each row the one before.
    latest: Box<[Option<u16>; CAPACITY]>,
    earlier: Box<[Option<u16>; CAPACITY]>,
}

impl<const N: usize> Ends<N> {
    pub fn new() -> Self {
        Self {
            queue: Queue::new(),
            first_possible_twin: 0,
            best: Box::new([0; CAPACITY]),
            latest: Box::new([None; CAPACITY]),
            earlier: Box::new([None; CAPACITY]),
        }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.queue.len = 0;
        self.first_possible_twin = usize::MAX;
    }

    #[inline(always)]
    pub fn expect_twins(&mut self) {
        self.first_possible_twin = self.first_possible_twin.min(self.queue.len);
    }

    /// Finds the best rank in each position, and counts the routes that have it.
    #[inline(always)]
    pub fn tally(&mut self, positions: &Positions<N>) {
        self.best[..positions.len].fill(0);
        for row in 0..self.queue.len {
            let ([stops, ..], tag) = (self.queue.row(row), self.queue.tag::<u64>(row));
            let (best, rank) = (&mut self.best[position_of(tag)], tag & !tag::BELOW_RANK);
            let so_far = rank.max(*best);
            *best = so_far + u64::from(stops.len()).keep(u8::from(so_far & !tag::BELOW_RANK == rank));
        }
    }

    /// Takes from each legal capture the stopping squares on which it would be the same move as an earlier one.
    #[inline(always)]
    pub fn merge_twins(&mut self, side: &SideTable<N>, positions: &Positions<N>) {
        self.latest[..positions.len].fill(None);
        for row in self.first_possible_twin..self.queue.len {
            let ([mut stops, open, foe], tag) = (self.queue.row(row), self.queue.tag::<u64>(row));
            if !self.is_legal(tag) {
                continue;
            }
            let position = position_of(tag);
            let [own, ..] = positions.row(position);
            let mut earlier = self.latest[position].replace(row as u16);
            self.earlier[row % CAPACITY] = earlier;
            while let Some(other) = earlier.map(usize::from) {
                let [other_stops, other_open, other_foe] = self.queue.row(other);
                // Twins start on the same square and leave the same enemy pieces.
                if other_foe == foe && own & other_open == own & open {
                    let crown_alike = (self.queue.tag::<u64>(other) ^ tag) & tag::CROWNED == 0;
                    let repeated = stops & other_stops & if crown_alike { stops } else { side.zone };
                    stops ^= repeated;
                    self.best[position] -= u64::from(repeated.len());
                    self.queue.replace_first_set(row, stops);
                }
                earlier = self.earlier[other % CAPACITY];
            }
        }
    }

    #[inline(always)]
    fn is_legal(&self, tag: u64) -> bool {
        (self.best[position_of(tag)] ^ tag) & !tag::BELOW_RANK == 0 && tag & tag::UNSURE == 0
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
        let [own, _, kings] = positions.row(position_of(tag));
        let others = own & !open;
        let is_king = (own & open).meets(kings) || tag & tag::CROWNED != 0;
        let (crowns, kings) = (if is_king { stops } else { side.zone }, kings & (others | foe));
        let stops = if self.is_legal(tag) { stops } else { Bitboard::none() };
        stops.bits().map(Bitboard::bit).map(move |to| [foe, others | to, kings | to & crowns])
    }
}

#[inline(always)]
fn position_of(tag: u64) -> usize {
    (tag & tag::POSITION) as usize % CAPACITY
}
