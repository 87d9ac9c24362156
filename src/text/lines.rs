//! A stream of any length, read a line at a time, however it was saved.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{guess_encoding, utf16_of};

/// A longer line comes in pieces.
const PIECE_BYTES: usize = 1 << 16;
const LOOKAHEAD_BYTES: usize = 1 << 19;
/// Once a guess rests on this many letters outside ASCII, it stands for the rest of the stream.
const ENOUGH_EVIDENCE: usize = 200;

/// Each line is UTF-8 if it can be, since files are often pasted together from several sources.
pub(crate) struct Lines<'a> {
    input: BufReader<Box<dyn Read + Send + 'a>>,
    piece: Vec<u8>,
    is_after_return: bool,
    utf16: Option<&'static Encoding>,
    /// The latest guess at the encoding of the lines that are not UTF-8.
    guess: Option<&'static Encoding>,
    is_guess_final: bool,
    evidence: Vec<u8>,
}

impl<'a> Lines<'a> {
    /// Without an `encoding`, it is worked out from the bytes.
    pub fn new(
        mut input: impl BufRead + Send + 'a,
        encoding: Option<&'static Encoding>,
    ) -> io::Result<Self> {
        let utf16 = utf16_of(input.fill_buf()?).filter(|_| encoding.is_none());
        let encoding = encoding.or(utf16);
        let mut builder = DecodeReaderBytesBuilder::new();
        let decoded = builder
            .encoding(encoding)
            .bom_override(true)
            .utf8_passthru(true)
            .strip_bom(true)
            .build(input);
        let input =
            BufReader::with_capacity(LOOKAHEAD_BYTES, Box::new(decoded) as Box<dyn Read + Send>);
        Ok(Self {
            input,
            piece: Vec::new(),
            is_after_return: false,
            utf16,
            guess: None,
            is_guess_final: false,
            evidence: Vec::new(),
        })
    }

    #[cfg(feature = "cli")]
    pub fn stdin() -> io::Result<Self> {
        Self::new(BufReader::new(io::stdin()), None)
    }

    /// The encoding that has been guessed, if any line so far needed a guess.
    #[cfg(feature = "cli")]
    pub fn guess(&self) -> Option<&'static Encoding> {
        self.guess
    }

    /// The next line without its end, cut short a little past `limit` bytes.
    #[cfg(feature = "cli")]
    pub fn next_line(&mut self, limit: usize) -> io::Result<Option<String>> {
        let mut line = String::new();
        while self.append_piece(&mut line)? {
            if line.ends_with('\n') {
                line.pop();
                return Ok(Some(line));
            }
            line.truncate(line.ceil_char_boundary(limit + 1));
        }
        Ok(Some(line).filter(|line| !line.is_empty()))
    }

    /// Adds the next line with a plain `\n`, or a piece of a very long one. False at the end of the
    /// stream.
    pub fn append_piece(&mut self, text: &mut String) -> io::Result<bool> {
        self.read_piece()?;
        match str::from_utf8(&self.piece) {
            Ok(piece) => {
                // Bytes that were no UTF-16 after all have become this sign.
                self.guess = self.guess.or(self
                    .utf16
                    .filter(|_| piece.contains(char::REPLACEMENT_CHARACTER)));
                text.push_str(piece);
            }
            Err(_) => text.push_str(
                &self
                    .guess_again()
                    .decode_without_bom_handling(&self.piece)
                    .0,
            ),
        }
        Ok(!self.piece.is_empty())
    }

    fn read_piece(&mut self) -> io::Result<()> {
        self.piece.clear();
        loop {
            let bytes = self.input.fill_buf()?;
            if std::mem::take(&mut self.is_after_return) && bytes.first() == Some(&b'\n') {
                self.input.consume(1);
                continue;
            }
            // A long line is cut between two characters, unless it holds none.
            let room = PIECE_BYTES.saturating_sub(self.piece.len());
            let may_cut = |index: usize, byte: u8| {
                index >= room && (byte & 0xc0 != 0x80 || self.piece.len() + index > PIECE_BYTES + 4)
            };
            let end = bytes
                .iter()
                .enumerate()
                .position(|(index, &byte)| byte == b'\n' || byte == b'\r' || may_cut(index, byte));
            let taken = end.unwrap_or(bytes.len());
            let next = end.map(|end| bytes[end]);
            let is_line_end = matches!(next, Some(b'\n' | b'\r'));
            self.piece.extend(&bytes[..taken]);
            self.piece.extend(is_line_end.then_some(b'\n'));
            self.is_after_return = next == Some(b'\r');
            self.input.consume(taken + usize::from(is_line_end));
            if next.is_some() || taken == 0 {
                return Ok(());
            }
        }
    }

    /// A guess from the lines that are not UTF-8: those so far, and those already buffered.
    fn guess_again(&mut self) -> &'static Encoding {
        if let Some(encoding) = self.guess.filter(|_| self.is_guess_final) {
            return encoding;
        }
        self.evidence.extend(&self.piece);
        let ahead = self
            .input
            .buffer()
            .split_inclusive(|&byte| byte == b'\n' || byte == b'\r');
        let ahead = ahead
            .filter(|line| str::from_utf8(line).is_err())
            .flatten()
            .take(PIECE_BYTES);
        let sample: Vec<u8> = self.evidence.iter().chain(ahead).copied().collect();
        let letters = sample.iter().filter(|byte| !byte.is_ascii()).count();
        self.is_guess_final = sample.len() > PIECE_BYTES || letters >= ENOUGH_EVIDENCE;
        self.guess.insert(guess_encoding(&sample))
    }
}
