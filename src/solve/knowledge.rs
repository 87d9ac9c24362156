//! Looks up what is known of a position without a search. *The counts* are the draw rules that
//! count moves or repeats, which a search may follow or leave out.

use indexmap::IndexSet;

use super::files::{StoredEndings, UNKNOWN_LENGTH};
use crate::{
    Variant,
    endgame::Value,
    game::{Counts, ImmediateDraws, Referee},
    movegen::{Generator, State, Storage},
    rules::Verdict,
};

/// A lookup gives a position's value in the tables, if they have it.
pub(super) type Lookup<'a, const N: usize, S> = &'a (dyn Fn(&State<N, S>) -> Option<Value> + Sync);

/// Identifies one set of [`Counts`].
pub(super) type CountsId = u32;

/// `Known` is what a search starts from when it meets a position.
pub(super) enum Known {
    Value(Value),
    Open {
        /// Holds the counts, in a search that follows them.
        counts: Option<Counts>,
        /// Holds a win in the tables that may not come in time.
        long_win: Option<Value>,
    },
}

/// `Knowledge` holds the ends of the game, the tables and the files, and in a search under the counts, the
/// counts.
pub(super) struct Knowledge<'a, const N: usize, S: Storage> {
    pub variant: &'a Variant,
    pub generator: &'a Generator<N, S>,
    tables: Lookup<'a, N, S>,
    pub files: &'a StoredEndings<N, S>,
    draws: ImmediateDraws<N>,
    counting: Option<Counting<N, S>>,
}

struct Counting<const N: usize, S: Storage> {
    seen: IndexSet<Counts>,
    /// Holds the positions of the game so far that draw it if they stand once more.
    nearly_repeated: Vec<State<N, S>>,
    longest_safe_win: u16,
}

impl<'a, const N: usize, S: Storage> Knowledge<'a, N, S> {
    /// Makes the knowledge of a search that leaves the counts out.
    pub fn new(
        variant: &'a Variant,
        generator: &'a Generator<N, S>,
        tables: Lookup<'a, N, S>,
        files: &'a StoredEndings<N, S>,
    ) -> Self {
        Self {
            variant,
            generator,
            tables,
            files,
            draws: ImmediateDraws::new(variant),
            counting: None,
        }
    }

    /// Makes it that of a search under the counts, after `nearly_repeated` have stood in the game.
    pub fn under_counts(self, nearly_repeated: Vec<State<N, S>>) -> Self {
        let lengths = nearly_repeated.iter();
        let lengths = lengths.filter_map(|state| self.value_without_counts(state)?.plies());
        let counting = Counting {
            seen: IndexSet::new(),
            longest_safe_win: lengths.min().unwrap_or(u16::MAX),
            nearly_repeated,
        };
        Self {
            counting: Some(counting),
            ..self
        }
    }

    pub fn is_under_counts(&self) -> bool {
        self.counting.is_some()
    }

    pub fn value_without_counts(&self, state: &State<N, S>) -> Option<Value> {
        match self.generator.verdict(state) {
            Verdict::Ongoing if self.draws.apply_to(state) => Some(Value::Draw),
            Verdict::Ongoing => {
                (self.tables)(state).or_else(|| self.files.value_without_counts(state))
            }
            Verdict::Draw => Some(Value::Draw),
            won if won == Verdict::won_by(state.side) => Some(Value::Win(0)),
            _ => Some(Value::Loss(0)),
        }
    }

    /// Looks up the last position of `line`. The root has stood already, and is no repeat.
    pub fn of(&self, line: &Referee<N, S>, is_root: bool) -> Known {
        let state = line.position();
        let value = self.value_without_counts(&state);
        let Some(counting) = &self.counting else {
            let open = Known::Open {
                counts: None,
                long_win: None,
            };
            return value.map_or(open, Known::Value);
        };
        let is_repeat = || !is_root && counting.nearly_repeated.contains(&state);
        let is_in_time = |plies: u16| {
            plies < UNKNOWN_LENGTH
                && plies <= counting.longest_safe_win
                && u32::from(plies) <= line.plies_surely_left()
        };
        match value {
            Some(end @ (Value::Win(0) | Value::Loss(0) | Value::Draw)) => Known::Value(end),
            _ if line.counted_draw().is_some() || is_repeat() => Known::Value(Value::Draw),
            Some(win) if win.plies().is_some_and(is_in_time) => Known::Value(win),
            long_win => {
                match long_win.and_then(|_| self.files.value(line, &counting.nearly_repeated)) {
                    Some(value) => Known::Value(value),
                    None => Known::Open {
                        counts: Some(line.counts()),
                        long_win,
                    },
                }
            }
        }
    }

    /// Gives `counts` a number, unless they have one.
    pub fn number(&mut self, counts: Option<Counts>) -> Option<CountsId> {
        Some(self.counting.as_mut()?.seen.insert_full(counts?).0 as CountsId)
    }

    /// Gives what `number` has given for `counts`, or `None` if they are new.
    pub fn number_so_far(&self, counts: Option<&Counts>) -> Option<Option<CountsId>> {
        match self.counting.as_ref().zip(counts) {
            Some((counting, counts)) => Some(Some(counting.seen.get_index_of(counts)? as CountsId)),
            None => Some(None),
        }
    }

    /// Sets `line` to a position that [`of`](Self::of) has found open.
    pub fn resume(&self, line: &mut Referee<N, S>, state: State<N, S>, counts: Option<CountsId>) {
        match self.counting.as_ref().zip(counts) {
            Some((counting, counts)) => line.resume(state, &counting.seen[counts as usize]),
            None => line.resume(state, &Counts::default()),
        }
    }
}
