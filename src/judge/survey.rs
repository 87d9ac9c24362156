//! Engine games at rising depths, as many as the time allows.

use std::time::Duration;

use web_time::Instant;

use super::verdict::LEAST_GAMES;
use crate::{
    Game, Progress, Side,
    arena::{ENGINE_MEMORY, Match, Openings, OwnEngine, Series, Standing, Summary, random_for},
    diagnostics::{Code, Result},
    engine::{Evaluation, Limits, Options},
    jobs::{Shard, allowing_cancel},
    rules::Verdict,
};

/// An odd step would favour the side whose move a search ends on.
pub(crate) const DEPTH_STEP: u32 = 2;
/// At each depth, unless told. The last also gets the time that is left, for up to `MOST_GAMES`.
const USUAL_GAMES: u64 = 200;
const MOST_GAMES: u64 = 2_000;
/// The games against itself may take this share of the time left, if a match is to follow them.
const SHARE_BEFORE_MATCH: f64 = 0.75;
/// The next depth is tried if there is this much more time left than the last one took.
const GROWTH: u32 = 3;

pub(crate) struct Survey {
    pub start: Game,
    /// By rising depth.
    pub rungs: Vec<Rung>,
}

/// The games of one depth.
pub(crate) struct Rung {
    pub depth: u32,
    /// Against itself.
    pub summary: Summary,
    /// Against a search that is a step shallower. The first rung has no such games.
    pub against_shallower: Standing,
    /// Of those games, by `Side`.
    pub(super) wins_by_side: [u64; 2],
}

/// What stays the same from one depth to the next.
pub(super) struct Surveyor<'a> {
    pub evaluation: Evaluation,
    pub seed: u64,
    pub deepest: u32,
    /// Whether it stops at the last depth that the time is enough for, and gives that what is left.
    pub follows_clock: bool,
    /// At each depth. With none, the time may add to those of the last.
    pub games: Option<u64>,
    pub progress: Progress,
    /// It is given each game of the engine against itself.
    pub watch: &'a mut (dyn FnMut(&Game) -> Result<()> + Send),
}

impl Surveyor<'_> {
    pub fn survey(mut self, start: &Game) -> Result<Survey> {
        let (plies, progress) = (Openings::USUAL_PLIES, &self.progress.for_part());
        let rungs = match Openings::random(start.until(progress), plies, &self.evaluation, progress)
        {
            Ok(openings) => self.climb(&openings)?,
            Err(error) if error.code() == Code::Cancelled => Vec::new(),
            Err(error) => return Err(error),
        };
        Ok(Survey {
            start: start.clone(),
            rungs,
        })
    }

    fn climb(&mut self, openings: &Openings) -> Result<Vec<Rung>> {
        let shallowest = (self.deepest - 1) % DEPTH_STEP + 1;
        let games = self.games.unwrap_or(USUAL_GAMES);
        let mut rungs = Vec::new();
        for depth in (shallowest..=self.deepest).step_by(DEPTH_STEP as usize) {
            let mut rung = Rung {
                depth,
                summary: Summary::new(openings.first_player()),
                against_shallower: Standing::default(),
                wins_by_side: [0; 2],
            };
            let started = Instant::now();
            let has_match = depth > shallowest;
            let share = if has_match { SHARE_BEFORE_MATCH } else { 1.0 };
            self.play_itself(
                openings,
                &mut rung,
                games,
                &self.progress.share_of_time(share),
            )?;
            if has_match {
                self.play_shallower(openings, &mut rung, games.div_ceil(2))?;
            }
            let is_too_long = |left: Duration| started.elapsed() * GROWTH > left;
            let is_last = self.follows_clock && self.progress.time_left().is_some_and(is_too_long);
            if is_last {
                let games = self.games.unwrap_or(MOST_GAMES);
                self.play_itself(openings, &mut rung, games, &self.progress.clone())?;
            }
            let played = rung.summary.games();
            let is_enough = played >= LEAST_GAMES.min(games);
            if is_enough || (played > 0 && rungs.is_empty()) {
                rungs.push(rung);
            }
            if is_last || !is_enough {
                break;
            }
        }
        Ok(rungs)
    }

    /// Each depth has its own openings, so that a trend is not that of one sample.
    fn seed_at(&self, depth: u32) -> u64 {
        random_for(self.seed, depth.into()).u64(..)
    }

    /// Plays on until `rung` has `games`. Those after one that was stopped are left out, since they
    /// would be the shorter ones.
    fn play_itself(
        &mut self,
        openings: &Openings,
        rung: &mut Rung,
        games: u64,
        progress: &Progress,
    ) -> Result<()> {
        let depth = rung.depth;
        let series = Series {
            first_game: rung.summary.games(),
            games: games - rung.summary.games(),
            depth,
            evaluation: self.evaluation.clone(),
            seed: self.seed_at(depth),
            ..Series::DEFAULT
        };
        allowing_cancel(
            series.run(openings, &progress.for_part(), |number, played| {
                if number == rung.summary.games() {
                    (self.watch)(&played.game)?;
                    rung.summary.add(played);
                    progress.set_note(format!("depth {depth}, game {}", number + 1));
                }
                Ok(())
            }),
        )
    }

    fn play_shallower(&self, openings: &Openings, rung: &mut Rung, games: u64) -> Result<()> {
        let depth = rung.depth;
        let [deeper, shallower] = [depth, depth - DEPTH_STEP].map(|depth| OwnEngine {
            options: Options::default().with_memory(ENGINE_MEMORY),
            limits: Limits::depth(depth),
            evaluation: self.evaluation.clone(),
        });
        let contest = Match {
            entrants: [&deeper, &shallower],
            openings: openings.clone(),
            games,
            seed: self.seed_at(depth),
            max_plies: Series::DEFAULT.max_plies,
            shard: Shard::WHOLE,
        };
        self.progress
            .set_note(format!("depth {depth} against {}", depth - DEPTH_STEP));
        allowing_cancel(contest.run(&self.progress.for_part(), |played| {
            if played.number == rung.against_shallower.games() {
                rung.against_shallower.add(&played);
                for side in Side::BOTH {
                    let has_won = played.verdict() == Verdict::won_by(side);
                    rung.wins_by_side[side as usize] += u64::from(has_won);
                }
            }
            Ok(())
        }))
    }
}

impl Survey {
    /// The deepest that has enough games to go by, or else the one that has most.
    pub fn main_rung(&self) -> Option<&Rung> {
        let enough = |rung: &&Rung| rung.summary.games().min(USUAL_GAMES / 2);
        self.rungs.iter().max_by_key(enough)
    }

    /// Those that have enough different games to conclude something from.
    pub(super) fn telling_rungs(&self) -> impl DoubleEndedIterator<Item = &Rung> {
        self.rungs.iter().filter(|rung| rung.is_telling())
    }

    pub fn games(&self) -> u64 {
        self.rungs.iter().map(|rung| rung.summary.games()).sum()
    }
}

impl Rung {
    pub(super) fn is_telling(&self) -> bool {
        self.summary.distinct_games() >= LEAST_GAMES
    }
}
