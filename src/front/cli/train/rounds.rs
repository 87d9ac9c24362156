//! Runs a whole training at the command line, saving and reporting each round.

use std::time::{Duration, Instant};

use super::{Train, files::Files};
use crate::{
    Progress, Variant,
    arena::Standing,
    diagnostics::{Code, Result, count, grouped, printable},
    engine::Weights,
    front::{
        cli::{
            console::{Console, Failure, Status},
            json,
            matches::results,
            progress_bar::watching,
        },
        interrupt,
    },
    training::{Options, Origin, Round, Trained, Training},
};

pub(super) fn run(command: &Train, console: &mut Console, variant: &Variant) -> Status {
    let (mut files, stored, games) = Files::open(&command.out, variant)?;
    let options = command.options(variant)?;
    let mut champion = name_of_champion(command, &options, variant)?;
    // A file that cannot be written is refused before any work is done.
    files.save_games(&games, variant)?;
    let (pool, whole) = (&command.threads.pool()?, &Progress::new());
    interrupt::cancel_first(whole);
    if stored.is_some() || !games.is_empty() {
        let (name, played) = (command.out_name(), count(games.played(), "game"));
        console.remark(format!("Going on from {name}, after {played}."));
    }
    let mut training = Training::new(variant, options, games)?;

    // A file may hold weights that have never won, so they must win to become the champion.
    if let Some(stored) = &stored {
        let progress = &whole.for_part();
        let standing = watching("the stored weights", progress, || {
            pool.install(|| training.challenge(stored, progress))
        })?;
        if standing.as_ref().is_some_and(Training::is_won) {
            champion = "the weights that it began with".to_owned();
        } else if let Some(score) = standing.and_then(|it| it.score())
            && !whole.is_cancelled()
        {
            console.remark(format!(
                "Its weights score {score} against {champion}, so new ones are measured against {champion}."
            ));
        }
    }

    let started = Instant::now();
    console.remark("    time      games  new weights against the best so far");
    while training.has_rounds_left(whole) {
        let progress = &whole.for_part();
        let round = watching("this round", progress, || {
            pool.install(|| training.play_round(progress))
        })?;
        files.save_games(training.games(), variant)?;
        if let Some(best) = &round.new_best {
            files.save_weights(best)?;
        }
        console.remark(row(started.elapsed(), training.games().played(), &round));
    }

    let progress = &whole.for_part();
    let trained = match watching("closing match", progress, || {
        pool.install(|| training.finish(progress))
    }) {
        Err(error) if error.code() == Code::Cancelled && whole.is_cancelled() => {
            return Err(Failure::Interrupted);
        }
        Err(error) if error.code() == Code::Cancelled => {
            return Err(error
                .first()
                .clone()
                .help("allow more with `--time`")
                .into());
        }
        trained => trained?,
    };
    let contents = keep(&trained, stored.as_ref(), &champion, &mut files)?;
    let games = training.games().played();
    let sentence = format!(
        "After {}, {} holds {contents}.",
        count(games, "game"),
        command.out_name()
    );
    if whole.is_cancelled() {
        console.remark(format!("Stopped. {sentence} The same command goes on."));
        return Err(Failure::Interrupted);
    }
    let standing = trained.closing_match.as_ref();
    if command.json {
        let names = [&*command.out_name(), &champion];
        return console.json(&json::Trained {
            file: command.out.display().to_string(),
            games,
            is_gain: standing.is_some_and(is_gain),
            closing_match: standing.map(|it| json::Standing::new(variant.name(), names, it)),
        });
    }
    writeln!(console, "{sentence}")?;
    standing.map_or(Ok(()), |it| {
        writeln!(console, "{}", on_closing_match(it, &champion))
    })
}

/// Names what new weights have to beat.
fn name_of_champion(command: &Train, options: &Options, variant: &Variant) -> Result<String> {
    Ok(
        match (options.evaluation.weights(variant)?, &command.weights) {
            (None, _) => "the hand-crafted evaluation".to_owned(),
            (Some(_), None) => "the built-in weights".to_owned(),
            (Some(_), Some(file)) => {
                format!("the weights in {}", printable(&file.display().to_string()))
            }
        },
    )
}

/// Saves the weights, unless the file has better ones, and says what it then holds. Weights that
/// the user has `stored` make way only for some that have won.
fn keep(
    trained: &Trained,
    stored: Option<&Weights>,
    champion: &str,
    files: &mut Files,
) -> Result<String> {
    let has_won = trained.closing_match.as_ref().is_some_and(Training::is_won);
    let contents = match trained.origin {
        Origin::WonRound if trained.closing_match.is_some() => {
            return Ok("the weights that last won a round".to_owned());
        }
        Origin::WonRound => return Ok("the best weights so far".to_owned()),
        Origin::LatestFit if has_won => "the weights fitted to them".to_owned(),
        _ if stored.is_some() => {
            return Ok(format!(
                "what it held, since no new weights have beaten {champion}"
            ));
        }
        Origin::LatestFit => format!("weights that have not beaten {champion}"),
        Origin::Unbeaten => format!("a copy of {champion}, which no new ones have beaten"),
    };
    files.save_weights(&trained.weights)?;
    Ok(contents)
}

fn is_gain(standing: &Standing) -> bool {
    standing.score().is_some_and(|score| score.is_above(50))
}

fn on_closing_match(standing: &Standing, opponent: &str) -> String {
    let Some(score) = standing.score() else {
        return format!("No game against {opponent} was finished.");
    };
    let verdict = match score {
        _ if score.is_above(50) => "That is a gain.",
        _ if score.is_below(50) => "They are weaker.",
        _ => "That shows no clear gain.",
    };
    let results = results(standing);
    format!("Against {opponent}, at equal nodes, they score {score}: {results}. {verdict}")
}

fn row(time: Duration, games: u64, round: &Round) -> String {
    let (minutes, seconds) = (time.as_secs() / 60, time.as_secs() % 60);
    let score = round.score.map_or("-".to_owned(), |it| it.to_string());
    let kept = if round.new_best.is_some() {
        ", kept"
    } else {
        ""
    };
    format!(
        "{minutes:>5}:{seconds:02}  {:>9}  {score}{kept}",
        grouped(games)
    )
}
