//! Defines one error or warning, and the report that collects them.

use std::{fmt, ops::Range};

use super::{Code, Location, Span};

const MAX_ERRORS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Severity {
    Error,
    Warning,
}

/// A diagnostic is an error or a warning: what is wrong, where, and how to mend it.
///
/// It displays as the command line prints it, with an excerpt of the file and without colour.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    pub severity: Severity,
    pub code: Code,
    pub message: String,
    /// The first label marks the span that the diagnostic is about.
    pub labels: Vec<SpanLabel>,
    /// Names the file, for an error of a whole file, which has no span.
    pub file: Option<String>,
    pub help: Option<String>,
    /// The likeliest fix comes first.
    pub fixes: Vec<Fix>,
}

/// A fix is an edit that a diagnostic suggests.
#[derive(Clone, Debug)]
pub(crate) struct Fix {
    pub span: Span,
    pub replacement: String,
}

/// A label is a remark on one span.
#[derive(Clone, Debug)]
struct SpanLabel {
    pub span: Span,
    pub text: String,
}

impl Diagnostic {
    /// Gives the kind of error. It displays as a stable name, such as `unknown-value`.
    pub fn code(&self) -> Code {
        self.0.code
    }

    /// Returns true for an error, and false for a warning.
    pub fn is_error(&self) -> bool {
        self.0.severity == Severity::Error
    }

    /// Says what is wrong, in one line. The wording may change between releases.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Says how to mend the error.
    pub fn advice(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// Returns the file that the error is in.
    pub fn file(&self) -> Option<&str> {
        self.primary_span()
            .map(|span| span.source.name.as_str())
            .or(self.0.file.as_deref())
    }

    /// Returns the line, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.primary_span().map(|span| span.start().line)
    }

    /// Returns the column, counted in characters from 1.
    pub fn column(&self) -> Option<usize> {
        self.primary_span().map(|span| span.start().column)
    }

    /// Locates the text that the diagnostic is about, from its first character to just past its
    /// last.
    ///
    /// ```
    /// use draughtsman::{Code, Location, Variant};
    ///
    /// let error = Variant::from_text("variant \"Typo\"\nextends rusian").unwrap_err();
    /// let error = &error.diagnostics()[0];
    /// assert_eq!(error.code(), Code::ExtendsNotFound);
    /// let at = |line, column| Location { line, column };
    /// assert_eq!(error.span(), Some(at(2, 9)..at(2, 15)));
    /// ```
    pub fn span(&self) -> Option<Range<Location>> {
        self.primary_span().map(|span| span.start()..span.end())
    }

    /// Lists the edits that may mend the error, the likeliest first. Each is a part of the file,
    /// and the text to put there.
    pub fn suggestions(&self) -> impl Iterator<Item = (Range<Location>, &str)> {
        let fixes = self.fixes().iter();
        fixes.map(|fix| (fix.span.start()..fix.span.end(), fix.replacement.as_str()))
    }

    pub(crate) fn error(code: Code, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Details {
            severity: Severity::Error,
            code,
            message,
            labels: Vec::new(),
            file: None,
            help: None,
            fixes: Vec::new(),
        }))
    }

    pub(crate) fn warning(code: Code, message: impl Into<String>) -> Self {
        Self::error(code, message).with_severity(Severity::Warning)
    }

    pub(crate) fn with_severity(mut self, severity: Severity) -> Self {
        self.0.severity = severity;
        self
    }

    /// Labels a span. The first call gives the diagnostic its line and column.
    pub(crate) fn at<'a>(
        mut self,
        span: impl Into<Option<&'a Span>>,
        label: impl Into<String>,
    ) -> Self {
        self.0.labels.extend(span.into().map(|span| SpanLabel {
            span: span.clone(),
            text: label.into(),
        }));
        self
    }

    /// Labels a span, and makes it the primary one.
    pub(crate) fn first_at(mut self, span: &Span, label: impl Into<String>) -> Self {
        self.0.labels.insert(
            0,
            SpanLabel {
                span: span.clone(),
                text: label.into(),
            },
        );
        self
    }

    pub(crate) fn in_file(mut self, name: impl Into<String>) -> Self {
        self.0.file = Some(name.into());
        self
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Advises writing `meant` at `span`, which an editor can then do.
    pub(crate) fn suggest(self, span: &Span, meant: &str) -> Self {
        self.help(format!("did you mean `{meant}`?"))
            .with_fix(span, meant)
    }

    pub(crate) fn with_fix(mut self, span: &Span, replacement: &str) -> Self {
        self.0.fixes.push(Fix {
            span: span.clone(),
            replacement: replacement.to_owned(),
        });
        self
    }

    pub(crate) fn fixes(&self) -> &[Fix] {
        &self.0.fixes
    }

    pub(crate) fn more_help(self, line: impl fmt::Display) -> Self {
        let help = self
            .advice()
            .map_or(line.to_string(), |earlier| format!("{earlier}\n{line}"));
        self.help(help)
    }

    /// Says where it arose, for input that has no file to point into.
    pub(crate) fn within(mut self, context: impl fmt::Display) -> Self {
        self.0.message = format!("{context}: {}", self.0.message);
        self
    }

    pub(crate) fn severity_name(&self) -> &'static str {
        match self.0.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
        }
    }

    /// Returns the text of the primary label.
    pub(crate) fn label(&self) -> Option<&str> {
        self.0.labels.first().map(|label| label.text.as_str())
    }

    /// Lists each span with the text of its label.
    pub(crate) fn labels(&self) -> impl Iterator<Item = (&Span, &str)> {
        let labels = self.0.labels.iter();
        labels.map(|label| (&label.span, label.text.as_str()))
    }

    pub(crate) fn spans(&self) -> impl Iterator<Item = &Span> {
        self.0.labels.iter().map(|label| &label.span)
    }

    fn reading_order(&self) -> (Option<&str>, Option<usize>) {
        (
            self.file(),
            self.primary_span().map(|span| span.range().start),
        )
    }

    fn primary_span(&self) -> Option<&Span> {
        self.spans().next()
    }

    /// Makes the first span that `is_preferred` the primary one.
    pub(crate) fn preferring(mut self, is_preferred: impl Fn(&Span) -> bool) -> Self {
        if let Some(index) = self
            .0
            .labels
            .iter()
            .position(|label| is_preferred(&label.span))
        {
            self.0.labels[..=index].rotate_right(1);
        }
        self
    }
}

/// A report collects the diagnostics of one file and its parents, up to the limit on errors.
#[derive(Default)]
pub(crate) struct Report {
    diagnostics: Vec<Diagnostic>,
    errors: usize,
}

impl Report {
    pub fn add(&mut self, diagnostic: Diagnostic) {
        self.errors += usize::from(diagnostic.is_error());
        if !self.is_full() {
            let order = diagnostic.reading_order();
            let index = self
                .diagnostics
                .partition_point(|it| it.reading_order() <= order);
            self.diagnostics.insert(index, diagnostic);
        }
    }

    pub fn errors(&self) -> usize {
        self.errors
    }

    /// Returns whether the limit is passed, so that looking for more errors is wasted work.
    pub fn is_full(&self) -> bool {
        self.errors > MAX_ERRORS
    }

    /// Returns the diagnostics in reading order, file by file.
    pub fn finish(self) -> Vec<Diagnostic> {
        let is_full = self.is_full();
        let mut diagnostics = self.diagnostics;
        if is_full {
            let mut notice =
                Diagnostic::error(Code::TooManyErrors, "stopped at the limit of 100 errors")
                    .help("mend these first; is this really a rule file?");
            notice.0.file = diagnostics
                .last()
                .and_then(Diagnostic::file)
                .map(str::to_owned);
            diagnostics.push(notice);
        }
        diagnostics
    }
}
