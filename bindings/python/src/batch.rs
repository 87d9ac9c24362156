//! The games behind `draughtsman.learning`, drawn into NumPy arrays.

use draughtsman::{
    Progress, Side,
    learning::{Batch, Buffers, Options},
};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1, PyReadwriteArrayDyn};
use pyo3::{
    exceptions::{PyIndexError, PyValueError},
    prelude::*,
};

use crate::{
    classes::Position,
    game::Game,
    moves::Move,
    values::{self, OrRaise},
    work::thread_count,
};

type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// The planes, the masks and the turns.
type Canvas<'py> = (
    PyReadwriteArrayDyn<'py, u8>,
    PyReadwriteArrayDyn<'py, i8>,
    PyReadwriteArrayDyn<'py, i8>,
);

#[pyclass(module = "draughtsman._native")]
pub struct Games(Batch);

fn buffers<'a>((observations, masks, turns): &'a mut Canvas<'_>) -> PyResult<Buffers<'a>> {
    Ok(Buffers {
        observations: observations.as_slice_mut()?,
        masks: masks.as_slice_mut()?,
        turns: turns.as_slice_mut()?,
    })
}

#[pymethods]
impl Games {
    #[new]
    fn new(
        start: &Position,
        size: usize,
        max_plies: usize,
        restarts: bool,
        threads: Option<usize>,
        seed: u64,
    ) -> PyResult<Self> {
        let mut options = Options::default();
        (options.size, options.max_plies, options.restarts) = (size, max_plies, restarts);
        (options.threads, options.seed) = (thread_count(threads)?, seed);
        Batch::new(
            std::slice::from_ref(&start.inner),
            options,
            &Progress::new(),
        )
        .map(Self)
        .or_raise()
    }

    #[getter]
    fn action_count(&self) -> usize {
        self.0.action_count()
    }

    #[getter]
    fn shape(&self) -> (usize, usize, usize) {
        self.0.shape().into()
    }

    #[getter]
    fn highest(&self) -> u8 {
        self.0.highest()
    }

    fn restart(&mut self) -> PyResult<()> {
        self.0.restart(&Progress::new()).or_raise()
    }

    /// Gives the rewards, and which games are over, and which are cut short.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
        mut canvas: Canvas<'py>,
    ) -> PyResult<(Array<'py, f32>, Array<'py, bool>, Array<'py, bool>)> {
        let actions = actions.as_array().to_vec();
        let view = buffers(&mut canvas)?;
        let endings = py
            .detach(|| self.0.step(&actions, view, &Progress::new()))
            .or_raise()?;
        Ok((
            PyArray1::from_iter(py, endings.iter().map(|it| it.reward.into())),
            PyArray1::from_iter(py, endings.iter().map(|it| it.is_over)),
            PyArray1::from_iter(py, endings.iter().map(|it| it.is_cut_short)),
        ))
    }

    fn draw(&self, py: Python<'_>, observer: Option<&str>, mut canvas: Canvas<'_>) -> PyResult<()> {
        let mut sides = [Side::White, Side::Black].into_iter();
        let observer = sides.find(|&side| observer == Some(values::side(side)));
        let view = buffers(&mut canvas)?;
        py.detach(|| self.0.observe(observer, view)).or_raise()
    }

    fn sample<'py>(&mut self, py: Python<'py>) -> Array<'py, i64> {
        self.0.sample().into_pyarray(py)
    }

    fn game(&self, py: Python<'_>, index: usize) -> PyResult<Game> {
        let game = self.0.game(index);
        Game::wrap(
            py,
            game.ok_or_else(|| PyIndexError::new_err("there is no such game"))?,
        )
    }

    fn action_for(&self, index: usize, wanted: &Move) -> PyResult<i64> {
        let wanted = wanted.traced()?;
        let action = self.0.action_for(index, wanted.as_move());
        action.ok_or_else(|| PyValueError::new_err(format!("no action leads to {wanted}")))
    }
}
