//! `Position`.

use std::hash::{Hash, Hasher};

use draughtsman::{
    Progress, Square, binding,
    perft::{Options, Perft},
};
use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    types::{PyDict, PyInt, PyString},
};

use crate::{
    moves::{LegalMoves, Move},
    values::{self, Object, OrRaise, Pickle, pickle},
    variant::Variant,
    work,
};

/// The pieces and the side to move. It never changes.
#[pyclass(module = "draughtsman", frozen, eq, hash)]
pub struct Position {
    /// The same object for all that come from it, so that a pickle holds the rules once.
    #[pyo3(get)]
    pub variant: Py<Variant>,
    pub inner: draughtsman::Position,
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.inner == other.inner
    }
}

impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.inner.hash(hasher);
    }
}

impl Position {
    pub fn new(variant: Py<Variant>, inner: draughtsman::Position) -> Self {
        Self { variant, inner }
    }

    /// Another of the same variant.
    pub fn with(&self, py: Python<'_>, inner: draughtsman::Position) -> Self {
        Self::new(self.variant.clone_ref(py), inner)
    }

    pub fn copy(&self, py: Python<'_>) -> Self {
        self.with(py, self.inner.clone())
    }

    fn square(&self, name: &Object<'_>) -> PyResult<Square> {
        if !name.is_instance_of::<PyString>() && !name.is_instance_of::<PyInt>() {
            return Err(PyTypeError::new_err("a square is a name or a number"));
        }
        let name = name.str()?.to_cow()?.trim().to_lowercase();
        binding::read_square(self.inner.variant(), &name).or_raise()
    }
}

/// The legal move of `position` that a `Move` or a text stands for.
pub fn legal_move(
    position: &draughtsman::Position,
    chosen: &Object<'_>,
) -> PyResult<draughtsman::Move> {
    if let Ok(chosen) = chosen.cast::<Move>() {
        return chosen.get().move_in(position);
    }
    match chosen.cast::<PyString>() {
        Ok(text) => binding::read_move(position, &text.to_cow()?).or_raise(),
        Err(_) => Err(PyTypeError::new_err("a move is a Move, or its text")),
    }
}

#[pymethods]
impl Position {
    /// The side to move: "white" or "black".
    #[getter]
    fn turn(&self) -> &'static str {
        values::side(self.inner.side_to_move())
    }

    /// In the variant's own notation.
    pub fn fen(&self) -> String {
        binding::written_fen(&self.inner)
    }

    #[getter]
    fn legal_moves(&self, py: Python<'_>) -> PyResult<LegalMoves> {
        LegalMoves::of(self.copy(py))
    }

    /// The legal move that `text` means. If there is none, the error says which rule forbids it.
    fn parse_move(&self, py: Python<'_>, text: &str) -> PyResult<Move> {
        Ok(Move::new(
            self.copy(py),
            binding::read_move(&self.inner, text).or_raise()?,
        ))
    }

    /// The position after a move, or its text.
    #[pyo3(signature = (chosen, /))]
    fn play(&self, py: Python<'_>, chosen: &Object<'_>) -> PyResult<Self> {
        let after = self.inner.play(&legal_move(&self.inner, chosen)?);
        Ok(self.with(py, after.or_raise()?))
    }

    /// The piece on a square, or on top of its column.
    fn piece_at<'py>(&self, square: &Object<'py>) -> PyResult<Option<Object<'py>>> {
        let piece = self.inner.piece_at(self.square(square)?);
        piece.map(|it| values::piece(square.py(), it)).transpose()
    }

    /// The pieces on a square, from the top down.
    fn column<'py>(&self, square: &Object<'py>) -> PyResult<Vec<Object<'py>>> {
        let pieces = self.inner.column(self.square(square)?);
        pieces.map(|it| values::piece(square.py(), it)).collect()
    }

    /// What `piece_at` gives for each occupied square, by its name.
    fn piece_map<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (map, variant) = (PyDict::new(py), self.inner.variant());
        for &square in binding::squares(variant) {
            if let Some(piece) = self.inner.piece_at(square) {
                map.set_item(
                    binding::square_name(variant, square),
                    values::piece(py, piece)?,
                )?;
            }
        }
        Ok(map)
    }

    /// The number of lines of `depth` moves. `threads=None` uses every core.
    #[pyo3(signature = (depth, *, threads = 1))]
    fn perft(&self, py: Python<'_>, depth: u32, threads: Option<usize>) -> PyResult<u128> {
        let options = Options::default().with_threads(work::thread_count(threads)?);
        work::run(py, 1, Progress::new(), |progress| {
            Perft::new(self.inner.variant(), options).count(&self.inner, depth, progress)
        })
    }

    /// A picture of the board.
    fn svg(&self) -> String {
        draughtsman::render::svg(&self.inner)
    }

    fn _repr_svg_(&self) -> String {
        self.svg()
    }

    fn __str__(&self) -> String {
        draughtsman::render::text(&self.inner).trim_end().to_owned()
    }

    fn __repr__(&self) -> String {
        format!("<Position {}>", self.fen())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Pickle<'py>> {
        pickle(py, "position_v1", (&self.variant, self.fen()))
    }
}
