//! Perft and selfplay in the background. There is one job at a time: a new one cancels the last.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Workbench, sheet::Sheet};
use crate::{
    Game,
    arena::Series,
    front::json,
    perft::{Options, Perft},
    text::{Code, Diagnostic, Result},
    work::Progress,
};

const JOB_TIME: Duration = Duration::from_secs(600);
const MAX_PERFT_DEPTH: u32 = 20;
const MAX_GAMES: u64 = 10_000;
const MAX_ENGINE_DEPTH: u32 = 12;
const CACHE_BYTES: usize = 64 << 20;

#[derive(Default)]
pub(super) struct Jobs {
    /// The latest job and its number.
    latest: Mutex<(u64, Arc<Job>)>,
}

#[derive(Default)]
struct Job {
    progress: Progress,
    results: Mutex<Results>,
}

#[derive(Default)]
struct Results {
    rows: Vec<Value>,
    /// Set when it has ended, with the reason if that was early.
    end: Option<Option<String>>,
}

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Deserialize)]
pub(super) struct Begin {
    sheet: Sheet,
    depth: u32,
    /// For selfplay; perft has none.
    games: Option<u64>,
}

pub(super) fn begin(workbench: &Workbench, Begin { sheet, depth, games }: Begin) -> Result<Value> {
    let most_depth = if games.is_some() { MAX_ENGINE_DEPTH } else { MAX_PERFT_DEPTH };
    if !(1..=most_depth).contains(&depth) || games.is_some_and(|games| !(1..=MAX_GAMES).contains(&games)) {
        return Err(Diagnostic::error(
            Code::OutOfRange,
            format!("the limits here are depth {most_depth} and {MAX_GAMES} games"),
        )
        .into());
    }
    let (game, job) = (
        sheet.game(workbench)?,
        Arc::new(Job { progress: Progress::new().with_time_limit(JOB_TIME), ..Job::default() }),
    );
    let mut latest = locked(&workbench.jobs.latest);
    latest.1.progress.cancel();
    *latest = (latest.0 + 1, Arc::clone(&job));
    thread::spawn(move || {
        let work = || match games {
            Some(games) => job.play(&game, Series { games, depth, ..Series::DEFAULT }),
            None => job.count(&game, depth),
        };
        let fault = work().err().map(|error| error.first().message().to_owned());
        locked(&job.results).end = Some(fault);
    });
    Ok(json!({ "job": latest.0 }))
}

impl Job {
    fn count(&self, game: &Game, most_depth: u32) -> Result<()> {
        let counter = Perft::new(game.variant(), Options::default().with_cache(CACHE_BYTES));
        for depth in 1..=most_depth {
            let started = Instant::now();
            let leaves = counter.count(game.position(), depth, &self.progress)?;
            // As text, since the count may not fit a browser's numbers.
            locked(&self.results).rows.push(
                json!({ "depth": depth, "leaves": leaves.to_string(), "seconds": started.elapsed().as_secs_f64() }),
            );
        }
        Ok(())
    }

    fn play(&self, game: &Game, series: Series) -> Result<()> {
        let show = |_: &_, so_far: &_| {
            locked(&self.results).rows = vec![json::summary(game.variant().title(), so_far)];
            Ok(())
        };
        series.run(&Game::new(game.variant().start()), &self.progress, show).map(drop)
    }
}

#[derive(Deserialize)]
pub(super) struct Watch {
    job: u64,
    cancel: bool,
}

pub(super) fn watch(workbench: &Workbench, request: Watch) -> Result<Value> {
    let (number, job) = locked(&workbench.jobs.latest).clone();
    if number != request.job {
        return Err(Diagnostic::error(Code::Cancelled, "another job has taken this one's place").into());
    }
    if request.cancel {
        job.progress.cancel();
    }
    let results = locked(&job.results);
    Ok(
        json!({ "share": job.progress.fraction(), "rows": results.rows, "hasEnded": results.end.is_some(), "fault": results.end.clone().flatten() }),
    )
}
