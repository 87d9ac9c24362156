//! When a search stops.

use std::{
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::Duration,
};

use web_time::Instant;

use crate::Progress;

pub(crate) const MAX_DEPTH: u32 = 64;

/// A search stops at the first of these that it reaches.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub depth: u32,
    pub nodes: u64,
    /// No new iteration starts after the first time, and any stops at the second.
    pub time: Option<(Duration, Duration)>,
    /// Whether to search on when there is only one move.
    pub is_analysis: bool,
}

impl Limits {
    pub const NONE: Self = Self { depth: MAX_DEPTH, nodes: u64::MAX, time: None, is_analysis: false };

    pub fn depth(depth: u32) -> Self {
        Self { depth, ..Self::NONE }
    }

    pub fn with_move_time(self, time: Duration) -> Self {
        Self { time: Some((time, time)), ..self }
    }

    /// Shares out a clock. `increment` is added before each later move; `moves` are left until it is topped up.
    pub fn with_clock(self, remaining: Duration, increment: Duration, moves: Option<u32>) -> Self {
        const MOVES_ASSUMED: u32 = 25;
        /// Kept back for the message's way to the clock.
        const LAG: Duration = Duration::from_millis(30);
        let available = remaining.saturating_sub(LAG);
        let moves = moves.unwrap_or(MOVES_ASSUMED).clamp(1, MOVES_ASSUMED);
        let share = (available + increment * (moves - 1)) / moves;
        let most = (share * 3).min(available.mul_f64(if moves == 1 { 0.9 } else { 0.6 }));
        Self { time: Some(((share / 2).min(most), most)), ..self }
    }
}

/// What another thread can tell a running search.
#[derive(Debug, Default)]
pub(crate) struct Signals {
    pub progress: Progress,
    /// While this is set the search is on the opponent's time, and its own clock stands still.
    pub is_pondering: AtomicBool,
}

pub(super) struct Timer<'a> {
    limits: Limits,
    signals: &'a Signals,
    pub started: Instant,
    clock_started: Instant,
}

impl<'a> Timer<'a> {
    pub fn start(limits: Limits, signals: &'a Signals) -> Self {
        let now = Instant::now();
        Self { limits, signals, started: now, clock_started: now }
    }

    pub fn must_stop(&mut self, nodes: u64) -> bool {
        self.has_passed(nodes, |(_, most)| most)
    }

    pub fn should_not_go_deeper(&mut self, nodes: u64) -> bool {
        self.has_passed(nodes, |(enough, _)| enough)
    }

    fn has_passed(&mut self, nodes: u64, pick: impl Fn((Duration, Duration)) -> Duration) -> bool {
        if self.signals.is_pondering.load(Relaxed) {
            self.clock_started = Instant::now();
        }
        self.signals.progress.is_cancelled()
            || nodes >= self.limits.nodes
            || self.limits.time.is_some_and(|time| self.clock_started.elapsed() > pick(time))
    }
}
