//! Reads the games of a stream, one at a time, in bounded memory.

use std::{
    fmt,
    fs::File,
    io::{BufRead, Read},
    path::Path,
    sync::Arc,
};

use encoding_rs::Encoding;

use super::{
    Record,
    guess::{Guesser, SAMPLE_GAMES, is_of_a_recorded_variant},
    identity::VariantCache,
    lexer::MoveForms,
    notices::Notices,
    parser::parse,
    tag,
};
use crate::diagnostics::{
    Code, Diagnostic, Lines, Location, Result, Source, count, looks_binary, printable, unreadable,
};

pub(super) const MAX_GAME_BYTES: usize = 1 << 20;

/// These options say how a stream is to be read.
#[derive(Clone, Copy, Default)]
pub(crate) struct ReadOptions {
    /// Without an encoding, one is worked out from the bytes.
    pub encoding: Option<&'static Encoding>,
    /// The caller knows the variant, or has no need of it, so none is guessed.
    pub skips_guess: bool,
    /// If the caller knows the variant, these are its forms of moves.
    pub forms: Option<MoveForms>,
    /// Only the game of this number is given.
    pub only: Option<u64>,
}

/// A reader gives the games of a PDN stream, one at a time, in a few megabytes however long it is.
///
/// The encoding is worked out from the bytes. A game that is malformed is still a [`Record`], whose
/// replay has the error. The iterator itself fails only if the stream does, and then ends.
pub struct Reader<'a> {
    name: String,
    lines: Lines<'a>,
    options: ReadOptions,
    /// From `offset` on, the window holds more than a whole game, or else all that is left.
    window: String,
    offset: usize,
    /// `offset` is at this place in the file.
    at: Location,
    is_exhausted: bool,
    games_read: u64,
    /// This text follows the last game, and is part of none.
    remainder: String,
    guesser: Guesser,
    variants: VariantCache,
    notices: Notices,
}

impl Record {
    pub(super) fn too_large(&self) -> Diagnostic {
        Diagnostic::error(
            Code::FileTooLarge,
            "this game is larger than the limit of 1 MiB",
        )
        .at(&self.source.span(0..0), "it starts here")
    }
}

impl<'a> Reader<'a> {
    /// Reads the file at `path`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let file = File::open(path).map_err(|cause| unreadable(path, &cause))?;
        Self::with_options(&path.display().to_string(), file, ReadOptions::default())
    }

    /// Reads any stream, such as `text.as_bytes()`. It fails if that is not text.
    pub fn new(input: impl BufRead + Send + 'a) -> Result<Self> {
        Self::with_options("the PDN", input, ReadOptions::default())
    }

    /// Reads a stream that diagnostics call `name`.
    pub(crate) fn with_options(
        name: &str,
        input: impl Read + Send + 'a,
        options: ReadOptions,
    ) -> Result<Self> {
        let mut reader = Self {
            name: name.to_owned(),
            lines: Lines::new(input, options.encoding),
            options,
            window: String::new(),
            offset: 0,
            at: Location::FIRST,
            is_exhausted: false,
            games_read: 0,
            remainder: String::new(),
            guesser: Guesser::default(),
            variants: VariantCache::default(),
            notices: Notices::default(),
        };
        reader.fill()?;
        let start = &reader.window[..reader.window.floor_char_boundary(4096)];
        // Old files are padded with zeros.
        if looks_binary(
            Some(start.trim_end_matches('\0'))
                .filter(|text| !text.is_empty())
                .unwrap_or(start),
        ) {
            let error = Diagnostic::error(
                Code::NotText,
                format!("`{}` is not a text file", printable(name)),
            );
            return Err(error.in_file(name).help("export the games as PDN").into());
        }
        Ok(reader)
    }

    pub(crate) fn next_game(&mut self) -> Result<Option<Record>> {
        let only = self.options.only;
        while only.is_none_or(|only| self.games_read < only) {
            let Some(mut record) = self.next_record()? else {
                break;
            };
            if only.is_none_or(|only| only == record.number) {
                self.notices.add_to(&mut record);
                return Ok(Some(record));
            }
        }
        Ok(None)
    }

    fn next_record(&mut self) -> Result<Option<Record>> {
        loop {
            self.fill()?;
            let rest = &self.window[self.offset..];
            self.advance(rest.len() - rest.trim_start().len());
            self.fill()?;
            let rest = &self.window[self.offset..];
            if rest.is_empty() {
                return Ok(None);
            }
            let mut record = self.parse_in_its_forms(rest);
            self.advance(record.source.text.len());
            if record.source.text.len() > MAX_GAME_BYTES {
                self.refuse_oversized(&mut record)?;
            }
            if !record.is_game() {
                self.remainder += &record.source.text;
                continue;
            }
            self.games_read += 1;
            record.number = self.games_read;
            if !self.options.skips_guess {
                record.guess = self
                    .guesser
                    .guess(&record, || games_at_start(&self.window[self.offset..]));
            }
            return Ok(Some(record));
        }
    }

    /// Reads the game that `text` starts with, in the forms of moves that its variant has. If that is
    /// not known, PDN's own forms are taken wherever they make a legal game.
    fn parse_in_its_forms(&self, text: &str) -> Record {
        let parse = |forms| parse_first(text, forms, &self.name, self.at);
        if let Some(forms) = self.options.forms {
            return parse(forms);
        }
        let record = parse(MoveForms::All);
        if !record.has_added_forms {
            return record;
        }
        let standard = parse(MoveForms::Standard);
        let readings = self.variants.readings(&record).unwrap_or_default();
        let is_standard = match readings.first() {
            Some(variant) => MoveForms::of(variant) == MoveForms::Standard,
            None => is_of_a_recorded_variant(&standard),
        };
        if is_standard { standard } else { record }
    }

    /// Gives text after the last game that is part of none. It is known once every game has been
    /// read.
    pub(crate) fn remainder(&self) -> String {
        crate::diagnostics::as_plain_text(&self.remainder)
            .trim()
            .to_owned()
    }

    /// Gives the encoding that the text so far was read in, if it may be wrong.
    pub(crate) fn doubt(&self) -> Option<&'static Encoding> {
        self.lines.doubt()
    }

    /// Reads to the end, and gives game number `wanted`, or else the last.
    pub(crate) fn choose(&mut self, wanted: Option<u64>) -> Result<Record> {
        let mut chosen = None;
        while let Some(record) = self.next_record()? {
            if wanted.is_none_or(|wanted| wanted == record.number) {
                chosen = Some(record);
            }
        }
        let mut chosen = chosen.ok_or_else(|| self.missing_game(wanted))?;
        self.notices.add_to(&mut chosen);
        Ok(chosen)
    }

    pub(crate) fn games_read(&self) -> u64 {
        self.games_read
    }

    /// Makes the error for a stream that has ended without the game that is wanted.
    pub(crate) fn missing_game(&self, wanted: Option<u64>) -> Diagnostic {
        let (what, help) = match wanted.filter(|_| self.games_read > 0) {
            Some(wanted) => (
                format!("no game {wanted}"),
                format!("it holds {}", count(self.games_read, "game")),
            ),
            None => (
                "no game".to_owned(),
                "a game is tags such as [Event \"...\"], then moves such as 1. 32-28".to_owned(),
            ),
        };
        Diagnostic::error(
            Code::NoGames,
            format!("`{}` holds {what}", printable(&self.name)),
        )
        .in_file(&self.name)
        .help(help)
    }

    fn refuse_oversized(&mut self, record: &mut Record) -> Result<()> {
        record.error = Some(record.too_large().help("reading goes on at the next tags"));
        record.line.clear();
        record.warnings.clear();
        loop {
            self.fill()?;
            let rest = &self.window[self.offset..];
            let next = tag::next_line_of_tags(rest);
            let is_last = self.is_exhausted;
            // The end of the window is looked at again, since a tag may straddle it.
            self.advance(next.unwrap_or(if is_last {
                rest.len()
            } else {
                rest.floor_char_boundary(rest.len() - 256)
            }));
            if next.is_some() || is_last {
                return Ok(());
            }
        }
    }

    fn advance(&mut self, bytes: usize) {
        self.at = self
            .at
            .after(&self.window[self.offset..self.offset + bytes]);
        self.offset += bytes;
    }

    fn fill(&mut self) -> Result<()> {
        if self.is_exhausted || self.window.len() - self.offset > MAX_GAME_BYTES {
            return Ok(());
        }
        self.window.drain(..std::mem::take(&mut self.offset));
        while !self.is_exhausted && self.window.len() <= 2 * MAX_GAME_BYTES {
            self.is_exhausted = !self
                .lines
                .append_piece(&mut self.window)
                .map_err(|cause| unreadable(Path::new(&self.name), &cause))?;
        }
        Ok(())
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.next_game();
        if next.is_err() {
            self.is_exhausted = true;
            self.offset = self.window.len();
        }
        next.transpose()
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Reader").field(&self.name).finish()
    }
}

/// Reads a little past the limit on a game's size, so that the caller can tell that it was passed.
fn parse_first(text: &str, forms: MoveForms, name: &str, start: Location) -> Record {
    let text = &text[..text.ceil_char_boundary(MAX_GAME_BYTES + 1)];
    parse(text, forms, |length| {
        Arc::new(Source {
            name: name.to_owned(),
            text: text[..length].to_owned(),
            start,
        })
    })
}

/// Gives the sample that a variant is guessed from.
fn games_at_start(text: &str) -> Vec<Record> {
    let mut rest = &text[..text.floor_char_boundary(MAX_GAME_BYTES / 2)];
    let is_cut = rest.len() < text.len();
    let mut games = Vec::new();
    while games.len() + 1 < SAMPLE_GAMES && !rest.is_empty() {
        let record = parse_first(rest, MoveForms::Standard, "", Location::FIRST);
        rest = &rest[record.source.text.len()..];
        if !(is_cut && rest.is_empty()) {
            games.push(record);
        }
    }
    games
}
