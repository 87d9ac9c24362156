//! `Variant`.

use std::{
    hash::{Hash, Hasher},
    path::PathBuf,
};

use draughtsman::binding;
use pyo3::{prelude::*, types::PyString};

use crate::{
    position::Position,
    values::{OrRaise, Pickle, pickle},
};

/// A compiled rule file: a bundled name, or the path of a .rules file.
#[pyclass(module = "draughtsman", frozen, eq, hash)]
pub struct Variant(pub draughtsman::Variant);

impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        self.rules() == other.rules()
    }
}

impl Hash for Variant {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.title().hash(hasher);
    }
}

#[pymethods]
impl Variant {
    #[new]
    fn new(py: Python<'_>, name: PathBuf) -> PyResult<Self> {
        let variant = py.detach(|| binding::find_variant(&name)).or_raise()?;
        for notice in binding::shadowing_notices(&variant) {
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

    /// The names of the playable squares, in the order of their numbers.
    #[getter]
    fn squares(&self) -> Vec<String> {
        let squares = binding::squares(&self.0).iter();
        squares
            .map(|&it| binding::square_name(&self.0, it))
            .collect()
    }

    /// The text of one rule file that needs no parent.
    #[getter]
    fn rules(&self) -> String {
        binding::rules_text(&self.0)
    }

    /// The position that a game starts from.
    pub fn start(this: &Bound<'_, Self>) -> Position {
        Position::new(this.clone().unbind(), this.get().0.start())
    }

    /// The position that a FEN describes.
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

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Pickle<'py>> {
        pickle(
            py,
            "variant_v1",
            (self.rules(), binding::bundled_name(&self.0)),
        )
    }
}

/// The names of the bundled variants.
#[pyfunction]
pub fn variants() -> Vec<&'static str> {
    draughtsman::Variant::bundled_names().collect()
}

/// The bundled variant of that name, whatever files there are.
#[pyfunction]
pub fn bundled(name: &str) -> Option<Variant> {
    draughtsman::Variant::bundled(name).ok().map(Variant)
}
