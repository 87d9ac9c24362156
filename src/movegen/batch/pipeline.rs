//! The queues of the last plies, and the passes that move positions from one to the next.

use super::{
    InstructionSet,
    instruction_set::Job,
    lanes::{LaneSets, Lanes, Mask},
    queue::{Positions, Queue},
    tally::Ends,
    waves::Waves,
};
use crate::{
    movegen::{Counting, Ply, State, TooManyJumps},
    rules::{Goal, Kind, Side},
    table::{Bitboard, Bits, Table},
};

/// A ply's positions are expanded when this many are waiting.
const BATCH: usize = 512;
/// Fewer, because each may have many captures in progress.
const CAPTURE_BATCH: usize = 192;

/// The positions at one distance from the leaves.
struct Level<const N: usize> {
    waiting: Box<Positions<N>>,
    capturing: Box<Positions<N>>,
    ends: Ends<N>,
    plies: Vec<Ply<N>>,
}

/// Counts the leaves under positions that are near them.
pub(crate) struct Pipeline<'a, const N: usize> {
    instructions: InstructionSet,
    /// Nearest the leaves first.
    levels: Vec<Level<N>>,
    shared: Shared<'a, N>,
}

struct Shared<'a, const N: usize> {
    table: &'a Table<N>,
    counting: Counting,
    waves: Waves<N>,
    leaves: u64,
    failure: Option<TooManyJumps>,
}

impl<'a, const N: usize> Pipeline<'a, N> {
    /// Deep enough that queues are nearly always full, and shallow enough that no count can overflow.
    pub const MAX_DEPTH: u32 = 7;

    pub fn new(table: &'a Table<N>, counting: Counting, instructions: InstructionSet) -> Self {
        let shared = Shared { table, counting, waves: Waves::new(), leaves: 0, failure: None };
        Self { instructions, levels: Vec::new(), shared }
    }

    /// The queues hold no streaks, so a position is taken only if none can run out within `depth` plies.
    pub fn can_count(&self, state: &State<N>, depth: u32) -> bool {
        let is_free = |pieces: Bitboard<N>, made: u8, turns: u32| {
            let king_turns = if pieces.meets(state.kings) { turns } else { turns.saturating_sub(1) };
            !pieces.meets(!state.kings)
                || self.shared.table.streak.is_none_or(|limit| u32::from(made) + king_turns <= limit.into())
        };
        (1..=Self::MAX_DEPTH).contains(&depth)
            && is_free(state.own, state.streaks[0].moves, depth.div_ceil(2))
            && is_free(state.foe, state.streaks[1].moves, depth / 2)
    }

    pub fn count(&mut self, state: &State<N>, depth: u32) -> Result<u64, TooManyJumps> {
        while self.levels.len() < depth as usize {
            self.levels.push(Level {
                waiting: Queue::new(),
                capturing: Queue::new(),
                ends: Ends::new(),
                plies: Vec::new(),
            });
        }
        let levels = &mut self.levels[..depth as usize];
        levels[depth as usize - 1].waiting.push(1, [state.own, state.foe, state.kings], []);
        self.instructions.run(Drain { shared: &mut self.shared, levels, side: state.side });
        let leaves = std::mem::take(&mut self.shared.leaves);
        self.shared.failure.take().map_or(Ok(leaves), Err)
    }
}

/// Empties every queue, from the root down.
struct Drain<'a, 'b, const N: usize> {
    shared: &'a mut Shared<'b, N>,
    levels: &'a mut [Level<N>],
    side: Side,
}

impl<const N: usize> Job for Drain<'_, '_, N> {
    type Output = ();

    fn run<V: Lanes>(self) {
        let Self { shared, mut levels, mut side } = self;
        while let Some((level, deeper)) = levels.split_last_mut() {
            let mut pass = Pass { shared, deeper, side };
            pass.expand::<V>(level);
            pass.resolve_captures::<V>(&mut level.capturing, &mut level.ends, &mut level.plies);
            (levels, side) = (deeper, side.opponent());
        }
    }
}

/// Work on one level, which feeds the `deeper` ones or, if there are none, the count.
struct Pass<'a, 'b, const N: usize> {
    shared: &'a mut Shared<'b, N>,
    deeper: &'a mut [Level<N>],
    side: Side,
}

impl<const N: usize> Pass<'_, '_, N> {
    /// Makes or counts the quiet moves of the waiting positions, and sets aside those that can capture.
    fn expand<V: Lanes>(&mut self, level: &mut Level<N>) {
        if self.shared.failure.is_none() {
            match self.deeper.is_empty() {
                true => V::enable(
                    #[inline(always)]
                    || self.expand_rows::<V, true>(level),
                ),
                false => V::enable(
                    #[inline(always)]
                    || self.expand_rows::<V, false>(level),
                ),
            }
        }
        level.waiting.len = 0;
    }

    #[inline(always)]
    fn expand_rows<V: Lanes, const IS_LAST: bool>(&mut self, level: &mut Level<N>) {
        let Level { waiting, capturing, ends, plies } = level;
        let table = self.shared.table;
        let side = table.side(self.side);
        let (man, king) = (side.piece(Kind::Man), side.piece(Kind::King));
        let (len, mut leaves) = (waiting.len, V::splat(0));
        for row in (0..len).step_by(V::COUNT) {
            let position @ [own, foe, kings] = waiting.sets::<V>(row);
            let mut live = V::first(len - row);
            if table.goal == Goal::FirstKing {
                live &= !kings.nonzero();
            }
            let empty = Bits::splat(table.playable) & !(own | foe);
            let (own_men, own_kings) = (own & !kings, own & kings);
            let has_kings = own_kings.nonzero() & live != 0;

            let mut jumpers = man.jumpers(own_men, man.prey(foe, kings), empty);
            if has_kings {
                jumpers |= king.jumpers(own_kings, king.prey(foe, kings), empty);
            }
            let can_capture = jumpers.nonzero() & live;
            capturing.push(can_capture, position, []);

            let open = empty.keep(if table.must_capture { live & !can_capture } else { live });
            for (kind, pieces) in [(Kind::Man, own_men), (Kind::King, own_kings)] {
                if kind == Kind::King && !has_kings {
                    break;
                }
                if IS_LAST {
                    for ray in &side.piece(kind).moves {
                        leaves = leaves.add(ray.destinations(pieces, open).count_ones());
                    }
                } else {
                    self.make_quiet_moves(position, kind, pieces, open);
                }
            }
            if capturing.len >= CAPTURE_BATCH {
                self.resolve_captures::<V>(capturing, ends, plies);
            }
        }
        self.shared.leaves += leaves.sum();
    }

    #[inline(always)]
    fn make_quiet_moves<V: Lanes>(
        &mut self,
        [own, foe, kings]: [Bits<V, N>; 3],
        kind: Kind,
        pieces: Bits<V, N>,
        open: Bits<V, N>,
    ) {
        let side = self.shared.table.side(self.side);
        for ray in &side.piece(kind).moves {
            let mut movers = ray.back.step(open) & pieces;
            while movers.nonzero() != 0 {
                let from = movers.lowest();
                movers ^= from;
                let mut to = ray.ahead.step(from);
                loop {
                    let crown_change = if kind == Kind::King { from | to } else { to & Bits::splat(side.zone) };
                    self.push_children::<V, V>(to.nonzero(), [foe, own ^ from ^ to, kings ^ crown_change]);
                    to = ray.ahead.step(to) & open;
                    if !ray.is_flying || to.nonzero() == 0 {
                        break;
                    }
                }
            }
        }
    }

    /// Queues positions held in vectors of `W`, and works on the next level with `V` when it is full.
    #[inline(always)]
    fn push_children<V: Lanes, W: Lanes>(&mut self, mask: Mask, children: [Bits<W, N>; 3]) {
        if let Some((next, deeper)) = self.deeper.split_last_mut() {
            next.waiting.push(mask, children, []);
            if next.waiting.len >= BATCH {
                std::hint::cold_path();
                Pass { shared: self.shared, deeper, side: self.side.opponent() }.expand::<V>(next);
            }
        }
    }

    /// Makes or counts the captures of the positions that were set aside.
    fn resolve_captures<V: Lanes>(
        &mut self,
        positions: &mut Positions<N>,
        ends: &mut Ends<N>,
        plies: &mut Vec<Ply<N>>,
    ) {
        V::enable(
            #[inline(always)]
            || {
                let (table, counting) = (self.shared.table, self.shared.counting);
                let fits = self.shared.waves.search::<V>(table, self.side, positions, ends);
                if fits {
                    ends.tally(positions, counting);
                    for row in 0..if self.deeper.is_empty() { 0 } else { ends.queue.len } {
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
    fn use_general_path<V: Lanes>(&mut self, [own, foe, kings]: [Bitboard<N>; 3], plies: &mut Vec<Ply<N>>) -> u64 {
        let (table, state) = (self.shared.table, State::new(self.side, own, foe, kings));
        if self.shared.failure.is_some() {
            return 0;
        }
        if let Err(failure) = table.list(&state, self.shared.counting, plies) {
            self.shared.failure = Some(failure);
        }
        plies.retain(Ply::is_capture);
        if !self.deeper.is_empty() {
            for child in plies.iter().map(|ply| table.play(&state, ply)) {
                self.push_children::<V, u64>(1, [child.own, child.foe, child.kings]);
            }
        }
        plies.len() as u64
    }
}
