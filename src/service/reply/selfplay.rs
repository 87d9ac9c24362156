//! Describes the results of self-play.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Diagnostic;
use crate::{Side, arena};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Summary {
    pub variant: String,
    pub games: u64,
    pub white: u64,
    pub black: u64,
    pub draws: u64,
    pub unfinished: u64,
    /// This many games are no repeat of an earlier one.
    pub distinct: u64,
    pub mean_plies: f64,
    pub branching: f64,
    pub first_player_score: Option<Estimate>,
    pub draw_rate: Option<Estimate>,
    pub endings: BTreeMap<&'static str, u64>,
    pub histogram: Histogram,
    /// The warnings say why the figures may mislead.
    pub warnings: Vec<Diagnostic>,
}

/// An estimate is a share from 0 to 1, with its 95% confidence interval.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Histogram {
    pub plies_per_bin: usize,
    pub games: Vec<u64>,
}

impl Estimate {
    pub fn new(arena::Estimate { value, low, high }: arena::Estimate) -> Self {
        Self { value, low, high }
    }
}

impl Summary {
    pub(crate) fn new(variant: &str, summary: &arena::Summary) -> Self {
        let plies_per_bin = arena::Summary::bin_width(summary.longest());
        Self {
            variant: variant.to_owned(),
            games: summary.games(),
            white: summary.wins[Side::White as usize],
            black: summary.wins[Side::Black as usize],
            draws: summary.draws,
            unfinished: summary.unfinished,
            distinct: summary.distinct_games(),
            mean_plies: summary.mean_plies(),
            branching: summary.branching(),
            first_player_score: summary.first_player_score().map(Estimate::new),
            draw_rate: summary.draw_rate().map(Estimate::new),
            endings: summary.endings.clone(),
            histogram: Histogram {
                plies_per_bin,
                games: summary.histogram(plies_per_bin, summary.longest()),
            },
            warnings: summary.warnings().iter().map(Diagnostic::from).collect(),
        }
    }
}
