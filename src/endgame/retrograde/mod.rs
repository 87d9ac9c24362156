//! Solves one class of material by retrograde analysis, working back from the positions that are decided.
//!
//! Each position of a slice first gets the value of its best move out of the slice, and a count of its
//! moves within it. Values are then passed back along those moves, the shortest first. With men and kings
//! the moves are unmade. A demotion or a huff cannot be, so with `Kinds` they are recorded as they are made.

use std::sync::{Arc, Mutex, PoisonError};

use super::{
    Countdown, Materials,
    cell::{Cell, Cells},
    index::Index,
    plan::refuse_past,
    slices::{Part, Row, Slice, Slices, nodes_in, part_with},
    table_rules::TableRules,
    workspace::Workspace,
};
use crate::{
    Side,
    diagnostics::Result,
    jobs::{Progress, in_parallel},
    movegen::{RawMove, State, Storage},
    table::Bitboard,
};

/// A thread looks at its progress after this many positions.
const POSITIONS_IN_STEP: usize = 1 << 14;

/// A table is one set of material: its values, and the index that finds them.
#[derive(Clone)]
pub(crate) struct Table<const N: usize, S: Storage> {
    pub materials: Materials,
    pub index: Index<N, S>,
    pub cells: Arc<Cells>,
}

impl<const N: usize, S: Storage> Table<N, S> {
    /// Makes a table that has no values yet.
    pub fn new(rules: &TableRules<N, S>, materials: Materials) -> Result<Self> {
        let index = rules.index(materials);
        Ok(Self {
            materials,
            cells: Arc::new(Cells::new(index.size())?),
            index,
        })
    }
}

/// `Solved` is all the material that a class can turn into.
pub(crate) trait Solved<const N: usize, S: Storage>: Sync {
    /// Gives the value of a move to other material, from a position that has `countdown`.
    fn value_of_move(
        &self,
        countdown: &Countdown,
        state: &State<N, S>,
        mv: &RawMove<N, S>,
    ) -> Result<Cell>;
}

/// A retrograde analysis fills the tables of one class.
pub(crate) struct Retrograde<'a, const N: usize, S: Storage> {
    rules: &'a TableRules<N, S>,
    solved: &'a dyn Solved<N, S>,
    tables: &'a [Table<N, S>],
    countdown: Countdown,
    pub(super) slices: Slices<N>,
}

impl<'a, const N: usize, S: Storage> Retrograde<'a, N, S> {
    pub fn new(
        rules: &'a TableRules<N, S>,
        solved: &'a dyn Solved<N, S>,
        tables: &'a [Table<N, S>],
        countdown: Countdown,
    ) -> Self {
        let indices = Vec::from_iter(tables.iter().map(|it| &it.index));
        let slices = Slices::new(&indices, &rules.depths);
        Self {
            rules,
            solved,
            tables,
            countdown,
            slices,
        }
    }

    /// Fills the tables on rayon's current thread pool. A position is one step of `progress`. Of `memory`
    /// bytes, `taken` are in use, and the slices in hand may have the rest.
    pub fn run(&self, memory: u64, taken: u64, progress: &Progress) -> Result<()> {
        let spare = Mutex::new(Vec::<Workspace>::new());
        let spare = || spare.lock().unwrap_or_else(PoisonError::into_inner);
        for stage in &self.slices.stages {
            let at_once = stage.len().min(rayon::current_num_threads()) as u64;
            in_parallel(stage.clone(), &|nth| {
                let slice = &self.slices.all[nth];
                let mut workspace = spare().pop().unwrap_or_default();
                workspace.begin(nodes_in(slice), S::HAS_KINDS)?;
                loop {
                    progress.unless_cancelled()?;
                    let before = workspace.len();
                    let is_done = self.advance(slice, &mut workspace, POSITIONS_IN_STEP)?;
                    refuse_past(memory, taken + at_once * workspace.bytes(), "more than")?;
                    progress.advance((workspace.len() - before) as u64);
                    if is_done {
                        spare().push(workspace);
                        return Ok(());
                    }
                }
            })?;
        }
        Ok(())
    }

    /// Works on about so many `positions` of `slice`, and says whether its values are then in the tables.
    pub(super) fn advance(
        &self,
        slice: &Slice,
        workspace: &mut Workspace,
        positions: usize,
    ) -> Result<bool> {
        let nodes = nodes_in(slice);
        if workspace.len() < nodes {
            self.initialise(slice, workspace, nodes.min(workspace.len() + positions))?;
        } else if self.propagate(slice, workspace, positions)? {
            // Storing a value takes far less time than finding it.
            self.store(
                slice,
                workspace,
                nodes.min(workspace.stored + 16 * positions),
            );
        }
        Ok(workspace.stored == nodes)
    }

    /// Adds the nodes up to `end`.
    fn initialise(&self, slice: &Slice, workspace: &mut Workspace, end: usize) -> Result<()> {
        self.rules.instructions.with_popcount(
            #[inline(always)]
            || {
                let mut moves = Vec::new();
                while workspace.len() < end {
                    let part = part_with(slice, workspace.len());
                    let (row, table) = (
                        self.slices.row(part, workspace.len()),
                        &self.tables[part.table],
                    );
                    let mut state = None;
                    for node in workspace.len()..end.min(row.first_node + part.block) {
                        let place = row.place(node);
                        if !state.as_mut().is_some_and(
                            #[inline(always)]
                            |it| table.index.step_on(it),
                        ) {
                            state = table.index.state_with(row.side, row.men, place.rest);
                        }
                        if !S::HAS_KINDS && workspace.keeps_kings {
                            keep_kings(state.as_ref(), table.materials, &mut workspace.kings);
                        }
                        match &state {
                            Some(state) => self.add(
                                slice,
                                part,
                                state,
                                table.index.weight(state, place),
                                &mut moves,
                                workspace,
                            )?,
                            None => workspace.add(Cell::NONE, 0, false),
                        }
                    }
                }
                Ok(())
            },
        )
    }

    /// Adds the node of `state`, which stands for `weight` positions.
    #[inline(always)]
    fn add(
        &self,
        slice: &Slice,
        part: &Part,
        state: &State<N, S>,
        weight: u16,
        moves: &mut Vec<RawMove<N, S>>,
        workspace: &mut Workspace,
    ) -> Result<()> {
        let (generator, table) = (&self.rules.generator, &self.tables[part.table]);
        if weight == 0 {
            workspace.add(Cell::NONE, 0, false);
            return Ok(());
        }
        let jumpers = generator.jumpers(state);
        let can_capture = !jumpers.is_empty();
        // The quiet moves of kings all stay in the slice, and need no list.
        let lists_kings = S::HAS_KINDS || can_capture;
        if lists_kings {
            let listed = generator.list_moves_with(state, jumpers, moves);
            listed.map_err(|jumps| self.rules.variant.too_many_jumps(jumps))?;
        } else {
            moves.clear();
            if state.own.meets(!state.kings) {
                generator.push_quiet_moves(state, !state.kings, moves);
            }
        }
        let has_no_move = moves.is_empty() && (lists_kings || !generator.has_quiet_move(state));
        if let Some(value) = self.rules.value_at_once(state, has_no_move) {
            workspace.add(value, 0, can_capture);
            return Ok(());
        }
        let (mut best, mut staying) = (Cell::NONE, 0);
        for mv in &*moves {
            if best == Cell::win(1) {
                break;
            }
            let next = generator.play(state, mv);
            let same_part = match mv.is_progress() {
                true if S::HAS_KINDS => self.part_of(slice, &next),
                true => None,
                false if self.rules.is_advance(state, mv) => {
                    let later = table.cells.get(table.index.number(&next));
                    best = best.max(
                        self.countdown
                            .before(later, self.countdown.is_restarted_by_advance()),
                    );
                    continue;
                }
                false => Some(part),
            };
            let Some(part) = same_part else {
                best = best.max(self.solved.value_of_move(&self.countdown, state, mv)?);
                continue;
            };
            staying += 1;
            if const { S::HAS_KINDS } {
                workspace.add_edge(self.node(part, &next))?;
            }
        }
        if !best.is_loss() {
            // It cannot lose, and needs only to stay open to a quicker win.
            staying = if staying > 0 || !lists_kings {
                u16::MAX
            } else {
                0
            };
        } else if const { !S::HAS_KINDS } {
            if !lists_kings && state.own.meets(state.kings) {
                staying += generator.count_quiet_moves(state) as u16 - moves.len() as u16;
            }
            // Of moves between two sets of mirror images, those that are made count as often by the weight of
            // the first set as those that are unmade do by the weight of the second.
            staying *= weight;
        }
        workspace.add(best, staying, can_capture);
        Ok(())
    }

    fn part_of<'s>(&self, slice: &'s Slice, state: &State<N, S>) -> Option<&'s Part> {
        let materials = state.materials();
        slice
            .iter()
            .find(|part| self.tables[part.table].materials == materials)
    }

    #[inline(always)]
    fn node(&self, part: &Part, state: &State<N, S>) -> usize {
        self.slices
            .node(part, state.side, self.tables[part.table].index.place(state))
    }

    /// Passes back the values of at most so many `positions`, and says whether none are left.
    fn propagate(
        &self,
        slice: &Slice,
        workspace: &mut Workspace,
        positions: usize,
    ) -> Result<bool> {
        self.rules.instructions.with_popcount(
            #[inline(always)]
            || {
                for _ in 0..positions {
                    let Some((node, value)) = workspace.next_decided()? else {
                        return Ok(true);
                    };
                    let offered = self.countdown.before(value, false);
                    if const { S::HAS_KINDS } {
                        workspace.offer_along_edges(node, offered);
                    } else {
                        self.offer_by_unmaking(&slice[0], node, offered, workspace);
                    }
                }
                Ok(false)
            },
        )
    }

    /// Offers a value to each position of `part` that has a move to `node`.
    #[inline(always)]
    fn offer_by_unmaking(
        &self,
        part: &Part,
        node: usize,
        offered: Cell,
        workspace: &mut Workspace,
    ) {
        let (generator, index) = (&self.rules.generator, &self.tables[part.table].index);
        let row = self.slices.row(part, node);
        let rest = row.place(node).rest;
        let state = match workspace.keeps_kings {
            true => index.with_marks(
                with_kings(
                    &row,
                    self.tables[part.table].materials,
                    node,
                    &workspace.kings,
                ),
                rest,
            ),
            false => index.state_with(row.side, row.men, rest),
        };
        let Some(state) = state else {
            return;
        };
        let weight = index.weight(&state, row.place(node));
        let earlier_row = other_side_of(&row, part);
        let movers = match self.rules.depths.men_only_advance {
            true => state.foe & state.kings,
            false => state.foe,
        };
        for to in movers.bits() {
            let keeps_row = state.kings.has(to) && !index.is_folded() && generator.streak.is_none();
            for from in generator.origins(&state, to).bits() {
                let before = state.before_quiet_move(from, to);
                match keeps_row {
                    true => workspace.offer(
                        earlier_row + index.rest(&before, None) as usize,
                        offered,
                        1,
                    ),
                    false => {
                        self.offer_to_any_row(part, &state, [from, to], offered, weight, workspace)
                    }
                }
            }
        }
    }

    /// Does the same for one move, which may change the men, the streaks or the mirror image.
    #[inline(never)]
    fn offer_to_any_row(
        &self,
        part: &Part,
        state: &State<N, S>,
        [from, to]: [u8; 2],
        offered: Cell,
        weight: u16,
        workspace: &mut Workspace,
    ) {
        self.rules.instructions.with_popcount(
            #[inline(always)]
            || {
                let mut before = state.before_quiet_move(from, to);
                if self
                    .rules
                    .is_advance(&before, &RawMove::quiet(from, to, false))
                {
                    return;
                }
                before.off_board.streaks[1] = state.off_board.streaks[0];
                for streak in self.rules.generator.earlier_streaks(state, from, to) {
                    before.off_board.streaks[0] = streak;
                    workspace.offer(self.node(part, &before), offered, weight);
                }
            },
        );
    }

    /// Copies the values of the nodes up to `end` to their tables.
    fn store(&self, slice: &Slice, workspace: &mut Workspace, end: usize) {
        while workspace.stored < end {
            let part = part_with(slice, workspace.stored);
            let (row, table) = (
                self.slices.row(part, workspace.stored),
                &self.tables[part.table],
            );
            let nodes = workspace.stored..end.min(row.first_node + part.block);
            let numbers = table.index.number_at(row.side, row.place(nodes.start))..;
            workspace.stored = nodes.end;
            for (node, number) in nodes.zip(numbers) {
                let (value, can_capture) = workspace.result(node);
                table.cells.set(number, value, can_capture);
            }
        }
    }
}

/// Gives the first node of the row that has the same men, and the other side to move.
#[inline(always)]
fn other_side_of<const N: usize>(row: &Row<N>, part: &Part) -> usize {
    match row.side {
        Side::White => row.first_node + part.block,
        Side::Black => row.first_node - part.block,
    }
}

/// Adds the squares of the kings of the next node, which may be no position.
#[inline(always)]
fn keep_kings<const N: usize, S: Storage>(
    state: Option<&State<N, S>>,
    [white, black]: Materials,
    kings: &mut Vec<u8>,
) {
    let Some(state) = state else {
        return kings.resize(kings.len() + usize::from(white.kings + black.kings), 0);
    };
    for side in Side::BOTH {
        for bit in (state.pieces(side) & state.kings).bits() {
            kings.push(bit);
        }
    }
}

/// Gives the pieces of `node`, from its row and what `keep_kings` has kept.
#[inline(always)]
fn with_kings<const N: usize, S: Storage>(
    row: &Row<N>,
    [white, black]: Materials,
    node: usize,
    kings: &[u8],
) -> State<N, S> {
    let (of_white, each) = (
        usize::from(white.kings),
        usize::from(white.kings + black.kings),
    );
    let mut pieces = row.men;
    for nth in 0..each {
        pieces[usize::from(nth >= of_white)] |= Bitboard::bit(kings[node * each + nth]);
    }
    let kings = (pieces[0] | pieces[1]) ^ row.men[0] ^ row.men[1];
    State::new(
        row.side,
        pieces[row.side as usize],
        pieces[row.side.opponent() as usize],
        kings,
    )
}
