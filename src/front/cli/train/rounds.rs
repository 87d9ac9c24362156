//! A whole training: its rounds, and the match that closes it.

use std::time::{Duration, Instant};

use rayon::ThreadPool;

use super::{MAX_GAMES, Train, files::Files};
use crate::{
    Game, Variant,
    arena::{Match, Openings, OwnEngine, Series, Standing},
    engine::{Options, Weights},
    front::{
        cli::{
            console::{Console, Failure, Status},
            matches::results,
            progress_bar::watching,
        },
        interrupt,
    },
    service::reply,
    text::{Code, Diagnostic, Result, count, grouped},
    training::{self, Round, Training, fit},
    work::{Progress, Shard, allowing_cancel},
};

/// The closing match takes at most a tenth of the training's time, or this.
const LEAST_CLOSING_TIME: Duration = Duration::from_secs(10);

pub(super) fn run(command: &Train, console: &mut Console, variant: &Variant) -> Status {
    let (mut files, resumed, games) = Files::open(&command.out, variant)?;
    let (name, is_resumed) = (command.out_name(), resumed.is_some());
    let first = match resumed {
        Some(weights) => Some(weights),
        None => command.first_weights(variant)?,
    };
    // A file that cannot be written is refused before any work is done.
    files.save_games(&games, variant)?;
    if is_resumed || !games.is_empty() {
        console.remark(format!(
            "Going on from {name}, after {} games.",
            grouped(games.played())
        ));
    }
    let mut training = Training {
        variant: variant.clone(),
        seed: command.seed,
        games,
        best: first.clone(),
    };
    let pool = command.threads.pool()?;
    let whole = Progress::new();
    interrupt::cancel_first(&whole);
    play_rounds(command, console, &mut training, &mut files, &pool, &whole)?;

    // Until some weights beat the hand-made evaluation, the file has the latest.
    let last = match training.best {
        Some(best) => best,
        None if !training.games.is_empty() => {
            fit(variant, &training.games, command.seed, &Progress::new())?
        }
        None if whole.is_cancelled() => return Err(Failure::Interrupted),
        None => {
            let fault = Diagnostic::error(Code::Cancelled, "no game was finished in the time");
            return Err(fault.help("allow more with `--time`").into());
        }
    };
    files.save_weights(&last)?;
    if whole.is_cancelled() {
        console.remark(format!(
            "Stopped, with the best weights in {name}. The same command goes on."
        ));
        return Err(Failure::Interrupted);
    }

    let opponent = match first {
        Some(_) => "the weights that it began with",
        None => "the hand-made evaluation",
    };
    let standing = closing_match(command, variant, [Some(last), first], &pool, &whole)?;
    let games = training.games.played();
    if command.json {
        return console.json(&reply::Trained {
            file: command.out.display().to_string(),
            games,
            closing_match: Some(reply::Standing::new(
                variant.name(),
                [&name, opponent],
                &standing,
            )),
        });
    }
    writeln!(
        console,
        "Wrote {name}, after {}.",
        count(games as usize, "game")
    )?;
    match standing.score() {
        Some(score) => writeln!(
            console,
            "Against {opponent}, at equal nodes, it scores {score}: {}.",
            results(&standing)
        ),
        None => writeln!(console, "No game against {opponent} was finished."),
    }
}

fn play_rounds(
    command: &Train,
    console: &mut Console,
    training: &mut Training,
    files: &mut Files,
    pool: &ThreadPool,
    whole: &Progress,
) -> Result<()> {
    let (started, timed) = (Instant::now(), command.timed(whole));
    let mut games_left = command.games.unwrap_or(MAX_GAMES);
    console.remark("    time      games  new weights against the best so far");
    while games_left > 0 && !timed.is_cancelled() {
        let progress = &timed.for_part();
        let round = watching("this round", progress, || {
            pool.install(|| training.round(games_left, progress))
        })?;
        games_left -= round.games;
        files.save_games(&training.games, &training.variant)?;
        if let Some(best) = training.best.as_ref().filter(|_| round.has_new_best) {
            files.save_weights(best)?;
        }
        console.remark(row(started.elapsed(), training.games.played(), &round));
    }
    Ok(())
}

fn row(time: Duration, games: u64, round: &Round) -> String {
    let (minutes, seconds) = (time.as_secs() / 60, time.as_secs() % 60);
    let score = round.score.map_or("-".to_owned(), |it| it.to_string());
    let kept = if round.has_new_best { ", kept" } else { "" };
    format!(
        "{minutes:>5}:{seconds:02}  {:>9}  {score}{kept}",
        grouped(games)
    )
}

fn closing_match(
    command: &Train,
    variant: &Variant,
    players: [Option<Weights>; 2],
    pool: &ThreadPool,
    whole: &Progress,
) -> Result<Standing> {
    let [last, first] = players.map(|weights| OwnEngine {
        options: Options::default(),
        limits: training::limits(),
        evaluation: weights.into(),
    });
    let contest = Match {
        entrants: [&last, &first],
        openings: Openings::random(Game::new(variant.start()), Openings::USUAL_PLIES)?,
        games: Series::DEFAULT
            .games
            .min(command.games.unwrap_or(MAX_GAMES)),
        seed: command.seed,
        max_plies: Series::DEFAULT.max_plies,
        shard: Shard::WHOLE,
    };
    let time = command
        .time_limit()
        .map(|time| LEAST_CLOSING_TIME.max(time / 10));
    let progress = &whole
        .for_part()
        .with_time_limit(time.unwrap_or(Duration::MAX));
    let mut standing = Standing::default();
    let keep = |played| {
        standing.add(&played);
        Ok(())
    };
    allowing_cancel(watching("closing match", progress, || {
        pool.install(|| contest.run(progress, keep))
    }))?;
    Ok(standing)
}
