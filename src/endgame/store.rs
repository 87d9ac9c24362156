//! Shares solved endgame tables between engines. They are solved a step at a time, so that any
//! engine can stop when its clock says so, and any can go on from there.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError, TryLockError},
    thread,
    time::Duration,
};

use super::{
    Class, Countdown, Tables,
    cell::Cells,
    plan::refuse_past,
    retrograde::{Retrograde, Table},
    slices::nodes_in,
    workspace::Workspace,
};
use crate::{Variant, diagnostics::Result, jobs::cancelled, movegen::Storage};

/// A store holds at most this many positions, which take 128 MB.
pub(crate) const MAX_SHARED_POSITIONS: u64 = 1 << 26;
/// The slice that is being solved may take this many bytes more.
const MAX_WORKING_BYTES: u64 = 128 << 20;
/// A step covers this many positions, which takes well under a millisecond.
const POSITIONS_IN_STEP: usize = 1 << 9;
const WAIT_FOR_LOCK: Duration = Duration::from_micros(200);

/// A store is a handle on the endings of one variant. Its clones share them.
#[derive(Clone, Default)]
pub(crate) struct Store(Arc<Mutex<Contents>>);

#[derive(Default)]
struct Contents {
    classes: HashMap<Class, Work>,
}

/// The work is how far one class has been solved.
struct Work {
    /// Holds the cells of each of its tables.
    cells: Vec<Arc<Cells>>,
    solved_slices: usize,
    /// Holds the slice that is partly solved, if there is one.
    workspace: Option<Workspace>,
    is_finished: bool,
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

    /// Adds one class to `tables`, solving it on this thread until it is done or it `must_stop`. It says
    /// whether the class is solved. What was done is kept for the next call, by any engine.
    pub fn solve<const N: usize, S: Storage>(
        &self,
        tables: &mut Tables<N, S>,
        class: &Class,
        must_stop: &mut dyn FnMut() -> bool,
    ) -> Result<bool> {
        if const { S::HAS_STACKS } {
            return Ok(false);
        }
        let mut contents = loop {
            match self.0.try_lock() {
                Ok(contents) => break contents,
                // Waiting for the lock could outlast the clock.
                Err(TryLockError::WouldBlock) if must_stop() => return Ok(false),
                Err(TryLockError::WouldBlock) => thread::sleep(WAIT_FOR_LOCK),
                Err(TryLockError::Poisoned(_)) => return Err(cancelled()),
            }
        };
        let indices = Vec::from_iter(class.iter().map(|&it| tables.rules.index(it)));
        let sizes = Vec::from_iter(indices.iter().map(|it| it.size()));
        let mut work = match contents.classes.remove(class) {
            Some(work) => work,
            None => contents.begin(&sizes, &|it| tables.has(it[0]))?,
        };
        let table = |((&materials, index), cells)| Table {
            materials,
            index,
            cells,
        };
        let new = Vec::from_iter(class.iter().zip(indices).zip(work.cells.clone()).map(table));
        if !work.is_finished {
            work.go_on(
                &Retrograde::new(&tables.rules, tables, &new, Countdown::NONE),
                must_stop,
            )?;
        }
        let is_finished = work.is_finished;
        contents.classes.insert(class.clone(), work);
        if is_finished {
            tables.insert(new);
        }
        Ok(is_finished)
    }
}

impl Work {
    fn go_on<const N: usize, S: Storage>(
        &mut self,
        analysis: &Retrograde<'_, N, S>,
        must_stop: &mut dyn FnMut() -> bool,
    ) -> Result<()> {
        while let Some(slice) = analysis.slices.all.get(self.solved_slices) {
            let mut workspace = match self.workspace.take() {
                Some(workspace) => workspace,
                None => {
                    let mut workspace = Workspace::default();
                    workspace.begin(nodes_in(slice), S::HAS_KINDS)?;
                    workspace
                }
            };
            while !analysis.advance(slice, &mut workspace, POSITIONS_IN_STEP)? {
                refuse_past(MAX_WORKING_BYTES, workspace.bytes(), "more than")?;
                if must_stop() {
                    self.workspace = Some(workspace);
                    return Ok(());
                }
            }
            self.solved_slices += 1;
        }
        self.is_finished = true;
        Ok(())
    }
}

impl Contents {
    /// Starts work on tables of these `sizes`. It lets go of any other slice in hand, and to make room, of
    /// all that `is_needed` does not name.
    fn begin(&mut self, sizes: &[u64], is_needed: &dyn Fn(&Class) -> bool) -> Result<Work> {
        let held = self
            .classes
            .values()
            .flat_map(|it| &it.cells)
            .map(|it| it.len() as u64);
        if held.sum::<u64>() + sizes.iter().sum::<u64>() > MAX_SHARED_POSITIONS {
            self.classes.retain(|class, _| is_needed(class));
        }
        self.classes.values_mut().for_each(|it| it.workspace = None);
        let cells: Result<_> = sizes
            .iter()
            .map(|&size| Cells::new(size).map(Arc::new))
            .collect();
        Ok(Work {
            cells: cells?,
            solved_slices: 0,
            workspace: None,
            is_finished: false,
        })
    }
}
