//! Reads the limits that `level` lines set.

use std::time::Duration;

use super::message::Message;
use crate::engine::{Limits, MAX_DEPTH};

/// Longer times are cut to this, which keeps sums of them in range.
const LONGEST_SECONDS: f64 = 1e8;

/// Adds the limits of one more `level` line to `limits`.
pub(super) fn add(mut limits: Limits, line: &Message<'_>) -> Result<Limits, String> {
    let seconds = |name| match line.number::<f64>(name)? {
        Some(seconds) if seconds.is_nan() => Err(format!("{name} is not a number")),
        seconds => Ok(seconds.map(|seconds| seconds.clamp(-LONGEST_SECONDS, LONGEST_SECONDS))),
    };
    let duration = |seconds: f64| Duration::from_secs_f64(seconds.max(0.0));
    if line.get("infinite").is_some() {
        return Ok(Limits::NONE);
    }
    if ["depth", "nodes", "move-time", "time"]
        .iter()
        .all(|name| line.get(name).is_none())
    {
        return Err("level needs depth, nodes, move-time, time or infinite".to_owned());
    }
    limits.depth = line
        .number::<u32>("depth")?
        .map_or(limits.depth, |depth| depth.clamp(1, MAX_DEPTH));
    limits.nodes = line.number("nodes")?.unwrap_or(limits.nodes);
    if let Some(time) = seconds("time")? {
        // `time` is the clock before the increment is added to it, which can be less than nothing.
        let increment = seconds("inc")?.unwrap_or(0.0).max(0.0);
        let moves = line.number("moves")?.filter(|&moves| moves > 0);
        limits = limits.with_clock(duration(time + increment), duration(increment), moves);
    }
    Ok(seconds("move-time")?.map_or(limits, |time| limits.with_move_time(duration(time))))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn longest_time(line: &str) -> f64 {
        let limits = add(Limits::NONE, &Message::parse(line).unwrap()).unwrap();
        limits.time.unwrap().hard.as_secs_f64()
    }

    #[test]
    fn a_move_never_takes_more_than_the_clock_holds() {
        assert!((0.3..0.7).contains(&longest_time("level time=-9 inc=10")));
        assert!((0.3..0.7).contains(&longest_time("level moves=20 time=-9 inc=10")));
        assert_eq!(longest_time("level time=-11 inc=10"), 0.0);
        assert!((6.0..7.0).contains(&longest_time("level time=1 inc=10")));
    }
}
