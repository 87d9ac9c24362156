//! Reads a stream of any length a line at a time, whatever its line ends.

use std::io::{self, Read};

use encoding_rs::Encoding;

use super::encoding::Decoder;

/// `Lines` yields decoded text in which every line ends in a plain `\n`.
pub(crate) struct Lines<'a> {
    decoder: Decoder<'a>,
    /// This text is decoded, and is still to be given from `offset` on.
    piece: String,
    offset: usize,
    is_after_return: bool,
}

impl<'a> Lines<'a> {
    /// Reads `input` in `encoding`, or else in one that is worked out from the bytes.
    pub fn new(input: impl Read + Send + 'a, encoding: Option<&'static Encoding>) -> Self {
        Self::of(Decoder::new(input, encoding))
    }

    /// Reads standard input, no further than the line that is asked for.
    pub fn stdin(encoding: Option<&'static Encoding>) -> Self {
        Self::of(Decoder::new(io::stdin(), encoding).in_dialogue())
    }

    fn of(decoder: Decoder<'a>) -> Self {
        Self {
            decoder,
            piece: String::new(),
            offset: 0,
            is_after_return: false,
        }
    }

    /// Returns the encoding of the text so far, if it may be wrong.
    pub fn doubt(&self) -> Option<&'static Encoding> {
        self.decoder.doubt()
    }

    /// Reads the next line without its end, cut short a little past `limit` bytes.
    pub fn next_line(&mut self, limit: usize) -> io::Result<Option<String>> {
        let mut line = String::new();
        while self.fill()? {
            let rest = &self.piece[self.offset..];
            let end = rest.find('\n');
            line += &rest[..end.unwrap_or(rest.len())];
            line.truncate(line.ceil_char_boundary(limit + 1));
            self.offset += end.map_or(rest.len(), |end| end + 1);
            if end.is_some() {
                return Ok(Some(line));
            }
        }
        Ok(Some(line).filter(|line| !line.is_empty()))
    }

    /// Appends the next piece of text, which may end within a line. Returns false at the end of the
    /// stream.
    pub fn append_piece(&mut self, text: &mut String) -> io::Result<bool> {
        let has_more = self.fill()?;
        *text += &self.piece[self.offset..];
        self.offset = self.piece.len();
        Ok(has_more)
    }

    /// Decodes more, if all has been given. Returns false if there is no more.
    fn fill(&mut self) -> io::Result<bool> {
        while self.offset == self.piece.len() {
            let mut text = String::new();
            if !self.decoder.append(&mut text)? {
                return Ok(false);
            }
            if text.is_empty() {
                continue;
            }
            self.offset = usize::from(self.is_after_return && text.starts_with('\n'));
            self.is_after_return = text.ends_with('\r');
            self.piece = match text.contains('\r') {
                true => text.replace("\r\n", "\n").replace('\r', "\n"),
                false => text,
            };
        }
        Ok(true)
    }
}

/// Returns the first kind of line end in `text`.
pub(crate) fn line_end_of(text: &str) -> &'static str {
    match text.find(['\r', '\n']).map(|start| &text[start..]) {
        Some(rest) if rest.starts_with("\r\n") => "\r\n",
        Some(rest) if rest.starts_with('\r') => "\r",
        _ => "\n",
    }
}

#[test]
fn a_line_end_may_come_in_two_reads() {
    let input = b"a\r".chain(&b"\n"[..]).chain(&b"\nb\r\rc"[..]);
    let (mut lines, mut text) = (Lines::new(input, None), String::new());
    while lines.append_piece(&mut text).unwrap() {}
    assert_eq!(text, "a\n\nb\n\nc");
}
