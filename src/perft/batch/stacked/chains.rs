//! Finds the short captures of a batch of stacked positions: all first jumps, then all second ones.

use super::layers::{Layer, Layers, Squares};
use crate::{
    perft::batch::{
        lanes::{LaneSets, Lanes, MAX_LANES, Mask},
        queue::{CAPACITY, Queue},
    },
    rules::{Kind, Timing},
    table::{Bits, PieceTable, SideTable, Table},
};

/// `Chains` holds captures in progress, each with its prisoners already under it.
pub(super) struct Chains {
    pub layers: Layers,
    /// Holds the fields of `Chain` for each row of `layers`.
    chains: Box<Queue<1, 2, 1>>,
    /// Says whether a prisoner may be put below the last layer, and so be lost.
    may_cut_columns: bool,
    /// Holds the rows that are complete captures, a vector at a time.
    ends: Vec<(usize, Mask)>,
    /// Holds the rows of the batch whose captures only the general path can find.
    unsure: Vec<usize>,
}

/// A chain is a vector of captures in progress, one in each lane.
#[derive(Clone, Copy)]
struct Chain<V> {
    row: usize,
    /// Holds the pieces that may make the next jump.
    jumpers: Squares<V>,
    jumped: Squares<V>,
    /// Holds its position's row in the batch.
    origin: V,
}

impl Chains {
    pub fn new(height: usize, may_cut_columns: bool) -> Self {
        Self {
            layers: Layers::new(height),
            chains: Queue::new(),
            may_cut_columns,
            ends: Vec::new(),
            unsure: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        self.layers.clear();
        self.chains.len = 0;
        self.ends.clear();
        self.unsure.clear();
    }

    /// Begins the captures of one vector of `batch`, given the men and the kings that can jump.
    #[inline(always)]
    pub fn begin<V: Lanes>(
        &mut self,
        side: &SideTable<1>,
        batch: &Layers,
        row: usize,
        [men, kings]: [Squares<V>; 2],
    ) {
        let is_hard = |kind| !side.piece(kind).jumps_short || !side.ranking.is_level();
        let unsure_lanes = if is_hard(Kind::Man) { men.nonzero() } else { 0 }
            | if is_hard(Kind::King) {
                kings.nonzero()
            } else {
                0
            };
        let origin = V::counting_from(row as u64);
        self.mark_unsure(unsure_lanes, origin);
        let lanes = (men | kings).nonzero() & !unsure_lanes;
        self.layers.push_from::<V>(batch, row, lanes, |layer| layer);
        self.chains
            .push(lanes, [men | kings, Bits::none()], [origin]);
    }

    /// Follows all the captures that have begun to their ends.
    #[inline(always)]
    pub fn search<V: Lanes>(&mut self, table: &Table<1>, side: &SideTable<1>) {
        let mut rows = 0..self.chains.len;
        let mut jumps_made = 0;
        while !rows.is_empty() {
            for row in rows.clone().step_by(V::COUNT) {
                let live = V::first(rows.end - row);
                let [jumpers, jumped] = self.chains.sets::<V>(row);
                let chain = Chain {
                    row,
                    jumpers: jumpers.keep(live),
                    jumped,
                    origin: self.chains.tag(row),
                };
                let goes_on = self.jump_on(table, side, Kind::Man, chain, jumps_made)
                    | self.jump_on(table, side, Kind::King, chain, jumps_made);
                if jumps_made > 0 {
                    self.ends.push((
                        row,
                        if table.must_continue {
                            live & !goes_on
                        } else {
                            live
                        },
                    ));
                }
            }
            rows = rows.end..self.chains.len;
            jumps_made += 1;
        }
        self.unsure.sort_unstable();
        self.unsure.dedup();
    }

    /// Queues every jump by a piece of this kind, and gives the lanes that had one.
    #[inline(always)]
    fn jump_on<V: Lanes>(
        &mut self,
        table: &Table<1>,
        side: &SideTable<1>,
        kind: Kind,
        Chain {
            row,
            jumpers,
            jumped,
            origin,
        }: Chain<V>,
        jumps_made: u32,
    ) -> Mask {
        let [own, foe, kings]: Layer<V> = self.layers.tops(row);
        let (pieces, zone) = match kind {
            Kind::Man => (jumpers & !kings, Bits::splat(side.zone)),
            _ => (jumpers & kings, Bits::none()),
        };
        if pieces.nonzero() == 0 {
            return 0;
        }
        let piece = side.piece(kind);
        let empty = Bits::splat(table.playable) & !(own | foe);
        let prey = piece.prey(foe & !jumped, kings);
        let mut goes_on = 0;
        for ray in &piece.captures {
            let mut takeoffs = ray.takeoffs(prey, empty) & pieces;
            goes_on |= takeoffs.nonzero();
            while takeoffs.nonzero() != 0 {
                let from = takeoffs.lowest();
                takeoffs ^= from;
                let to = ray.leap(from);
                let mut unsure_lanes = 0;
                if jumps_made + 1 >= jumps_until_unsure(piece)
                    || self.chains.len + MAX_LANES >= CAPACITY
                {
                    unsure_lanes = from.nonzero();
                }
                if !self.may_cut_columns {
                    unsure_lanes |= (from & self.layers.full(row)).nonzero();
                }
                if table.timing != Timing::EndsMove {
                    unsure_lanes |= (to & zone).nonzero();
                }
                self.mark_unsure(unsure_lanes, origin);
                let lanes = from.nonzero() & !unsure_lanes;
                self.layers.push_jump(row, lanes, (from, ray), to & zone);
                self.chains
                    .push(lanes, [to & !zone, jumped | ray.ahead.step(from)], [origin]);
            }
        }
        goes_on
    }

    #[inline(always)]
    fn mark_unsure<V: Lanes>(&mut self, lanes: Mask, origin: V) {
        if lanes != 0 {
            std::hint::cold_path();
            let mut rows = [0; MAX_LANES];
            origin.store_packed(lanes, &mut rows);
            self.unsure.extend(
                rows[..lanes.count_ones() as usize]
                    .iter()
                    .map(|&row| row as usize),
            );
        }
    }

    pub fn unsure(&self) -> &[usize] {
        &self.unsure
    }

    /// Lists the rows and lanes of `layers` that hold complete captures, but for unsure positions.
    #[inline(always)]
    pub fn ends(&self) -> impl Iterator<Item = (usize, Mask)> {
        self.ends.iter().map(|&(row, mut lanes)| {
            let mut unchecked = if self.unsure.is_empty() { 0 } else { lanes };
            while unchecked != 0 {
                let lane = unchecked.trailing_zeros();
                let origin: u64 = self.chains.tag(row + lane as usize);
                lanes &= !(Mask::from(self.unsure.contains(&(origin as usize))) << lane);
                unchecked &= unchecked - 1;
            }
            (row, lanes)
        })
    }
}

/// Gives the number of jumps at which a piece may cross its own route: it could jump a column
/// again, or make one move by two routes.
#[inline(always)]
fn jumps_until_unsure(piece: &PieceTable<1>) -> u32 {
    if piece.can_circle_in_three { 2 } else { 4 }
}
