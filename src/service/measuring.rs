//! Perft and selfplay, as jobs whose results can be read while they run.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use serde::{Deserialize, Serialize};

use super::{Workspace, reply, sheet::Sheet};
use crate::{
    Game, Progress,
    arena::{Openings, Series, Summary, doubts_about_games, doubts_about_start},
    engine::Evaluation,
    perft::{Options, Perft},
    text::{Code, Diagnostic, Result},
};

const JOB_TIME: Duration = Duration::from_secs(600);
const MAX_PERFT_DEPTH: u32 = 20;
const MAX_GAMES: u64 = 10_000;
const MAX_ENGINE_DEPTH: u32 = 12;
const CACHE_BYTES: usize = 64 << 20;

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Measure {
    pub sheet: Sheet,
    pub depth: u32,
    /// For selfplay; perft has none.
    pub games: Option<u64>,
}

/// What a job has found so far.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Measures {
    /// How much of the work is done, from 0 to 1.
    pub share: f64,
    pub counts: Vec<Count>,
    pub summary: Option<reply::Summary>,
    pub has_ended: bool,
    /// Why it ended early.
    pub fault: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Count {
    pub depth: u32,
    /// As text, since it may not fit a browser's numbers.
    pub leaves: String,
    pub seconds: f64,
}

/// Its caller decides which thread runs it.
#[derive(Debug)]
pub struct Job {
    game: Game,
    depth: u32,
    games: Option<u64>,
    evaluation: Evaluation,
    progress: Progress,
    measures: Mutex<Measures>,
}

impl Job {
    pub fn new(
        Measure {
            sheet,
            depth,
            games,
        }: Measure,
        workspace: &Workspace,
    ) -> Result<Self> {
        let most_depth = if games.is_some() {
            MAX_ENGINE_DEPTH
        } else {
            MAX_PERFT_DEPTH
        };
        let has_odd_games = games.is_some_and(|games| !(1..=MAX_GAMES).contains(&games));
        if !(1..=most_depth).contains(&depth) || has_odd_games {
            let message = format!("the limits here are depth {most_depth} and {MAX_GAMES} games");
            return Err(Diagnostic::error(Code::OutOfRange, message).into());
        }
        let game = sheet.game(workspace)?;
        Ok(Self {
            evaluation: workspace.evaluation(game.variant()),
            game,
            depth,
            games,
            progress: Progress::new().with_time_limit(JOB_TIME),
            measures: Mutex::default(),
        })
    }

    pub fn run(&self) {
        let result = match self.games {
            Some(games) => self.play(games),
            None => self.count(),
        };
        let mut measures = self.locked();
        measures.has_ended = true;
        measures.fault = result.err().map(|error| error.first().message().to_owned());
    }

    pub fn cancel(&self) {
        self.progress.cancel();
    }

    pub fn measures(&self) -> Measures {
        Measures {
            share: self.progress.fraction(),
            ..self.locked().clone()
        }
    }

    fn locked(&self) -> MutexGuard<'_, Measures> {
        self.measures.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn count(&self) -> Result<()> {
        let perft = Perft::new(
            self.game.variant(),
            Options::default().with_cache(CACHE_BYTES),
        );
        for depth in 1..=self.depth {
            let reply::Count {
                leaves, seconds, ..
            } = reply::Count::whole(&perft, self.game.position(), depth, &self.progress)?;
            self.locked().counts.push(Count {
                depth,
                leaves: leaves.to_string(),
                seconds,
            });
        }
        Ok(())
    }

    fn play(&self, games: u64) -> Result<()> {
        let variant = self.game.variant();
        let series = Series {
            games,
            depth: self.depth,
            evaluation: self.evaluation.clone(),
            ..Series::DEFAULT
        };
        let openings = Openings::random(Game::new(variant.start()), Openings::USUAL_PLIES)?;
        let forced = doubts_about_start(&openings, &self.progress.for_part())?;
        let mut summary = Summary::new(openings.first_player());
        series.run(&openings, &self.progress, |_, played| {
            summary.add(played);
            let doubts = Vec::from_iter(
                forced
                    .clone()
                    .into_iter()
                    .chain(doubts_about_games(&summary)),
            );
            self.locked().summary = Some(reply::Summary::new(variant.title(), &summary, &doubts));
            Ok(())
        })
    }
}
