//! Lets a search stand on the tablebases on disk.

use std::sync::OnceLock;

use crate::{
    Error,
    diagnostics::Result,
    endgame::Value,
    game::Referee,
    movegen::{RawMove, State, Storage},
    tablebase::{Reader, Wdl},
};

/// The files do not say how long a win takes, so a search gives it this many plies, which is more than any
/// win that has a length. A win that takes a few more is that many plies from the files.
pub(super) const UNKNOWN_LENGTH: u16 = 20_000;

/// The stored endings are the files as a search sees them. A damaged file answers as a missing one would, and its
/// error is kept for `check`, which ends the search.
pub(super) struct StoredEndings<const N: usize, S: Storage> {
    reader: Option<Reader<N, S>>,
    fault: OnceLock<Error>,
}

impl<const N: usize, S: Storage> StoredEndings<N, S> {
    pub fn new(reader: Option<Reader<N, S>>) -> Self {
        Self {
            reader,
            fault: OnceLock::new(),
        }
    }

    pub fn most_pieces(&self) -> u16 {
        self.reader.as_ref().map_or(0, Reader::most_pieces)
    }

    /// Fails if a file could not be read.
    pub fn check(&self) -> Result<()> {
        self.fault.get().map_or(Ok(()), |error| Err(error.clone()))
    }

    #[inline(always)]
    fn ask<T>(&self, question: impl FnOnce(&Reader<N, S>) -> Result<Option<T>>) -> Option<T> {
        if const { !Reader::<N, S>::CAN_EXIST } {
            return None;
        }
        question(self.reader.as_ref()?).unwrap_or_else(|error| {
            self.fault.get_or_init(|| error);
            None
        })
    }

    #[inline(always)]
    pub fn value_without_counts(&self, state: &State<N, S>) -> Option<Value> {
        self.ask(|reader| reader.probe_start(state))
            .map(|it| value_of(it.without_counts()))
    }

    /// Gives the value of the last position of `line` under all the rules, if the files prove it. A win must
    /// pass through none of `nearly_repeated`.
    pub fn value(&self, line: &Referee<N, S>, nearly_repeated: &[State<N, S>]) -> Option<Value> {
        self.ask(|reader| {
            let Some(result) = reader.probe(line)?.and_then(|it| it.result()) else {
                return Ok(None);
            };
            let holds = result == Wdl::Draw
                || reader.avoids(&line.position(), &mut nearly_repeated.iter().copied())?;
            Ok(holds.then(|| value_of(result)))
        })
    }

    pub fn best_move(&self, state: &State<N, S>) -> Option<RawMove<N, S>> {
        self.ask(|reader| reader.best_move(state))
    }
}

fn value_of(result: Wdl) -> Value {
    match result {
        Wdl::Win => Value::Win(UNKNOWN_LENGTH),
        Wdl::Draw => Value::Draw,
        Wdl::Loss => Value::Loss(UNKNOWN_LENGTH),
    }
}
