//! Reads PDN.

use std::{
    io::Cursor,
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
};

use draughtsman::pdn;
use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    types::{PyDict, PyString},
};

use crate::{
    classes::Variant,
    game::Game,
    values::{self, Object, OrRaise, value},
};

/// Reads the games of a PDN file in any encoding, one at a time.
#[pyfunction]
pub fn read_pdn(py: Python<'_>, path: PathBuf) -> PyResult<Reader> {
    py.detach(|| pdn::Reader::open(path))
        .map(Reader::new)
        .or_raise()
}

/// Reads the games of PDN that is given as text or as bytes.
#[pyfunction]
pub fn parse_pdn(text: &Object<'_>) -> PyResult<Reader> {
    let bytes = match text.cast::<PyString>() {
        Ok(text) => text.to_cow()?.as_bytes().to_vec(),
        Err(_) => text
            .extract()
            .map_err(|_| PyTypeError::new_err("expected str or bytes: read_pdn takes a path"))?,
    };
    pdn::Reader::new(Cursor::new(bytes))
        .map(Reader::new)
        .or_raise()
}

#[pyclass(module = "draughtsman._native", frozen)]
pub struct Reader(Mutex<pdn::Reader<'static>>);

impl Reader {
    fn new(reader: pdn::Reader<'static>) -> Self {
        Self(Mutex::new(reader))
    }
}

#[pymethods]
impl Reader {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Record>> {
        // `list` runs no Python between games, and so would not notice Ctrl-C.
        py.check_signals()?;
        let next = py.detach(|| self.0.lock().unwrap_or_else(PoisonError::into_inner).next());
        Ok(next.transpose().or_raise()?.map(Record))
    }
}

/// A record is one game of a PDN file, whose moves have not been checked. `str` gives its text.
#[pyclass(module = "draughtsman", frozen)]
pub struct Record(pdn::Record);

impl Record {
    /// Wraps the game of `replay`, with the record's tags and notes.
    fn annotated(
        &self,
        py: Python<'_>,
        game: &draughtsman::Game,
        replay: &pdn::Replay,
    ) -> PyResult<Game> {
        let mut game = Game::wrap(py, game.clone())?;
        game.annotations = self.0.annotations(replay).map(Arc::new);
        Ok(game)
    }

    fn replay_under(&self, py: Python<'_>, variant: Option<&Variant>) -> pdn::Replay {
        py.detach(|| variant.map_or_else(|| self.0.replay(), |it| self.0.replay_as(&it.0)))
    }
}

#[pymethods]
impl Record {
    /// Gives its place in its file, from 1.
    #[getter]
    fn number(&self) -> u64 {
        self.0.number()
    }

    /// Gives the tags, in the file's order. Of two with one name, the first counts. A result that
    /// stands only after the moves is there too.
    #[getter]
    fn tags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let tags = values::tags(py, &mut self.0.tags())?;
        if let Some(result) = self.0.result() {
            tags.set_item("Result", result)?;
        }
        Ok(tags)
    }

    /// Gives the result as the record has it, such as "2-0". It gives `None` for a game that is not
    /// finished.
    #[getter]
    fn result(&self) -> Option<String> {
        self.0.result()
    }

    /// Gives its main line from the last set-up, as a game that keeps the record's tags and notes.
    /// It raises `Error` unless all of that is legal, and warns of text that it cannot read.
    ///
    /// Without `variant`, the tags name the rules, or else the bundled variant that fits best.
    #[pyo3(signature = (variant = None))]
    fn game(&self, py: Python<'_>, variant: Option<&Variant>) -> PyResult<Game> {
        let replay = self.replay_under(py, variant);
        let (Some(game), None) = (replay.game(), replay.error()) else {
            let errors = replay.error().into_iter().chain(replay.warnings());
            return Err(values::error(py, &Vec::from_iter(errors.cloned())));
        };
        for warning in replay.warnings() {
            py.import("warnings")?
                .call_method1("warn", (warning.to_string(),))?;
        }
        self.annotated(py, game, &replay)
    }

    /// Does as `game` does, but raises nothing: it gives what is legal, with the error and any
    /// warnings.
    #[pyo3(signature = (variant = None))]
    fn replay<'py>(&self, py: Python<'py>, variant: Option<&Variant>) -> PyResult<Object<'py>> {
        let replay = self.replay_under(py, variant);
        let game = replay
            .game()
            .map(|it| self.annotated(py, it, &replay))
            .transpose()?;
        let error = replay
            .error()
            .map(|it| values::diagnostic(py, it))
            .transpose()?;
        value(
            py,
            "Replay",
            (game, error, values::diagnostics(py, replay.warnings())?),
        )
    }

    fn __str__(&self) -> &str {
        self.0.as_str()
    }

    fn __repr__(&self) -> String {
        format!("<Record {}>", self.number())
    }
}
