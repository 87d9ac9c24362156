//! A game kept in a PDN file as it is played, beside whatever else the file holds.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::{
    Game, Side,
    front::save::{self, unwritable},
    notation::pdn::{Reader, Writer},
    text::{Result, utf16_without_mark},
};

pub(super) struct ScoreSheet {
    path: PathBuf,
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
        self.writer.follow(game)?;
        self.writer.set_result(game.variant(), winner);
        let text = self.writer.text().trim_end().to_owned();

        // Other games may be saved in this file meanwhile, so it is read again each time, under a lock where there is one.
        let folder = std::path::absolute(&self.path).ok().and_then(|path| File::open(path.parent()?).ok());
        let _lock = folder.filter(|folder| folder.lock().is_ok());
        let mut bytes = self.read()?;
        let encode = encoder_for(&bytes);
        let own = self.saved.as_deref().map(&encode).and_then(|own| {
            let start = bytes.windows(own.len()).rposition(|window| window == own)?;
            Some(start..start + own.len())
        });
        match own {
            Some(own) => drop(bytes.splice(own, encode(&text))),
            None => {
                let separator = self.separator(&bytes)?;
                bytes.extend(encode(&format!("{separator}{text}\n")));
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

/// Writes text as `file` is written: UTF-16 if it is, and with its kind of line end.
fn encoder_for(file: &[u8]) -> impl Fn(&str) -> Vec<u8> + use<> {
    let encoding = Encoding::for_bom(file).map(|(encoding, _)| encoding).or(utf16_without_mark(file));
    let line_end = if file.contains(&b'\r') { "\r\n" } else { "\n" };
    move |text| match text.replace('\n', line_end) {
        text if encoding == Some(UTF_16LE) => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text if encoding == Some(UTF_16BE) => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text => text.into_bytes(),
    }
}
