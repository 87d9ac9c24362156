//! A decoded file, and places in it.

use std::{fmt, ops::Range, sync::Arc};

/// Text with a name to show in diagnostics. Every line ends in `\n`.
#[derive(Debug)]
pub(crate) struct Source {
    pub name: String,
    pub text: String,
    /// The line and column, from 1, at which `text` starts in its file.
    pub start: (usize, usize),
}

impl Source {
    pub fn new(name: impl Into<String>, text: &str) -> Arc<Self> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        Arc::new(Self { name: name.into(), text, start: (1, 1) })
    }

    pub fn place(self: &Arc<Self>, span: Range<usize>) -> Place {
        Place { source: Arc::clone(self), span }
    }
}

/// A stretch of a source.
#[derive(Clone)]
pub(crate) struct Place {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

impl Place {
    pub fn text(&self) -> &str {
        &self.source.text[self.span.clone()]
    }

    /// From the start of this place to the end of `last`.
    pub fn to(&self, last: &Self) -> Self {
        self.source.place(self.span.start..last.span.end)
    }

    pub fn is_in(&self, source: &Arc<Source>) -> bool {
        Arc::ptr_eq(&self.source, source)
    }

    pub fn line(&self) -> usize {
        self.source.start.0 + self.before().matches('\n').count()
    }

    /// Counted in characters, from 1.
    pub fn column(&self) -> usize {
        match self.before().rsplit_once('\n') {
            Some((_, line)) => line.chars().count() + 1,
            None => self.before().chars().count() + self.source.start.1,
        }
    }

    fn before(&self) -> &str {
        &self.source.text[..self.span.start]
    }
}

impl fmt::Debug for Place {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}:{}", self.source.name, self.line(), self.column())
    }
}
