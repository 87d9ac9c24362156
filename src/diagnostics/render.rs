//! Drawing a diagnostic with miette.

use std::{fmt, ops::Range, sync::Arc};

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents,
    SourceCode, SourceSpan, SpanContents,
};

use super::{Diagnostic, Severity, Source, diagnostic::SpanLabel, printable};

/// Longer lines are clipped around their labels: miette cannot draw very long ones, and nobody can
/// read them.
const MAX_LINE_BYTES: usize = 160;
const WRAP_WIDTH: usize = 110;

impl Diagnostic {
    pub(crate) fn render(&self, colour: bool) -> String {
        let details = &self.0;
        let style = match details.severity {
            Severity::Error => "31",
            Severity::Warning => "33",
        };
        let heading = format!("{}[{}]", self.severity_name(), self.code().name());
        let message = printable(&details.message);
        let mut out = if colour {
            format!("\x1b[1;{style}m{heading}\x1b[0m\x1b[1m: {message}\x1b[0m\n")
        } else {
            format!("{heading}: {message}\n")
        };

        // miette draws one source at a time, so an error that spans two files takes two snippets.
        let mut sources: Vec<&Arc<Source>> = Vec::new();
        for SpanLabel { span, .. } in &details.labels {
            if !sources.iter().any(|source| span.is_in(source)) {
                sources.push(&span.source);
            }
        }
        for source in sources {
            let labels: Vec<_> = details
                .labels
                .iter()
                .filter(|label| label.span.is_in(source))
                .collect();
            out += &Snippet::new(source, &labels).draw(colour);
        }
        for (index, line) in details
            .help
            .iter()
            .flat_map(|help| help.lines())
            .enumerate()
        {
            let lead = match index {
                0 if colour => "  \x1b[36mhelp:\x1b[0m",
                0 => "  help:",
                _ => "       ",
            };
            out += format!("{lead} {}", printable(line)).trim_end();
            out.push('\n');
        }
        out
    }
}

/// The labelled lines of one source, made safe to draw.
#[derive(Debug)]
struct Snippet {
    name: String,
    text: String,
    first_line: usize,
    /// The first label's real column, which clipping would hide from miette.
    column: usize,
    labels: Vec<LabeledSpan>,
}

struct LineLabel {
    /// From the start of its line.
    span: Range<usize>,
    text: String,
    is_first: bool,
}

impl Snippet {
    fn new(source: &Source, labels: &[&SpanLabel]) -> Self {
        let starts = || labels.iter().map(|label| label.span.range().start);
        let first = starts().min().unwrap_or(0);
        let last = starts().max().unwrap_or(0);
        let mut offset = source.text[..first]
            .rfind('\n')
            .map_or(0, |line_end| line_end + 1);
        let mut snippet = Self {
            name: printable(&source.name),
            text: String::new(),
            first_line: labels
                .iter()
                .map(|label| label.span.start().line)
                .min()
                .unwrap_or(1),
            column: labels[0].span.start().column,
            labels: Vec::new(),
        };
        for line in source.text[offset..].split('\n') {
            let here = labels
                .iter()
                .enumerate()
                .filter(|(_, it)| (offset..=offset + line.len()).contains(&it.span.range().start));
            let spans = here.map(|(index, SpanLabel { span, text })| LineLabel {
                span: span.range().start - offset..span.range().end - offset,
                text: printable(text),
                is_first: index == 0,
            });
            snippet.add_line(line, spans.collect());
            offset += line.len() + 1;
            if offset > last {
                break;
            }
        }
        snippet
    }

    fn add_line(&mut self, line: &str, labels: Vec<LineLabel>) {
        let focus = labels.first().map_or(0, |label| label.span.start);
        let start = if line.len() > MAX_LINE_BYTES {
            line.floor_char_boundary(focus.saturating_sub(40))
        } else {
            0
        };
        let end = line.floor_char_boundary(
            start
                + if line.len() > MAX_LINE_BYTES {
                    100
                } else {
                    line.len()
                },
        );
        if start > 0 {
            self.text.push('…');
        }
        let base = self.text.len();
        let shown = |offset: usize| base + printable(&line[start..offset.clamp(start, end)]).len();
        for LineLabel {
            span,
            text,
            is_first,
        } in labels
        {
            let span = shown(span.start)..shown(span.end);
            let make = if is_first {
                LabeledSpan::new_primary_with_span
            } else {
                LabeledSpan::new_with_span
            };
            self.labels.push(make(Some(text), span));
        }
        self.text += &printable(&line[start..end]);
        self.text += if end < line.len() { "…\n" } else { "\n" };
    }

    fn draw(&self, colour: bool) -> String {
        let theme = if colour {
            GraphicalTheme::unicode()
        } else {
            GraphicalTheme::unicode_nocolor()
        };
        let handler = GraphicalReportHandler::new_themed(theme)
            .with_width(WRAP_WIDTH)
            .with_links(false);
        let mut drawn = String::new();
        if handler.render_report(&mut drawn, self).is_err() {
            return format!("  at {}:{}:{}\n", self.name, self.first_line, self.column);
        }
        // The heading is ours, in rustc's form, so miette's empty one is dropped.
        drawn
            .lines()
            .skip_while(|line| !line.contains('╭'))
            .map(|line| line.trim_end().to_owned() + "\n")
            .collect()
    }
}

impl SourceCode for Snippet {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        lines_before: usize,
        lines_after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let part = self.text.read_span(span, lines_before, lines_after)?;
        // miette asks for no context only when it wants the line and column for the heading.
        let column = if lines_before == 0 {
            self.column - 1
        } else {
            part.column()
        };
        let line = part.line() + self.first_line - 1;
        let name = self.name.clone();
        Ok(Box::new(MietteSpanContents::new_named(
            name,
            part.data(),
            *part.span(),
            line,
            column,
            part.line_count(),
        )))
    }
}

impl fmt::Display for Snippet {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ok(())
    }
}

impl std::error::Error for Snippet {}

impl miette::Diagnostic for Snippet {
    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.labels.iter().cloned()))
    }
}
