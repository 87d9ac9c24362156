//! Solves one job over the files before it. Only the ending in hand is in memory.

use std::sync::Arc;

use super::{
    Job, Plan, Reader, ending::StoredEnding, file::Header, summary::Totals, verifying,
    writing::SolvedTable,
};
use crate::{
    Progress,
    diagnostics::Result,
    endgame::{Cell, Cells, Countdown, Materials, Retrograde, Solved, Table, pieces},
    movegen::{Generator, RawMove, State, Storage},
    rules::Kind,
};

/// A builder solves endings over the files that it has been given. It hides the width of a `Reader`.
pub(super) trait Builder {
    fn can_reverse(&self) -> bool;

    fn countdown(&self, materials: Materials) -> Countdown;

    /// Gives the files that serve for `materials`.
    fn ending(&self, materials: Materials) -> Option<&StoredEnding>;

    fn add(&mut self, ending: &Arc<StoredEnding>);

    /// Solves `job` within `memory` bytes, and gives each of its tables to `keep`.
    fn solve(&mut self, job: &Job, memory: u64, progress: &Progress, keep: &Keep<'_>)
    -> Result<()>;

    fn check_against_moves(&self, materials: Materials) -> Result<()>;
}

pub(super) type Keep<'a> = dyn Fn(&dyn Builder, SolvedTable<'_>) -> Result<()> + 'a;

pub(super) fn boxed<const N: usize, S: Storage>(
    plan: &Plan,
    generator: &Generator<N, S>,
    endings: &[Arc<StoredEnding>],
) -> Option<Box<dyn Builder>> {
    if const { S::HAS_STACKS } {
        return None;
    }
    Some(Box::new(Reader::new(&plan.variant, generator, endings)))
}

impl<const N: usize, S: Storage> Builder for Reader<N, S> {
    fn can_reverse(&self) -> bool {
        self.rules.symmetries.reversal.is_some()
    }

    fn countdown(&self, materials: Materials) -> Countdown {
        self.rules.countdown(materials)
    }

    fn ending(&self, materials: Materials) -> Option<&StoredEnding> {
        self.directory
            .get(materials)
            .map(|(entry, _)| &*entry.stored)
    }

    fn add(&mut self, ending: &Arc<StoredEnding>) {
        Reader::add(self, ending);
    }

    fn solve(
        &mut self,
        job: &Job,
        memory: u64,
        progress: &Progress,
        keep: &Keep<'_>,
    ) -> Result<()> {
        let spare = memory.saturating_sub(job.bytes + cache_bytes(memory)) / 2;
        self.remember(pieces(job.class[0]), spare);
        let tables = Table::each_of(&self.rules, &job.class)?;
        let taken = job.positions * Cells::BYTES_EACH + cache_bytes(memory) + spare;
        Retrograde::new(
            &self.rules,
            self,
            &tables,
            self.rules.countdown(job.class[0]),
        )
        .run(memory, taken, progress)?;
        self.remember(0, 0);
        for Table {
            materials,
            index,
            cells,
        } in tables
            .iter()
            .filter(|it| job.stored.contains(&it.materials))
        {
            let header = Header {
                pieces: materials.map(|army| Kind::ALL.map(|kind| army.of(kind) as u8)),
                transforms: self.rules.symmetries.of(*materials),
                symbols: self.rules.stored_numbers(*materials, index),
                is_exact: false,
                totals: Totals::default(),
                blocks: Vec::new(),
            };
            let placements_at = |number| index.placements_at(number);
            let placements_at = (!index.is_plain()).then_some(&placements_at as _);
            keep(
                self,
                SolvedTable {
                    header,
                    cells,
                    omits_captures: self.omits_captures(),
                    placements_at,
                },
            )?;
        }
        Ok(())
    }

    fn check_against_moves(&self, materials: Materials) -> Result<()> {
        verifying::check_against_moves(self, materials)
    }
}

impl<const N: usize, S: Storage> Solved<N, S> for Reader<N, S> {
    fn best_of(
        &self,
        countdown: &Countdown,
        state: &State<N, S>,
        moves: &[RawMove<N, S>],
    ) -> Result<Cell> {
        Ok(self
            .best_among(countdown, state, moves)?
            .expect("a job starts only once it has the files that it needs"))
    }
}

/// Gives the bytes that a builder keeps for the blocks that it has read.
pub(super) fn cache_bytes(memory: u64) -> u64 {
    (memory / 8).min(512 << 20)
}
