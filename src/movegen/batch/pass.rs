//! Moves positions from one stage's queues to the next, each by the cheapest code that is sure of
//! it.

use super::{
    lanes::{LaneSets, Lanes, Mask},
    queue::{Positions, Queue},
    short_jumps::ShortJumps,
    tally::Ends,
    waves::Waves,
};
use crate::{
    movegen::{Counting, Generator, Ply, State, TooManyJumps},
    rules::{Kind, Side},
    table::{Bitboard, Bits},
};

/// A queue is worked on when this many positions are waiting.
pub(super) const BATCH: usize = 512;
/// Fewer, because each may have many captures in progress.
const WAVE_BATCH: usize = 128;

/// The positions at one distance from the leaves.
pub(super) struct Stage<const N: usize> {
    pub waiting: Box<Positions<N>>,
    /// Those in which only men can capture, and only by short jumps.
    short: Box<Positions<N>>,
    long: LongCaptures<N>,
}

/// The positions whose captures are searched jump by jump, and room for that search.
struct LongCaptures<const N: usize> {
    positions: Box<Positions<N>>,
    ends: Ends<N>,
    plies: Vec<Ply<N>>,
}

impl<const N: usize> Stage<N> {
    pub fn new() -> Self {
        let long = LongCaptures {
            positions: Queue::new(),
            ends: Ends::new(),
            plies: Vec::new(),
        };
        Self {
            waiting: Queue::new(),
            short: Queue::new(),
            long,
        }
    }
}

pub(super) struct Shared<'a, const N: usize> {
    pub generator: &'a Generator<N>,
    counting: Counting,
    waves: Waves<N>,
    pub leaves: u64,
    pub failure: Option<TooManyJumps>,
}

impl<'a, const N: usize> Shared<'a, N> {
    pub fn new(generator: &'a Generator<N>, counting: Counting) -> Self {
        Self {
            generator,
            counting,
            waves: Waves::new(),
            leaves: 0,
            failure: None,
        }
    }
}

/// Work on one stage, which feeds the `deeper` ones or, if there are none, the count.
pub(super) struct Pass<'a, 'b, const N: usize> {
    pub shared: &'a mut Shared<'b, N>,
    pub deeper: &'a mut [Stage<N>],
    pub side: Side,
}

impl<const N: usize> Pass<'_, '_, N> {
    pub fn drain<V: Lanes>(&mut self, stage: &mut Stage<N>) {
        self.expand::<V>(stage);
        self.resolve_short::<V>(&mut stage.short, &mut stage.long);
        self.resolve_long::<V>(&mut stage.long);
    }

    /// Makes or counts the quiet moves of the waiting positions, and sets aside those that can
    /// capture.
    fn expand<V: Lanes>(&mut self, stage: &mut Stage<N>) {
        if self.shared.failure.is_none() {
            if self.deeper.is_empty() {
                V::enable(
                    #[inline(always)]
                    || self.expand_rows::<V, true>(stage),
                )
            } else {
                V::enable(
                    #[inline(always)]
                    || self.expand_rows::<V, false>(stage),
                )
            }
        }
        stage.waiting.len = 0;
    }

    #[inline(always)]
    fn expand_rows<V: Lanes, const IS_LAST: bool>(&mut self, stage: &mut Stage<N>) {
        let Stage {
            waiting,
            short,
            long,
        } = stage;
        let table = self.shared.generator;
        let side = table.side(self.side);
        let man = side.piece(Kind::Man);
        let king = side.piece(Kind::King);
        let has_lines = man.has_lines || king.has_lines;
        let len = waiting.len;
        let mut leaves = V::splat(0);
        for row in (0..len).step_by(V::COUNT) {
            let position @ [own, foe, kings] = waiting.sets::<V>(row);
            let mut live = V::first(len - row);
            if let Some(deciding) = table.deciding_kings(kings) {
                live &= !deciding.nonzero();
            }
            let empty = Bits::splat(table.playable) & !(own | foe);
            let own_men = own & !kings;
            let own_kings = own & kings;
            let has_kings = own_kings.nonzero() & live != 0;

            let by_men = man.jumpers(own_men, man.prey(foe, kings), empty).nonzero() & live;
            let mut is_long = if man.jumps_short { 0 } else { by_men };
            if has_kings {
                is_long |= king
                    .jumpers(own_kings, king.prey(foe, kings), empty)
                    .nonzero()
                    & live;
            }
            short.push(by_men & !is_long, position, []);
            if has_kings || !man.jumps_short {
                self.set_aside::<V>(is_long, position, long);
            }

            let open = empty.keep(if table.must_capture {
                live & !(by_men | is_long)
            } else {
                live
            });
            leaves = leaves.add(self.quiet_moves::<V, IS_LAST>(position, Kind::Man, own_men, open));
            if has_kings {
                leaves = leaves.add(self.quiet_moves::<V, IS_LAST>(
                    position,
                    Kind::King,
                    own_kings,
                    open,
                ));
            }
            if has_lines {
                std::hint::cold_path();
                for (kind, pieces) in [(Kind::Man, own_men), (Kind::King, own_kings)] {
                    leaves =
                        leaves.add(self.follow_lines::<V, IS_LAST>(position, kind, pieces, open));
                }
            }
            if short.len >= BATCH {
                self.resolve_short::<V>(short, long);
            }
        }
        self.shared.leaves += leaves.sum();
    }

    /// Counts those of `pieces` on the last ply, and makes them on any other.
    #[inline(always)]
    fn quiet_moves<V: Lanes, const IS_LAST: bool>(
        &mut self,
        position: [Bits<V, N>; 3],
        kind: Kind,
        pieces: Bits<V, N>,
        open: Bits<V, N>,
    ) -> V {
        let piece = self.shared.generator.side(self.side).piece(kind);
        let mut leaves = V::splat(0);
        if IS_LAST {
            for ray in &piece.moves {
                leaves = leaves.add(ray.destinations(pieces, open).count_ones());
            }
        } else {
            self.make_quiet_moves(position, kind, pieces, open);
        }
        leaves
    }

    #[inline(always)]
    fn make_quiet_moves<V: Lanes>(
        &mut self,
        position: [Bits<V, N>; 3],
        kind: Kind,
        pieces: Bits<V, N>,
        open: Bits<V, N>,
    ) {
        let side = self.shared.generator.side(self.side);
        for ray in &side.piece(kind).moves {
            let mut movers = ray.back.step(open) & pieces;
            while movers.nonzero() != 0 {
                let from = movers.lowest();
                movers ^= from;
                let mut to = ray.ahead.step(from);
                loop {
                    self.push_quiet_move(position, kind, side.zone, [from, to]);
                    to = ray.ahead.step(to) & open;
                    if !ray.is_flying || to.nonzero() == 0 {
                        break;
                    }
                }
            }
        }
    }

    /// Counts or makes the moves in line that are longer than a step.
    #[inline(always)]
    fn follow_lines<V: Lanes, const IS_LAST: bool>(
        &mut self,
        position: [Bits<V, N>; 3],
        kind: Kind,
        pieces: Bits<V, N>,
        open: Bits<V, N>,
    ) -> V {
        let side = self.shared.generator.side(self.side);
        let mut leaves = V::splat(0);
        for ray in &side.piece(kind).moves {
            let mut followers = ray.followers(pieces, open);
            if IS_LAST {
                leaves = leaves.add(followers.count_ones());
            }
            while !IS_LAST && followers.nonzero() != 0 {
                let from = followers.lowest();
                followers ^= from;
                self.push_quiet_move(
                    position,
                    kind,
                    side.zone,
                    [from, ray.past_line(from, pieces)],
                );
            }
        }
        leaves
    }

    #[inline(always)]
    fn push_quiet_move<V: Lanes>(
        &mut self,
        [own, foe, kings]: [Bits<V, N>; 3],
        kind: Kind,
        zone: Bitboard<N>,
        [from, to]: [Bits<V, N>; 2],
    ) {
        let crown_change = if kind == Kind::King {
            from | to
        } else {
            to & Bits::splat(zone)
        };
        self.push_children::<V, V>(to.nonzero(), [foe, own ^ from ^ to, kings ^ crown_change]);
    }

    /// Queues positions held in vectors of `W`, and works on the next stage with `V` when it is
    /// full.
    #[inline(always)]
    fn push_children<V: Lanes, W: Lanes>(&mut self, mask: Mask, children: [Bits<W, N>; 3]) {
        if let Some((next, deeper)) = self.deeper.split_last_mut() {
            next.waiting.push(mask, children, []);
            if next.waiting.len >= BATCH {
                std::hint::cold_path();
                Pass {
                    shared: self.shared,
                    deeper,
                    side: self.side.opponent(),
                }
                .expand::<V>(next);
            }
        }
    }

    #[inline(always)]
    fn set_aside<V: Lanes>(
        &mut self,
        mask: Mask,
        position: [Bits<V, N>; 3],
        long: &mut LongCaptures<N>,
    ) {
        long.positions.push(mask, position, []);
        if long.positions.len >= WAVE_BATCH {
            std::hint::cold_path();
            self.resolve_long::<V>(long);
        }
    }

    /// Counts captures of one or two short jumps, or makes those of one, and sets aside the other
    /// positions.
    fn resolve_short<V: Lanes>(
        &mut self,
        positions: &mut Positions<N>,
        long: &mut LongCaptures<N>,
    ) {
        V::enable(
            #[inline(always)]
            || {
                let table = self.shared.generator;
                let len = std::mem::take(&mut positions.len);
                let mut leaves = V::splat(0);
                for row in (0..len).step_by(V::COUNT) {
                    let position = positions.sets::<V>(row);
                    let live = V::first(len - row);
                    let jumps = ShortJumps::new(table, table.side(self.side), position, live);
                    let unsure = if self.deeper.is_empty() {
                        let (counts, unsure) = jumps.count();
                        leaves = leaves.add(counts.keep(!unsure));
                        unsure
                    } else {
                        let simple = jumps.lanes_of_single_jumps();
                        self.make_single_jumps(position, &jumps, simple);
                        !simple
                    };
                    self.set_aside::<V>(unsure & live, position, long);
                }
                self.shared.leaves += leaves.sum();
            },
        );
    }

    #[inline(always)]
    fn make_single_jumps<V: Lanes>(
        &mut self,
        [own, foe, kings]: [Bits<V, N>; 3],
        jumps: &ShortJumps<'_, V, N>,
        lanes: Mask,
    ) {
        let side = self.shared.generator.side(self.side);
        for ray in &side.piece(Kind::Man).captures {
            let mut jumpers = jumps.jumpers(ray).keep(lanes);
            // The first round is made without a test, which would be hard to predict.
            loop {
                let from = jumpers.lowest();
                let victim = ray.ahead.step(from);
                let to = ray.leap(from);
                self.push_children::<V, V>(
                    from.nonzero(),
                    [
                        foe ^ victim,
                        own ^ from ^ to,
                        kings & !victim | to & Bits::splat(side.zone),
                    ],
                );
                jumpers ^= from;
                if jumpers.nonzero() == 0 {
                    break;
                }
            }
        }
    }

    /// Makes or counts captures of any kind.
    fn resolve_long<V: Lanes>(
        &mut self,
        LongCaptures {
            positions,
            ends,
            plies,
        }: &mut LongCaptures<N>,
    ) {
        V::enable(
            #[inline(always)]
            || {
                let table = self.shared.generator;
                let counting = self.shared.counting;
                let fits = self
                    .shared
                    .waves
                    .search::<V>(table, self.side, positions, ends);
                if fits {
                    ends.tally(positions);
                    if counting == Counting::Moves {
                        ends.merge_twins(table.side(self.side), positions);
                    }
                    for row in 0..if self.deeper.is_empty() {
                        0
                    } else {
                        ends.queue.len
                    } {
                        for child in ends.children(row, table.side(self.side), positions) {
                            self.push_children::<V, u64>(1, child);
                        }
                    }
                }
                let mut leaves = 0;
                for row in 0..positions.len {
                    match ends.count(row).filter(|_| fits) {
                        Some(count) => leaves += count,
                        None => leaves += self.use_general_path::<V>(positions.row(row), plies),
                    }
                }
                if self.deeper.is_empty() {
                    self.shared.leaves += leaves;
                }
                positions.len = 0;
            },
        );
    }

    /// Queues the captures of one position, and gives their number.
    #[inline(never)]
    fn use_general_path<V: Lanes>(
        &mut self,
        [own, foe, kings]: [Bitboard<N>; 3],
        plies: &mut Vec<Ply<N>>,
    ) -> u64 {
        let generator = self.shared.generator;
        let state = State::new(self.side, own, foe, kings);
        if self.shared.failure.is_some() {
            return 0;
        }
        if let Err(failure) = generator.list(&state, self.shared.counting, plies) {
            self.shared.failure = Some(failure);
        }
        plies.retain(Ply::is_capture);
        if !self.deeper.is_empty() {
            for child in plies.iter().map(|ply| generator.play(&state, ply)) {
                self.push_children::<V, u64>(1, [child.own, child.foe, child.kings]);
            }
        }
        plies.len() as u64
    }
}
