//! Solves one set of material at a time, working back from the positions that are decided.

use std::{
    collections::BTreeMap,
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicU16, Ordering::Relaxed},
    },
};

use rayon::prelude::*;

use super::{
    index::{Armies, Index},
    value::{Cell, Value},
};
use crate::{
    Variant,
    cpu::InstructionSet,
    diagnostics::{Code, Diagnostic, Result},
    game::ImmediateDraws,
    jobs::Progress,
    movegen::{Generator, RawMove, State, Storage, TooManyJumps},
};

const CHUNK: usize = 1 << 14;

/// Every position of one set of material.
pub(super) struct Slice<const N: usize> {
    pub index: Index<N>,
    cells: Vec<AtomicU16>,
}

impl<const N: usize> Slice<N> {
    /// With nothing solved.
    pub fn new(index: Index<N>) -> Result<Self> {
        let mut cells = Vec::new();
        cells
            .try_reserve_exact(index.size() as usize)
            .map_err(|_| {
                Diagnostic::error(
                    Code::OutOfMemory,
                    "this machine does not have as much memory as the limit allows",
                )
                .help("solve fewer pieces")
            })?;
        cells.resize_with(index.size() as usize, AtomicU16::default);
        Ok(Self { index, cells })
    }

    #[inline]
    pub fn value(&self, number: usize) -> Value {
        Cell(self.cells[number].load(Relaxed)).value()
    }

    pub fn chunks(&self) -> impl IndexedParallelIterator<Item = Range<usize>> + use<N> {
        let size = self.cells.len();
        (0..size.div_ceil(CHUNK))
            .into_par_iter()
            .map(move |chunk| chunk * CHUNK..size.min((chunk + 1) * CHUNK))
    }
}

/// The sets of material that are solved so far.
pub(super) struct Slices<const N: usize> {
    pub variant: Variant,
    pub generator: Generator<N>,
    pub slices: BTreeMap<Armies, Arc<Slice<N>>>,
    draws: ImmediateDraws<N>,
}

impl<const N: usize> Slices<N> {
    pub fn new(variant: &Variant, generator: Generator<N>) -> Self {
        Self {
            variant: variant.clone(),
            generator,
            slices: BTreeMap::new(),
            draws: ImmediateDraws::new(variant),
        }
    }

    /// `None` if its material is not solved.
    #[inline(always)]
    pub fn probe<S: Storage>(&self, state: &State<N, S>) -> Option<Value> {
        let armies = state.materials();
        let slice = self.slices.get(&armies)?;
        Some(slice.value(slice.index.number(&state.tops())))
    }

    /// Its material must have been solved.
    pub fn value(&self, state: &State<N>) -> Value {
        let slice = &self.slices[&state.materials()];
        slice.value(slice.index.number(state))
    }

    /// All that captures and crownings lead to must have been solved. Each position is two steps of
    /// `progress`.
    pub fn solve(&mut self, armies: Armies, index: Index<N>, progress: &Progress) -> Result<()> {
        let slice = Slice::new(index)?;
        let work = Work::new(self, &slice);
        let failed = |jumps| self.variant.too_many_jumps(jumps);

        slice.chunks().try_for_each(|chunk| {
            progress.unless_cancelled()?;
            let steps = chunk.len() as u64;
            work.initialise(chunk)
                .map_err(failed)
                .map(|()| progress.advance(steps))
        })?;
        let mut plies = 0;
        let mut decided = 0;
        while plies <= work.longest.load(Relaxed) {
            if plies == Cell::MAX_PLIES {
                return Err(Diagnostic::error(
                    Code::OutOfRange,
                    format!("a win is longer than the limit of {plies} plies"),
                )
                .into());
            }
            let propagate = |chunk| {
                progress.unless_cancelled()?;
                work.propagate(chunk, plies)
                    .map_err(failed)
                    .inspect(|&found| progress.advance(found))
            };
            decided += slice.chunks().map(propagate).sum::<Result<u64>>()?;
            plies += 1;
        }
        progress.advance(slice.cells.len() as u64 - decided);
        self.slices.insert(armies, Arc::new(slice));
        Ok(())
    }
}

/// A position's moves, by whether they leave its set of material.
struct Outlook {
    /// The value of its best capture or crowning, or of the position itself if the game is over.
    best_leaving: Option<Value>,
    staying: u16,
}

pub(super) struct Work<'a, const N: usize> {
    base: &'a Slices<N>,
    slice: &'a Slice<N>,
    /// The most plies of any value given so far.
    pub longest: AtomicU16,
    instructions: InstructionSet,
}

impl<'a, const N: usize> Work<'a, N> {
    pub fn new(base: &'a Slices<N>, slice: &'a Slice<N>) -> Self {
        Self {
            base,
            slice,
            longest: AtomicU16::new(0),
            instructions: InstructionSet::best(),
        }
    }

    #[inline(always)]
    fn look_ahead(
        &self,
        state: &State<N>,
        moves: &mut Vec<RawMove<N>>,
    ) -> Result<Outlook, TooManyJumps> {
        let generator = &self.base.generator;
        generator.list_moves_inline(state, moves)?;
        let by_material = generator.material_win(state).map(|win| win.winner);
        let by_moves = moves
            .is_empty()
            .then(|| generator.winner_without_moves(state));
        if let Some(winner) = by_material.or(by_moves) {
            let value = if winner == state.side {
                Value::Win(0)
            } else {
                Value::Loss(0)
            };
            return Ok(Outlook {
                best_leaving: Some(value),
                staying: 0,
            });
        }
        if self.base.draws.apply_to(state) {
            return Ok(Outlook {
                best_leaving: Some(Value::Draw),
                staying: 0,
            });
        }
        let mut outlook = Outlook {
            best_leaving: None,
            staying: 0,
        };
        for mv in &*moves {
            if !mv.is_capture() && !mv.crowns {
                outlook.staying += 1;
                continue;
            }
            let value = self
                .base
                .value(&generator.play(state, mv))
                .one_ply_earlier();
            if outlook
                .best_leaving
                .is_none_or(|best| value.merit() > best.merit())
            {
                outlook.best_leaving = Some(value);
            }
        }
        Ok(outlook)
    }

    #[inline(always)]
    fn decided(&self, value: Value) -> u16 {
        if let Some(plies) = value
            .plies()
            .filter(|&plies| plies > self.longest.load(Relaxed))
        {
            self.longest.fetch_max(plies, Relaxed);
        }
        Cell::of(value).0
    }

    /// Gives each position what its captures and crownings alone make it worth. A win may yet be
    /// shortened.
    pub fn initialise(&self, numbers: Range<usize>) -> Result<(), TooManyJumps> {
        self.instructions.with_popcount(
            #[inline(always)]
            || {
                let mut moves = Vec::new();
                for number in numbers {
                    let Some(state) = self.slice.index.state(number) else {
                        continue;
                    };
                    let cell = match self.look_ahead(&state, &mut moves)? {
                        Outlook {
                            best_leaving: None | Some(Value::Loss(_)),
                            staying: staying @ 1..,
                        } => staying,
                        Outlook { best_leaving, .. } => {
                            self.decided(best_leaving.unwrap_or(Value::Draw))
                        }
                    };
                    self.slice.cells[number].store(cell, Relaxed);
                }
                Ok(())
            },
        )
    }

    /// Passes the values that are `plies` long back to the positions one quiet move earlier, and
    /// counts them.
    pub fn propagate(&self, numbers: Range<usize>, plies: u16) -> Result<u64, TooManyJumps> {
        self.instructions.with_popcount(
            #[inline(always)]
            || {
                let mut found = 0;
                let mut earlier = Vec::new();
                let mut moves = Vec::new();
                for number in numbers {
                    let value = self.slice.value(number);
                    if value.plies() != Some(plies) {
                        continue;
                    }
                    let Some(state) = self.slice.index.state(number) else {
                        continue;
                    };
                    found += 1;
                    earlier.clear();
                    self.base.generator.push_predecessors(&state, &mut earlier);
                    for before in &earlier {
                        let cell = &self.slice.cells[self.slice.index.number(before)];
                        match value.one_ply_earlier() {
                            win @ Value::Win(_) => self.offer_win(before, cell, win),
                            loss => self.rule_out_move(before, cell, loss, &mut moves)?,
                        }
                    }
                }
                Ok(found)
            },
        )
    }

    #[inline(always)]
    fn offer_win(&self, state: &State<N>, cell: &AtomicU16, win: Value) {
        // All the wins of one round are equally long, so it does not matter which thread stores
        // last.
        let is_better = win.merit() > Cell(cell.load(Relaxed)).value().merit();
        let generator = &self.base.generator;
        if is_better
            && generator.allows_quiet_moves(state)
            && generator.material_win(state).is_none()
            && !self.base.draws.apply_to(state)
        {
            cell.store(self.decided(win), Relaxed);
        }
    }

    #[inline(always)]
    fn rule_out_move(
        &self,
        state: &State<N>,
        cell: &AtomicU16,
        loss: Value,
        moves: &mut Vec<RawMove<N>>,
    ) -> Result<(), TooManyJumps> {
        if cell.fetch_update(Relaxed, Relaxed, |left| {
            Cell(left).is_pending().then(|| left - 1)
        }) == Ok(1)
        {
            let slowest = self
                .look_ahead(state, moves)?
                .best_leaving
                .filter(|other| other.merit() > loss.merit());
            cell.store(self.decided(slowest.unwrap_or(loss)), Relaxed);
        }
        Ok(())
    }
}
