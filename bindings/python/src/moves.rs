//! Defines `Move`, and the sequence of a position's legal moves.

use std::hash::{Hash, Hasher};

use draughtsman::{
    Route, Square,
    explain::{Ruling, why},
};
use pyo3::{
    IntoPyObjectExt,
    exceptions::{PyIndexError, PyTypeError, PyValueError},
    prelude::*,
    types::{PyIterator, PyList, PySlice, PyString},
};

use crate::{
    classes::Position,
    values::{Object, OrRaise},
};

/// A move is one legal move of a position. `str` gives its text.
#[pyclass(module = "draughtsman", frozen, eq, hash)]
pub struct Move {
    before: Position,
    mv: draughtsman::Move,
}

impl PartialEq for Move {
    fn eq(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|it| it.before.inner.variant().squares());
        self.mv == other.mv && ours == theirs
    }
}

impl Hash for Move {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.mv.hash(hasher);
    }
}

impl Move {
    /// Wraps `mv`, which must be legal in `before`.
    pub fn new(before: Position, mv: draughtsman::Move) -> Self {
        Self { before, mv }
    }

    /// Wraps moves that follow one another from `start`.
    pub fn line(py: Python<'_>, start: &Position, line: &[draughtsman::Move]) -> Vec<Self> {
        let mut position = start.inner.clone();
        let mut moves = Vec::new();
        for &mv in line {
            moves.push(Self::new(start.with(py, position.clone()), mv));
            position = position.play(&mv).unwrap_or(position);
        }
        moves
    }

    /// Gives the move for `position`, and fails unless it is legal there too.
    pub fn move_in(&self, position: &draughtsman::Position) -> PyResult<draughtsman::Move> {
        if self.before.inner != *position {
            position.play(&self.mv).or_raise()?;
        }
        Ok(self.mv)
    }

    pub fn traced(&self) -> PyResult<Route> {
        self.before.inner.route(&self.mv).or_raise()
    }

    fn name(&self, square: Square) -> String {
        self.before.inner.variant().square_name(square)
    }
}

#[pymethods]
impl Move {
    #[getter(from_square)]
    fn start(&self) -> Option<String> {
        self.mv.from().map(|it| self.name(it))
    }

    #[getter(to_square)]
    fn end(&self) -> Option<String> {
        self.mv.to().map(|it| self.name(it))
    }

    /// Lists where the piece starts, pauses between jumps, and ends.
    #[getter]
    fn path(&self) -> PyResult<Vec<String>> {
        Ok(self.traced()?.path().map(|it| self.name(it)).collect())
    }

    /// Gives the squares of the pieces that it takes, in order.
    #[getter]
    fn captured(&self) -> PyResult<Vec<String>> {
        Ok(self.traced()?.captured().map(|it| self.name(it)).collect())
    }

    /// Gives the square of the offender that it huffs, if it huffs one.
    #[getter]
    fn huffed(&self) -> Option<String> {
        self.mv.huffed().map(|it| self.name(it))
    }

    /// Gives the square of the second piece that its capture removes, if it removes one.
    #[getter]
    fn bonus(&self) -> Option<String> {
        self.mv.bonus().map(|it| self.name(it))
    }

    /// Says whether it changes the kind of the piece that moves, as from a man to a king.
    #[getter]
    fn crowns(&self) -> bool {
        self.mv.crowns()
    }

    pub fn __str__(&self) -> PyResult<String> {
        Ok(self.traced()?.to_string())
    }

    fn __repr__(&self) -> PyResult<String> {
        Ok(format!("<Move {}>", self.traced()?))
    }

    /// Gives the position that it is legal in, for pickles.
    #[getter(_before)]
    fn before(&self, py: Python<'_>) -> Position {
        self.before.copy(py)
    }
}

/// Reads a move. The error for an illegal one says which rule forbids it.
pub fn read_move(position: &draughtsman::Position, text: &str) -> PyResult<draughtsman::Move> {
    let explained = |_| match why(position, text)? {
        Ruling::Legal(route) => Ok(*route.as_move()),
        Ruling::Illegal(refusal) => Err(refusal.diagnostic().clone().into()),
    };
    position.parse_move(text).or_else(explained).or_raise()
}

/// Gives the legal move of `position` that a `Move` or a text stands for.
pub fn legal_move(
    position: &draughtsman::Position,
    chosen: &Object<'_>,
) -> PyResult<draughtsman::Move> {
    if let Ok(chosen) = chosen.cast::<Move>() {
        return chosen.get().move_in(position);
    }
    match chosen.cast::<PyString>() {
        Ok(text) => read_move(position, &text.to_cow()?),
        Err(_) => Err(PyTypeError::new_err("a move is a Move, or its text")),
    }
}

/// This sequence holds the legal moves of one position, as a sequence. `in` takes a move or its
/// text.
#[pyclass(module = "draughtsman", frozen, sequence, eq)]
#[derive(PartialEq)]
pub struct LegalMoves {
    position: Position,
    /// A `Move` is made only when it is asked for.
    moves: Vec<draughtsman::Move>,
}

impl LegalMoves {
    pub fn of(position: Position) -> PyResult<Self> {
        let moves = position.inner.sorted_moves().or_raise()?;
        Ok(Self { position, moves })
    }

    pub fn none(position: Position) -> Self {
        Self {
            position,
            moves: Vec::new(),
        }
    }

    fn place_of(&self, chosen: &Object<'_>) -> Option<usize> {
        let mv = match chosen.cast::<PyString>().map(|text| text.to_cow()) {
            // Reading is quicker than explaining.
            Ok(Ok(text)) => self.position.inner.parse_move(&text).ok()?,
            _ => legal_move(&self.position.inner, chosen).ok()?,
        };
        self.moves.iter().position(|&it| it == mv)
    }

    fn all<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let moves = self.moves.iter();
        PyList::new(py, moves.map(|&mv| Move::new(self.position.copy(py), mv)))
    }
}

#[pymethods]
impl LegalMoves {
    fn __len__(&self) -> usize {
        self.moves.len()
    }

    fn __getitem__<'py>(&self, index: &Object<'py>) -> PyResult<Object<'py>> {
        let py = index.py();
        if index.is_instance_of::<PySlice>() {
            return self.all(py)?.as_any().get_item(index);
        }
        let index: isize = index.extract()?;
        let place = match index {
            ..0 => self.moves.len().checked_add_signed(index),
            _ => Some(index as usize),
        };
        let mv = place.and_then(|place| self.moves.get(place));
        let mv = mv.ok_or_else(|| PyIndexError::new_err("there is no such legal move"))?;
        Move::new(self.position.copy(py), *mv).into_bound_py_any(py)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.all(py)?.try_iter()
    }

    fn __contains__(&self, chosen: &Object<'_>) -> bool {
        self.place_of(chosen).is_some()
    }

    fn index(&self, value: &Object<'_>) -> PyResult<usize> {
        self.place_of(value)
            .ok_or_else(|| PyValueError::new_err("that is not a legal move"))
    }

    fn count(&self, value: &Object<'_>) -> usize {
        self.__contains__(value).into()
    }

    fn __repr__(&self) -> PyResult<String> {
        let mut moves = self.position.inner.routes().or_raise()?;
        moves.truncate(self.moves.len());
        let texts: Vec<String> = moves.iter().map(|it| format!(" {it}")).collect();
        Ok(format!("<LegalMoves{}>", texts.concat()))
    }
}
