//! One game as its file has it, before any move is judged.

use std::{ops::Range, sync::Arc};

use super::lexer::read_result;
use crate::text::{Code, Diagnostic, Source};

pub(crate) struct Record {
    /// The game's own text, which every span is in.
    pub source: Arc<Source>,
    pub tags: Vec<Tag>,
    pub line: Vec<Item>,
    /// The number written before the first move.
    pub first_number: Option<usize>,
    /// The result or `*` that ends it.
    pub terminator: Option<Range<usize>>,
    /// What makes it unreadable from some point on.
    pub fault: Option<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
}

pub(crate) struct Tag {
    pub name: String,
    pub value: String,
    pub span: Range<usize>,
}

pub(crate) enum Item {
    Move(Range<usize>),
    /// `!?` or `$3`
    Mark(Range<usize>),
    /// The text of a comment, of prose in brackets, or of stray words.
    Comment(Range<usize>),
    /// The span takes in the brackets.
    Variation(Vec<Item>, Range<usize>),
    /// The `FEN "..."` between two slashes.
    Setup(Range<usize>),
}

impl Record {
    /// The first tag of that name, in any letter case, that says something.
    pub fn tag(&self, name: &str) -> Option<&Tag> {
        self.tags.iter().find(|tag| tag.name.eq_ignore_ascii_case(name) && !matches!(tag.value.trim(), "" | "?" | "-"))
    }

    pub fn value(&self, name: &str) -> Option<&str> {
        self.tag(name).map(|tag| tag.value.trim())
    }

    pub fn text(&self, span: &Range<usize>) -> &str {
        &self.source.text[span.clone()]
    }

    pub fn moves(&self) -> impl Iterator<Item = &Range<usize>> {
        self.line.iter().filter_map(|item| if let Item::Move(span) = item { Some(span) } else { None })
    }

    /// The result after the moves, as PDN spells it.
    pub fn closing_result(&self) -> Option<String> {
        let text = self.text(self.terminator.as_ref()?);
        (text != "*").then(|| read_result(text).map_or(text, |(result, _)| result).to_owned())
    }

    /// A warning, if the tag and the result after the moves disagree on who won.
    pub fn result_conflict(&self) -> Option<Diagnostic> {
        let (tag, closing) = (self.tag("Result")?, self.terminator.as_ref()?);
        let winner = |text| read_result(text)?.0.split_once('-').map(|(first, second)| first.cmp(second));
        (winner(tag.value.trim())? != winner(self.text(closing))?).then(|| {
            Diagnostic::warning(Code::ResultConflict, "this game has two different results")
                .at(&self.source.place(closing.clone()), "one here")
                .at(&self.source.place(tag.span.clone()), "and another here")
                .help("the tag's is the one used")
        })
    }

    /// The result in the tag, or else after the moves; `None` for a game that is not finished.
    pub fn result(&self) -> Option<String> {
        self.value("Result").filter(|&result| result != "*").map(str::to_owned).or_else(|| self.closing_result())
    }
}
