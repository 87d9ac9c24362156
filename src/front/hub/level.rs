//! The limits that `level` lines set.

use std::time::Duration;

use super::message::Message;
use crate::analysis::search::{Limits, MAX_DEPTH};

/// Longer times are cut to this, which keeps sums of them in range.
const LONGEST_SECONDS: f64 = 1e8;

/// `limits` with those of one more `level` line.
pub(super) fn add(mut limits: Limits, line: &Message<'_>) -> Result<Limits, String> {
    let time = |name| match line.number::<f64>(name)? {
        Some(seconds) if seconds.is_nan() => Err(format!("{name} is not a number")),
        // A clock that has run out may be sent as negative.
        seconds => Ok(seconds.map(|seconds| Duration::from_secs_f64(seconds.clamp(0.0, LONGEST_SECONDS)))),
    };
    if line.get("infinite").is_some() {
        return Ok(Limits::NONE);
    }
    if ["depth", "nodes", "move-time", "time"].iter().all(|name| line.get(name).is_none()) {
        return Err("level needs depth, nodes, move-time, time or infinite".to_owned());
    }
    limits.depth = line.number::<u32>("depth")?.map_or(limits.depth, |depth| depth.clamp(1, MAX_DEPTH));
    limits.nodes = line.number("nodes")?.unwrap_or(limits.nodes);
    if let Some(remaining) = time("time")? {
        limits = limits.with_clock(
            remaining,
            time("inc")?.unwrap_or_default(),
            line.number("moves")?.filter(|&moves| moves > 0),
        );
    }
    Ok(time("move-time")?.map_or(limits, |time| limits.with_move_time(time)))
}
