//! Answers `solve`, `build_tablebases`, `why` and `diff`.

use std::{path::PathBuf, time::Duration};

use draughtsman::{
    Progress,
    endgame::Value,
    explain::{self, Ruling, Witness},
    solve::{Limit, Solution},
    tablebase::{self, Plan, Tablebases},
};
use pyo3::{prelude::*, types::PyDict};

use crate::{
    classes::{Position, Variant},
    game::Game,
    moves::Move,
    values::{self, Object, OrRaise, value},
    work,
};

/// Proves what it can of a game, a position or a variant's start, for the side to move.
///
/// It keeps within `time` seconds and `memory` megabytes; with no `time`, a large game takes until
/// the memory is full. `threads=None` uses every core. The value holds under the draw rules, with the
/// counts as they stand in the game. `tablebases` is as for an `Engine`; a win that rests on them has no `plies`.
#[pyfunction]
#[pyo3(signature = (subject, *, time = None, memory = 2048, tablebases = None, threads = None))]
pub fn solve<'py>(
    subject: &Object<'py>,
    time: Option<f64>,
    memory: usize,
    tablebases: Option<PathBuf>,
    threads: Option<usize>,
) -> PyResult<Object<'py>> {
    let (py, game) = (subject.py(), Game::from_any(subject)?);
    let time = time.map_or(Ok(Duration::MAX), work::duration)?;
    let progress = Progress::new().with_time_limit(time);
    let mut options = draughtsman::solve::Options::default();
    options.memory = memory.saturating_mul(1 << 20);
    let solved = work::run(py, work::thread_count(threads)?, progress, |progress| {
        let tablebases = Tablebases::chosen(tablebases.as_deref(), game.inner.variant())?;
        draughtsman::solve::solve_with(&game.inner, &options, &tablebases, progress)
    })?;
    solution(py, &game.position(py), &solved)
}

/// Solves every ending of up to `pieces` into `folder`, as `draughtsman tablebase` does, and names them.
///
/// It goes on from the files that are there. `values_only` leaves out the distances. No ending may take more
/// than `memory` megabytes. `threads=None` uses every core.
#[pyfunction]
#[pyo3(signature = (variant, pieces, folder, *, values_only = false, memory = 4096, threads = None))]
pub fn build_tablebases(
    variant: &Bound<'_, Variant>,
    pieces: u16,
    folder: PathBuf,
    values_only: bool,
    memory: usize,
    threads: Option<usize>,
) -> PyResult<Vec<String>> {
    let mut options = tablebase::Options::default();
    (options.pieces, options.has_distances) = (pieces, !values_only);
    options.memory = memory.saturating_mul(1 << 20);
    let rules = &variant.get().0;
    work::run(
        variant.py(),
        work::thread_count(threads)?,
        Progress::new(),
        |progress| {
            let plan = Plan::new(rules, &options)?;
            plan.remaining(&folder, progress)?
                .build(&folder, progress, |_| {})?;
            Ok(plan.jobs().iter().map(|job| plan.describe(job)).collect())
        },
    )
}

/// Makes the Python `Solution` of `position`.
pub fn solution<'py>(
    py: Python<'py>,
    position: &Position,
    solved: &Solution,
) -> PyResult<Object<'py>> {
    let moves = PyDict::new(py);
    for legal in solved.moves().or_raise()? {
        let mv = Move::new(position.copy(py), *legal.route.as_move());
        moves.set_item(mv, legal.proved.word())?;
    }
    let [at_least, at_most] = solved.proved().bounds();
    let plies = solved.value().and_then(Value::plies);

    let fields = (
        solved.proved().word(),
        at_least,
        at_most,
        plies,
        plies.map(|_| solved.is_shortest()),
        solved.beats_draw_rules(),
        moves,
        Move::line(py, position, solved.line().moves()),
        solved.stopped_by().map(Limit::word),
        solved.proved_without_counts().word(),
        solved.to_string(),
    );
    value(py, "Solution", fields)
}

/// Says whether a move, or the move that a text means, is legal, and if it is not, which rule
/// forbids it.
#[pyfunction]
#[pyo3(signature = (subject, chosen, /))]
pub fn why<'py>(subject: &Object<'py>, chosen: &Object<'py>) -> PyResult<Object<'py>> {
    let (py, text) = (subject.py(), chosen.str()?.to_string());
    let position = Game::from_any(subject)?.position(py);
    match py
        .detach(|| explain::why(&position.inner, &text))
        .or_raise()?
    {
        Ruling::Legal(legal) => {
            let reason = format!("{legal} is legal");
            value(
                py,
                "Ruling",
                (Move::new(position, *legal.as_move()), reason),
            )
        }
        Ruling::Illegal(refusal) => {
            let diagnostic = values::diagnostic(py, refusal.diagnostic())?;
            value(
                py,
                "Ruling",
                (py.None(), refusal.reason(), refusal.setting(), diagnostic),
            )
        }
    }
}

/// Finds the settings that differ between two variants, and a position where that matters.
#[pyfunction]
pub fn diff<'py>(py: Python<'py>, first: &Variant, second: &Variant) -> PyResult<Object<'py>> {
    let found = work::run(py, 1, Progress::new(), |progress| {
        explain::diff(&first.0, &second.0, progress)
    })?;
    let settings = PyDict::new(py);
    for setting in found.settings() {
        let [one, other] = setting.values();
        settings.set_item(setting.name(), (one, other))?;
    }
    let witness = found.witness().map(|it| witness(py, it)).transpose()?;
    value(py, "Difference", (settings, witness, found.to_string()))
}

fn witness<'py>(py: Python<'py>, witness: &Witness) -> PyResult<Object<'py>> {
    let texts =
        |moves: &[draughtsman::Route]| Vec::from_iter(moves.iter().map(ToString::to_string));
    let [first, second] = witness.moves_only_in().map(texts);
    value(
        py,
        "Witness",
        (Game::wrap(py, witness.game().clone())?, first, second),
    )
}
