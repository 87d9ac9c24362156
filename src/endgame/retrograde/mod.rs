//! Solves one class of material by retrograde analysis, working back from the positions that are decided.
//!
//! Each position of a slice first gets the value of its best move out of the slice, and a count of its
//! moves within it. Values are then passed back along those moves, the shortest first. With men and kings
//! the moves are unmade. A demotion or a huff cannot be, so with `Kinds` they are recorded as they are made.

mod initialising;
mod propagating;

use std::sync::{
    Arc, Mutex, PoisonError,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use super::{
    Countdown, Materials,
    cell::{Cell, Cells},
    index::Index,
    plan::refuse_past,
    slices::{Part, Slice, Slices, nodes_in, part_with},
    table_rules::TableRules,
    workspace::Workspace,
};
use crate::{
    diagnostics::Result,
    jobs::{Progress, in_parallel},
    movegen::{RawMove, State, Storage},
};

/// A thread looks at its progress after this many positions.
const POSITIONS_IN_STEP: usize = 1 << 14;
/// Where moves are recorded, those of one position seldom take more bytes than this.
const USUAL_BYTES_OF_EDGES: u64 = 256;

/// A table is one set of material: its values, and the index that finds them.
#[derive(Clone)]
pub(crate) struct Table<const N: usize, S: Storage> {
    pub materials: Materials,
    pub index: Index<N, S>,
    pub cells: Arc<Cells>,
}

impl<const N: usize, S: Storage> Table<N, S> {
    /// Makes the tables of `class`, with no values yet.
    pub fn each_of(rules: &TableRules<N, S>, class: &[Materials]) -> Result<Vec<Self>> {
        let table = |&materials: &Materials| {
            let index = rules.index(materials);
            Ok(Self {
                materials,
                cells: Arc::new(Cells::new(index.size())?),
                index,
            })
        };
        class.iter().map(table).collect()
    }
}

/// `Solved` is all the material that a class can turn into.
pub(crate) trait Solved<const N: usize, S: Storage>: Sync {
    /// Gives the value of the best of `moves`, which all lead to other material from a position that has `countdown`.
    fn best_of(
        &self,
        countdown: &Countdown,
        state: &State<N, S>,
        moves: &[RawMove<N, S>],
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
    /// bytes, `taken` are in use, and it solves as many slices at once as the rest has room for.
    pub fn run(&self, memory: u64, taken: u64, progress: &Progress) -> Result<()> {
        let threads = rayon::current_num_threads();
        let largest = self.slices.all.iter().map(nodes_in).max().unwrap_or(0) as u64;
        let for_edges = if S::HAS_KINDS {
            largest * USUAL_BYTES_OF_EDGES
        } else {
            0
        };
        let each = Workspace::bytes_for(largest, self.tables[0].index.kings()) + for_edges;
        let at_once =
            (memory.saturating_sub(taken) / each.max(1)).clamp(1, threads as u64) as usize;
        let workspaces = Vec::from_iter((0..at_once).map(|_| Mutex::new(Workspace::default())));
        for stage in &self.slices.stages {
            let (next, workers) = (AtomicUsize::new(0), at_once.min(stage.len()));
            let check_room =
                |bytes| refuse_past(memory, taken + workers as u64 * bytes, "more than");
            in_parallel(0..workers, &|worker| {
                let workspace = &mut workspaces[worker]
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner);
                while let Some(slice) =
                    self.slices.all[stage.clone()].get(next.fetch_add(1, Relaxed))
                {
                    self.solve_slice(slice, workspace, &check_room, progress)?;
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Solves one slice, for as long as `check_room` allows the bytes that it takes.
    fn solve_slice(
        &self,
        slice: &Slice,
        workspace: &mut Workspace,
        check_room: &dyn Fn(u64) -> Result<()>,
        progress: &Progress,
    ) -> Result<()> {
        workspace.begin(nodes_in(slice), S::HAS_KINDS)?;
        loop {
            progress.unless_cancelled()?;
            let before = workspace.len();
            let is_done = self.advance(slice, workspace, POSITIONS_IN_STEP)?;
            check_room(workspace.bytes())?;
            progress.advance((workspace.len() - before) as u64);
            if is_done {
                return Ok(());
            }
        }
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

    #[inline(always)]
    fn node(&self, part: &Part, state: &State<N, S>) -> usize {
        self.slices
            .node(part, state.side, self.tables[part.table].index.place(state))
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
