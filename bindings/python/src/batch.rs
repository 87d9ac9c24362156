//! Plays the games behind `draughtsman.learning`, and writes them into NumPy arrays.

use draughtsman::{
    Error, Progress,
    learning::{Batch, Buffers, Opponent, Options, Snapshot},
};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1, PyReadwriteArrayDyn};
use pyo3::{
    exceptions::{PyIndexError, PyValueError},
    prelude::*,
};

use crate::{
    classes::{Position, Variant},
    engine::{entrant, parse_player},
    game::Game,
    moves::Move,
    values::{self, OrRaise},
    work::{Workers, thread_count},
};

type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// A canvas is the arrays for the observations, the masks and the turns.
type Canvas<'py> = (
    PyReadwriteArrayDyn<'py, u8>,
    PyReadwriteArrayDyn<'py, i8>,
    PyReadwriteArrayDyn<'py, i8>,
);

/// These are the fields of a [`Snapshot`], as a pickle holds them.
type Saved<G> = (Vec<G>, Vec<Vec<i64>>, [u64; 2], Vec<u8>);

/// These settings are the fields of `Settings` in `learning/_batch.py`.
#[derive(FromPyObject)]
struct Settings {
    size: usize,
    max_plies: usize,
    restarts: bool,
    threads: Option<usize>,
    draw_counts: bool,
    opponent: Option<String>,
    side: String,
}

impl Settings {
    fn options(&self, variant: &Variant) -> PyResult<Options> {
        let mut options = Options::default();
        (options.size, options.max_plies) = (self.size, self.max_plies);
        (options.restarts, options.draw_counts) = (self.restarts, self.draw_counts);
        options.threads = thread_count(self.threads)?;
        if let Some(text) = &self.opponent {
            let side = values::side_named(&self.side)?.opponent();
            options.opponent = Some(Opponent::new(side, entrant(&parse_player(text)?, variant)?));
        }
        Ok(options)
    }

    /// Gives workers if there is an opponent, whose moves may take long enough to need Ctrl-C.
    fn workers(&self) -> Option<Workers> {
        self.opponent.as_ref().map(|_| Workers::new(1))
    }
}

#[pyclass(module = "draughtsman._native")]
pub struct Games {
    batch: Batch,
    variant: Py<Variant>,
    workers: Option<Workers>,
}

#[pymethods]
impl Games {
    #[new]
    fn new(
        py: Python<'_>,
        starts: Vec<PyRef<'_, Position>>,
        settings: Settings,
        seed: u64,
    ) -> PyResult<Self> {
        let variant = starts.first().ok_or_else(no_start)?.variant.clone_ref(py);
        let mut options = settings.options(variant.get())?;
        options.seed = seed;
        let starts = Vec::from_iter(starts.iter().map(|it| it.inner.clone()));
        let mut workers = settings.workers();
        let batch = run(py, &mut workers, |progress| {
            Batch::new(&starts, options, progress)
        })?;
        Ok(Self {
            batch,
            variant,
            workers,
        })
    }

    /// Makes the games that gave `saved`.
    #[staticmethod]
    fn resume(py: Python<'_>, saved: Saved<PyRef<'_, Game>>, settings: Settings) -> PyResult<Self> {
        let (mut snapshot, games) = (Snapshot::default(), saved.0);
        (
            snapshot.pending_actions,
            snapshot.seeds,
            snapshot.final_observations,
        ) = (saved.1, saved.2, saved.3);
        snapshot.games = games.iter().map(|it| it.inner.clone()).collect();
        let variant = games.first().ok_or_else(no_start)?.position(py).variant;
        let batch = Batch::resume(&snapshot, settings.options(variant.get())?).or_raise()?;
        Ok(Self {
            batch,
            variant,
            workers: settings.workers(),
        })
    }

    fn save(&self, py: Python<'_>) -> Saved<Game> {
        let snapshot = self.batch.snapshot();
        let games = snapshot.games.into_iter();
        (
            games
                .map(|it| Game::of(self.variant.clone_ref(py), it))
                .collect(),
            snapshot.pending_actions,
            snapshot.seeds,
            snapshot.final_observations,
        )
    }

    #[getter]
    fn action_count(&self) -> usize {
        self.batch.action_count()
    }

    #[getter]
    fn shape(&self) -> (usize, usize, usize) {
        self.batch.shape().into()
    }

    #[getter]
    fn highest(&self) -> u8 {
        self.batch.highest()
    }

    fn restart(&mut self, py: Python<'_>) -> PyResult<()> {
        run(py, &mut self.workers, |progress| {
            self.batch.restart(progress)
        })
    }

    /// Takes a step, and gives the rewards, which games are over, and which are cut short.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
        mut canvas: Canvas<'py>,
    ) -> PyResult<(Array<'py, f32>, Array<'py, bool>, Array<'py, bool>)> {
        let (actions, buffers) = (actions.as_array().to_vec(), buffers(&mut canvas)?);
        let results = run(py, &mut self.workers, |progress| {
            self.batch.step(&actions, buffers, progress)
        })?;
        Ok((
            PyArray1::from_iter(py, results.iter().map(|it| it.reward.into())),
            PyArray1::from_iter(py, results.iter().map(|it| it.is_over)),
            PyArray1::from_iter(py, results.iter().map(|it| it.is_cut_short)),
        ))
    }

    fn observe(
        &self,
        py: Python<'_>,
        observer: Option<&str>,
        mut canvas: Canvas<'_>,
    ) -> PyResult<()> {
        let (observer, buffers) = (
            observer.map(values::side_named).transpose()?,
            buffers(&mut canvas)?,
        );
        py.detach(|| self.batch.observe(observer, buffers))
            .or_raise()
    }

    fn final_observations<'py>(&self, py: Python<'py>) -> Array<'py, u8> {
        PyArray1::from_slice(py, self.batch.final_observations())
    }

    fn sample<'py>(&mut self, py: Python<'py>) -> Array<'py, i64> {
        self.batch.sample().into_pyarray(py)
    }

    fn game(&self, py: Python<'_>, index: usize) -> PyResult<Game> {
        let game = self.batch.game(index);
        let game = game.ok_or_else(|| PyIndexError::new_err("there is no such game"))?;
        Ok(Game::of(self.variant.clone_ref(py), game))
    }

    fn action_for(&self, index: usize, wanted: &Move) -> PyResult<i64> {
        let wanted = wanted.traced()?;
        let action = self.batch.action_for(index, wanted.as_move());
        action.ok_or_else(|| PyValueError::new_err(format!("no action leads to {wanted}")))
    }
}

/// Does `work` on the workers if there are any, and otherwise on this thread.
fn run<T: Send>(
    py: Python<'_>,
    workers: &mut Option<Workers>,
    work: impl FnOnce(&Progress) -> Result<T, Error> + Send,
) -> PyResult<T> {
    match workers {
        Some(workers) => workers.run(py, Progress::new(), work),
        None => py.detach(|| work(&Progress::new())).or_raise(),
    }
}

fn buffers<'a>((observations, masks, turns): &'a mut Canvas<'_>) -> PyResult<Buffers<'a>> {
    Ok(Buffers {
        observations: observations.as_slice_mut()?,
        masks: masks.as_slice_mut()?,
        turns: turns.as_slice_mut()?,
    })
}

fn no_start() -> PyErr {
    PyValueError::new_err("a batch needs a start")
}
