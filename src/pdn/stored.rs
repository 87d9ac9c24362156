//! One game's place among the bytes of a file, so that it can be replaced and nothing else touched.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8};

use super::{ReadOptions, Reader, Record};
use crate::text::{Code, Diagnostic, Location, Result, encode, line_end_of, printable, utf16_of};

/// What is needed to find a game again, however the file around it has changed.
#[derive(Clone)]
pub(crate) struct Bookmark {
    /// From 1.
    pub number: u64,
    text: String,
    /// As the file had it. Its text is a guess if its encoding is, and these are not.
    bytes: Vec<u8>,
    form: Form,
}

/// How text is stored in one part of a file.
#[derive(Clone, Copy)]
struct Form {
    encoding: &'static Encoding,
    line_end: &'static str,
    /// The encoding that it was read in, if writing it in `encoding` rests on that guess.
    doubt: Option<&'static Encoding>,
}

/// A file with one game put in.
pub(crate) struct Updated {
    pub bytes: Vec<u8>,
    pub bookmark: Bookmark,
    /// The encoding that the game was read in, if that is a guess and the game is now in another.
    pub doubt: Option<&'static Encoding>,
    /// Whether the game was added at the end.
    pub is_new: bool,
}

/// The bytes of a PDN file.
pub(crate) struct StoredGames<'a> {
    name: &'a str,
    bytes: &'a [u8],
    utf16: Option<&'static Encoding>,
}

impl<'a> StoredGames<'a> {
    pub fn new(name: &'a str, bytes: &'a [u8]) -> Self {
        Self {
            name,
            bytes,
            utf16: utf16_of(bytes),
        }
    }

    /// Game number `wanted`, or else the last.
    pub fn choose(&self, wanted: Option<u64>, options: ReadOptions) -> Result<(Record, Bookmark)> {
        let mut reader = Reader::with_options(self.name, self.bytes, options)?;
        let record = reader.choose(wanted)?;
        let bookmark = self
            .locate(&record, reader.guessed_encoding(), &mut Cursor::new(self))
            .1;
        Ok((record, bookmark))
    }

    /// Puts `text` in place of the game at `bookmark`. If there is none, or that game has been
    /// changed, adds it.
    pub fn with_game(&self, bookmark: Option<&Bookmark>, text: &str) -> Result<Updated> {
        let mut reader = Reader::with_options(
            self.name,
            self.bytes,
            ReadOptions {
                skips_guess: true,
                ..ReadOptions::default()
            },
        )?;
        let mut cursor = Cursor::new(self);
        let mut survey = Survey::default();
        let mut nearest: Option<(Range<usize>, Bookmark)> = None;
        while let Some(record) = reader.next_game()? {
            survey.add(&record);
            // Games before it may have come or gone, so of equal games it is the nearest to its old
            // number.
            let Some(wanted) =
                bookmark.filter(|wanted| has_same_digits(&wanted.text, &record.source.text))
            else {
                continue;
            };
            let (span, mut found) = self.locate(&record, reader.guessed_encoding(), &mut cursor);
            if found.bytes == wanted.bytes {
                found.form = wanted.form;
            }
            let distance = |bookmark: &Bookmark| bookmark.number.abs_diff(wanted.number);
            let is_nearer = nearest
                .as_ref()
                .is_none_or(|(_, best)| distance(&found) < distance(best));
            if is_nearer && (found.bytes == wanted.bytes || found.text == wanted.text) {
                nearest = Some((span, found));
            }
        }
        match nearest {
            Some((span, old)) => Ok(self.spliced(span, old.number, old.form, text)),
            None => self.appended(&survey, text),
        }
    }

    fn appended(&self, survey: &Survey, text: &str) -> Result<Updated> {
        let encoding = self.utf16.unwrap_or(UTF_8);
        let old = encoding.decode(self.bytes).0;
        let gap = match old.trim() {
            "" => "",
            _ if !survey.is_pdn(self.name, old.len()) => {
                let message = format!(
                    "cannot write `{}`: it is already there, and is not PDN",
                    printable(self.name)
                );
                let fault = Diagnostic::error(Code::Unwritable, message).in_file(self.name);
                return Err(fault.help("choose another file").into());
            }
            _ if survey.is_last_ended && old.ends_with(['\n', '\r']) => "\n",
            _ if survey.is_last_ended => "\n\n",
            _ => "\n*\n\n",
        };
        let form = Form {
            encoding,
            line_end: line_end_of(&old),
            doubt: None,
        };
        let bytes = [self.bytes, &form.stored(gap).0, &form.stored("\n").0].concat();
        let start = self.bytes.len() + form.stored(gap).0.len();
        let longer = StoredGames {
            bytes: &bytes,
            ..*self
        };
        Ok(Updated {
            is_new: true,
            ..longer.spliced(start..start, survey.games + 1, form, text)
        })
    }

    fn spliced(&self, span: Range<usize>, number: u64, form: Form, text: &str) -> Updated {
        let text = text.trim();
        let (own, form) = form.stored(text);
        let before = &self.bytes[..span.start];
        let after = &self.bytes[span.end..];
        // The encoding is told line by line, so a game that changes its own must share no line with
        // another.
        let gap = |neighbour: Option<&u8>| {
            let shares_line = neighbour.is_some_and(|byte| !b"\r\n".contains(byte));
            if shares_line && form.doubt.is_some() && self.utf16.is_none() {
                form.line_end.as_bytes()
            } else {
                b""
            }
        };
        let bytes = [before, gap(before.last()), &own, gap(after.first()), after].concat();
        let bookmark = Bookmark {
            number,
            text: text.to_owned(),
            bytes: own,
            form: Form {
                doubt: None,
                ..form
            },
        };
        Updated {
            bytes,
            bookmark,
            doubt: form.doubt,
            is_new: false,
        }
    }

    fn locate(
        &self,
        record: &Record,
        guess: Option<&'static Encoding>,
        cursor: &mut Cursor<'_>,
    ) -> (Range<usize>, Bookmark) {
        let text = record.source.text.trim_end();
        let [start, end] = [0, text.len()].map(|offset| {
            let Location { line, column } = record.source.place(offset..offset).start();
            cursor.offset_of(line, column, guess)
        });
        let bytes = &self.bytes[start..end];
        let certain = self
            .utf16
            .or(str::from_utf8(bytes).is_ok().then_some(UTF_8));
        let encoding = certain.or(guess).unwrap_or(UTF_8);
        let (read, has_losses) = encoding.decode_without_bom_handling(bytes);
        let line_end = if read.contains(['\r', '\n']) {
            line_end_of(&read)
        } else {
            line_end_of(&encoding.decode_without_bom_handling(self.bytes).0)
        };
        // Text that goes back into the encoding it was read in loses nothing, even if the guess is
        // wrong.
        let goes_back = !has_losses
            && read
                .lines()
                .flat_map(|line| line.split('\r'))
                .eq(text.lines());
        let form = if goes_back || self.utf16.is_some() {
            Form {
                encoding,
                line_end,
                doubt: has_losses.then_some(encoding),
            }
        } else {
            Form {
                encoding: UTF_8,
                line_end,
                doubt: Some(encoding),
            }
        };
        (
            start..end,
            Bookmark {
                number: record.number,
                text: text.to_owned(),
                bytes: bytes.to_vec(),
                form,
            },
        )
    }
}

impl Form {
    /// Text that the encoding cannot hold is stored as UTF-8, which is told line by line.
    fn stored(self, text: &str) -> (Vec<u8>, Self) {
        let text = text.replace('\n', self.line_end);
        match encode(&text, self.encoding) {
            Some(bytes) => (bytes, self),
            None => (
                text.into_bytes(),
                Self {
                    encoding: UTF_8,
                    doubt: Some(self.encoding),
                    ..self
                },
            ),
        }
    }
}

/// Whether two texts could be the same bytes, read under different guesses.
fn has_same_digits(one: &str, other: &str) -> bool {
    one.bytes()
        .filter(u8::is_ascii_digit)
        .eq(other.bytes().filter(u8::is_ascii_digit))
}

/// What the games of a file say of it as a whole.
#[derive(Default)]
struct Survey {
    games: u64,
    plain_games: u64,
    stray_bytes: usize,
    is_last_ended: bool,
}

impl Survey {
    fn add(&mut self, record: &Record) {
        self.games += 1;
        self.plain_games += u64::from(record.is_plainly_pdn());
        self.stray_bytes += record.stray_bytes;
        self.is_last_ended = record.terminator.is_some();
    }

    /// A page of prose or a program may quote a game, and a PDN file may hold much prose. The name
    /// of the file settles that.
    fn is_pdn(&self, name: &str, bytes: usize) -> bool {
        let is_named_so = name.to_lowercase().ends_with(".pdn");
        self.plain_games > 0 && (is_named_so || 4 * self.stray_bytes < bytes)
    }
}

/// Turns lines and columns, which must be asked for in order, into offsets in the file.
struct Cursor<'a> {
    games: &'a StoredGames<'a>,
    line: usize,
    /// Where that line starts.
    offset: usize,
}

impl<'a> Cursor<'a> {
    fn new(games: &'a StoredGames<'a>) -> Self {
        Self {
            games,
            line: 1,
            offset: Encoding::for_bom(games.bytes).map_or(0, |(_, length)| length),
        }
    }

    fn offset_of(&mut self, line: usize, column: usize, guess: Option<&'static Encoding>) -> usize {
        while self.line < line {
            self.offset = self.line_end().end;
            self.line += 1;
        }
        let bytes = &self.games.bytes[self.offset..self.line_end().start];
        let encoding = self
            .games
            .utf16
            .or(guess.filter(|_| str::from_utf8(bytes).is_err()))
            .unwrap_or(UTF_8);
        let mut decoder = encoding.new_decoder_without_bom_handling();
        let mut text = String::with_capacity(32);
        let mut letters = 0;
        for (index, &byte) in bytes.iter().enumerate() {
            if letters + 1 >= column {
                return self.offset + index;
            }
            let _ = decoder.decode_to_string(&[byte], &mut text, false);
            letters += text.drain(..).count();
        }
        self.offset + bytes.len()
    }

    /// The bytes that end this line, which for the last line are none.
    fn line_end(&self) -> Range<usize> {
        let bytes = self.games.bytes;
        let stored = |end| encode(end, self.games.utf16.unwrap_or(UTF_8)).unwrap_or_default();
        let ends = ["\r\n", "\r", "\n"].map(stored);
        let mut starts = (self.offset..bytes.len()).step_by(ends[2].len());
        let end_at = |start: usize| {
            ends.iter()
                .find(|end| bytes[start..].starts_with(end))
                .map(|end| start..start + end.len())
        };
        starts.find_map(end_at).unwrap_or(bytes.len()..bytes.len())
    }
}
