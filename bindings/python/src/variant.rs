//! Defines the methods of `Variant`.

use std::path::PathBuf;

use pyo3::{prelude::*, types::PyString};

use crate::{
    classes::{Position, Variant},
    values::OrRaise,
};

#[pymethods]
impl Variant {
    #[new]
    fn new(py: Python<'_>, name: PathBuf) -> PyResult<Self> {
        let variant = py.detach(|| draughtsman::Variant::find(&name)).or_raise()?;
        for notice in variant.shadowing_notices() {
            py.import("warnings")?.call_method1("warn", (notice,))?;
        }
        Ok(Self(variant))
    }

    /// Compiles the text of a rule file, which can extend only bundled variants.
    #[staticmethod]
    fn from_text(py: Python<'_>, text: &str) -> PyResult<Self> {
        py.detach(|| draughtsman::Variant::from_text(text))
            .map(Self)
            .or_raise()
    }

    #[getter]
    fn title(&self) -> &str {
        self.0.title()
    }

    #[getter]
    fn width(&self) -> u8 {
        self.0.width()
    }

    #[getter]
    fn height(&self) -> u8 {
        self.0.height()
    }

    /// Gives the names of the playable squares, in the order of their numbers.
    #[getter]
    fn squares(&self) -> Vec<String> {
        let squares = self.0.squares().iter();
        squares.map(|&it| self.0.square_name(it)).collect()
    }

    /// Gives the text of one rule file that needs no parent.
    #[getter]
    fn rules(&self) -> String {
        self.0.rules_text()
    }

    /// Gives the position that a game starts from.
    pub fn start(this: &Bound<'_, Self>) -> Position {
        Position::new(this.clone().unbind(), this.get().0.start())
    }

    /// Reads the position that a FEN describes.
    fn position(this: &Bound<'_, Self>, fen: &str) -> PyResult<Position> {
        let position = this.get().0.position(fen).or_raise()?;
        Ok(Position::new(this.clone().unbind(), position))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!(
            "<Variant {}>",
            PyString::new(py, self.title()).repr()?
        ))
    }

    fn _repr_svg_(&self) -> String {
        draughtsman::render::svg(&self.0.start())
    }

    /// Gives its bundled name, for pickles.
    #[getter(_bundled_name)]
    fn bundled_name(&self) -> Option<&'static str> {
        self.0.bundled_name()
    }
}

/// Gives the names of the bundled variants.
#[pyfunction]
pub fn variants() -> Vec<&'static str> {
    draughtsman::Variant::bundled_names().collect()
}

/// Gives the bundled variant of that name, whatever files there are.
#[pyfunction]
pub fn bundled(name: &str) -> Option<Variant> {
    draughtsman::Variant::bundled(name).ok().map(Variant)
}
