//! The games of a stream, one at a time, in bounded memory.

use std::{io::BufRead, iter, path::Path, sync::Arc};

use encoding_rs::Encoding;

use super::{Record, parser::parse, tag};
use crate::text::{Code, Diagnostic, Lines, Result, Source, count, looks_binary, printable, unreadable};

const MAX_GAME_BYTES: usize = 1 << 20;

pub(crate) struct Reader<'a> {
    name: String,
    lines: Lines<'a>,
    /// From `offset` on it holds more than a whole game, or else all that is left.
    window: String,
    offset: usize,
    /// The line and column of `offset`.
    at: (usize, usize),
    is_exhausted: bool,
}

impl<'a> Reader<'a> {
    pub fn new(name: &str, input: impl BufRead + Send + 'a, encoding: Option<&'static Encoding>) -> Result<Self> {
        let lines = Lines::new(input, encoding).map_err(|cause| unreadable(Path::new(name), &cause))?;
        let mut reader =
            Self { name: name.to_owned(), lines, window: String::new(), offset: 0, at: (1, 1), is_exhausted: false };
        reader.fill()?;
        let start = &reader.window[..reader.window.floor_char_boundary(4096)];
        // Old files are padded with zeros.
        if looks_binary(Some(start.trim_end_matches('\0')).filter(|text| !text.is_empty()).unwrap_or(start)) {
            let fault = Diagnostic::error(Code::NotText, format!("`{}` is not a text file", printable(name)));
            return Err(fault.in_file(name).help("export the games as PDN").into());
        }
        Ok(reader)
    }

    /// Text with neither tags nor moves is no game, and is passed over.
    pub fn next_game(&mut self) -> Result<Option<Record>> {
        loop {
            self.fill()?;
            let rest = &self.window[self.offset..];
            self.advance(rest.len() - rest.trim_start().len());
            self.fill()?;
            let rest = &self.window[self.offset..];
            if rest.is_empty() {
                return Ok(None);
            }
            let text = &rest[..rest.ceil_char_boundary(MAX_GAME_BYTES + 1)];
            let mut record = parse(text, |length| {
                Arc::new(Source { name: self.name.clone(), text: text[..length].to_owned(), start: self.at })
            });
            self.advance(record.source.text.len());
            if record.source.text.len() > MAX_GAME_BYTES {
                self.refuse_oversized(&mut record)?;
            }
            if !record.tags.is_empty() || record.moves().next().is_some() || record.fault.is_some() {
                return Ok(Some(record));
            }
        }
    }

    /// Enough batches of games to share between threads, and few enough to keep in memory. None at the end.
    pub fn next_batches(&mut self) -> impl Iterator<Item = Result<Vec<Record>>> {
        const BATCHES: usize = 16;
        let mut bytes = 0;
        let next = move || {
            let batch = (bytes < MAX_GAME_BYTES).then(|| self.next_batch())?;
            bytes += batch.iter().flatten().map(|record| record.source.text.len()).sum::<usize>();
            Some(batch).filter(|batch| !batch.as_ref().is_ok_and(Vec::is_empty))
        };
        iter::from_fn(next).take(BATCHES)
    }

    /// Enough games to be worth a thread's turn at reading, and few enough to stay in its cache.
    fn next_batch(&mut self) -> Result<Vec<Record>> {
        const GAMES: usize = 64;
        const BYTES: usize = 1 << 16;
        let (mut games, mut bytes) = (Vec::new(), 0);
        while games.len() < GAMES
            && bytes < BYTES
            && let Some(record) = self.next_game()?
        {
            bytes += record.source.text.len();
            games.push(record);
        }
        Ok(games)
    }

    /// Game number `wanted`, or else the last; then its number, and the number of games.
    pub fn choose(mut self, wanted: Option<u64>) -> Result<(Record, u64, u64)> {
        let (mut chosen, mut games) = (None, 0);
        while let Some(record) = self.next_game()? {
            games += 1;
            if wanted.is_none_or(|wanted| wanted == games) {
                chosen = Some((record, games));
            }
        }
        chosen.map(|(record, number)| (record, number, games)).ok_or_else(|| self.missing_game(wanted, games).into())
    }

    /// For a stream that has ended after `games` games.
    pub fn missing_game(&self, wanted: Option<u64>, games: u64) -> Diagnostic {
        let (what, help) = match wanted.filter(|_| games > 0) {
            Some(wanted) => (format!("no game {wanted}"), format!("it holds {}", count(games as usize, "game"))),
            None => {
                ("no game".to_owned(), "a game is tags such as [Event \"...\"], then moves such as 1. 32-28".to_owned())
            }
        };
        Diagnostic::error(Code::NoGames, format!("`{}` holds {what}", printable(&self.name)))
            .in_file(&self.name)
            .help(help)
    }

    fn refuse_oversized(&mut self, record: &mut Record) -> Result<()> {
        let fault = Diagnostic::error(Code::FileTooLarge, "this game is larger than the limit of 1 MiB");
        record.fault =
            Some(fault.at(&record.source.place(0..0), "it starts here").help("reading goes on at the next tags"));
        record.line.clear();
        record.warnings.clear();
        loop {
            self.fill()?;
            let rest = &self.window[self.offset..];
            let (next, is_last) = (tag::next_line_of_tags(rest), self.is_exhausted);
            // The end of the window is looked at again, since a tag may straddle it.
            self.advance(next.unwrap_or(if is_last { rest.len() } else { rest.floor_char_boundary(rest.len() - 256) }));
            if next.is_some() || is_last {
                return Ok(());
            }
        }
    }

    fn advance(&mut self, bytes: usize) {
        let passed = &self.window[self.offset..self.offset + bytes];
        self.at = match passed.rsplit_once('\n') {
            Some((_, last)) => {
                (self.at.0 + passed.bytes().filter(|&byte| byte == b'\n').count(), last.chars().count() + 1)
            }
            None => (self.at.0, self.at.1 + passed.chars().count()),
        };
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
