//! Describes the candidates of an exploration.

use indexmap::IndexMap;
use serde::Serialize;

use super::Estimate;
use crate::explore;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Candidate {
    /// Holds the value of each setting that was varied, by its name.
    pub settings: IndexMap<String, String>,
    pub games: u64,
    pub first_player_score: Option<Estimate>,
    pub draw_rate: Option<Estimate>,
    pub skill: Option<Estimate>,
    pub unfinished: u64,
    pub distinct: u64,
    pub mean_plies: f64,
    pub merit: f64,
    pub reference: bool,
    pub dropped: bool,
    pub unfair: bool,
    /// Names the figures that differ from the reference's beyond chance.
    pub beyond_chance: Vec<&'static str>,
    /// Holds the settings of each other combination that plays as this does.
    pub alike: Vec<IndexMap<String, String>>,
}

impl Candidate {
    pub(crate) fn new(candidate: &explore::Candidate) -> Self {
        Self {
            settings: IndexMap::from_iter(candidate.settings()),
            games: candidate.games(),
            first_player_score: candidate.first_player_score().map(Estimate::new),
            draw_rate: candidate.draw_rate().map(Estimate::new),
            skill: candidate.skill().map(Estimate::new),
            unfinished: candidate.unfinished(),
            distinct: candidate.distinct_games(),
            mean_plies: candidate.mean_plies(),
            merit: candidate.merit(),
            reference: candidate.is_reference(),
            dropped: candidate.is_dropped(),
            unfair: candidate.is_unfair(),
            beyond_chance: candidate.shift().beyond_chance(),
            alike: candidate
                .alike()
                .into_iter()
                .map(IndexMap::from_iter)
                .collect(),
        }
    }
}
