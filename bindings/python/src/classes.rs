//! Defines the two classes that every other one holds. Their Python methods are in `variant` and
//! `position`, which can then give out any class.

use std::hash::{Hash, Hasher};

use pyo3::prelude::*;

/// A variant is a compiled rule file, which is named by a bundled name or by the path of a .rules
/// file.
#[pyclass(module = "draughtsman", frozen, eq, hash)]
pub struct Variant(pub draughtsman::Variant);

impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        self.0.rules_text() == other.0.rules_text()
    }
}

impl Hash for Variant {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.title().hash(hasher);
    }
}

/// A position is the pieces and the side to move. It never changes.
#[pyclass(module = "draughtsman", frozen, eq, hash)]
pub struct Position {
    /// All positions from one variant share this object, so that a pickle holds the rules once.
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

    /// Wraps another position of the same variant.
    pub fn with(&self, py: Python<'_>, inner: draughtsman::Position) -> Self {
        Self::new(self.variant.clone_ref(py), inner)
    }

    pub fn copy(&self, py: Python<'_>) -> Self {
        self.with(py, self.inner.clone())
    }
}
