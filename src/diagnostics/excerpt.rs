//! Cuts the lines that a diagnostic labels out of their files, as source code for miette.

use std::{ops::Range, sync::Arc};

use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use super::{Location, Source, Span, printable};

/// A longer line is clipped around its first label, since nobody could read it.
const MAX_LINE_BYTES: usize = 160;
const CLIPPED_BYTES: usize = 100;
const BYTES_BEFORE_LABEL: usize = 40;

/// An excerpt holds labelled lines of any number of files, in one text that is safe to print.
#[derive(Debug, Default)]
pub(super) struct Excerpt {
    text: String,
    lines: Vec<ExcerptLine>,
    /// The labels have offsets into `text`.
    pub labels: Vec<LabeledSpan>,
}

#[derive(Debug)]
struct ExcerptLine {
    source: Arc<Source>,
    /// Says where the first character that is shown stands in its file.
    start: Location,
    /// The line takes up these bytes of the excerpt's text, its line end included.
    range: Range<usize>,
}

impl Excerpt {
    pub fn new(labels: &[(&Span, &str)]) -> Self {
        let mut excerpt = Self::default();
        let mut rest = labels.to_vec();
        while let Some(&(first, _)) = rest.first() {
            let same_file: Vec<_>;
            (same_file, rest) = rest.iter().partition(|(span, _)| span.is_in(&first.source));
            excerpt.add_file(&first.source, &same_file);
        }
        excerpt
    }

    /// Adds the labelled lines, and those next to them that lie between two labels.
    fn add_file(&mut self, source: &Arc<Source>, labels: &[(&Span, &str)]) {
        let numbers: Vec<usize> = labels.iter().map(|(span, _)| span.start().line).collect();
        let mut offset = 0;
        for (number, line) in (source.start.line..).zip(source.text.split('\n')) {
            if numbers.iter().all(|&it| it < number) {
                break;
            }
            if numbers.iter().any(|&it| it <= number)
                && numbers.iter().any(|it| it.abs_diff(number) <= 1)
            {
                self.add_line(source, number, offset..offset + line.len(), labels);
            }
            offset += line.len() + 1;
        }
    }

    /// Adds the bytes of `line`, with those of the file's `labels` that start in it.
    fn add_line(
        &mut self,
        source: &Arc<Source>,
        number: usize,
        line: Range<usize>,
        labels: &[(&Span, &str)],
    ) {
        let text = &source.text;
        let is_here = |span: &Span| (line.start..=line.end).contains(&span.range().start);
        let Range { mut start, mut end } = line;
        if line.len() > MAX_LINE_BYTES {
            if let Some((focus, _)) = labels.iter().find(|(span, _)| is_here(span)) {
                let wanted = focus.range().start.saturating_sub(BYTES_BEFORE_LABEL);
                start = text.floor_char_boundary(wanted.max(start));
            }
            end = text.floor_char_boundary(end.min(start + CLIPPED_BYTES));
        }
        let lead = if start > line.start { "…" } else { "" };
        let tail = if end < line.end { "…\n" } else { "\n" };

        let base = self.text.len();
        let shown = |to: usize| lead.to_owned() + &printable(&text[start..to.clamp(start, end)]);
        for (index, (span, label)) in labels.iter().enumerate().filter(|(_, it)| is_here(it.0)) {
            let range =
                base + shown(span.range().start).len()..base + shown(span.range().end).len();
            let label = Some(printable(label));
            self.labels.push(match index {
                0 => LabeledSpan::new_primary_with_span(label, range),
                _ => LabeledSpan::new_with_span(label, range),
            });
        }
        self.text += &(shown(end) + tail);
        let column = source.span(start..start).start().column - lead.chars().count();
        self.lines.push(ExcerptLine {
            source: Arc::clone(source),
            start: Location {
                line: number,
                column,
            },
            range: base..self.text.len(),
        });
    }

    /// Returns whether the lines at `first` and `last` are joined in their file by those between.
    fn is_unbroken(&self, first: usize, last: usize) -> bool {
        let (Some(top), Some(bottom)) = (self.lines.get(first), self.lines.get(last)) else {
            return false;
        };
        Arc::ptr_eq(&top.source, &bottom.source)
            && bottom.start.line - top.start.line == last - first
    }
}

impl SourceCode for Excerpt {
    /// Reads the lines around `span`. It fails across a gap, so miette draws each side on its own.
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        lines_before: usize,
        lines_after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let index_at = |offset| self.lines.partition_point(|line| line.range.end <= offset);
        let own = index_at(span.offset());
        let own_last = index_at(span.offset() + span.len());
        if !self.is_unbroken(own, own_last) {
            return Err(MietteError::OutOfBounds);
        }
        let (mut first, mut last) = (own, own_last);
        while own - first < lines_before && first > 0 && self.is_unbroken(first - 1, last) {
            first -= 1;
        }
        while last - own_last < lines_after && self.is_unbroken(first, last + 1) {
            last += 1;
        }
        let top = &self.lines[first];
        // With no context, miette expects the contents to start at the span.
        let start = if lines_before == 0 {
            span.offset()
        } else {
            top.range.start
        };
        let range = start..self.lines[last].range.end;
        let before = self.text.get(top.range.start..start);
        let Location { line, column } = top.start.after(before.ok_or(MietteError::OutOfBounds)?);
        Ok(Box::new(MietteSpanContents::new_named(
            printable(&top.source.name),
            self.text[range.clone()].as_bytes(),
            range.into(),
            line - 1,
            column - 1,
            last - first + 1,
        )))
    }
}
