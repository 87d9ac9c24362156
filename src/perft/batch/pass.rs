//! Moves positions from one stage's queues to the next, each by the cheapest code that is sure of
//! it.

use std::ops::Range;

use super::{
    capture_search::CaptureSearch,
    lanes::{LaneSets, Lanes, MAX_LANES, Mask},
    moves::{make_quiet_moves, make_single_jumps},
    plan::{Plan, Position},
    queue::{CAPACITY, Positions, Queue},
    short_jumps::{FirstJumps, count_captures},
    tally::Ends,
};
use crate::{
    movegen::{Counting, Generator, RawMove, State, TooManyJumps},
    rules::Side,
    table::{Bitboard, Bits},
};

/// The waiting positions are sorted when there are this many.
pub(super) const BATCH: usize = 448;
/// Each sorted queue is worked on when it has this many positions.
const SORTED_BATCH: usize = 256;

// `long` may get all of `short`, which may have got a whole batch.
const _: () = assert!(2 * SORTED_BATCH + BATCH + 2 * MAX_LANES < CAPACITY);

/// A stage holds the positions at one distance from the leaves.
pub(super) struct Stage<const N: usize> {
    pub waiting: Box<Positions<N>>,
    /// Holds the positions whose quiet moves are to be made.
    quiet: Box<Positions<N>>,
    /// Holds the positions in which only men capture, by short jumps: several jumps on the last
    /// ply, and one on any other.
    short: Box<Positions<N>>,
    /// Holds the positions whose captures are searched jump by jump.
    long: Box<Positions<N>>,
    ends: Ends<N>,
    moves: Vec<RawMove<N>>,
}

impl<const N: usize> Stage<N> {
    pub fn new() -> Self {
        Self {
            waiting: Queue::new(),
            quiet: Queue::new(),
            short: Queue::new(),
            long: Queue::new(),
            ends: Ends::new(),
            moves: Vec::new(),
        }
    }
}

/// Holds what all the stages of a pipeline share.
pub(super) struct Shared<'a, const N: usize> {
    pub generator: &'a Generator<N>,
    counting: Counting,
    capture_search: CaptureSearch<N>,
    /// Estimates how many positions' captures are likely to fit the queues.
    rows_at_once: usize,
    pub leaves: u64,
    pub failure: Option<TooManyJumps>,
}

impl<'a, const N: usize> Shared<'a, N> {
    pub fn new(
        generator: &'a Generator<N>,
        counting: Counting,
        capture_search: CaptureSearch<N>,
    ) -> Self {
        Self {
            generator,
            counting,
            capture_search,
            rows_at_once: SORTED_BATCH,
            leaves: 0,
            failure: None,
        }
    }
}

/// A pass works on one stage. It feeds the `deeper` stages or, if there are none, the count.
pub(super) struct Pass<'a, 'b, V: Lanes, const N: usize> {
    pub shared: &'a mut Shared<'b, N>,
    /// Has one plan for each `Side`.
    pub plans: &'a [Plan<'b, V, N>; 2],
    pub deeper: &'a mut [Stage<N>],
    pub side: Side,
}

/// `Children` feeds the next stage, and works on it whenever it is full.
pub(super) struct Children<'a, 'b, V: Lanes, const N: usize> {
    stage: &'a mut Stage<N>,
    pass: Pass<'a, 'b, V, N>,
}

impl<V: Lanes, const N: usize> Children<'_, '_, V, N> {
    #[inline(always)]
    pub fn push<W: Lanes>(&mut self, mask: Mask, children: Position<W, N>) {
        self.stage.waiting.push(mask, children, []);
        if self.stage.waiting.len >= BATCH {
            std::hint::cold_path();
            self.pass.work(self.stage, SORTED_BATCH);
        }
    }
}

impl<'a, 'b, V: Lanes, const N: usize> Pass<'a, 'b, V, N> {
    /// Sorts the waiting positions, and empties each other queue that has at `least` so many.
    #[inline(never)]
    pub fn work(&mut self, stage: &mut Stage<N>, least: usize) {
        if self.shared.failure.is_some() {
            stage.waiting.len = 0;
        }
        match (stage.waiting.len, self.deeper.is_empty()) {
            (0, _) => {}
            (_, true) => self.sort::<true>(stage),
            (_, false) => self.sort::<false>(stage),
        }
        if stage.quiet.len >= least {
            self.resolve_quiet(&mut stage.quiet);
        }
        if stage.long.len >= SORTED_BATCH {
            self.resolve_long(stage);
        }
        if stage.short.len >= least {
            self.resolve_short(stage);
        }
        if stage.long.len >= least {
            self.resolve_long(stage);
        }
    }

    #[inline(always)]
    fn plan(&self) -> &'a Plan<'b, V, N> {
        &self.plans[self.side as usize]
    }

    /// Gives the way into the next stage, or `None` on the last ply.
    #[inline(always)]
    fn children(&mut self) -> Option<Children<'_, 'b, V, N>> {
        let (stage, deeper) = self.deeper.split_last_mut()?;
        let pass = Pass {
            shared: self.shared,
            plans: self.plans,
            deeper,
            side: self.side.opponent(),
        };
        Some(Children { stage, pass })
    }

    /// Sorts the waiting positions by their kind of move. On the last ply, it counts the quiet
    /// moves and single jumps instead of queueing them.
    fn sort<const IS_LAST: bool>(&mut self, stage: &mut Stage<N>) {
        let plan = self.plan();
        let Stage {
            waiting,
            quiet,
            short,
            long,
            ..
        } = stage;
        self.shared.leaves += V::enable(
            #[inline(always)]
            || {
                let mut leaves = V::splat(0);
                for row in waiting.take_rows::<V>() {
                    let position = waiting.sets::<V>(row);
                    leaves = leaves.add(sort_vector::<V, N, IS_LAST>(
                        plan,
                        position,
                        [quiet, short, long],
                    ));
                }
                leaves.sum()
            },
        );
    }

    fn resolve_quiet(&mut self, quiet: &mut Positions<N>) {
        let plan = self.plan();
        V::enable(
            #[inline(always)]
            || {
                if let Some(mut children) = self.children() {
                    for row in quiet.take_rows::<V>() {
                        make_quiet_moves(plan, quiet.sets(row), &mut children);
                    }
                }
            },
        );
    }

    fn resolve_short(&mut self, Stage { short, long, .. }: &mut Stage<N>) {
        let plan = self.plan();
        V::enable(
            #[inline(always)]
            || {
                if let Some(mut children) = self.children() {
                    for row in short.take_rows::<V>() {
                        make_single_jumps(plan, short.sets(row), &mut children);
                    }
                    return;
                }
                let mut leaves = V::splat(0);
                for row in short.take_rows::<V>() {
                    let position = short.sets::<V>(row);
                    let (count, unsure) = count_captures(plan, position);
                    leaves = leaves.add(count.unless(unsure.any()));
                    long.push(unsure.nonzero(), position, []);
                }
                self.shared.leaves += leaves.sum();
            },
        );
    }

    /// Makes or counts captures of any kind.
    fn resolve_long(&mut self, stage: &mut Stage<N>) {
        stage.long.pad::<V>();
        let mut rows = 0..std::mem::take(&mut stage.long.len);
        while !rows.is_empty() {
            let at_once = self.shared.rows_at_once;
            let part = rows.start..rows.end.min(rows.start + at_once);
            if self.shared.capture_search.search(
                self.plan(),
                &stage.long,
                part.clone(),
                &mut stage.ends,
            ) {
                if part.len() == at_once && stage.ends.queue.len < CAPACITY / 2 {
                    self.shared.rows_at_once += MAX_LANES;
                }
                self.use_ends(stage, part.clone());
            } else if part.len() > MAX_LANES {
                self.shared.rows_at_once = (part.len() / 2).next_multiple_of(MAX_LANES);
                continue;
            } else {
                for row in part.clone() {
                    self.use_general_path(stage.long.row(row), &mut stage.moves);
                }
            }
            rows.start = part.end;
        }
    }

    fn use_ends(
        &mut self,
        Stage {
            long, ends, moves, ..
        }: &mut Stage<N>,
        rows: Range<usize>,
    ) {
        let side = self.plan().side;
        V::enable(
            #[inline(always)]
            || {
                ends.tally(rows.clone(), self.plan().jumps_for_twins);
                if self.shared.counting == Counting::Moves {
                    ends.merge_twins(side, long, rows.clone());
                }
                if let Some(mut children) = self.children() {
                    for row in 0..ends.queue.len {
                        for child in ends.children(row, side, long) {
                            children.push::<u64>(1, child);
                        }
                    }
                }
                let mut leaves = 0;
                for row in rows {
                    match ends.count(row) {
                        Some(count) => leaves += count,
                        None => self.use_general_path(long.row(row), moves),
                    }
                }
                if self.deeper.is_empty() {
                    self.shared.leaves += leaves;
                }
            },
        );
    }

    /// Makes or counts the captures of one position.
    #[inline(never)]
    fn use_general_path(
        &mut self,
        [own, foe, kings]: [Bitboard<N>; 3],
        moves: &mut Vec<RawMove<N>>,
    ) {
        let generator = self.shared.generator;
        let state = State::new(self.side, own, foe, kings);
        if self.shared.failure.is_some() {
            return;
        }
        if let Err(failure) = generator.list(&state, self.shared.counting, moves) {
            self.shared.failure = Some(failure);
        }
        moves.retain(RawMove::is_capture);
        let Some(mut children) = self.children() else {
            self.shared.leaves += moves.len() as u64;
            return;
        };
        for child in moves.iter().map(|mv| generator.play(&state, mv)) {
            children.push::<u64>(1, [child.own, child.foe, child.kings]);
        }
    }
}

/// Sorts one vector of positions into the queues, and gives the leaves that it has counted.
#[inline(always)]
fn sort_vector<V: Lanes, const N: usize, const IS_LAST: bool>(
    plan: &Plan<'_, V, N>,
    [mut own, foe, kings]: Position<V, N>,
    [quiet, short, long]: [&mut Positions<N>; 3],
) -> V {
    if let Some(deciding) = plan.table.deciding_kings(kings) {
        own = own.unless(deciding.any());
    }
    let position = [own, foe, kings];
    let (men, own_kings, empty) = (own & !kings, own & kings, plan.empty(position));
    let mut moves = V::splat(0);
    // The victims of kings, and of men that fly.
    let mut far_victims = Bits::none();
    let mut first = FirstJumps {
        count: V::splat(0),
        landings: Bits::none(),
        complications: Bits::none(),
    };
    if men.nonzero() != 0 {
        if plan.man.table.jumps_short {
            first = FirstJumps::new(plan, position);
        } else {
            (far_victims, moves) = plan
                .man
                .look_ahead(men, plan.man.table.prey(foe, kings), empty);
        }
        if IS_LAST {
            moves = moves.add(plan.man.count_other_moves(men, empty));
        }
    }
    let has_kings = own_kings.nonzero() != 0;
    if has_kings {
        let (victims, flights) =
            plan.king
                .look_ahead(own_kings, plan.king.table.prey(foe, kings), empty);
        far_victims |= victims;
        moves = moves
            .add(flights)
            .add(plan.king.count_other_moves(own_kings, empty));
    }

    let not_single = (far_victims | first.complications).any();
    let forced = if plan.table.must_capture {
        (far_victims | first.landings).any()
    } else {
        V::splat(0)
    };
    if !IS_LAST {
        quiet.push(own.unless(forced).nonzero(), position, []);
        short.push(first.landings.unless(not_single).nonzero(), position, []);
        long.push(not_single.nonzero(), position, []);
        return V::splat(0);
    }
    if has_kings || !plan.man.table.jumps_short {
        long.push(far_victims.nonzero(), position, []);
    }
    short.push(
        first.complications.unless(far_victims.any()).nonzero(),
        position,
        [],
    );
    moves.unless(forced).add(first.count.unless(not_single))
}
