//! Makes the plain values and the exception, whose classes are written in Python.

use draughtsman::{Diagnostic, Piece, Side, Variant};
use pyo3::{call::PyCallArgs, exceptions::PyValueError, prelude::*, types::PyDict};

pub type Object<'py> = Bound<'py, PyAny>;

/// Makes an instance of a class in `draughtsman/_values.py`.
pub fn value<'py>(
    py: Python<'py>,
    class: &str,
    fields: impl PyCallArgs<'py>,
) -> PyResult<Object<'py>> {
    py.import("draughtsman._values")?
        .getattr(class)?
        .call1(fields)
}

pub fn side(side: Side) -> &'static str {
    match side {
        Side::White => "white",
        Side::Black => "black",
    }
}

pub fn piece<'py>(py: Python<'py>, variant: &Variant, piece: Piece) -> PyResult<Object<'py>> {
    let name = (!piece.is_man() && !piece.is_king()).then(|| variant.kind_name(piece));
    value(py, "Piece", (side(piece.side()), piece.is_king(), name))
}

/// Makes a dictionary of tags. Of two with one name, the first counts.
pub fn tags<'py>(
    py: Python<'py>,
    pairs: &mut dyn Iterator<Item = (&str, &str)>,
) -> PyResult<Bound<'py, PyDict>> {
    let tags = PyDict::new(py);
    for (name, text) in pairs {
        if !tags.contains(name)? {
            tags.set_item(name, text)?;
        }
    }
    Ok(tags)
}

pub fn diagnostic<'py>(py: Python<'py>, error: &Diagnostic) -> PyResult<Object<'py>> {
    let fields = (
        error.code().name(),
        error.is_error(),
        error.message(),
        error.advice(),
        error.file(),
        error.line(),
        error.column(),
        error.to_string(),
    );
    value(py, "Diagnostic", fields)
}

pub fn diagnostics<'py>(py: Python<'py>, errors: &[Diagnostic]) -> PyResult<Vec<Object<'py>>> {
    errors.iter().map(|error| diagnostic(py, error)).collect()
}

pub fn error(py: Python<'_>, errors: &[Diagnostic]) -> PyErr {
    let made = diagnostics(py, errors).and_then(|errors| value(py, "Error", (errors,)));
    made.map_or_else(|failure| failure, PyErr::from_value)
}

pub trait OrRaise<T> {
    /// Turns an error into `draughtsman.Error`.
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, draughtsman::Error> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|cause| Python::attach(|py| error(py, cause.diagnostics())))
    }
}

pub fn side_named(name: &str) -> PyResult<Side> {
    let side = [Side::White, Side::Black]
        .into_iter()
        .find(|&side| self::side(side) == name);
    side.ok_or_else(|| PyValueError::new_err("side must be \"white\" or \"black\""))
}
