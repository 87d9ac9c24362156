//! Stores the value of every position of one set of material.

use std::{
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicU16, Ordering::Relaxed},
    },
};

use rayon::prelude::*;

use super::{
    index::Index,
    value::{Cell, Value},
};
use crate::{
    diagnostics::{Code, Diagnostic, Result},
    movegen::Storage,
};

const CHUNK: usize = 1 << 14;

/// A slice is one solved set of material: its values, and the index that finds them.
pub(super) struct Slice<const N: usize, S: Storage> {
    pub index: Index<N, S>,
    pub cells: Arc<Cells>,
}

/// The cells hold one value for each number of an index, whatever the width of the board.
pub(super) struct Cells(pub Vec<AtomicU16>);

impl Cells {
    pub fn new(positions: u64) -> Result<Self> {
        let mut cells = Vec::new();
        cells.try_reserve_exact(positions as usize).map_err(|_| {
            Diagnostic::error(
                Code::OutOfMemory,
                "this machine does not have as much memory as the limit allows",
            )
            .help("solve fewer pieces")
        })?;
        cells.resize_with(positions as usize, AtomicU16::default);
        Ok(Self(cells))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn value(&self, number: usize) -> Value {
        Cell(self.0[number].load(Relaxed)).value()
    }
}

/// Cuts `numbers` into parts for threads to share.
pub(super) fn chunks(numbers: Range<usize>) -> impl IndexedParallelIterator<Item = Range<usize>> {
    let end = numbers.end;
    numbers
        .into_par_iter()
        .step_by(CHUNK)
        .map(move |start| start..end.min(start + CHUNK))
}
