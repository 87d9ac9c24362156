//! Lays text out in columns and paragraphs.

use unicode_width::UnicodeWidthStr;
/// Pads each cell to its column's width. A column whose index is in `right_aligned` holds numbers.
pub(super) fn table(rows: &[Vec<String>], right_aligned: impl Fn(usize) -> bool) -> String {
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell| cell.width())
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = (0..rows.iter().map(Vec::len).max().unwrap_or(0))
        .map(width)
        .collect();
    let line = |row: &Vec<String>| {
        let cells = row
            .iter()
            .zip(&widths)
            .enumerate()
            .map(|(column, (cell, &width))| {
                let padding = " ".repeat(width - cell.width());
                if right_aligned(column) {
                    padding + cell
                } else {
                    format!("{cell}{padding}")
                }
            });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

/// Wraps `text` to fit a narrow terminal. Lines after the first start with `indent` spaces, and the
/// first has that much less room.
pub(super) fn paragraph(text: &str, indent: usize) -> String {
    const WIDTH: usize = 80;
    let options = textwrap::Options::new(WIDTH - indent)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(false);
    textwrap::wrap(text, options).join(&format!("\n{:indent$}", ""))
}
