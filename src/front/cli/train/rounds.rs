//! A whole training: its rounds, and the match that closes it.

use std::time::{Duration, Instant};

use rayon::ThreadPool;

use super::{MAX_GAMES, Train, files::Files, quick_match::QuickMatch};
use crate::{
    Variant,
    arena::Standing,
    diagnostics::{Code, Diagnostic, Result, count, grouped},
    engine::Weights,
    front::{
        cli::{
            console::{Console, Failure, Status},
            matches::results,
            progress_bar::watching,
        },
        interrupt,
    },
    jobs::Progress,
    service::reply,
    training::{Round, Training, fit},
};

/// This is the evaluation that new weights have to beat.
pub(super) struct Champion {
    /// `None` is the hand-made evaluation.
    pub weights: Option<Weights>,
    pub name: String,
}

/// These are the weights that a training ends with.
enum FinalWeights {
    /// These weights have won a round.
    NewBest(Weights),
    /// The weights that it began with have won every round.
    NoGain(Weights),
    /// These were fitted to all the games, though no weights have beaten the hand-made evaluation.
    LatestFit(Weights),
}

pub(super) fn run(command: &Train, console: &mut Console, variant: &Variant) -> Status {
    let (mut files, stored, games) = Files::open(&command.out, variant)?;
    let mut champion = command.first_champion(variant)?;
    // A file that cannot be written is refused before any work is done.
    files.save_games(&games, variant)?;
    let (pool, whole) = (&command.threads.pool()?, &Progress::new());
    interrupt::cancel_first(whole);
    let quick_match = QuickMatch {
        command,
        variant,
        pool,
        whole,
    };
    if stored.is_some() || !games.is_empty() {
        let (name, played) = (command.out_name(), grouped(games.played()));
        console.remark(format!("Going on from {name}, after {played} games."));
    }
    if let Some(stored) = &stored {
        champion = challenge(console, &quick_match, stored, champion)?;
    }
    let mut training = Training {
        variant: variant.clone(),
        seed: command.seed,
        games,
        best: champion.weights.clone(),
    };
    let has_new_best = play_rounds(command, console, &mut training, &mut files, pool, whole)?;
    let last = match training.best {
        Some(best) if has_new_best => FinalWeights::NewBest(best),
        Some(first) => FinalWeights::NoGain(first),
        None if !training.games.is_empty() => FinalWeights::LatestFit(fit(
            variant,
            &training.games,
            command.seed,
            &Progress::new(),
        )?),
        None if whole.is_cancelled() => return Err(Failure::Interrupted),
        None => {
            let error = Diagnostic::error(Code::Cancelled, "no game was finished in the time");
            return Err(error.help("allow more with `--time`").into());
        }
    };
    let standing = match &last {
        FinalWeights::NewBest(weights) | FinalWeights::LatestFit(weights)
            if !whole.is_cancelled() =>
        {
            Some(quick_match.play("closing match", weights, champion.weights.as_ref())?)
        }
        _ => None,
    };
    // Weights that the user has stored make way only for some that have won.
    let has_won = standing.as_ref().is_some_and(Training::is_won);
    let contents = match &last {
        FinalWeights::NewBest(_) if standing.is_some() => {
            "the weights that last won a round".to_owned()
        }
        FinalWeights::NewBest(_) => "the best weights so far".to_owned(),
        FinalWeights::LatestFit(weights) if has_won || stored.is_none() => {
            files.save_weights(weights)?;
            match has_won {
                true => "the weights fitted to them".to_owned(),
                false => format!("weights that have not beaten {}", champion.name),
            }
        }
        FinalWeights::NoGain(weights) if stored.is_none() => {
            files.save_weights(weights)?;
            format!("a copy of {}, which no new ones have beaten", champion.name)
        }
        _ => format!(
            "what it held, since no new weights have beaten {}",
            champion.name
        ),
    };
    let games = training.games.played();
    let sentence = format!(
        "After {}, {} holds {contents}.",
        count(games as usize, "game"),
        command.out_name()
    );
    if whole.is_cancelled() {
        console.remark(format!("Stopped. {sentence} The same command goes on."));
        return Err(Failure::Interrupted);
    }
    if command.json {
        let names = [&*command.out_name(), &champion.name];
        return console.json(&reply::Trained {
            file: command.out.display().to_string(),
            games,
            is_gain: standing.as_ref().is_some_and(is_gain),
            closing_match: standing.map(|it| reply::Standing::new(variant.name(), names, &it)),
        });
    }
    writeln!(console, "{sentence}")?;
    match standing {
        Some(standing) => writeln!(console, "{}", on_closing_match(&standing, &champion)),
        None => Ok(()),
    }
}

/// A file may hold weights that have never won, so they must beat `champion` to take its place.
fn challenge(
    console: &mut Console,
    quick_match: &QuickMatch<'_>,
    stored: &Weights,
    champion: Champion,
) -> Result<Champion> {
    let opponent = champion.weights.as_ref();
    if opponent.is_some_and(|it| it.contents() == stored.contents()) {
        return Ok(champion);
    }
    let standing = quick_match.play("the stored weights", stored, opponent)?;
    if Training::is_won(&standing) {
        return Ok(Champion {
            weights: Some(stored.clone()),
            name: "the weights that it began with".to_owned(),
        });
    }
    if let Some(score) = standing.score() {
        let name = &champion.name;
        console.remark(format!(
            "Its weights score {score} against {name}, so new ones are measured against {name}."
        ));
    }
    Ok(champion)
}

fn is_gain(standing: &Standing) -> bool {
    standing.score().is_some_and(|score| score.is_above(50))
}

fn on_closing_match(standing: &Standing, champion: &Champion) -> String {
    let opponent = &champion.name;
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

/// Says whether new weights won any of them.
fn play_rounds(
    command: &Train,
    console: &mut Console,
    training: &mut Training,
    files: &mut Files,
    pool: &ThreadPool,
    whole: &Progress,
) -> Result<bool> {
    let (started, timed) = (Instant::now(), command.timed(whole));
    let mut games_left = command.games.unwrap_or(MAX_GAMES);
    let mut has_new_best = false;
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
            has_new_best = true;
        }
        console.remark(row(started.elapsed(), training.games.played(), &round));
    }
    Ok(has_new_best)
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
