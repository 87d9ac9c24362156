//! Answers `judge` and `match`, which both play many games.

use std::path::PathBuf;

use draughtsman::{
    Files, Progress,
    arena::{Estimate, Match, MatchOptions, Openings, Standing},
    engine::Evaluation,
    judge::{DepthSample, IdleSetting, Options},
    tablebase::Tablebases,
};
use pyo3::{exceptions::PyValueError, prelude::*};

use crate::{
    analysis::solution,
    classes::Variant,
    engine::{check_depth, entrant, parse_player, player_text},
    game::Game,
    values::{self, Object, OrRaise, value},
    work,
};

/// Judges a variant, or the game from a position: it tries for a proof, and plays engine games.
///
/// It takes about `time` seconds, or a minute if there is neither a time nor a `depth`. With a depth
/// and no time, the verdict is the same on any machine. `games` are played at each depth. The variant is
/// compared with `against`, or else with its parent. `threads=None` uses every core.
#[pyfunction]
#[pyo3(signature = (
    subject, *, time = None, depth = None, games = None, against = None, seed = 1, weights = None, tablebases = None,
    threads = None
))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn judge<'py>(
    subject: &Object<'py>,
    time: Option<f64>,
    depth: Option<u32>,
    games: Option<u64>,
    against: Option<&Variant>,
    seed: u64,
    weights: Option<PathBuf>,
    tablebases: Option<PathBuf>,
    threads: Option<usize>,
) -> PyResult<Object<'py>> {
    let (py, game) = (subject.py(), Game::from_any(subject)?);
    let variant = game.inner.variant();
    check_depth(depth)?;
    check_count("games", games)?;
    let mut options = Options::default();
    (options.depth, options.games, options.seed) = (depth, games, seed);
    options.time = time.map(work::duration).transpose()?;
    options.against = against.map(|it| it.0.clone());
    // A parent need not be a whole game.
    options.parent = variant.parent(&Files::on_disk()).and_then(Result::ok);
    if let Some(name) = weights {
        options.evaluation = Evaluation::open(name, variant).or_raise()?;
    }
    options.tablebases = Tablebases::chosen(tablebases.as_deref(), variant).or_raise()?;
    let judged = work::run(
        py,
        work::thread_count(threads)?,
        Progress::new(),
        |progress| draughtsman::judge::judge(&game.inner, &options, progress),
    )?;
    let samples = |samples: &[DepthSample]| -> PyResult<Vec<_>> {
        samples.iter().map(|it| depth_sample(py, it)).collect()
    };
    let fields = (
        judged.verdict().word(),
        judged.verdict().favours().map(values::side),
        solution(py, &game.position(py), &judged.proof)?,
        samples(&judged.survey.samples)?,
        samples(judged.baseline.as_ref().map_or(&[], |it| &it.samples))?,
        Vec::from_iter(judged.idle_settings.iter().map(IdleSetting::name)),
        judged.sentences().or_raise()?,
    );
    value(py, "Judgement", fields)
}

fn depth_sample<'py>(py: Python<'py>, sample: &DepthSample) -> PyResult<Object<'py>> {
    let summary = &sample.summary;
    let [white_wins, black_wins] = summary.wins;
    let fields = (
        sample.depth,
        white_wins,
        black_wins,
        summary.draws,
        summary.unfinished,
        summary.mean_plies(),
        estimate(py, summary.draw_rate())?,
        estimate(py, summary.first_player_score())?,
        estimate(py, sample.against_shallower.score())?,
    );
    value(py, "DepthSample", fields)
}

/// Plays `first` against `second` from a variant's start, a position or a game.
///
/// A player is an `Engine`, or text as the `match` command takes it, such as "depth=4" or "random".
/// Each takes both sides of every opening, which is `opening_plies` random plies that follow from
/// `seed`. A game is unfinished `max_plies` after its opening. `threads=None` uses every core.
#[pyfunction(name = "match")]
#[pyo3(signature = (
    subject, first, second, *, games = 200, seed = 1, opening_plies = 6, max_plies = 400, threads = None
))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn play_match<'py>(
    subject: &Object<'py>,
    first: &Object<'py>,
    second: &Object<'py>,
    games: u64,
    seed: u64,
    opening_plies: u8,
    max_plies: usize,
    threads: Option<usize>,
) -> PyResult<Object<'py>> {
    let (py, start) = (subject.py(), Game::from_any(subject)?);
    check_count("games", Some(games))?;
    check_count("max_plies", Some(max_plies as u64))?;
    let variant = start.position(py).variant;
    let player = |it| parse_player(&player_text(it, variant.get())?);
    let (first, second) = (player(first)?, player(second)?);
    let threads = match threads {
        Some(_) => work::thread_count(threads)?,
        // Each thread of a player's search needs a core.
        None => (work::thread_count(None)? / first.threads().max(second.threads())).max(1),
    };
    let (first, second) = (
        entrant(&first, variant.get())?,
        entrant(&second, variant.get())?,
    );
    let openings = Openings::random_of(start.inner.unless_over().or_raise()?, opening_plies.into());
    let mut options = MatchOptions::default();
    (options.games, options.seed, options.max_plies) = (Some(games), seed, max_plies);

    let (mut contest, mut played) = (
        Match::new([&*first, &*second], openings, options),
        Vec::new(),
    );
    work::run(py, threads, Progress::new(), |progress| {
        contest.play(progress, |game| {
            played.push(game.clone());
            Ok(())
        })
    })?;
    let played = played.into_iter().map(|it| {
        let game = Game::of(variant.clone_ref(py), it.game);
        let winner = it.end.winner().map(values::side);
        value(py, "MatchGame", (game, values::side(it.side_of_a), winner))
    });
    let standing = contest.standing();
    let fields = (
        standing.wins,
        standing.draws,
        standing.losses,
        standing.unfinished,
        estimate(py, standing.score())?,
        standing.score().and_then(|it| Standing::elo(it.value)),
        played.collect::<PyResult<Vec<_>>>()?,
    );
    value(py, "Standing", fields)
}

fn estimate(py: Python<'_>, estimate: Option<Estimate>) -> PyResult<Option<Object<'_>>> {
    let made = estimate.map(|it| value(py, "Estimate", (it.value, it.low, it.high)));
    made.transpose()
}

fn check_count(name: &str, count: Option<u64>) -> PyResult<()> {
    match count {
        Some(0) => Err(PyValueError::new_err(format!("{name} must be 1 or more"))),
        _ => Ok(()),
    }
}
