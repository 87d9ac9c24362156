//! Defines `Game`.

use std::sync::Arc;

use draughtsman::pdn::{self, Annotations};
use pyo3::{
    exceptions::{PyIndexError, PyTypeError},
    prelude::*,
    types::{PyMapping, PyMappingProxy},
};

use crate::{
    classes::{Position, Variant},
    moves::{LegalMoves, Move, legal_move},
    values::{self, Object, OrRaise, value},
};

/// A game is the moves from a variant's start, or from a position. It has the history that draw
/// rules need.
#[pyclass(module = "draughtsman")]
pub struct Game {
    #[pyo3(get)]
    variant: Py<Variant>,
    pub inner: draughtsman::Game,
    /// A game that came from a record has its tags and notes here.
    pub annotations: Option<Arc<Annotations>>,
}

impl Game {
    /// Wraps a game whose variant has no Python object yet.
    pub fn wrap(py: Python<'_>, inner: draughtsman::Game) -> PyResult<Self> {
        Ok(Self::of(
            Py::new(py, Variant(inner.variant().clone()))?,
            inner,
        ))
    }

    /// Wraps a game of `variant`, with no tags or notes.
    pub fn of(variant: Py<Variant>, inner: draughtsman::Game) -> Self {
        Self {
            variant,
            inner,
            annotations: None,
        }
    }

    /// Copies a game, or starts one from a position or a variant.
    pub fn from_any(subject: &Object<'_>) -> PyResult<Self> {
        match subject.cast::<Self>() {
            Ok(game) => Ok(game.try_borrow()?.copy(subject.py())),
            Err(_) => Self::new(subject)
                .map_err(|_| PyTypeError::new_err("expected a Game, a Position or a Variant")),
        }
    }

    fn at(&self, py: Python<'_>, position: draughtsman::Position) -> Position {
        Position::new(self.variant.clone_ref(py), position)
    }

    fn played(&self, py: Python<'_>, index: usize) -> Option<Move> {
        let (before, mv) = (
            self.inner.position_at(index)?,
            *self.inner.moves().get(index)?,
        );
        Some(Move::new(self.at(py, before), mv))
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(start: &Object<'_>) -> PyResult<Self> {
        let start = match (start.cast::<Variant>(), start.cast::<Position>()) {
            (Ok(variant), _) => Variant::start(variant),
            (_, Ok(position)) => position.get().copy(start.py()),
            _ => {
                let message = format!("expected a Variant or a Position, not {}", start.repr()?);
                return Err(PyTypeError::new_err(message));
            }
        };
        Ok(Self::of(start.variant, draughtsman::Game::new(start.inner)))
    }

    #[getter]
    fn start(&self, py: Python<'_>) -> Position {
        self.at(py, self.inner.start())
    }

    /// The game has reached this position.
    #[getter]
    pub fn position(&self, py: Python<'_>) -> Position {
        self.at(py, self.inner.position().clone())
    }

    /// The side to move is "white" or "black".
    #[getter]
    fn turn(&self) -> &'static str {
        values::side(self.inner.position().side_to_move())
    }

    /// Lists the legal moves, of which there are none after a win. After a draw, play can go on as
    /// if it had not been claimed.
    #[getter]
    fn legal_moves(&self, py: Python<'_>) -> PyResult<LegalMoves> {
        match self.inner.check_not_won_by_material() {
            Err(_) => Ok(LegalMoves::none(self.position(py))),
            Ok(()) => LegalMoves::of(self.position(py)),
        }
    }

    /// Lists the moves that have been made.
    #[getter]
    fn moves(&self, py: Python<'_>) -> Vec<Move> {
        (0..).map_while(|index| self.played(py, index)).collect()
    }

    /// Makes a move, or the move that a text means.
    #[pyo3(signature = (chosen, /))]
    fn push(&mut self, chosen: &Object<'_>) -> PyResult<()> {
        self.inner.check_not_won_by_material().or_raise()?;
        self._push_past_a_win(chosen)
    }

    /// Makes a move even after a win, since a record may have gone on and its pickle must load.
    fn _push_past_a_win(&mut self, chosen: &Object<'_>) -> PyResult<()> {
        let chosen = legal_move(self.inner.position(), chosen)?;
        self.inner.play(&chosen).or_raise()
    }

    /// Takes the last move back, and gives it.
    fn pop(&mut self, py: Python<'_>) -> PyResult<Move> {
        let index = self.inner.moves().len().checked_sub(1);
        let last = index.and_then(|index| self.played(py, index));
        self.inner.undo();
        last.ok_or_else(|| PyIndexError::new_err("the game has no move to take back"))
    }

    fn is_game_over(&self) -> bool {
        self.inner.outcome().is_some()
    }

    /// Says how the rules have ended the game, or gives `None` while it goes on.
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        let Some(outcome) = self.inner.outcome() else {
            return Ok(None);
        };
        let text = self.inner.describe_outcome();
        let winner = outcome.winner().map(values::side);
        value(py, "Outcome", (winner, outcome.reason().name(), text)).map(Some)
    }

    /// Gives the result as PDN writes it for this variant, such as "2-0", or "*" while the game
    /// goes on.
    fn result(&self) -> &'static str {
        pdn::result(&self.inner)
    }

    /// The tags are those of the record that the game came from, as `pdn` writes them, and any other
    /// game has none. The mapping cannot be changed: give new tags to `pdn`.
    #[getter]
    fn tags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyMappingProxy>> {
        let tags = self.annotations.as_ref().map(|it| it.tags(&self.inner));
        let tags = tags.transpose().or_raise()?.unwrap_or_default();
        let tags = values::tags(py, &mut tags.iter().map(|(name, text)| (&**name, &**text)))?;
        Ok(PyMappingProxy::new(py, tags.as_mapping()))
    }

    /// Writes the game as PDN 3.0. One that came from a record keeps its tags, and the comments, marks
    /// and variations of the moves that are still in it.
    ///
    /// `tags` are added. A `Result` among them stands for one that the rules cannot know, as after a
    /// resignation. The tags for the variant and the start always follow the game.
    #[pyo3(signature = (tags = None))]
    fn pdn(&self, tags: Option<&Bound<'_, PyMapping>>) -> PyResult<String> {
        let tags: Vec<(String, String)> =
            tags.map_or(Ok(Vec::new()), |it| it.items()?.extract())?;
        let tags = Vec::from_iter(
            tags.iter()
                .map(|(name, text)| (name.as_str(), text.as_str())),
        );
        match &self.annotations {
            Some(annotations) => annotations.write(&self.inner, &tags).or_raise(),
            None => pdn::write(&self.inner, &tags).or_raise(),
        }
    }

    fn copy(&self, py: Python<'_>) -> Self {
        Self {
            variant: self.variant.clone_ref(py),
            inner: self.inner.clone(),
            annotations: self.annotations.clone(),
        }
    }

    fn __copy__(&self, py: Python<'_>) -> Self {
        self.copy(py)
    }

    fn __deepcopy__(&self, memo: &Object<'_>) -> Self {
        self.copy(memo.py())
    }

    fn _repr_svg_(&self) -> String {
        draughtsman::render::svg(self.inner.position())
    }

    fn __str__(&self) -> String {
        draughtsman::render::text(self.inner.position())
            .trim_end()
            .to_owned()
    }

    fn __repr__(&self) -> String {
        let fen = self.inner.position().written_fen();
        format!("<Game at ply {}: {fen}>", self.inner.moves().len())
    }

    /// Gives the record that it came from as PDN, for pickles.
    fn _record_text(&self) -> PyResult<Option<String>> {
        self.annotations
            .as_ref()
            .map(|it| it.to_pdn())
            .transpose()
            .or_raise()
    }

    /// Takes the tags and notes of a text from `_record_text`.
    fn _annotate(&mut self, text: &str) -> PyResult<()> {
        let record = pdn::Reader::new(text.as_bytes()).or_raise()?.next();
        let record = record.transpose().or_raise()?;
        let annotations = record.and_then(|it| it.annotations(&it.replay_as(self.inner.variant())));
        self.annotations = annotations.map(Arc::new);
        Ok(())
    }

    /// Gives the text of each move, for pickles.
    fn _move_texts(&self) -> PyResult<Vec<String>> {
        let routes = self.inner.routes().or_raise()?;
        Ok(routes.iter().map(ToString::to_string).collect())
    }
}
