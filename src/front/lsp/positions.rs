//! Converts between offsets in a source and an editor's lines and UTF-16 columns.

use std::{ops, sync::Arc};

use line_index::{LineIndex, TextSize, WideEncoding};
use lsp_types::{Position, Range};

use crate::{diagnostics::Source, ide::byte_offset};

pub(super) struct PositionMap {
    source: Arc<Source>,
    lines: LineIndex,
    /// The editor counts this many BOMs in the first line, which a source leaves out.
    boms: u32,
}

impl PositionMap {
    /// Indexes `text` as the editor has it. Offsets are into the source that it gives.
    pub fn new(text: &str) -> Self {
        let source = Source::new("", text);
        Self {
            lines: LineIndex::new(&source.text),
            boms: text.chars().take_while(|&it| it == '\u{feff}').count() as u32,
            source,
        }
    }

    pub fn range(&self, range: &ops::Range<usize>) -> Range {
        Range::new(self.position(range.start), self.position(range.end))
    }

    /// Returns the range of all that the editor has.
    pub fn whole(&self) -> Range {
        Range::new(Position::default(), self.position(self.source.text.len()))
    }

    fn position(&self, offset: usize) -> Position {
        let narrow = self.lines.try_line_col(TextSize::new(offset as u32));
        let wide = narrow.and_then(|it| self.lines.to_wide(WideEncoding::Utf16, it));
        wide.map_or_else(Position::default, |it| {
            Position::new(it.line, it.col + self.boms_in(it.line))
        })
    }

    /// Converts a position to an offset. A position past the end of its line is that end, and one
    /// inside a character follows it.
    pub fn offset(&self, position: Position) -> usize {
        let Some(line) = self.lines.line(position.line) else {
            return self.source.text.len();
        };
        let units = position
            .character
            .saturating_sub(self.boms_in(position.line));
        let text = self.source.text[line].trim_end_matches('\n');
        usize::from(line.start()) + byte_offset(text, units as usize)
    }

    fn boms_in(&self, line: u32) -> u32 {
        if line == 0 { self.boms } else { 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_are_in_utf16_whatever_the_line_ends() {
        let positions = PositionMap::new("\u{feff}a\r\né\u{1F600}b\rc");
        let cases = [
            (0, 0, 1),
            (1, 0, 2),
            (2, 1, 0),
            (4, 1, 1),
            (8, 1, 3),
            (10, 2, 0),
        ];
        for (offset, line, column) in cases {
            assert_eq!(positions.position(offset), Position::new(line, column));
            assert_eq!(positions.offset(Position::new(line, column)), offset);
        }
    }

    #[test]
    fn a_position_that_is_not_in_the_text_is_moved_into_it() {
        let positions = PositionMap::new("\u{1F600}\nab");
        let offset = |line, column| positions.offset(Position::new(line, column));
        assert_eq!([offset(0, 1), offset(0, 99), offset(7, 0)], [4, 4, 7]);
    }
}
