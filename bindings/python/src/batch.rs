//! The games behind `draughtsman.learning`, drawn into NumPy arrays.

use draughtsman::{
    Side,
    learning::{Batch, Buffers, Options},
};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1, PyReadwriteArrayDyn};
use pyo3::{
    exceptions::{PyIndexError, PyValueError},
    prelude::*,
};

use crate::{
    game::Game,
    moves::Move,
    position::Position,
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

impl Games {
    fn view<'a>(&self, (planes, masks, turns): &'a mut Canvas<'_>) -> PyResult<Buffers<'a>> {
        let view = Buffers {
            planes: planes.as_slice_mut()?,
            masks: masks.as_slice_mut()?,
            turns: turns.as_slice_mut()?,
        };
        let view = Some(view).filter(|view| self.0.fits(view));
        view.ok_or_else(|| PyValueError::new_err("the arrays do not have the batch's size"))
    }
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
        if max_plies == 0 {
            return Err(PyValueError::new_err("max_plies must be 1 or more"));
        }
        let options = Options {
            size,
            max_plies,
            restarts,
            threads: thread_count(threads)?,
            seed,
        };
        Batch::new(&start.inner, options).map(Self).or_raise()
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

    fn restart(&mut self) {
        self.0.restart();
    }

    /// Gives the rewards, and which games are over, and which are cut short.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
        mut canvas: Canvas<'py>,
    ) -> PyResult<(Array<'py, f32>, Array<'py, bool>, Array<'py, bool>)> {
        let actions = actions.as_array().to_vec();
        let view = self.view(&mut canvas)?;
        let endings = py.detach(|| self.0.step(&actions, view)).or_raise()?;
        Ok((
            PyArray1::from_iter(py, endings.iter().map(|it| it.reward.into())),
            PyArray1::from_iter(py, endings.iter().map(|it| it.is_over)),
            PyArray1::from_iter(py, endings.iter().map(|it| it.is_cut_short)),
        ))
    }

    fn draw(&self, py: Python<'_>, observer: Option<&str>, mut canvas: Canvas<'_>) -> PyResult<()> {
        let mut sides = [Side::White, Side::Black].into_iter();
        let observer = sides.find(|&side| observer == Some(values::side(side)));
        let view = self.view(&mut canvas)?;
        py.detach(|| self.0.draw(observer, view));
        Ok(())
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

    fn action_for(&self, index: usize, wanted: &Move) -> PyResult<usize> {
        let wanted = wanted.traced()?;
        let action = self.0.action_for(index, wanted.as_move());
        action.ok_or_else(|| PyValueError::new_err(format!("no action leads to {wanted}")))
    }
}
