//! Solves one set of material by retrograde analysis, working back from the positions that are
//! decided.

use std::{
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicU16, Ordering::Relaxed},
    },
};

use rayon::prelude::*;

use super::{
    Materials, Tables,
    index::Index,
    plan::refuse_long_win,
    slice::{Cells, chunks},
    value::{Cell, Value},
};
use crate::{
    cpu::InstructionSet,
    diagnostics::Result,
    jobs::Progress,
    movegen::{RawMove, State, TooManyJumps},
};

/// A retrograde analysis is a sequence of passes over the positions of one set of material. It can
/// stop anywhere in a pass, and go on from there.
pub(super) struct Retrograde {
    pub cells: Cells,
    /// Holds the length in plies of the values that this pass propagates. It is `None` in the first
    /// pass, which initialises the cells.
    pass: Option<u16>,
    next_cell: usize,
    /// Holds the most plies of any value that has been given.
    longest: u16,
    decided: u64,
}

impl<const N: usize> Tables<N> {
    /// Solves each of `sets` that is missing, in order, on rayon's current thread pool.
    pub fn solve(&mut self, sets: &[Materials], progress: &Progress) -> Result<()> {
        let missing = Vec::from_iter(sets.iter().copied().filter(|&it| !self.has(it)));
        progress.begin(2 * self.positions_in(&missing));
        for materials in missing {
            let index = Index::new(&self.generator, materials);
            let mut analysis = Retrograde::new(index.size())?;
            while !analysis.is_finished() {
                analysis.advance(self, &index, usize::MAX, progress)?;
            }
            self.insert(materials, index, Arc::new(analysis.cells));
        }
        Ok(())
    }
}

impl Retrograde {
    pub fn new(positions: u64) -> Result<Self> {
        Ok(Self {
            cells: Cells::new(positions)?,
            pass: None,
            next_cell: 0,
            longest: 0,
            decided: 0,
        })
    }

    pub fn is_finished(&self) -> bool {
        self.pass.is_some_and(|plies| plies > self.longest)
    }

    /// Goes on with this pass for at most `most_cells` positions. `smaller` must have all that
    /// captures and crownings lead to. In the whole analysis, a position is two steps of
    /// `progress`.
    pub fn advance<const N: usize>(
        &mut self,
        smaller: &Tables<N>,
        index: &Index<N>,
        most_cells: usize,
        progress: &Progress,
    ) -> Result<()> {
        refuse_long_win(self.pass.unwrap_or(0))?;
        let size = self.cells.len();
        let numbers = self.next_cell..size.min(self.next_cell.saturating_add(most_cells));
        let pass = Pass {
            base: smaller,
            index,
            cells: &self.cells,
            longest: AtomicU16::new(self.longest),
            instructions: InstructionSet::best(),
        };
        let steps = sum_over_chunks(numbers.clone(), &|chunk| {
            progress.unless_cancelled()?;
            let steps = match self.pass {
                None => pass.initialise(chunk.clone()).map(|()| chunk.len() as u64),
                Some(plies) => pass.propagate(chunk, plies),
            };
            let steps = steps.map_err(|jumps| smaller.variant().too_many_jumps(jumps))?;
            progress.advance(steps);
            Ok(steps)
        })?;
        self.longest = pass.longest.into_inner();
        self.decided += self.pass.map_or(0, |_| steps);
        self.next_cell = numbers.end;
        if self.next_cell == size {
            (self.pass, self.next_cell) = (Some(self.pass.map_or(0, |plies| plies + 1)), 0);
        }
        if self.is_finished() {
            progress.advance(size as u64 - self.decided);
        }
        Ok(())
    }
}

/// Shares the work out on rayon's current thread pool, unless it is only one chunk.
fn sum_over_chunks(
    numbers: Range<usize>,
    work: &(dyn Fn(Range<usize>) -> Result<u64> + Sync),
) -> Result<u64> {
    match chunks(numbers.clone()) {
        chunks if chunks.len() > 1 => chunks.map(work).sum(),
        _ => work(numbers),
    }
}

/// Sums up a position's moves, by whether they leave its set of material.
struct MoveSummary {
    /// Holds the value of its best capture or crowning, or of the position itself if the game is
    /// over.
    best_leaving: Option<Value>,
    staying: u16,
}

/// A pass gives values to some positions of one set of material. Many threads can share it.
struct Pass<'a, const N: usize> {
    base: &'a Tables<N>,
    index: &'a Index<N>,
    cells: &'a Cells,
    longest: AtomicU16,
    instructions: InstructionSet,
}

impl<const N: usize> Pass<'_, N> {
    #[inline(always)]
    fn look_ahead(
        &self,
        state: &State<N>,
        moves: &mut Vec<RawMove<N>>,
    ) -> Result<MoveSummary, TooManyJumps> {
        let generator = &self.base.generator;
        generator.list_moves_inline(state, moves)?;
        if let Some(value) = self.base.value_at_once(state, moves.is_empty()) {
            return Ok(MoveSummary {
                best_leaving: Some(value),
                staying: 0,
            });
        }
        let mut summary = MoveSummary {
            best_leaving: None,
            staying: 0,
        };
        for mv in &*moves {
            if !mv.is_capture() && !mv.crowns {
                summary.staying += 1;
                continue;
            }
            let value = self
                .base
                .value(&generator.play(state, mv))
                .one_ply_earlier();
            if summary
                .best_leaving
                .is_none_or(|best| value.merit() > best.merit())
            {
                summary.best_leaving = Some(value);
            }
        }
        Ok(summary)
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

    /// Gives each position the value of its captures and crownings alone. A win may yet be
    /// shortened.
    fn initialise(&self, numbers: Range<usize>) -> Result<(), TooManyJumps> {
        self.instructions.with_popcount(
            #[inline(always)]
            || {
                let mut moves = Vec::new();
                for number in numbers {
                    let Some(state) = self.index.state(number) else {
                        continue;
                    };
                    let cell = match self.look_ahead(&state, &mut moves)? {
                        MoveSummary {
                            best_leaving: None | Some(Value::Loss(_)),
                            staying: staying @ 1..,
                        } => staying,
                        MoveSummary { best_leaving, .. } => {
                            self.decided(best_leaving.unwrap_or(Value::Draw))
                        }
                    };
                    self.cells.0[number].store(cell, Relaxed);
                }
                Ok(())
            },
        )
    }

    /// Passes the values that are `plies` long back to the positions one quiet move earlier, and
    /// counts them.
    fn propagate(&self, numbers: Range<usize>, plies: u16) -> Result<u64, TooManyJumps> {
        self.instructions.with_popcount(
            #[inline(always)]
            || {
                let mut found = 0;
                let mut earlier = Vec::new();
                let mut moves = Vec::new();
                for number in numbers {
                    let value = self.cells.value(number);
                    if value.plies() != Some(plies) {
                        continue;
                    }
                    let Some(state) = self.index.state(number) else {
                        continue;
                    };
                    found += 1;
                    earlier.clear();
                    self.base.generator.push_predecessors(&state, &mut earlier);
                    for before in &earlier {
                        let cell = &self.cells.0[self.index.number(before)];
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
            && generator.decision(state).is_none()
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
