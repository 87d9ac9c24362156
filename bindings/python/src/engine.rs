//! Defines `Engine` and `best`, and turns an engine or a text into a player.

use std::{
    path::{self, PathBuf},
    time::Duration,
};

use draughtsman::{
    Progress,
    arena::{Entrant, PlayerText},
    engine::{self, Evaluation, Level, Limits, MAX_DEPTH, Options, SearchResult},
    tablebase::Tablebases,
};
use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    prelude::*,
};

use crate::{
    classes::{Position, Variant},
    game::Game,
    moves::Move,
    values::{Object, OrRaise, value},
    work::{self, Workers},
};

/// A search takes this long if it has no other limit.
const USUAL_TIME: Duration = Duration::from_secs(1);

/// These are the limits of a search, as far as the caller has given any.
#[derive(Clone, Copy, Default, PartialEq)]
struct GivenLimits {
    depth: Option<u32>,
    time: Option<Duration>,
    nodes: Option<u64>,
}

impl GivenLimits {
    fn new(depth: Option<u32>, time: Option<f64>, nodes: Option<u64>) -> PyResult<Self> {
        check_depth(depth)?;
        let time = time.map(work::duration).transpose()?;
        Ok(Self { depth, time, nodes })
    }

    fn at(self, level: Option<Level>) -> Limits {
        match (level, self.depth) {
            (Some(level), None) => {
                let limits = level.limits(self.time.unwrap_or(USUAL_TIME));
                limits
                    .with_nodes(self.nodes.unwrap_or(u64::MAX))
                    .for_analysis()
            }
            _ => Limits::for_best_move(self.depth, self.time, self.nodes),
        }
    }
}

/// An engine searches games of one variant, and remembers what it has seen from call to call.
///
/// `level` is a strength from 1 to 6, as in `draughtsman play`. `weights` is a file from `draughtsman
/// train`, or "none" for the hand-crafted evaluation. `seed` decides between moves that score the same.
/// `tablebases` is a folder of solved endings, or "none"; without it, DRAUGHTSMAN_TABLEBASES may name one.
/// `memory` is the size of the transposition table in megabytes, which is 32 unless given.
/// `depth`, `time` and `nodes` are the limits of each search that is given none.
#[pyclass(module = "draughtsman")]
pub struct Engine {
    #[pyo3(get)]
    variant: Py<Variant>,
    inner: engine::Engine,
    level: Option<u8>,
    /// These paths are absolute, so that they mean the same after a change of folder.
    weights: Option<PathBuf>,
    tablebases: Option<PathBuf>,
    limits: GivenLimits,
    workers: Workers,
}

impl Engine {
    fn search<'py>(
        &mut self,
        subject: &Object<'py>,
        lines: usize,
        given: GivenLimits,
    ) -> PyResult<Vec<Object<'py>>> {
        let (py, game) = (subject.py(), Game::from_any(subject)?);
        let given = if given == GivenLimits::default() {
            self.limits
        } else {
            given
        };
        let limits = given.at(self.level.and_then(Level::new));
        let found = self.workers.run(py, Progress::new(), |progress| {
            self.inner.best_lines(&game.inner, lines, limits, progress)
        })?;
        let position = game.position(py);
        found.iter().map(|it| answer(py, &position, it)).collect()
    }

    /// Writes its settings as the `match` command takes a player.
    fn player_text(&self) -> String {
        let GivenLimits { depth, time, nodes } = self.limits;
        let settings = [
            Some("name=Engine".to_owned()),
            self.level.map(|it| format!("level={it}")),
            depth.map(|it| format!("depth={it}")),
            time.map(|it| format!("time={}", it.as_secs_f64())),
            nodes.map(|it| format!("nodes={it}")),
            self.weights
                .as_ref()
                .map(|it| format!("weights=\"{}\"", it.display())),
            self.tablebases
                .as_ref()
                .map(|it| format!("tablebases=\"{}\"", it.display())),
        ];
        Vec::from_iter(settings.into_iter().flatten()).join(",")
    }
}

#[pymethods]
impl Engine {
    #[new]
    #[pyo3(signature = (
        variant, *, level = None, weights = None, tablebases = None, seed = 0, memory = None, depth = None, time = None,
        nodes = None
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        variant: &Bound<'_, Variant>,
        level: Option<i64>,
        weights: Option<PathBuf>,
        tablebases: Option<PathBuf>,
        seed: u64,
        memory: Option<usize>,
        depth: Option<u32>,
        time: Option<f64>,
        nodes: Option<u64>,
    ) -> PyResult<Self> {
        let limits = GivenLimits::new(depth, time, nodes)?;
        let level = level.map(level_number).transpose()?;
        let mut options = Options::default().with_seed(seed);
        match memory {
            None => {}
            Some(0) => return Err(PyValueError::new_err("memory must be 1 megabyte or more")),
            Some(megabytes) => options = options.with_memory(megabytes.saturating_mul(1 << 20)),
        }
        let rules = &variant.get().0;
        let inner = variant.py().detach(|| {
            let open = |name| Evaluation::open(name, rules);
            let evaluation = weights.as_ref().map_or(Ok(Evaluation::BuiltIn), open)?;
            let engine = match level.and_then(Level::new) {
                Some(level) => level.engine(rules, options, &evaluation),
                None => engine::Engine::with_evaluation(rules, options, &evaluation),
            };
            engine?.with_tablebases(&Tablebases::chosen(tablebases.as_deref(), rules)?)
        });
        let absolute = |name: PathBuf| match name.as_os_str() == "none" {
            true => Ok(name),
            false => path::absolute(name),
        };
        Ok(Self {
            variant: variant.clone().unbind(),
            inner: inner.or_raise()?,
            level,
            weights: weights.map(absolute).transpose()?,
            tablebases: tablebases.map(absolute).transpose()?,
            limits,
            workers: Workers::new(1),
        })
    }

    /// Finds the best move for a game, a position or a variant's start.
    ///
    /// It stops at the first limit that it reaches. Limits given here replace all the engine's own,
    /// and with none at all it takes a second.
    #[pyo3(signature = (subject, *, depth = None, time = None, nodes = None))]
    fn best<'py>(
        &mut self,
        subject: &Object<'py>,
        depth: Option<u32>,
        time: Option<f64>,
        nodes: Option<u64>,
    ) -> PyResult<Object<'py>> {
        let given = GivenLimits::new(depth, time, nodes)?;
        Ok(self.search(subject, 1, given)?.swap_remove(0))
    }

    /// Finds the `count` best moves, or all that there are, with the best first.
    ///
    /// Each has a search of its own, with limits as in `best`, and they share the time.
    #[pyo3(signature = (subject, count, *, depth = None, time = None, nodes = None))]
    fn lines<'py>(
        &mut self,
        subject: &Object<'py>,
        count: usize,
        depth: Option<u32>,
        time: Option<f64>,
        nodes: Option<u64>,
    ) -> PyResult<Vec<Object<'py>>> {
        if count == 0 {
            return Err(PyValueError::new_err("count must be 1 or more"));
        }
        self.search(subject, count, GivenLimits::new(depth, time, nodes)?)
    }

    fn __repr__(&self) -> String {
        format!("<Engine for {}>", self.variant.get().0.title())
    }
}

pub fn check_depth(depth: Option<u32>) -> PyResult<()> {
    if depth.is_some_and(|depth| !(1..=MAX_DEPTH).contains(&depth)) {
        return Err(PyValueError::new_err(format!(
            "depth must be from 1 to {MAX_DEPTH}"
        )));
    }
    Ok(())
}

fn level_number(given: i64) -> PyResult<u8> {
    let number = u8::try_from(given)
        .ok()
        .filter(|&it| Level::new(it).is_some());
    number.ok_or_else(|| {
        PyValueError::new_err(format!("level must be from 1 to {}", Level::STRONGEST))
    })
}

/// Finds the best move for a game, a position or a variant's start, with a new `Engine`.
///
/// It stops at the first limit that it reaches, or after one second if none is given. For many
/// searches, one `Engine` is quicker.
#[pyfunction]
#[pyo3(signature = (subject, *, depth = None, time = None, nodes = None, seed = 0, weights = None, tablebases = None))]
pub fn best<'py>(
    subject: &Object<'py>,
    depth: Option<u32>,
    time: Option<f64>,
    nodes: Option<u64>,
    seed: u64,
    weights: Option<PathBuf>,
    tablebases: Option<PathBuf>,
) -> PyResult<Object<'py>> {
    let py = subject.py();
    let variant = Game::from_any(subject)?.position(py).variant;
    let mut engine = Engine::new(
        variant.bind(py),
        None,
        weights,
        tablebases,
        seed,
        None,
        depth,
        time,
        nodes,
    )?;
    engine.best(subject, None, None, None)
}

/// Makes the Python `Best` for a search of `position`.
fn answer<'py>(
    py: Python<'py>,
    position: &Position,
    found: &SearchResult,
) -> PyResult<Object<'py>> {
    let fields = (
        Move::new(position.copy(py), found.best_move()),
        found.score().hundredths(),
        found.score().plies_to_end(),
        Move::line(py, position, found.line()),
        found.depth(),
        found.nodes(),
    );
    value(py, "Best", fields)
}

/// Gives the text of a player, which is given as its text or as an `Engine` for `variant`.
#[pyfunction]
pub fn player_text(player: &Object<'_>, variant: &Variant) -> PyResult<String> {
    let Ok(engine) = player.cast::<Engine>() else {
        let advice = "a player is an Engine, or text such as \"depth=4\" or \"random\"";
        return player.extract().map_err(|_| PyTypeError::new_err(advice));
    };
    let engine = engine.try_borrow()?;
    let (own, wanted) = (&engine.variant.get().0, &variant.0);
    if own.start() != wanted.start() {
        let (own, wanted) = (own.title(), wanted.title());
        return Err(PyValueError::new_err(format!(
            "this engine plays {own}, and not {wanted}"
        )));
    }
    Ok(engine.player_text())
}

/// Reads a player's text.
pub fn parse_player(text: &str) -> PyResult<PlayerText> {
    text.parse().map_err(PyValueError::new_err)
}

/// Makes the entrant that `player` describes.
pub fn entrant(player: &PlayerText, variant: &Variant) -> PyResult<Box<dyn Entrant>> {
    player
        .entrant_with(&variant.0, &Tablebases::from_env().or_raise()?)
        .or_raise()
}
