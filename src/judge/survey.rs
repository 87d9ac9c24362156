//! Plays engine games at rising depths, as many as the time allows.

use std::time::Duration;

use web_time::Instant;

use super::verdict::LEAST_GAMES;
use crate::{
    Game, Progress, Side,
    arena::{
        ENGINE_MEMORY, EnginePlayer, Entrant, MatchOptions, OpeningBook, Openings, Pairing,
        SelfPlayOptions, Standing, Summary, USUAL_GAMES, play_itself, random_for,
    },
    diagnostics::{Code, Result},
    engine::{Evaluation, Limits, Options},
    jobs::allowing_cancel,
    tablebase::Tablebases,
};

/// Each depth is this many plies more than the last. An odd step would favour the side whose move
/// a search ends on.
pub const DEPTH_STEP: u32 = 2;
/// The last depth also gets the time that is left, for up to this many games.
const MOST_GAMES: u64 = 2_000;
/// The games against itself may take this share of the time left, if a match is to follow them.
const SHARE_BEFORE_MATCH: f64 = 0.75;
/// The next depth is tried if there is this much more time left than the last one took.
const GROWTH: u32 = 3;

/// A survey is the engine games of one variant, at rising depths.
#[derive(Debug)]
pub struct Survey {
    /// The openings are made from here.
    pub start: Game,
    /// Holds one sample for each depth, the shallowest first.
    pub samples: Vec<DepthSample>,
}

/// A depth sample is the games of one depth.
#[derive(Debug)]
pub struct DepthSample {
    /// Holds the depth of the search.
    pub depth: u32,
    /// Sums up the games of this depth against itself.
    pub summary: Summary,
    /// Holds the results against a search that is a step shallower. The first sample has no such
    /// games.
    pub against_shallower: Standing,
    /// Counts each `Side`'s wins in the games against the shallower search.
    pub(super) wins_by_side: [u64; 2],
}

/// A surveyor plays a survey, and holds what stays the same from one depth to the next.
pub(super) struct Surveyor<'a> {
    pub evaluation: Evaluation,
    pub tablebases: &'a Tablebases,
    pub seed: u64,
    pub deepest: u32,
    /// Says whether it stops at the last depth that the time is enough for, and gives that what is
    /// left.
    pub follows_clock: bool,
    /// Sets the games at each depth. With none, the time may add to those of the last.
    pub games: Option<u64>,
    pub progress: Progress,
    /// Receives each game of the engine against itself.
    pub watch: &'a mut (dyn FnMut(&Game) -> Result<()> + Send),
}

impl Surveyor<'_> {
    pub fn survey(mut self, start: &Game) -> Result<Survey> {
        let progress = &self.progress.for_part();
        let openings = Openings::random(start.until(progress));
        let samples = match OpeningBook::new(&openings, &self.evaluation, progress) {
            Ok(book) => self.sample_depths(&book, openings.first_player())?,
            Err(error) if error.code() == Code::Cancelled => Vec::new(),
            Err(error) => return Err(error),
        };
        Ok(Survey {
            start: start.clone(),
            samples,
        })
    }

    fn sample_depths(
        &mut self,
        openings: &OpeningBook,
        first_player: Side,
    ) -> Result<Vec<DepthSample>> {
        let shallowest = (self.deepest - 1) % DEPTH_STEP + 1;
        let games = self.games.unwrap_or(USUAL_GAMES);
        let mut samples = Vec::new();
        for depth in (shallowest..=self.deepest).step_by(DEPTH_STEP as usize) {
            let mut sample = DepthSample {
                depth,
                summary: Summary::new(first_player),
                against_shallower: Standing::default(),
                wins_by_side: [0; 2],
            };
            let started = Instant::now();
            let has_match = depth > shallowest;
            let share = if has_match { SHARE_BEFORE_MATCH } else { 1.0 };
            self.play_itself(
                openings,
                &mut sample,
                games,
                &self.progress.share_of_time(share),
            )?;
            if has_match {
                self.play_shallower(openings, &mut sample, games.div_ceil(2))?;
            }
            let is_too_long = |left: Duration| started.elapsed() * GROWTH > left;
            let is_last = self.follows_clock && self.progress.time_left().is_some_and(is_too_long);
            if is_last {
                let games = self.games.unwrap_or(MOST_GAMES);
                self.play_itself(openings, &mut sample, games, &self.progress.clone())?;
            }
            let played = sample.summary.games();
            let is_enough = played >= LEAST_GAMES.min(games);
            if is_enough || (played > 0 && samples.is_empty()) {
                samples.push(sample);
            }
            if is_last || !is_enough {
                break;
            }
        }
        Ok(samples)
    }

    /// Gives each depth a seed of its own, so that a trend is not that of one set of openings.
    fn seed_at(&self, depth: u32) -> u64 {
        random_for(self.seed, depth.into()).u64(..)
    }

    /// Plays on until `sample` has `games`. Those after one that was stopped are left out, since
    /// they would be the shorter ones.
    fn play_itself(
        &mut self,
        openings: &OpeningBook,
        sample: &mut DepthSample,
        games: u64,
        progress: &Progress,
    ) -> Result<()> {
        let depth = sample.depth;
        let options = SelfPlayOptions {
            depth,
            evaluation: self.evaluation.clone(),
            tablebases: self.tablebases.clone(),
            seed: self.seed_at(depth),
            ..SelfPlayOptions::default()
        };
        let numbers = sample.summary.games()..games;
        allowing_cancel(play_itself(
            openings,
            &options,
            numbers,
            &progress.for_part(),
            &mut |played| {
                if played.number == sample.summary.games() {
                    (self.watch)(&played.game)?;
                    sample.summary.add(&played);
                    progress.set_note(format!("depth {depth}, game {}", played.number + 1));
                }
                Ok(())
            },
        ))
    }

    fn play_shallower(
        &self,
        openings: &OpeningBook,
        sample: &mut DepthSample,
        games: u64,
    ) -> Result<()> {
        let depth = sample.depth;
        let [deeper, shallower] = [depth, depth - DEPTH_STEP].map(|depth| {
            EnginePlayer {
                options: Options::default().with_memory(ENGINE_MEMORY),
                limits: Limits::depth(depth),
                evaluation: self.evaluation.clone(),
            }
            .with_tablebases(self.tablebases)
        });
        let options = MatchOptions {
            seed: self.seed_at(depth),
            ..MatchOptions::default()
        };
        let entrants: [&dyn Entrant; 2] = [&deeper, &shallower];
        let pairing = Pairing::new(&entrants, openings, options);
        self.progress
            .set_note(format!("depth {depth} against {}", depth - DEPTH_STEP));
        allowing_cancel(
            pairing.play(games, &self.progress.for_part(), &mut |played| {
                if played.number == sample.against_shallower.games() {
                    sample.against_shallower.add(&played);
                    if let Some(winner) = played.end.winner() {
                        sample.wins_by_side[winner as usize] += 1;
                    }
                }
                Ok(())
            }),
        )
    }
}

impl Survey {
    /// Gives the deepest sample that has enough games to go by, or else the one that has most.
    pub fn main_sample(&self) -> Option<&DepthSample> {
        let enough = |sample: &&DepthSample| sample.summary.games().min(USUAL_GAMES / 2);
        self.samples.iter().max_by_key(enough)
    }

    /// Lists the samples that have enough different games to conclude something from.
    pub(super) fn telling_samples(&self) -> impl DoubleEndedIterator<Item = &DepthSample> {
        self.samples.iter().filter(|sample| sample.is_telling())
    }

    /// Counts the games of the engine against itself, at all depths.
    pub fn games(&self) -> u64 {
        self.samples
            .iter()
            .map(|sample| sample.summary.games())
            .sum()
    }
}

impl DepthSample {
    pub(super) fn is_telling(&self) -> bool {
        self.summary.distinct_games() >= LEAST_GAMES
    }
}
