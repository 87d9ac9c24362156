//! Makes or counts the moves of one stage's stacked positions.

use super::{
    chains::Chains,
    layers::{Layer, Layers, Squares},
};
use crate::{
    movegen::{Counting, Generator, RawMove, Stacks, State, TooManyJumps},
    perft::batch::{
        lanes::{LaneSets, Lanes, Mask},
        plan::Plan,
        short_jumps::count_captures,
    },
    rules::{Kind, Removal, Side},
    table::{Bits, Table},
};

/// A stage is worked on when this many positions are waiting.
pub(super) const BATCH: usize = 256;
/// No taller column is batched under rules in which one move can take all of it.
const WHOLE_HEIGHT: usize = 6;

/// A stage holds the positions at one distance from the leaves.
pub(super) struct Stage {
    waiting: Layers,
    /// Says whether pieces below its layers can make no difference.
    may_cut_columns: bool,
    chains: Chains,
    moves: Vec<RawMove<1, Stacks>>,
}

impl Stage {
    pub fn new(table: &Table<1>, depth: usize) -> Self {
        // Where a move takes one piece at most from a column, each ply can uncover one layer.
        let may_cut_columns = table.removal == Removal::AfterMove;
        let height = if may_cut_columns { depth } else { WHOLE_HEIGHT };
        Self {
            waiting: Layers::new(height),
            may_cut_columns,
            chains: match depth {
                1 => Chains::new(1, true),
                _ => Chains::new(height, may_cut_columns),
            },
            moves: Vec::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.waiting.len()
    }

    /// Queues a position, or gives false if one of its columns is too tall.
    pub fn add(&mut self, state: &State<1, Stacks>) -> bool {
        let fits = self.may_cut_columns || self.waiting.has_room_for(state);
        if fits {
            self.waiting.push_state(state);
        }
        fits
    }
}

/// Holds what all the stages of a pipeline share.
pub(super) struct Shared<'a> {
    pub generator: &'a Generator<1, Stacks>,
    pub counting: Counting,
    pub leaves: u64,
    pub failure: Option<TooManyJumps>,
}

/// A pass works on one stage. It feeds the `deeper` stages or, if there are none, the count.
pub(super) struct Pass<'a, 'b, V: Lanes> {
    pub shared: &'a mut Shared<'b>,
    /// Has one plan for each `Side`.
    pub plans: &'a [Plan<'b, V, 1>; 2],
    pub deeper: &'a mut [Stage],
    pub side: Side,
}

impl<V: Lanes> Pass<'_, '_, V> {
    pub fn expand(
        &mut self,
        Stage {
            waiting,
            chains,
            moves,
            ..
        }: &mut Stage,
    ) {
        let table = self.shared.generator;
        chains.clear();
        V::enable(
            #[inline(always)]
            || {
                let mut leaves = V::splat(0);
                for row in (0..waiting.len()).step_by(V::COUNT) {
                    leaves = leaves.add(self.expand_row(waiting, row, chains));
                }
                self.shared.leaves += leaves.sum();
            },
        );
        V::enable(
            #[inline(always)]
            || {
                chains.search::<V>(table, table.side(self.side));
                for (row, lanes) in chains.ends() {
                    self.push_children(&chains.layers, row, lanes, |layer| layer);
                }
            },
        );
        for &row in chains.unsure() {
            if self.shared.failure.is_none() {
                let state = waiting.state(row, self.side);
                self.shared.failure = self.use_general_path(&state, moves).err();
            }
        }
        waiting.clear();
    }

    /// Makes the quiet moves of one vector of positions, and begins their captures. On the last ply
    /// it gives the moves that it could count instead.
    #[inline(always)]
    fn expand_row(&mut self, waiting: &Layers, row: usize, chains: &mut Chains) -> V {
        let table = self.shared.generator;
        let side = table.side(self.side);
        let [own, foe, kings] = waiting.tops::<V>(row);
        let mut live = V::first(waiting.len() - row);
        if let Some(deciding) = table.deciding_kings(kings) {
            live &= !deciding.nonzero();
        }
        let empty = Bits::splat(table.playable) & !(own | foe);
        let (man, own_men) = (side.piece(Kind::Man), (own & !kings).keep(live));
        let (king, own_kings) = (side.piece(Kind::King), (own & kings).keep(live));
        let has_kings = own_kings.nonzero() != 0;
        let by_men = man.jumpers(own_men, man.prey(foe, kings), empty);
        let mut by_kings = Bits::none();
        if has_kings {
            by_kings = king.jumpers(own_kings, king.prey(foe, kings), empty);
        }
        let mut capturing = (by_men | by_kings).nonzero();
        let open = if table.must_capture {
            empty.keep(!capturing)
        } else {
            empty
        };
        let mut leaves = self.quiet_moves(waiting, row, Kind::Man, own_men, open);
        if has_kings {
            leaves = leaves.add(self.quiet_moves(waiting, row, Kind::King, own_kings, open));
        }
        // Short jumps that never meet are the same whatever lies underneath.
        let short = capturing & !by_kings.nonzero();
        if self.deeper.is_empty() && man.jumps_short && short != 0 {
            let (counts, unsure_squares) = count_captures(
                &self.plans[self.side as usize],
                [own.keep(short), foe, kings],
            );
            let unsure = unsure_squares.nonzero();
            leaves = leaves.add(counts.keep(short & !unsure));
            capturing &= !short | unsure;
        }
        if capturing != 0 {
            chains.begin(side, waiting, row, [by_men.keep(capturing), by_kings]);
        }
        leaves
    }

    /// Counts the quiet moves of `pieces` on the last ply, and makes them on any other.
    #[inline(always)]
    fn quiet_moves(
        &mut self,
        waiting: &Layers,
        row: usize,
        kind: Kind,
        pieces: Squares<V>,
        open: Squares<V>,
    ) -> V {
        let side = self.shared.generator.side(self.side);
        let mut leaves = V::splat(0);
        for ray in &side.piece(kind).moves {
            if self.deeper.is_empty() {
                leaves = leaves.add(ray.destinations(pieces, open).count_ones());
                continue;
            }
            let mut movers = ray.back.step(open) & pieces;
            while movers.nonzero() != 0 {
                let from = movers.lowest();
                movers ^= from;
                let mut to = ray.ahead.step(from);
                loop {
                    let mut crown = to & Bits::splat(side.zone);
                    self.push_children(
                        waiting,
                        row,
                        to.nonzero(),
                        #[inline(always)]
                        |mut layer: Layer<V>| {
                            for set in &mut layer {
                                *set = *set & !from | to.keep((*set & from).nonzero());
                            }
                            layer[2] |= std::mem::replace(&mut crown, Bits::none());
                            layer
                        },
                    );
                    to = ray.ahead.step(to) & open;
                    if !ray.is_flying || to.nonzero() == 0 {
                        break;
                    }
                }
            }
        }
        leaves
    }

    /// Counts or queues the `lanes` of `source` from `row` on, after a `change` to each layer.
    #[inline(always)]
    fn push_children(
        &mut self,
        source: &Layers,
        row: usize,
        lanes: Mask,
        mut change: impl FnMut(Layer<V>) -> Layer<V>,
    ) {
        let Some(next) = self.deeper.last_mut() else {
            self.shared.leaves += u64::from(lanes.count_ones());
            return;
        };
        next.waiting.push_from(
            source,
            row,
            lanes,
            #[inline(always)]
            |layer| {
                let [own, foe, kings] = change(layer);
                [foe, own, kings]
            },
        );
        self.expand_next_if_full();
    }

    #[inline(always)]
    fn expand_next_if_full(&mut self) {
        if let Some((next, deeper)) = self.deeper.split_last_mut()
            && next.len() >= BATCH
        {
            std::hint::cold_path();
            Pass {
                shared: self.shared,
                plans: self.plans,
                deeper,
                side: self.side.opponent(),
            }
            .expand(next);
        }
    }

    /// Makes or counts the captures of one position by the general path.
    #[inline(never)]
    fn use_general_path(
        &mut self,
        state: &State<1, Stacks>,
        moves: &mut Vec<RawMove<1, Stacks>>,
    ) -> Result<(), TooManyJumps> {
        let generator = self.shared.generator;
        generator.list(state, self.shared.counting, moves)?;
        for mv in moves.iter().filter(|mv| mv.is_capture()) {
            let Some(next) = self.deeper.last_mut() else {
                self.shared.leaves += 1;
                continue;
            };
            let child = generator.play(state, mv);
            if next.add(&child) {
                self.expand_next_if_full();
            } else {
                self.shared.leaves += self.count_plainly(&child, self.deeper.len())?;
            }
        }
        Ok(())
    }

    /// Counts under a position that has too tall a column to batch. `depth` is at least 1.
    fn count_plainly(&self, state: &State<1, Stacks>, depth: usize) -> Result<u64, TooManyJumps> {
        let Shared {
            generator,
            counting,
            ..
        } = *self.shared;
        let mut moves = Vec::new();
        if depth == 1 {
            return Ok(generator.count(state, counting, &mut moves)? as u64);
        }
        generator.list(state, counting, &mut moves)?;
        moves
            .iter()
            .map(|mv| self.count_plainly(&generator.play(state, mv), depth - 1))
            .sum()
    }
}
