//! Shares solved endgame tables between engines. They are solved a step at a time, so that any
//! engine can stop when its clock says so, and any can go on from there.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError, TryLockError},
    thread,
    time::Duration,
};

use super::{Materials, Tables, index::Index, retrograde::Retrograde, slice::Cells};
use crate::{Progress, Variant, diagnostics::Result, jobs::cancelled};

/// A store holds at most this many positions, which take 32 MB.
pub(crate) const MAX_SHARED_POSITIONS: u64 = 1 << 24;
/// A step covers this many cells, which takes about a millisecond at most.
const CELLS_IN_STEP: usize = 1 << 12;
const WAIT_FOR_LOCK: Duration = Duration::from_micros(200);

/// A store is a handle on the endings of one variant. Its clones share them.
#[derive(Clone, Default)]
pub(crate) struct Store(Arc<Mutex<Contents>>);

#[derive(Default)]
struct Contents {
    solved: HashMap<Materials, Arc<Cells>>,
    unfinished: HashMap<Materials, Retrograde>,
}

impl Store {
    /// Gives the store for the rules of `variant`. That of the rules that asked last is kept, so a
    /// new engine finds the tables of the one before it.
    pub fn shared(variant: &Variant) -> Self {
        static LAST: Mutex<Option<(Variant, Store)>> = Mutex::new(None);
        let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|(owner, _)| !owner.plays_as(variant));
        last.get_or_insert_with(|| (variant.clone(), Self::default()))
            .1
            .clone()
    }

    /// Adds one set to `tables`, solving it on this thread until it is done or it `must_stop`. It says
    /// whether the set is solved. What was done is kept for the next call, by any engine.
    pub fn solve<const N: usize>(
        &self,
        tables: &mut Tables<N>,
        materials: Materials,
        must_stop: &mut dyn FnMut() -> bool,
    ) -> Result<bool> {
        let index = Index::new(&tables.generator, materials);
        loop {
            if let Some(cells) = self.step(materials, &index, tables)? {
                tables.insert(materials, index, cells);
                return Ok(true);
            }
            if must_stop() {
                return Ok(false);
            }
        }
    }

    /// Does a little more of the analysis of `materials`, and gives its cells once it is finished.
    /// `smaller` must have all that this material can turn into.
    fn step<const N: usize>(
        &self,
        materials: Materials,
        index: &Index<N>,
        smaller: &Tables<N>,
    ) -> Result<Option<Arc<Cells>>> {
        let mut contents = match self.0.try_lock() {
            Ok(contents) => contents,
            // Waiting for the lock could outlast the clock.
            Err(TryLockError::WouldBlock) => {
                thread::sleep(WAIT_FOR_LOCK);
                return Ok(None);
            }
            Err(TryLockError::Poisoned(_)) => return Err(cancelled()),
        };
        if let Some(cells) = contents.solved.get(&materials) {
            return Ok(Some(Arc::clone(cells)));
        }
        let mut analysis = match contents.unfinished.remove(&materials) {
            Some(analysis) => analysis,
            None => contents.begin(index.size(), &|it| smaller.has(it))?,
        };
        analysis.advance(smaller, index, CELLS_IN_STEP, &Progress::new())?;
        if !analysis.is_finished() {
            contents.unfinished.insert(materials, analysis);
            return Ok(None);
        }
        let cells = Arc::new(analysis.cells);
        contents.solved.insert(materials, Arc::clone(&cells));
        Ok(Some(cells))
    }
}

impl Contents {
    /// Starts an analysis. To make room, it lets go of all that `is_needed` does not name.
    fn begin(
        &mut self,
        positions: u64,
        is_needed: &dyn Fn(Materials) -> bool,
    ) -> Result<Retrograde> {
        let solved: usize = self.solved.values().map(|cells| cells.len()).sum();
        let unfinished: usize = self.unfinished.values().map(|it| it.cells.len()).sum();
        if (solved + unfinished) as u64 + positions > MAX_SHARED_POSITIONS {
            self.unfinished.clear();
            self.solved.retain(|&materials, _| is_needed(materials));
        }
        Retrograde::new(positions)
    }
}
