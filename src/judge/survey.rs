//! Engine games at rising depths, as many as the time allows.

use std::time::Duration;

use web_time::Instant;

use crate::{
    Game, Progress,
    arena::{ENGINE_MEMORY, Match, Openings, OwnEngine, Series, Standing, Summary, random_for},
    engine::{Evaluation, Limits, Options},
    text::Result,
    work::{Shard, allowing_cancel},
};

/// An odd step would favour the side whose move a search ends on.
pub(crate) const DEPTH_STEP: u32 = 2;
/// At each depth. The last also gets the time that is left, for up to `MORE_GAMES`.
const USUAL_GAMES: u64 = 200;
const MORE_GAMES: u64 = 1_800;
/// A depth with fewer is no evidence beside the others.
const LEAST_GAMES: u64 = 30;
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
}

/// What stays the same from one depth to the next.
pub(super) struct Surveyor<'a> {
    pub evaluation: Evaluation,
    pub seed: u64,
    pub deepest: u32,
    /// It must have a limit on time.
    pub progress: Progress,
    /// It is given each game of the engine against itself.
    pub watch: &'a mut (dyn FnMut(&Game) + Send),
}

impl Surveyor<'_> {
    pub fn survey(mut self, start: Game) -> Result<Survey> {
        let openings = Openings::random(
            start.clone(),
            Openings::USUAL_PLIES,
            &self.evaluation,
            &Progress::new(),
        )?;
        let mut rungs = Vec::new();
        for depth in (DEPTH_STEP..=self.deepest).step_by(DEPTH_STEP as usize) {
            let mut rung = Rung {
                depth,
                summary: Summary::new(openings.first_player()),
                against_shallower: Standing::default(),
            };
            let started = Instant::now();
            self.play(&openings, &mut rung, USUAL_GAMES)?;
            let is_last = started.elapsed() * GROWTH > self.time_left();
            if is_last {
                self.play(&openings, &mut rung, MORE_GAMES)?;
            }
            let games = rung.summary.games();
            if games >= LEAST_GAMES || (games > 0 && rungs.is_empty()) {
                rungs.push(rung);
            }
            if is_last {
                break;
            }
        }
        Ok(Survey { start, rungs })
    }

    fn time_left(&self) -> Duration {
        self.progress.time_left().unwrap_or_default()
    }

    /// Adds up to `games` to `rung`, and half as many against the shallower search.
    fn play(&mut self, openings: &Openings, rung: &mut Rung, games: u64) -> Result<()> {
        let depth = rung.depth;
        // Each lot has its own openings, so that a trend is not that of one sample.
        self.seed = random_for(self.seed, depth.into()).u64(..);
        let seed = self.seed;
        let has_match = depth > DEPTH_STEP;
        let time = self.time_left().mul_f64(if has_match { 0.75 } else { 1.0 });
        let series = Series {
            games,
            depth,
            evaluation: self.evaluation.clone(),
            seed,
            ..Series::DEFAULT
        };
        allowing_cancel(series.run(
            openings,
            &self.progress.within(time).for_part(),
            |_, played| {
                rung.summary.add(played);
                self.progress
                    .set_note(format!("depth {depth}, game {}", rung.summary.games()));
                (self.watch)(&played.game);
                Ok(())
            },
        ))?;
        if !has_match {
            return Ok(());
        }
        let [deeper, shallower] = [depth, depth - DEPTH_STEP].map(|depth| OwnEngine {
            options: Options::default().with_memory(ENGINE_MEMORY),
            limits: Limits::depth(depth),
            evaluation: self.evaluation.clone(),
        });
        let contest = Match {
            entrants: [&deeper, &shallower],
            openings: openings.clone(),
            games: games / 2,
            seed,
            max_plies: Series::DEFAULT.max_plies,
            shard: Shard::WHOLE,
        };
        self.progress
            .set_note(format!("depth {depth} against {}", depth - DEPTH_STEP));
        allowing_cancel(contest.run(&self.progress.for_part(), |played| {
            rung.against_shallower.add(&played);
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

    pub fn games(&self) -> u64 {
        self.rungs.iter().map(|rung| rung.summary.games()).sum()
    }

    /// The deepest rung up to which each has played the one before it.
    pub fn skill_depth(&self) -> Option<u32> {
        let rungs = self.rungs.iter().skip(1);
        let played = rungs.take_while(|rung| rung.against_shallower.games() >= LEAST_GAMES);
        played.last().map(|rung| rung.depth)
    }

    /// The results of all the deeper searches up to `depth` against those a step shallower.
    pub fn steps_to(&self, depth: u32) -> impl Iterator<Item = &Standing> {
        let rungs = self
            .rungs
            .iter()
            .skip(1)
            .filter(move |rung| rung.depth <= depth);
        rungs.map(|rung| &rung.against_shallower)
    }

    /// What `depth` gains over the shallowest search, step by step.
    pub fn elo_at(&self, depth: u32) -> f64 {
        // One draw more keeps a clean sweep from standing for no number.
        let elo = |step: &Standing| {
            let half_points = 2 * step.wins + step.draws + 1;
            Standing::elo(half_points as f64 / (2 * step.games() + 2) as f64)
        };
        self.steps_to(depth).filter_map(elo).sum()
    }
}
