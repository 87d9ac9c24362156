//! Decides when a search stops: its limits, its clock, and signals from other threads.

use std::{
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use web_time::Instant;

use crate::Progress;

/// No search goes deeper than this many plies.
pub const MAX_DEPTH: u32 = 64;
/// A clock must last for this many moves, if it is not topped up sooner.
const MOVES_ASSUMED: u32 = 25;
/// This much time is kept back for a move's way to the clock.
const LAG: Duration = Duration::from_millis(30);

/// Limits say when a search stops, which is at the first of them that it reaches.
///
/// ```
/// use std::time::Duration;
///
/// use draughtsman::engine::Limits;
///
/// let quick = Limits::depth(12).with_move_time(Duration::from_millis(100));
/// let blitz = Limits::NONE.with_clock(Duration::from_secs(180), Duration::from_secs(2), None);
/// # assert_ne!(quick, blitz);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub(crate) depth: u32,
    pub(crate) nodes: u64,
    /// No new iteration starts after this many nodes.
    pub(crate) enough_nodes: u64,
    pub(crate) time: Option<TimeLimit>,
    pub(crate) is_analysis: bool,
    /// With this, a position of the game that stands again is no draw until the rules make it one.
    pub(crate) forgives_repeats: bool,
    /// With this, a game that the rules have drawn scores as a draw, though play may go on.
    pub(crate) claims_draw: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TimeLimit {
    /// No new iteration starts after this.
    pub soft: Duration,
    /// Any iteration stops at this.
    pub hard: Duration,
}

impl Limits {
    /// Searches until it is cancelled, sees the game's end, or is 64 plies deep.
    pub const NONE: Self = Self {
        depth: MAX_DEPTH,
        nodes: u64::MAX,
        enough_nodes: u64::MAX,
        time: None,
        is_analysis: false,
        forgives_repeats: false,
        claims_draw: false,
    };

    /// Limits the depth in plies, which is held between 1 and 64. With one thread and no limit on time, an
    /// engine's searches depend only on its options and on the searches before.
    pub fn depth(plies: u32) -> Self {
        Self {
            depth: plies.clamp(1, MAX_DEPTH),
            ..Self::NONE
        }
    }

    /// Stops soon after this many positions.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// Finishes the iteration in which it passes this many positions, unless that takes many times more. Such a
    /// search wastes no work, and its score is never only a bound.
    pub(crate) fn with_enough_nodes(self, nodes: u64) -> Self {
        Self {
            enough_nodes: nodes,
            nodes: nodes.saturating_mul(8),
            ..self
        }
    }

    /// Stops after `time`.
    #[must_use]
    pub fn with_move_time(self, time: Duration) -> Self {
        Self {
            time: Some(TimeLimit {
                soft: time,
                hard: time,
            }),
            ..self
        }
    }

    /// Takes this move's share of a clock that shows `remaining`. `increment` is added before each
    /// later move, and `moves` are left until the clock is topped up.
    #[must_use]
    pub fn with_clock(self, remaining: Duration, increment: Duration, moves: Option<u32>) -> Self {
        let available = remaining.saturating_sub(LAG);
        let moves = moves.unwrap_or(MOVES_ASSUMED).clamp(1, MOVES_ASSUMED);
        let share = available.saturating_add(increment.saturating_mul(moves - 1)) / moves;
        let most_tenths = if moves == 1 { 9 } else { 6 };
        let hard = share.saturating_mul(3).min(available / 10 * most_tenths);
        Self {
            time: Some(TimeLimit {
                soft: (share / 2).min(hard),
                hard,
            }),
            ..self
        }
    }

    /// Searches on for a score even when there is only one move to make.
    #[must_use]
    pub fn for_analysis(self) -> Self {
        Self {
            is_analysis: true,
            ..self
        }
    }

    /// Gives the limits of the `best` command, which stops at the first that it reaches, or after a
    /// second if none is given. It scores even a forced move, and a game that a rule has drawn as
    /// 0.
    pub fn for_best_move(depth: Option<u32>, time: Option<Duration>, nodes: Option<u64>) -> Self {
        let limits = depth
            .map_or(Self::NONE, Self::depth)
            .with_nodes(nodes.unwrap_or(u64::MAX))
            .for_analysis();
        let limits = Self {
            claims_draw: true,
            ..limits
        };
        match (time, depth, nodes) {
            (Some(time), ..) => limits.with_move_time(time),
            (None, None, None) => limits.with_move_time(Duration::from_secs(1)),
            _ => limits,
        }
    }

    /// Gives the limits of each of several searches that share this time.
    pub(super) fn shared_by(self, searches: usize) -> Self {
        let share = |time: TimeLimit| self.with_move_time(time.hard / searches as u32);
        self.time.map_or(self, share)
    }

    /// Gives a size of transposition table, in bytes, that a search within these limits cannot
    /// fill.
    pub(crate) fn useful_memory(self) -> usize {
        let by_time = self
            .time
            .map_or(u128::MAX, |time| time.hard.as_micros() * 128);
        let by_nodes = u128::from(self.nodes) * 64;
        let by_depth = 1 << (self.depth + 12);
        by_time.min(by_nodes).min(by_depth).clamp(1 << 18, 1 << 30) as usize
    }
}

/// Signals are what another thread can tell a running search.
#[derive(Debug, Default)]
pub(crate) struct Signals {
    pub progress: Progress,
    /// While this is set the search is on the opponent's time, and its own clock stands still.
    pub is_pondering: AtomicBool,
}

impl Signals {
    pub(crate) fn of(progress: &Progress) -> Self {
        Self {
            progress: progress.clone(),
            ..Self::default()
        }
    }
}

/// A timer holds one running search to its limits.
#[derive(Clone, Copy)]
pub(super) struct Timer<'a> {
    pub limits: Limits,
    signals: &'a Signals,
    pub started: Instant,
    clock_started: Instant,
    /// Holds the count of all the threads' nodes, with those that this one has added to it.
    shared_nodes: Option<(&'a AtomicU64, u64)>,
}

impl<'a> Timer<'a> {
    pub fn start(limits: Limits, signals: &'a Signals) -> Self {
        let steps = limits
            .time
            .map_or(limits.depth.into(), |time| time.hard.as_millis() as u64);
        signals.progress.begin(steps);
        let now = Instant::now();
        Self {
            limits,
            signals,
            started: now,
            clock_started: now,
            shared_nodes: None,
        }
    }

    /// Reports progress after an iteration: in time if that is limited, and otherwise in depth.
    pub fn note_iteration(&self, depth: u32) {
        let elapsed = self.clock_started.elapsed().as_millis() as u64;
        self.signals.progress.reach(if self.limits.time.is_some() {
            elapsed
        } else {
            depth.into()
        });
    }

    /// Makes it add its nodes to a `count` that other threads share.
    pub fn sharing(self, count: &'a AtomicU64) -> Self {
        Self {
            shared_nodes: Some((count, 0)),
            ..self
        }
    }

    /// Takes over the clock of a `copy` of itself, which pondering may have held back.
    pub fn keep_up_with(&mut self, copy: &Timer<'_>) {
        self.clock_started = copy.clock_started;
    }

    /// Gives the nodes of all the threads, as far as they have told, where this one has `own`.
    pub fn nodes_of_all(&mut self, own: u64) -> u64 {
        let Some((count, added)) = &mut self.shared_nodes else {
            return own;
        };
        let new = own - std::mem::replace(added, own);
        count.fetch_add(new, Relaxed) + new
    }

    pub fn nodes_left(&self, nodes: u64) -> u64 {
        self.limits.nodes.saturating_sub(nodes)
    }

    /// Says whether endgame tables have had their half of the move's time. With no clock they take
    /// what they need.
    pub fn has_no_time_for_tables(&mut self) -> bool {
        self.has_passed(0, |time| time.soft / 2)
    }

    pub fn must_stop(&mut self, nodes: u64) -> bool {
        self.has_passed(nodes, |time| time.hard)
    }

    pub fn should_not_go_deeper(&mut self, nodes: u64) -> bool {
        nodes >= self.limits.enough_nodes || self.has_passed(nodes, |time| time.soft)
    }

    fn has_passed(&mut self, nodes: u64, pick: impl Fn(TimeLimit) -> Duration) -> bool {
        if self.signals.is_pondering.load(Relaxed) {
            self.clock_started = Instant::now();
        }
        self.signals.progress.is_cancelled()
            || nodes >= self.limits.nodes
            || self
                .limits
                .time
                .is_some_and(|time| self.clock_started.elapsed() > pick(time))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn share(remaining: u64, increment: u64, moves: Option<u32>) -> TimeLimit {
        let [remaining, increment] = [remaining, increment].map(Duration::from_millis);
        Limits::NONE
            .with_clock(remaining, increment, moves)
            .time
            .unwrap()
    }

    #[test]
    fn a_clock_is_shared_between_the_moves_that_it_must_last_for() {
        let millis = |limit: TimeLimit| [limit.soft, limit.hard].map(|time| time.as_millis());
        assert_eq!(millis(share(100_030, 0, None)), [2_000, 12_000]);
        assert_eq!(millis(share(100_030, 0, Some(10))), [5_000, 30_000]);
        assert_eq!(millis(share(100_030, 0, Some(1))), [50_000, 90_000]);
        assert_eq!(millis(share(100_030, 25_000, None)), [14_000, 60_000]);
    }

    #[test]
    fn a_game_of_slowest_moves_never_runs_the_clock_out() {
        for (start, increment) in [(60_000, 0), (1_000, 100), (40, 5_000), (0, 0)] {
            let mut remaining = start;
            for _ in 0..300 {
                let TimeLimit { soft, hard } = share(remaining, increment, None);
                let taken = hard.as_millis() as u64;
                assert!(
                    soft <= hard && (taken == 0 || taken + 30 <= remaining),
                    "{remaining}"
                );
                remaining = remaining - taken + increment;
            }
        }
    }

    #[test]
    fn the_longest_clock_does_not_overflow() {
        let limit = Limits::NONE
            .with_clock(Duration::MAX, Duration::MAX, Some(0))
            .time
            .unwrap();
        assert!(limit.soft <= limit.hard && limit.hard < Duration::MAX);
    }
}
