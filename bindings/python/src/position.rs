//! Defines the methods of `Position`.

use draughtsman::{
    Progress, Square,
    perft::{Options, Perft},
};
use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    types::{PyDict, PyInt, PyString},
};

use crate::{
    classes::Position,
    moves::{LegalMoves, Move, legal_move, read_move},
    values::{self, Object, OrRaise},
    work,
};

impl Position {
    fn square(&self, name: &Object<'_>) -> PyResult<Square> {
        if !name.is_instance_of::<PyString>() && !name.is_instance_of::<PyInt>() {
            return Err(PyTypeError::new_err("a square is a name or a number"));
        }
        let name = name.str()?.to_cow()?.trim().to_lowercase();
        self.inner.variant().parse_square(&name).or_raise()
    }
}

#[pymethods]
impl Position {
    /// The side to move is "white" or "black".
    #[getter]
    fn turn(&self) -> &'static str {
        values::side(self.inner.side_to_move())
    }

    /// Writes the FEN in the variant's own notation.
    pub fn fen(&self) -> String {
        self.inner.written_fen()
    }

    #[getter]
    fn legal_moves(&self, py: Python<'_>) -> PyResult<LegalMoves> {
        LegalMoves::of(self.copy(py))
    }

    /// Gives the legal move that `text` means. If there is none, the error says which rule forbids
    /// it.
    fn parse_move(&self, py: Python<'_>, text: &str) -> PyResult<Move> {
        Ok(Move::new(self.copy(py), read_move(&self.inner, text)?))
    }

    /// Gives the position after a move, or its text.
    #[pyo3(signature = (chosen, /))]
    fn play(&self, py: Python<'_>, chosen: &Object<'_>) -> PyResult<Self> {
        let after = self.inner.play(&legal_move(&self.inner, chosen)?);
        Ok(self.with(py, after.or_raise()?))
    }

    /// Gives the piece on a square, or on top of its column.
    fn piece_at<'py>(&self, square: &Object<'py>) -> PyResult<Option<Object<'py>>> {
        let piece = self.inner.piece_at(self.square(square)?);
        piece
            .map(|it| values::piece(square.py(), self.inner.variant(), it))
            .transpose()
    }

    /// Gives the pieces on a square, from the top down.
    fn column<'py>(&self, square: &Object<'py>) -> PyResult<Vec<Object<'py>>> {
        let pieces = self.inner.column(self.square(square)?);
        pieces
            .map(|it| values::piece(square.py(), self.inner.variant(), it))
            .collect()
    }

    /// Counts the men that a side has in hand.
    fn in_hand(&self, side: &str) -> PyResult<u8> {
        Ok(self.inner.in_hand(values::side_named(side)?))
    }

    /// Lists the squares of the pieces that the side to move may huff.
    #[getter]
    fn offenders(&self) -> Vec<String> {
        self.inner
            .offenders()
            .map(|it| self.inner.variant().square_name(it))
            .collect()
    }

    /// Gives what `piece_at` gives for each occupied square, by its name.
    fn piece_map<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (map, variant) = (PyDict::new(py), self.inner.variant());
        for &square in variant.squares() {
            if let Some(piece) = self.inner.piece_at(square) {
                map.set_item(
                    variant.square_name(square),
                    values::piece(py, variant, piece)?,
                )?;
            }
        }
        Ok(map)
    }

    /// Counts the lines of `depth` moves. `threads=None` uses every core.
    #[pyo3(signature = (depth, *, threads = 1))]
    fn perft(&self, py: Python<'_>, depth: u32, threads: Option<usize>) -> PyResult<u128> {
        let options = Options::default().with_threads(work::thread_count(threads)?);
        work::run(py, 1, Progress::new(), |progress| {
            Perft::new(self.inner.variant(), options).count(&self.inner, depth, progress)
        })
    }

    /// Draws the board as SVG.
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
}
