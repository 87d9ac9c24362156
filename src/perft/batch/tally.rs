//! Turns the complete captures of a batch into each position's legal ones.

use std::ops::Range;

use super::{
    lanes::Lanes,
    queue::{CAPACITY, Positions, Queue},
};
use crate::table::{Bitboard, Ranking, SideTable};

/// Lays out the tag, which is the word that travels with each capture.
pub(super) mod tag {
    /// Masks the row of its position.
    pub const POSITION: u64 = 0x3ff;
    /// Marks a man that has landed in the crowning zone on the way.
    pub const CROWNED: u64 = 1 << 10;
    /// Masks the number of its jumps.
    pub const JUMPS: u64 = 0xff * ONE_JUMP;
    pub const ONE_JUMP: u64 = 1 << 11;
    /// Marks a capture that meets a rule which only the general path follows.
    pub const UNSURE: u64 = 1 << 63;
    /// The sum of `Ranking`'s weights starts here.
    pub const RANK_SHIFT: u32 = 20;
    pub const BELOW_RANK: u64 = (1 << RANK_SHIFT) - 1;
}

const _: () =
    assert!(tag::RANK_SHIFT + Ranking::BITS < 63 && tag::POSITION as usize + 1 == CAPACITY);

/// An end is a complete capture, and one row of `Ends::queue`.
struct End<const N: usize> {
    /// Holds the squares on which it may stop.
    stops: Bitboard<N>,
    /// Holds the empty squares at its end, among them the one that it started from.
    open: Bitboard<N>,
    /// Holds the enemy pieces that it leaves.
    foe: Bitboard<N>,
    tag: u64,
}

impl<const N: usize> End<N> {
    /// Gives the row of the position that it is made in.
    #[inline(always)]
    fn position(&self) -> usize {
        (self.tag & tag::POSITION) as usize
    }

    #[inline(always)]
    fn rank(&self) -> u64 {
        self.tag & !tag::BELOW_RANK
    }

    #[inline(always)]
    fn is_crowned(&self) -> bool {
        self.tag & tag::CROWNED != 0
    }

    /// Finds which of the mover's pieces, `own`, makes it.
    #[inline(always)]
    fn start(&self, own: Bitboard<N>) -> Bitboard<N> {
        own & self.open
    }
}

/// `Ends` holds complete captures, and for each position the rank and number of its best ones.
pub(super) struct Ends<const N: usize> {
    /// The columns are the fields of `End`.
    pub queue: Box<Queue<N, 3, 1>>,
    /// Holds the rows with enough jumps to have a twin: the same move by another route.
    suspects: Box<[u16; CAPACITY]>,
    suspect_count: usize,
    /// Holds each position's best rank in the high bits, and its count of moves in the low ones.
    best: Box<[u64; CAPACITY]>,
    /// Links each position's possible twins in a list: `latest` has its last row, and `earlier` has
    /// the row before each.
    latest: Box<[Option<u16>; CAPACITY]>,
    earlier: Box<[Option<u16>; CAPACITY]>,
}

impl<const N: usize> Ends<N> {
    pub fn new() -> Self {
        Self {
            queue: Queue::new(),
            suspects: Box::new([0; CAPACITY]),
            suspect_count: 0,
            best: Box::new([0; CAPACITY]),
            latest: Box::new([None; CAPACITY]),
            earlier: Box::new([None; CAPACITY]),
        }
    }

    #[inline(always)]
    fn end(&self, row: usize) -> End<N> {
        let [stops, open, foe] = self.queue.row(row);
        End {
            stops,
            open,
            foe,
            tag: self.queue.tag(row),
        }
    }

    /// Finds the best rank in each position, and counts the routes that have it.
    #[inline(always)]
    pub fn tally(&mut self, positions: Range<usize>, jumps_for_twins: u64) {
        self.best[positions].fill(0);
        let mut suspects = 0;
        for row in 0..self.queue.len {
            let end = self.end(row);
            let best = &mut self.best[end.position()];
            // A higher rank replaces the old one, and starts its count from nothing.
            let so_far = end.rank().max(*best);
            let is_among_best = so_far & !tag::BELOW_RANK == end.rank();
            *best = so_far + u64::from(end.stops.len()).keep(is_among_best.into());
            self.suspects[suspects % CAPACITY] = row as u16;
            suspects += usize::from(end.tag & tag::JUMPS >= jumps_for_twins * tag::ONE_JUMP);
        }
        self.suspect_count = suspects;
    }

    /// Takes from each legal capture the stopping squares on which it would be the same move as an
    /// earlier one.
    #[inline(always)]
    pub fn merge_twins(
        &mut self,
        side: &SideTable<N>,
        positions: &Positions<N>,
        rows: Range<usize>,
    ) {
        self.latest[rows].fill(None);
        for suspect in 0..self.narrow_suspects() {
            let row = usize::from(self.suspects[suspect % CAPACITY]);
            let mut end = self.end(row);
            let [own, _foe, _kings] = positions.row(end.position());
            let mut earlier = self.latest[end.position()].replace(row as u16);
            self.earlier[row % CAPACITY] = earlier;
            while let Some(other_row) = earlier.map(usize::from) {
                let other = self.end(other_row);
                if other.foe == end.foe && other.start(own) == end.start(own) {
                    // In the zone both end as kings, whatever happened on the way.
                    let ends_alike = if other.is_crowned() == end.is_crowned() {
                        end.stops
                    } else {
                        side.zone
                    };
                    let repeated = end.stops & other.stops & ends_alike;
                    end.stops ^= repeated;
                    self.best[end.position()] -= u64::from(repeated.len());
                    self.queue.replace_first_set(row, end.stops);
                }
                earlier = self.earlier[other_row % CAPACITY];
            }
        }
    }

    /// Keeps the suspects that are legal and not alone in their position, and gives their number.
    #[inline(always)]
    fn narrow_suspects(&mut self) -> usize {
        let mut kept = 0;
        for suspect in 0..self.suspect_count {
            let row = self.suspects[suspect % CAPACITY];
            let end = self.end(row.into());
            let is_alone = self.best[end.position()] == end.rank() + u64::from(end.stops.len());
            self.suspects[kept % CAPACITY] = row;
            kept += usize::from(self.is_legal(&end) & !is_alone);
        }
        kept
    }

    #[inline(always)]
    fn is_legal(&self, end: &End<N>) -> bool {
        let best_rank = self.best[end.position()] & !tag::BELOW_RANK;
        (end.rank() == best_rank) & (end.tag & tag::UNSURE == 0)
    }

    /// Counts the legal captures in a position, or gives `None` if the general path must find them.
    #[inline(always)]
    pub fn count(&self, position: usize) -> Option<u64> {
        let best = self.best[position % CAPACITY];
        (best & tag::UNSURE == 0).then_some(best & tag::BELOW_RANK)
    }

    /// Lists the positions that row `row` leads to, if it is a legal capture, as seen by the next
    /// side to move.
    #[inline(always)]
    pub fn children(
        &self,
        row: usize,
        side: &SideTable<N>,
        positions: &Positions<N>,
    ) -> impl Iterator<Item = [Bitboard<N>; 3]> + use<N> {
        let end = self.end(row);
        let [own, _foe, kings] = positions.row(end.position());
        let unmoved = own & !end.open;
        let is_king = end.start(own).meets(kings) || end.is_crowned();
        let ends_as_king = if is_king { end.stops } else { side.zone };
        let other_kings = kings & (unmoved | end.foe);
        let stops = if self.is_legal(&end) {
            end.stops
        } else {
            Bitboard::none()
        };
        let child = move |to| [end.foe, unmoved | to, other_kings | (to & ends_as_king)];
        stops.bits().map(Bitboard::bit).map(child)
    }
}
