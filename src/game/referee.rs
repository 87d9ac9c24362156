//! Applies the draw rules to a line of positions. Games and the engine's search share it.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use prefetch_index::prefetch_index;

use super::{
    Outcome, Reason, Variant,
    immediate_draws::{is_among, long_diagonal},
};
use crate::{
    movegen::{RawMove, State, Storage},
    rules::{Kind, Side},
    table::Bitboard,
};

/// Lists have room for this many plies, so that replaying most games does not grow them.
pub(super) const USUAL_PLIES: usize = 160;
/// A position is looked for this many plies back, and further.
const SHORTEST_CYCLE: u32 = 2;

#[derive(Clone, Debug)]
pub(crate) struct Referee<const N: usize, S: Storage> {
    variant: Variant,
    long_diagonal: Bitboard<N>,
    /// With more pieces than this on the board, no ending applies.
    largest_ending: u32,
    recall: Recall,
    /// While there are fewer plies than these without progress, and by kings only, neither count matters.
    calm_plies: [u32; 2],
    line: Vec<Entry<N, S>>,
    /// Each entry that is small enough has here the plies that each ending has stood, for White and
    /// then for Black.
    ending_ages: Vec<Option<u32>>,
}

/// Recall is how far back a position can be that comes again.
#[derive(Clone, Copy, Debug)]
enum Recall {
    SinceAManMoved,
    SinceProgress,
    /// Prisoners can be freed, or a piece can get its old kind back.
    WholeGame,
}

/// Counts are what the draw rules have counted so far. A count that no rule reads is 0, so that two
/// lines that the rules treat alike have equal counts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Counts {
    without_progress: u32,
    by_kings_only: u32,
    ending_ages: Vec<Option<u32>>,
}

#[derive(Clone, Copy, Debug)]
struct Entry<const N: usize, S: Storage> {
    state: State<N, S>,
    without_progress: u32,
    by_kings_only: u32,
    first_age: usize,
}

impl<const N: usize, S: Storage> Referee<N, S> {
    pub fn new(variant: &Variant, start: State<N, S>) -> Self {
        let rules = variant.rules_of_play();
        let sizes = rules
            .endings
            .iter()
            .map(|ending| ending.armies.most_pieces());
        let mut referee = Self {
            variant: variant.clone(),
            long_diagonal: long_diagonal(variant),
            largest_ending: sizes.max().unwrap_or(0),
            recall: match Side::each(|side| rules.piece(side, Kind::Man).moves.can_hold_back()) {
                _ if rules.has_stacks() || rules.has_cycle_of_kinds() => Recall::WholeGame,
                // A line that starts forward may bend back.
                [false, false] if !rules.board.is_drawn() => Recall::SinceAManMoved,
                _ => Recall::SinceProgress,
            },
            calm_plies: [0; 2],
            line: Vec::with_capacity(USUAL_PLIES),
            ending_ages: Vec::new(),
        };
        referee.calm_plies = referee.calm_plies();
        referee.restart(start);
        referee
    }

    /// Gives the fewest plies without progress, and by kings only, that can repeat a position or run a count out.
    fn calm_plies(&self) -> [u32; 2] {
        let rules = self.variant.rules_of_play();
        let least = |moves: Option<u16>| moves.map_or(u32::MAX, |it| 2 * u32::from(it));
        let unchanged = rules.unchanged.iter().map(|line| line.moves).min();
        let (progress, kings) = (
            least(rules.no_progress).min(least(unchanged)),
            least(rules.kings_only),
        );
        match self.recall {
            Recall::SinceAManMoved => [progress, kings.min(SHORTEST_CYCLE)],
            Recall::SinceProgress => [progress.min(SHORTEST_CYCLE), kings],
            Recall::WholeGame => [0; 2],
        }
    }

    /// Says quickly whether the last position may have stood before, or be drawn by a count.
    #[inline(always)]
    pub fn may_be_drawn(&self) -> bool {
        let last = self.last();
        (last.without_progress >= self.calm_plies[0])
            | (last.by_kings_only >= self.calm_plies[1])
            | (self.ending_ages.len() > last.first_age)
    }

    /// Forgets the line, and begins a game at `start`.
    pub fn restart(&mut self, start: State<N, S>) {
        self.resume(start, &Counts::default());
        self.age_endings(&start, 0);
    }

    /// Forgets the line, and goes on from `state`, which was reached with `counts`.
    pub fn resume(&mut self, state: State<N, S>, counts: &Counts) {
        self.line.clear();
        self.line.push(Entry {
            state,
            without_progress: counts.without_progress,
            by_kings_only: counts.by_kings_only,
            first_age: 0,
        });
        self.ending_ages.clone_from(&counts.ending_ages);
    }

    /// Gives the counts in the last position.
    pub fn counts(&self) -> Counts {
        let (rules, last) = (self.variant.rules_of_play(), self.last());
        let is_watched = |line| is_among(line, &last.state);
        let counts_progress = rules.no_progress.is_some() || rules.unchanged.iter().any(is_watched);
        Counts {
            without_progress: if counts_progress {
                last.without_progress
            } else {
                0
            },
            by_kings_only: rules.kings_only.map_or(0, |_| last.by_kings_only),
            ending_ages: self.ending_ages[last.first_age..].to_vec(),
        }
    }

    /// Sums up what the draw rules have counted: the earlier occurrences of the last position, the
    /// plies without progress, the plies by kings alone, and the age of the oldest ending.
    pub fn draw_counts(&self) -> [u32; 4] {
        let (counts, limit) = (self.counts(), self.variant.rules_of_play().repetition);
        [
            limit.map_or(0, |_| self.earlier_occurrences() as u32),
            counts.without_progress,
            counts.by_kings_only,
            counts
                .ending_ages
                .iter()
                .flatten()
                .copied()
                .max()
                .unwrap_or(0),
        ]
    }

    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// Gives the last position of the line.
    pub fn position(&self) -> State<N, S> {
        self.last().state
    }

    /// Counts the moves in the line.
    pub fn plies(&self) -> usize {
        self.line.len() - 1
    }

    #[inline(always)]
    fn last(&self) -> &Entry<N, S> {
        &self.line[self.line.len() - 1]
    }

    /// Gives the position after `plies` plies of the line.
    pub fn state(&self, plies: usize) -> State<N, S> {
        self.line[plies].state
    }

    #[inline(always)]
    pub fn push(&mut self, mv: &RawMove<N, S>, next: &State<N, S>) {
        let last = self.last();
        let is_progress = mv.is_progress();
        let entry = Entry {
            state: *next,
            without_progress: if is_progress {
                0
            } else {
                last.without_progress + 1
            },
            by_kings_only: if mv.takes_any() || !last.state.kings.has(mv.from) {
                0
            } else {
                last.by_kings_only + 1
            },
            first_age: self.ending_ages.len(),
        };
        // The test is made here too, since it spares most nodes a call.
        if self.largest_ending > 0 && (next.own | next.foe).len() <= self.largest_ending {
            self.age_endings(next, last.first_age);
        }
        self.line.push(entry);
    }

    /// Starts to fetch the memory that `push` will use.
    #[inline(always)]
    pub fn prefetch(&self) {
        prefetch_index(&self.line, self.line.len() - 1);
        prefetch_index(&self.line, self.line.len() + 1);
    }

    /// Undoes a `push`, of which there must be one.
    #[inline(always)]
    pub fn pop(&mut self) {
        self.ending_ages.truncate(self.last().first_age);
        self.line.pop();
    }

    /// Appends the ages for `state`, given where those of the position before it start.
    fn age_endings(&mut self, state: &State<N, S>, previous: usize) {
        if (state.own | state.foe).len() > self.largest_ending {
            return;
        }
        let mut previous = previous..self.ending_ages.len();
        for ending in &self.variant.rules_of_play().endings {
            for first in Side::BOTH {
                let before = previous.next().and_then(|index| self.ending_ages[index]);
                let holds =
                    state.has_armies(&ending.armies, first, self.long_diagonal, before.is_some());
                self.ending_ages
                    .push(holds.then(|| before.map_or(0, |age| age + 1)));
            }
        }
    }

    /// Counts how many times the last position stood before.
    #[inline(always)]
    pub fn earlier_occurrences(&self) -> usize {
        let (last, earlier) = (self.last(), self.recent());
        let mut occurrences = 0;
        let mut back = 3;
        while back <= earlier.len() {
            let state = &earlier[earlier.len() - back].state;
            occurrences += usize::from(state.own == last.state.own && *state == last.state);
            back += 2;
        }
        occurrences
    }

    /// Says whether the last position also stood at most `plies` plies ago.
    pub fn has_stood_within(&self, plies: usize) -> bool {
        let mut earlier = self.line.iter().rev().skip(1).take(plies);
        earlier.any(|entry| entry.state == self.last().state)
    }

    /// Gives the last entry, after the earlier ones whose positions could still come again.
    #[inline(always)]
    fn recent(&self) -> &[Entry<N, S>] {
        let reach = match self.recall {
            Recall::SinceAManMoved => self.last().by_kings_only as usize,
            Recall::SinceProgress => self.last().without_progress as usize,
            Recall::WholeGame => self.line.len() - 1,
        };
        &self.line[self.plies().saturating_sub(reach)..]
    }

    /// Gives the positions that draw the game if they stand once more.
    pub fn nearly_repeated(&self) -> impl Iterator<Item = State<N, S>> {
        let states = || self.recent().iter().map(|entry| entry.state);
        let limit = self.variant.rules_of_play().repetition.map(usize::from);
        states().filter(move |&state| {
            limit.is_some_and(|limit| states().filter(|&it| it == state).count() + 1 >= limit)
        })
    }

    /// Gives the greatest length of a win that passes through no position that draws by repetition.
    /// `plies_from` gives the length of the win in a position, and each move must shorten it.
    pub fn longest_safe_win(&self, mut plies_from: impl FnMut(&State<N, S>) -> Option<u16>) -> u16 {
        let lengths = self
            .nearly_repeated()
            .filter_map(|state| plies_from(&state));
        lengths.min().unwrap_or(u16::MAX)
    }

    /// Says whether no earlier position of the line can come again.
    pub fn is_clear_of_history(&self) -> bool {
        self.recent().len() == 1
    }

    /// Says whether a position can come again with a lower count than it had. Only then can a
    /// winner need to repeat one.
    pub fn can_wind_counts_back(&self) -> bool {
        let rules = self.variant.rules_of_play();
        let mut endings = rules.endings.iter();
        match self.recall {
            _ if endings.any(|it| it.moves > 0 && it.armies.needs_long_diagonal()) => true,
            Recall::SinceAManMoved => false,
            Recall::SinceProgress => rules.kings_only.is_some(),
            Recall::WholeGame => self.plies_surely_left() < u32::MAX,
        }
    }

    /// Gives the first draw rule that holds in the last position. The caller looks for a win, which
    /// outranks it.
    pub fn draw(&self) -> Option<Outcome> {
        let limit = self.variant.rules_of_play().repetition;
        if limit.is_some_and(|times| self.earlier_occurrences() + 1 >= times.into()) {
            return Some(Outcome::draw(Reason::Repetition));
        }
        self.counted_draw()
    }

    /// Does as `draw` does, for all the rules but repetition.
    #[inline(always)]
    pub fn counted_draw(&self) -> Option<Outcome> {
        let rules = self.variant.rules_of_play();
        let last = self.last();
        let has_run_out = |plies: u32, moves: Option<u16>| {
            moves.is_some_and(|moves| plies >= 2 * u32::from(moves))
        };
        if has_run_out(last.without_progress, rules.no_progress) {
            return Some(Outcome::draw(Reason::NoProgress));
        }
        if has_run_out(last.by_kings_only, rules.kings_only) {
            return Some(Outcome::draw(Reason::KingsOnly));
        }
        for (index, age) in self.ending_ages[last.first_age..].iter().enumerate() {
            if age.is_some_and(|age| has_run_out(age, Some(rules.endings[index / 2].moves))) {
                return Some(Outcome::draw(Reason::Ending).by_line(index / 2));
            }
        }
        for (index, line) in rules.unchanged.iter().enumerate() {
            if has_run_out(last.without_progress, Some(line.moves)) && is_among(line, &last.state) {
                return Some(Outcome::draw(Reason::Unchanged).by_line(index));
            }
        }
        None
    }

    /// Gives the plies after which one of the counts that are running now draws the game, unless it is restarted.
    #[inline]
    pub fn plies_left(&self) -> u32 {
        let (rules, last) = (self.variant.rules_of_play(), self.last());
        let mut least = u32::MAX;
        let mut count = |plies: u32, moves: u16| {
            least = least.min((2 * u32::from(moves)).saturating_sub(plies))
        };
        if let Some(moves) = rules.no_progress {
            count(last.without_progress, moves);
        }
        if let Some(moves) = rules.kings_only.filter(|_| !last.state.kings.is_empty()) {
            count(last.by_kings_only, moves);
        }
        for (index, age) in self.ending_ages[last.first_age..].iter().enumerate() {
            if let Some(age) = *age {
                count(age, rules.endings[index / 2].moves);
            }
        }
        for line in rules
            .unchanged
            .iter()
            .filter(|it| is_among(it, &last.state))
        {
            count(last.without_progress, line.moves);
        }
        least
    }

    /// Gives the fewest plies in which a count can draw the game, however it goes on. The rules
    /// that draw at once are left out.
    pub fn plies_surely_left(&self) -> u32 {
        let rules = self.variant.rules_of_play();
        let last = self.last();
        // Freed prisoners add to the pieces on the board.
        let most_pieces = if rules.has_stacks() {
            u32::MAX
        } else {
            last.state.piece_count()
        };
        let left = |plies: u32, moves: u16| (2 * u32::from(moves)).saturating_sub(plies);
        let endings = rules.endings.iter().enumerate();
        let endings = endings
            .filter(|(_, ending)| ending.moves > 0 && ending.armies.fewest_pieces() <= most_pieces)
            .map(|(index, ending)| {
                let ages = self
                    .ending_ages
                    .iter()
                    .skip(last.first_age + 2 * index)
                    .take(2);
                left(ages.flatten().max().copied().unwrap_or(0), ending.moves)
            });
        let unchanged = rules.unchanged.iter();
        let unchanged = unchanged
            .filter(|line| line.moves > 0 && u32::from(*line.pieces.start()) <= most_pieces)
            .map(|line| left(last.without_progress, line.moves));
        endings
            .chain(unchanged)
            .chain(rules.no_progress.map(|it| left(last.without_progress, it)))
            .chain(rules.kings_only.map(|it| left(last.by_kings_only, it)))
            .min()
            .unwrap_or(u32::MAX)
    }

    /// Gives a hash that is equal for lines that end in the same position, with the same counts
    /// toward a draw.
    pub fn hash(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::new().hash_one((self.position(), self.counts()))
    }
}
