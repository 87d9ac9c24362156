//! Finds one game's place among the bytes of a file, so that it can be replaced and nothing else
//! touched.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8};

use super::{ReadOptions, Reader, Record};
use crate::diagnostics::{
    Code, Decoded, Diagnostic, Location, Result, decode, encode, line_end_of, printable, quote,
};

/// A bookmark is what is needed to find a game again, however the file around it has changed.
#[derive(Clone)]
pub(crate) struct Bookmark {
    /// Games are numbered from 1.
    pub number: u64,
    text: String,
    /// The file had the game as these bytes. Its text is a guess if its encoding is, and these are
    /// not.
    bytes: Vec<u8>,
    /// This encoding gave `text`. The guess may change as the file does.
    encoding: &'static Encoding,
}

/// An update is a file with one game put in.
pub(crate) struct Updated {
    pub bytes: Vec<u8>,
    pub bookmark: Bookmark,
    /// The file's encoding is here if it may be wrong and the game's new bytes rest on it.
    pub doubt: Option<&'static Encoding>,
    /// The game was added at the end.
    pub is_new: bool,
}

/// Stored games are the bytes of a PDN file.
pub(crate) struct StoredGames<'a> {
    name: &'a str,
    bytes: &'a [u8],
    decoded: Decoded,
}

impl<'a> StoredGames<'a> {
    /// Decodes the bytes. Without an `encoding`, one is worked out from them.
    pub fn new(name: &'a str, bytes: &'a [u8], encoding: Option<&'static Encoding>) -> Self {
        Self {
            name,
            bytes,
            decoded: decode(bytes, encoding),
        }
    }

    /// Gives game number `wanted`, or else the last.
    pub fn choose(&self, wanted: Option<u64>, skips_guess: bool) -> Result<(Record, Bookmark)> {
        let record = self.reader(skips_guess)?.choose(wanted)?;
        let (_, bookmark) = self.locate(&record, &mut OffsetFinder::new(self));
        Ok((record, bookmark))
    }

    /// Puts `text` in place of the game at `bookmark`. If there is none, or that game has been
    /// changed, adds it.
    pub fn with_game(&self, bookmark: Option<&Bookmark>, text: &str) -> Result<Updated> {
        let mut reader = self.reader(true)?;
        let mut offsets = OffsetFinder::new(self);
        let mut summary = FileSummary::default();
        let mut nearest: Option<(Range<usize>, Bookmark)> = None;
        while let Some(record) = reader.next_game()? {
            summary.add(&record);
            // Games before it may have come or gone, so of equal games it is the nearest to its old
            // number.
            let Some(wanted) =
                bookmark.filter(|wanted| has_same_digits(&wanted.text, &record.source.text))
            else {
                continue;
            };
            let (span, mut found) = self.locate(&record, &mut offsets);
            if found.bytes == wanted.bytes {
                found.encoding = wanted.encoding;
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
            Some((span, old)) => self.replaced(span, &old, text.trim()),
            None => self.appended(&summary, text.trim()),
        }
    }

    fn reader(&self, skips_guess: bool) -> Result<Reader<'_>> {
        let options = ReadOptions {
            encoding: Some(UTF_8),
            skips_guess,
            ..ReadOptions::default()
        };
        Reader::with_options(self.name, self.decoded.text.as_bytes(), options)
    }

    fn replaced(&self, span: Range<usize>, old: &Bookmark, text: &str) -> Result<Updated> {
        // A game of one line takes the file's line ends.
        let own = old.encoding.decode_without_bom_handling(&old.bytes).0;
        let model = if own.contains(['\r', '\n']) {
            &*own
        } else {
            &self.decoded.text
        };
        let bytes = self.stored(text, old.encoding, line_end_of(model))?;
        Ok(Updated {
            bytes: [&self.bytes[..span.start], &bytes, &self.bytes[span.end..]].concat(),
            doubt: self.doubt_of(&old.bytes, &bytes),
            bookmark: Bookmark {
                text: text.to_owned(),
                bytes,
                ..*old
            },
            is_new: false,
        })
    }

    fn appended(&self, summary: &FileSummary, text: &str) -> Result<Updated> {
        let (old, encoding) = (&self.decoded.text, self.decoded.encoding);
        let gap = match old.trim() {
            "" => "",
            _ if !summary.is_pdn(self.name, old.len()) => {
                let error = self.unwritable("it is already there, and is not PDN");
                return Err(error.help("choose another file").into());
            }
            _ if summary.is_last_ended && old.ends_with(['\n', '\r']) => "\n",
            _ if summary.is_last_ended => "\n\n",
            _ => "\n*\n\n",
        };
        let stored = |text| self.stored(text, encoding, line_end_of(old));
        let bytes = stored(text)?;
        Ok(Updated {
            bytes: [self.bytes, &stored(gap)?, &bytes, &stored("\n")?].concat(),
            doubt: self.doubt_of(b"", &bytes),
            bookmark: Bookmark {
                number: summary.games + 1,
                text: text.to_owned(),
                bytes,
                encoding,
            },
            is_new: true,
        })
    }

    /// Gives the bytes of `text`. A file has one encoding, so text that does not fit it is refused.
    fn stored(&self, text: &str, encoding: &'static Encoding, line_end: &str) -> Result<Vec<u8>> {
        encode(&text.replace('\n', line_end), encoding).ok_or_else(|| {
            let mut letters = text.chars().map(String::from);
            let unfit = letters.find(|letter| encode(letter, encoding).is_none());
            let why = format!(
                "it was read as {}, which has no {}",
                encoding.name(),
                quote(&unfit.unwrap_or_default())
            );
            let help = "choose another file, or first write this one again as UTF-8";
            self.unwritable(&why).help(help).into()
        })
    }

    /// Gives the encoding if a wrong guess could do harm. It does none to a game whose bytes
    /// outside ASCII all go back as they were.
    fn doubt_of(&self, old: &[u8], new: &[u8]) -> Option<&'static Encoding> {
        let [old, new] = [old, new].map(|bytes| bytes.iter().filter(|byte| !byte.is_ascii()));
        self.decoded.doubt.filter(|_| !old.eq(new))
    }

    fn unwritable(&self, why: &str) -> Diagnostic {
        let message = format!("cannot write `{}`: {why}", printable(self.name));
        Diagnostic::error(Code::Unwritable, message).in_file(self.name)
    }

    fn locate(&self, record: &Record, offsets: &mut OffsetFinder<'_>) -> (Range<usize>, Bookmark) {
        let text = record.source.text.trim_end();
        let [start, end] = [0, text.len()]
            .map(|offset| offsets.offset_of(record.source.span(offset..offset).start()));
        let bookmark = Bookmark {
            number: record.number,
            text: text.to_owned(),
            bytes: self.bytes[start..end].to_vec(),
            encoding: self.decoded.encoding,
        };
        (start..end, bookmark)
    }
}

/// Says whether two texts could be the same bytes, read under different guesses.
fn has_same_digits(one: &str, other: &str) -> bool {
    one.bytes()
        .filter(u8::is_ascii_digit)
        .eq(other.bytes().filter(u8::is_ascii_digit))
}

/// A summary is what the games of a file say of it as a whole.
#[derive(Default)]
struct FileSummary {
    games: u64,
    plain_games: u64,
    stray_bytes: usize,
    is_last_ended: bool,
}

impl FileSummary {
    fn add(&mut self, record: &Record) {
        self.games += 1;
        self.plain_games += u64::from(record.is_plainly_pdn());
        self.stray_bytes += record.stray_bytes;
        self.is_last_ended = record.terminator.is_some();
    }

    /// Says whether the file is PDN. A page of prose or a program may quote a game, and a PDN file
    /// may hold much prose. The name of the file settles that.
    fn is_pdn(&self, name: &str, bytes: usize) -> bool {
        let is_named_so = name.to_lowercase().ends_with(".pdn");
        self.plain_games > 0 && (is_named_so || 4 * self.stray_bytes < bytes)
    }
}

/// An offset finder turns lines and columns, which must be asked for in order, into offsets in the
/// file.
struct OffsetFinder<'a> {
    games: &'a StoredGames<'a>,
    line: usize,
    /// That line starts at this offset.
    offset: usize,
}

impl<'a> OffsetFinder<'a> {
    fn new(games: &'a StoredGames<'a>) -> Self {
        Self {
            games,
            line: 1,
            offset: Encoding::for_bom(games.bytes).map_or(0, |(_, length)| length),
        }
    }

    fn offset_of(&mut self, Location { line, column }: Location) -> usize {
        while self.line < line {
            self.offset = self.line_end().end;
            self.line += 1;
        }
        let bytes = &self.games.bytes[self.offset..self.line_end().start];
        let encoding = self.games.decoded.encoding;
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

    /// Gives the bytes that end this line, which for the last line are none.
    fn line_end(&self) -> Range<usize> {
        let bytes = self.games.bytes;
        let stored = |end| encode(end, self.games.decoded.encoding).unwrap_or_default();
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
