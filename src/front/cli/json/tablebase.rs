//! Describes the files of a tablebase, and what `solve` finds in them for an ending.

use serde::Serialize;

use super::endgame::{Census, Decisive, LongestDistance, SideCensus, SolvedPosition};
use crate::tablebase::{ListedPosition, Plan, Report, Summary, Wdl};

/// A stored ending is one job of a plan, with its files.
#[derive(Clone, Debug, Serialize)]
pub struct StoredEnding {
    pub ending: String,
    pub name: String,
    /// Counts the positions that the files answer for.
    pub positions: u64,
    /// Counts those that were solved, which leaves out mirror images.
    pub positions_solved: u64,
    pub value_bytes: u64,
    pub distance_bytes: u64,
}

impl StoredEnding {
    pub fn new(plan: &Plan, report: &Report<'_>) -> Self {
        Self {
            ending: plan.describe(report.job),
            name: report.job.name(),
            positions: report.positions,
            positions_solved: report.job.positions(),
            value_bytes: report.value_bytes,
            distance_bytes: report.distance_bytes,
        }
    }
}

impl From<&[Summary; 2]> for Census {
    fn from([white, black]: &[Summary; 2]) -> Self {
        Self {
            white_to_move: white.into(),
            black_to_move: black.into(),
            positions_solved: 0,
        }
    }
}

impl From<&Summary> for SideCensus {
    fn from(summary: &Summary) -> Self {
        let decisive = |[wins, losses]: [u64; 2]| Decisive { wins, losses };
        let longest = summary.longest_distance.as_ref();
        Self {
            all: summary.all().into(),
            longest_win: None,
            quiet: summary.quiet.into(),
            drawn_by_counts: decisive(summary.drawn_by_counts),
            unsettled: decisive(summary.unsettled),
            fen: None,
            line: Vec::new(),
            cut_short: None,
            longest_distance: longest.map(|(position, plies)| LongestDistance {
                plies: *plies,
                fen: position.fen(),
            }),
        }
    }
}

impl From<&ListedPosition> for SolvedPosition {
    fn from(listed: &ListedPosition) -> Self {
        let value = listed.probe.without_counts();
        Self {
            fen: listed.position.fen(),
            value: value.word(),
            plies: None,
            can_capture: listed.can_capture,
            drawn_by_counts: listed
                .probe
                .result()
                .map(|it| it == Wdl::Draw && value != Wdl::Draw),
        }
    }
}
