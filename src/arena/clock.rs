//! Keeps a player's time for a whole game.

use std::{str::FromStr, time::Duration};

use crate::jobs::duration;

/// A time control gives a player some time for the game, or for each so many moves, and more after each move.
///
/// It is written in seconds, as `10+0.1`, `60` or `40/60+0.5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TimeControl {
    /// The clock starts with this much.
    pub time: Duration,
    /// This much is added after each move.
    pub increment: Duration,
    /// After each so many moves, `time` is added again.
    pub moves: Option<u32>,
}

/// A clock is what a player has left under a time control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// A move that takes longer than this loses the game.
    pub remaining: Duration,
    /// This much is added after each move.
    pub increment: Duration,
    /// Counts the moves until the clock is topped up, with the one that is to be made.
    pub moves_to_go: Option<u32>,
}

impl TimeControl {
    /// Gives the clock before the first move.
    pub fn start(self) -> Clock {
        Clock {
            remaining: self.time,
            increment: self.increment,
            moves_to_go: self.moves,
        }
    }

    /// Gives `clock` after a move that has `taken` so long, or `None` if it ran out.
    pub(super) fn after_move(self, clock: Clock, taken: Duration) -> Option<Clock> {
        let remaining = clock.remaining.checked_sub(taken)? + self.increment;
        Some(match clock.moves_to_go {
            Some(1) => Clock {
                remaining: remaining + self.time,
                ..self.start()
            },
            moves => Clock {
                remaining,
                moves_to_go: moves.map(|it| it - 1),
                ..clock
            },
        })
    }
}

impl FromStr for TimeControl {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const USAGE: &str = "write seconds for the game and for each move, such as 10+0.1, or 40/60 for each 40 moves";

        let (moves, times) = match text.split_once('/') {
            Some((moves, times)) => (
                Some(
                    moves
                        .trim()
                        .parse()
                        .ok()
                        .filter(|&it| it > 0)
                        .ok_or(USAGE)?,
                ),
                times,
            ),
            None => (None, text),
        };
        let (time, increment) = times.split_once('+').unwrap_or((times, "0"));
        let increment = match increment.trim().parse() {
            Ok(0.0) => Duration::ZERO,
            _ => duration(increment).or(Err(USAGE))?,
        };
        Ok(Self {
            time: duration(time).or(Err(USAGE))?,
            increment,
            moves,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives the milliseconds left after each move, while the clock lasts.
    fn left(control: &str, taken: &[u64]) -> Vec<u128> {
        let control: TimeControl = control.parse().unwrap();
        let mut clock = control.start();
        let after = |&taken: &u64| {
            clock = control.after_move(clock, Duration::from_millis(taken))?;
            Some(clock.remaining.as_millis())
        };
        taken.iter().map_while(after).collect()
    }

    #[test]
    fn the_increment_comes_after_the_move() {
        assert_eq!(left("1+0.1", &[400, 700, 101, 0]), [700, 100]);
        assert_eq!(left("1m + 200ms", &[0]), [60_200]);
        assert_eq!(left("1+0", &[300, 300]), [700, 400]);
    }

    #[test]
    fn a_period_keeps_what_the_last_has_left() {
        assert_eq!(left("2/1", &[300; 5]), [700, 1400, 1100, 1800, 1500]);
    }

    #[test]
    fn other_text_is_refused() {
        for text in ["", "0", "+1", "1+", "1+-1", "0/60", "1:30", "1+1+1"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }
}
