//! A game kept in a PDN file as it is played, beside whatever else the file holds.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::{
    Game, Side,
    front::save::{self, unwritable},
    pdn::{Reader, Writer},
    text::{LEGACY_ENCODINGS, Result, utf16_without_mark},
};

pub(super) struct ScoreSheet {
    path: PathBuf,
    /// The game as it was when this sitting began.
    writer: Writer,
    /// This game's text in the file. The next save replaces it, and nothing else.
    saved: Option<String>,
}

impl ScoreSheet {
    pub fn new(path: &Path, writer: Writer, saved: Option<String>) -> Self {
        Self { path: path.to_owned(), writer, saved }
    }

    /// `winner` is as for `Writer::set_result`.
    pub fn save(&mut self, game: &Game, winner: Option<Option<Side>>) -> Result<()> {
        let mut writer = self.writer.clone();
        writer.follow(game)?;
        writer.set_result(game.variant(), winner);
        let text = writer.text().trim_end().to_owned();

        // Other games may be saved in this file meanwhile, so it is read again each time, under a lock where there is one.
        let folder = std::path::absolute(&self.path).ok().and_then(|path| File::open(path.parent()?).ok());
        let _lock = folder.filter(|folder| folder.lock().is_ok());
        let mut bytes = self.read()?;
        let forms = Form::likely_in(&bytes);
        let own = self.saved.as_deref().and_then(|saved| {
            forms.iter().find_map(|form| {
                let own = form.encode(saved);
                bytes.windows(own.len()).rposition(|window| window == own).map(|start| (start..start + own.len(), form))
            })
        });
        match own {
            Some((own, form)) => drop(bytes.splice(own, form.encode(&text))),
            None => {
                let separator = self.separator(&bytes)?;
                bytes.extend(forms[0].encode(&format!("{separator}{text}\n")));
            }
        }
        save::replace(&self.path, bytes)?;
        self.saved = Some(text);
        Ok(())
    }

    fn read(&self) -> Result<Vec<u8>> {
        match fs::metadata(&self.path) {
            Ok(found) if found.is_file() => fs::read(&self.path).map_err(|cause| unwritable(&self.path, &cause)),
            _ => Ok(Vec::new()),
        }
    }

    /// What must stand between the games in `bytes` and another. A file that is not PDN is refused.
    fn separator(&self, bytes: &[u8]) -> Result<&'static str> {
        if bytes.trim_ascii().is_empty() {
            return Ok("");
        }
        let mut reader = Reader::new(&self.path.display().to_string(), bytes, None)?;
        let mut last = None;
        while let Some(record) = reader.next_game()? {
            last = Some(record);
        }
        match last.filter(|record| !record.tags.is_empty() || record.terminator.is_some() || record.warnings.is_empty())
        {
            Some(record) if record.terminator.is_some() => Ok("\n"),
            Some(_) => Ok("\n*\n\n"),
            None => Err(unwritable(&self.path, &io::Error::other("it is already there, and is not PDN"))),
        }
    }
}

/// A way that text may be stored in a file.
struct Form {
    encoding: &'static Encoding,
    line_end: &'static str,
}

impl Form {
    /// The first is the one to add text in.
    fn likely_in(file: &[u8]) -> Vec<Self> {
        let wide = Encoding::for_bom(file)
            .map(|(encoding, _)| encoding)
            .filter(|&it| it != UTF_8)
            .or(utf16_without_mark(file));
        let encodings = wide.map_or_else(|| [&[UTF_8][..], &LEGACY_ENCODINGS].concat(), |wide| vec![wide]);
        let line_ends = if file.contains(&b'\r') { ["\r\n", "\r", "\n"].as_slice() } else { &["\n"] };
        encodings
            .into_iter()
            .flat_map(|encoding| line_ends.iter().map(move |line_end| Self { encoding, line_end }))
            .collect()
    }

    /// Text that the encoding cannot hold is written as UTF-8, which is read line by line.
    fn encode(&self, text: &str) -> Vec<u8> {
        let text = text.replace('\n', self.line_end);
        match self.encoding.encode(&text) {
            _ if self.encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ if self.encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            (bytes, _, false) => bytes.into_owned(),
            _ => text.into_bytes(),
        }
    }
}
