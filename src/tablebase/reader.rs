//! Looks positions up in the files of one variant.
//!
//! Where men and kings must capture, a file says nothing of a position that has a capture. That makes it
//! several times smaller, and the reader follows the captures into smaller endings.

use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use super::{ending::StoredEnding, symbols};
use crate::{
    Variant,
    diagnostics::Result,
    endgame::{Cell, Cells, Countdown, Directory, Found, Index, TableRules, pieces},
    movegen::{Generator, RawMove, State, Storage},
};

/// A reader gives the cells of the positions that a variant's files have. Threads can share it.
pub(crate) struct Reader<const N: usize, S: Storage> {
    pub(super) rules: TableRules<N, S>,
    pub(super) directory: Directory<Entry<N, S>>,
    /// It remembers each cell that it finds in an ending of fewer pieces than this.
    remembers_below: u16,
    /// Counts the bytes that it may still take for that.
    spare_bytes: AtomicU64,
}

/// An entry is one ending, with what has been worked out to read it.
pub(super) struct Entry<const N: usize, S: Storage> {
    pub stored: Arc<StoredEnding>,
    pub countdown: Countdown,
    /// The index is `None` if it does not fit the file.
    index: OnceLock<Option<Index<N, S>>>,
    remembered: OnceLock<Option<Cells>>,
}

/// A detail says how much of a cell is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    /// The cell must say who wins and whether that is late, and may have any distance.
    Value,
    Distance,
}

impl<const N: usize, S: Storage> Reader<N, S> {
    /// Stacks have no tablebases, and a browser has no files. Code that asks this first is left out of their builds.
    pub const CAN_EXIST: bool = !S::HAS_STACKS && !cfg!(target_os = "unknown");

    pub(super) fn new(
        variant: &Variant,
        generator: &Generator<N, S>,
        endings: &[Arc<StoredEnding>],
    ) -> Self {
        let rules = TableRules::new(variant, generator);
        let directory = Directory::new(rules.symmetries.reversal.clone());
        let mut reader = Self {
            rules,
            directory,
            remembers_below: 0,
            spare_bytes: AtomicU64::new(0),
        };
        endings.iter().for_each(|it| reader.add(it));
        reader
    }

    pub(super) fn add(&mut self, stored: &Arc<StoredEnding>) {
        let entry = Entry {
            stored: Arc::clone(stored),
            countdown: self.rules.countdown(stored.materials),
            index: OnceLock::new(),
            remembered: OnceLock::new(),
        };
        self.directory.insert(stored.materials, entry);
    }

    /// Makes it forget all that it has found, and remember from now on what it finds in endings of fewer
    /// than `pieces`, within `bytes`. A builder comes to each of those positions many times.
    pub(super) fn remember(&mut self, pieces: u16, bytes: u64) {
        self.directory
            .tables_mut()
            .for_each(|it| _ = it.remembered.take());
        (self.remembers_below, self.spare_bytes) = (pieces, AtomicU64::new(bytes));
    }

    /// Says quickly whether the files may have `state`.
    #[inline(always)]
    pub fn may_have(&self, state: &State<N, S>) -> bool {
        Self::CAN_EXIST && self.directory.may_have(state)
    }

    /// Gives the most pieces that any of its endings has.
    pub fn most_pieces(&self) -> u16 {
        self.directory
            .iter()
            .map(|(it, _)| pieces(*it))
            .max()
            .unwrap_or(0)
    }

    /// Says whether files leave out the positions that have a capture.
    #[inline(always)]
    pub(super) fn omits_captures(&self) -> bool {
        !S::HAS_KINDS && self.rules.generator.must_capture
    }

    #[inline(always)]
    pub(super) fn index<'a>(&self, entry: &'a Entry<N, S>) -> Result<&'a Index<N, S>> {
        let (materials, header) = (entry.stored.materials, &entry.stored.values.header);
        let index = entry.index.get_or_init(|| {
            let index = self.rules.index_along(materials, header.transforms);
            (self.rules.stored_numbers(materials, &index) == header.symbols).then_some(index)
        });
        index.as_ref().ok_or_else(|| entry.stored.values.damaged())
    }

    /// Gives the value of the best of `moves` from a position that has `countdown`, unless a file that it needs is missing.
    #[inline(never)]
    pub(super) fn best_among(
        &self,
        countdown: &Countdown,
        state: &State<N, S>,
        moves: &[RawMove<N, S>],
    ) -> Result<Option<Cell>> {
        self.rules.instructions.with_popcount(
            #[inline(always)]
            || {
                let mut best = Cell::NONE;
                for mv in moves {
                    match self.cell_of_move(countdown, state, mv)? {
                        Some(cell) if cell == Cell::win(1) => return Ok(Some(cell)),
                        Some(cell) => best = best.max(cell),
                        None => return Ok(None),
                    }
                }
                Ok(Some(best))
            },
        )
    }

    #[inline(always)]
    fn cell_of_move(
        &self,
        countdown: &Countdown,
        state: &State<N, S>,
        mv: &RawMove<N, S>,
    ) -> Result<Option<Cell>> {
        let next = self.rules.generator.play(state, mv);
        if next.own.is_empty() {
            return Ok(self
                .rules
                .value_at_once(&next, true)
                .map(|end| countdown.before(end, true)));
        }
        let Some(found) = self.directory.find(&next) else {
            return Ok(None);
        };
        let restarts = if mv.is_progress() {
            let is_quiet_move_of_king = !mv.takes_any() && state.kings.has(mv.from);
            countdown.is_restarted_by_change(&countdown_of(&found), is_quiet_move_of_king)
        } else {
            countdown.is_restarted_by_advance() && self.rules.is_advance(state, mv)
        };
        let cell = self.cell(
            &found,
            if restarts {
                Detail::Value
            } else {
                Detail::Distance
            },
        )?;
        Ok(cell.map(|it| countdown.before(it, restarts)))
    }

    /// Gives the cell of a position, unless a file that it needs is missing.
    #[inline(always)]
    pub(super) fn cell(
        &self,
        found: &Found<'_, Entry<N, S>, N, S>,
        detail: Detail,
    ) -> Result<Option<Cell>> {
        let Found {
            table: entry,
            state,
            ..
        } = found;
        let number = self.index(entry)?.number(state);
        let Some(remembered) = self.remembered(entry) else {
            return self.read(entry, state, number, detail);
        };
        if remembered.get(number) == Cell::NONE {
            let is_inherited = entry.countdown.can_be_inherited();
            let detail = if is_inherited {
                Detail::Distance
            } else {
                Detail::Value
            };
            let cell = self.read(entry, state, number, detail)?;
            remembered.set(number, cell.unwrap_or(Cell::NONE), false);
        }
        Ok(Some(remembered.get(number)).filter(|&it| it != Cell::NONE))
    }

    #[inline(always)]
    fn remembered<'a>(&self, entry: &'a Entry<N, S>) -> Option<&'a Cells> {
        if pieces(entry.stored.materials) >= self.remembers_below {
            return None;
        }
        let with_room = || {
            let numbers = entry.stored.values.header.symbols;
            let take = |spare: u64| spare.checked_sub(numbers * Cells::BYTES_EACH);
            self.spare_bytes.fetch_update(Relaxed, Relaxed, take).ok()?;
            Cells::new(numbers).ok()
        };
        entry.remembered.get_or_init(with_room).as_ref()
    }

    #[inline(never)]
    fn read(
        &self,
        entry: &Entry<N, S>,
        state: &State<N, S>,
        number: usize,
        detail: Detail,
    ) -> Result<Option<Cell>> {
        if self.omits_captures() && self.rules.generator.can_capture(state) {
            return self.best_of_moves(&entry.countdown, state);
        }
        let value = entry.stored.values.symbol(number)?;
        if value == 0 || detail == Detail::Value {
            return Ok(Some(symbols::cell(value, 0)));
        }
        let distance = entry
            .stored
            .distances
            .as_ref()
            .map(|file| file.symbol(number));
        Ok(distance
            .transpose()?
            .map(|distance| symbols::cell(value, distance)))
    }

    /// Works the cell of `state` out from those after its moves.
    pub(super) fn best_of_moves(
        &self,
        countdown: &Countdown,
        state: &State<N, S>,
    ) -> Result<Option<Cell>> {
        let mut moves = Vec::with_capacity(16);
        let listed = self.rules.generator.list_moves(state, &mut moves);
        listed.map_err(|jumps| self.rules.variant.too_many_jumps(jumps))?;
        if let Some(end) = self.rules.value_at_once(state, moves.is_empty()) {
            return Ok(Some(end));
        }
        let (best, limit) = (
            self.best_among(countdown, state, &moves)?,
            self.rules.own_limit(countdown, state),
        );
        Ok(best.map(|best| limit.map_or(best, |it| best.within(it))))
    }
}

/// Gives the countdown of a position as it stands in the game, whether or not its ending reverses the colours.
#[inline(always)]
pub(super) fn countdown_of<const N: usize, S: Storage>(
    found: &Found<'_, Entry<N, S>, N, S>,
) -> Countdown {
    match found.is_reversed {
        true => found.table.countdown.reversed(),
        false => found.table.countdown,
    }
}
