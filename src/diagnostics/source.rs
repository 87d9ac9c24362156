//! Defines a decoded file, and spans and locations in it.

use std::{fmt, ops::Range, sync::Arc};

/// A source is text with a name to show in diagnostics. Every line ends in `\n`.
#[derive(Debug)]
pub(crate) struct Source {
    pub name: String,
    pub text: String,
    /// Says where `text` starts in its file.
    pub start: Location,
}

/// A location is a point in a file. It does not depend on the file's encoding or line ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Location {
    /// Lines count from 1.
    pub line: usize,
    /// Columns count characters, from 1.
    pub column: usize,
}

impl Location {
    pub(crate) const FIRST: Self = Self { line: 1, column: 1 };

    /// Returns the location after `text`, if `text` starts here.
    pub(crate) fn after(self, text: &str) -> Self {
        match text.rsplit_once('\n') {
            Some((_, last_line)) => Self {
                line: self.line + text.bytes().filter(|&byte| byte == b'\n').count(),
                column: last_line.chars().count() + 1,
            },
            None => Self {
                column: self.column + text.chars().count(),
                ..self
            },
        }
    }
}

impl Source {
    pub fn new(name: impl Into<String>, text: &str) -> Arc<Self> {
        let text = text
            .trim_start_matches('\u{feff}')
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        Arc::new(Self {
            name: name.into(),
            text,
            start: Location::FIRST,
        })
    }

    pub fn span(self: &Arc<Self>, range: Range<usize>) -> Span {
        Span {
            source: Arc::clone(self),
            range,
        }
    }
}

/// A span is a range of bytes in one source.
#[derive(Clone)]
pub(crate) struct Span {
    pub source: Arc<Source>,
    range: Range<usize>,
}

impl Span {
    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    pub fn text(&self) -> &str {
        &self.source.text[self.range.clone()]
    }

    /// Extends this span to the end of `last`.
    pub fn to(&self, last: &Self) -> Self {
        self.source.span(self.range.start..last.range.end)
    }

    /// Narrows the span to the first whole `word` in it, in any letter case, if there is one.
    pub fn narrowed_to(&self, word: &str) -> Self {
        let mut start = self.range.start;
        let is_gap = |letter: char| !letter.is_alphanumeric() && letter != '-';
        for part in self.text().split_inclusive(is_gap) {
            if part.trim_end_matches(is_gap).eq_ignore_ascii_case(word) {
                return self.source.span(start..start + word.len());
            }
            start += part.len();
        }
        self.clone()
    }

    pub fn is_in(&self, source: &Arc<Source>) -> bool {
        Arc::ptr_eq(&self.source, source)
    }

    pub fn start(&self) -> Location {
        self.source
            .start
            .after(&self.source.text[..self.range.start])
    }

    pub fn end(&self) -> Location {
        self.source.start.after(&self.source.text[..self.range.end])
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Location { line, column } = self.start();
        write!(out, "{}:{}:{}", self.source.name, line, column)
    }
}
