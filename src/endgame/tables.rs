//! Owns the endgame tables that are solved in memory. The engine, the solver and
//! [`Tablebase`](super::Tablebase) differ only in which sets of material they ask for.

use super::{
    Class, Countdown, Materials, Value,
    cell::{Cell, Cells},
    closure::classes_within,
    directory::Directory,
    index::Index,
    retrograde::{Retrograde, Solved, Table},
    table_rules::TableRules,
    workspace::Workspace,
};
use crate::{
    Variant,
    diagnostics::Result,
    jobs::Progress,
    movegen::{Generator, RawMove, State, Storage},
};

/// The tables are the sets of material of one variant that are solved so far, with the plies to the end of
/// the game. With each set, they hold all that it can turn into.
pub(crate) struct Tables<const N: usize, S: Storage> {
    pub rules: TableRules<N, S>,
    pub(super) solved: Directory<Table<N, S>>,
}

impl<const N: usize, S: Storage> Tables<N, S> {
    /// Makes tables with nothing solved.
    pub fn new(variant: &Variant, generator: &Generator<N, S>) -> Self {
        let rules = TableRules::new(variant, generator);
        Self {
            solved: Directory::new(rules.symmetries.reversal.clone()),
            rules,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.solved.iter().next().is_none()
    }

    pub fn has(&self, materials: Materials) -> bool {
        self.solved.get(materials).is_some()
    }

    pub fn bytes(&self) -> u64 {
        self.solved
            .iter()
            .map(|(_, table)| table.index.size())
            .sum::<u64>()
            * Cells::BYTES_EACH
    }

    /// Lists the classes of at most `most_pieces` that `root` can turn into, in the order in which they
    /// must be solved. There are none for stacks.
    pub fn classes_within(&self, root: Materials, most_pieces: u16) -> Vec<Class> {
        if S::HAS_STACKS {
            return Vec::new();
        }
        let can_reverse = self.rules.symmetries.reversal.is_some();
        classes_within(
            self.rules.variant.rules_of_play(),
            root,
            most_pieces,
            can_reverse,
        )
    }

    /// Counts the positions that tables of `classes` would have.
    pub fn positions_in(&self, classes: &[Class]) -> u64 {
        let size = |&materials| self.rules.index(materials).size();
        classes
            .iter()
            .flatten()
            .map(size)
            .fold(0, u64::saturating_add)
    }

    /// Gives about the most bytes that it takes to solve and to keep `classes`.
    pub fn bytes_for(&self, classes: &[Class]) -> u64 {
        let (mut kept, mut working) = (0_u64, 0);
        for &materials in classes.iter().flatten() {
            let index = self.rules.index(materials);
            kept = kept.saturating_add(index.size().saturating_mul(Cells::BYTES_EACH));
            working = working_bytes(&index).max(working);
        }
        kept.saturating_add(working)
    }

    /// Solves each of `classes` that is missing, in order, on rayon's current thread pool. It fails if that
    /// takes more than `memory` bytes.
    pub fn solve(&mut self, classes: &[Class], memory: u64, progress: &Progress) -> Result<()> {
        if const { S::HAS_STACKS } {
            return Ok(());
        }
        let missing = Vec::from_iter(classes.iter().filter(|it| !self.has(it[0])).cloned());
        progress.begin(self.positions_in(&missing));
        for class in missing {
            let tables = Table::each_of(&self.rules, &class)?;
            let taken = self.bytes()
                + tables
                    .iter()
                    .map(|it| it.index.size() * Cells::BYTES_EACH)
                    .sum::<u64>();
            Retrograde::new(&self.rules, self, &tables, Countdown::NONE)
                .run(memory, taken, progress)?;
            self.insert(tables);
        }
        Ok(())
    }

    pub(super) fn insert(&mut self, tables: Vec<Table<N, S>>) {
        for table in tables {
            self.solved.insert(table.materials, table);
        }
    }

    /// Lets go of all but `classes`.
    pub fn keep_only(&mut self, classes: &[Class]) {
        self.solved
            .retain(|materials| classes.iter().any(|it| it.contains(&materials)));
    }

    /// Gives the value for the side to move, if that material is solved and is all on the board.
    #[inline(always)]
    pub fn probe(&self, state: &State<N, S>) -> Option<Value> {
        if const { S::HAS_STACKS } || !self.solved.may_have(state) {
            return None;
        }
        self.cell(state).map(Cell::value)
    }

    #[inline(never)]
    fn cell(&self, state: &State<N, S>) -> Option<Cell> {
        self.rules.instructions.with_popcount(
            #[inline(always)]
            || {
                let found = self.solved.find(state)?;
                Some(
                    found
                        .table
                        .cells
                        .get(found.table.index.number(&found.state)),
                )
            },
        )
    }
}

impl<const N: usize, S: Storage> Solved<N, S> for Tables<N, S> {
    fn best_of(
        &self,
        countdown: &Countdown,
        state: &State<N, S>,
        moves: &[RawMove<N, S>],
    ) -> Result<Cell> {
        let mut best = Cell::NONE;
        for mv in moves {
            let next = self.cell(&self.rules.generator.play(state, mv));
            best = best.max(countdown.before(
                next.expect("all that a class can turn into is solved before it"),
                false,
            ));
        }
        Ok(best)
    }
}

/// Gives the least bytes that one slice takes while the table of `index` is solved. No plan depends on the number of
/// threads.
pub(crate) fn working_bytes<const N: usize, S: Storage>(index: &Index<N, S>) -> u64 {
    Workspace::bytes_for(index.block().saturating_mul(2), index.kings())
}
