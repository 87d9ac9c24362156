//! Reading a rule file, however it was saved.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::Path,
    sync::Arc,
};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{Code, Diagnostic, Source, printable};

const MAX_FILE_BYTES: usize = 1 << 20;

/// Reads at most one byte past the limit, so that an endless file is refused as quickly as a large one.
pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    let read = || {
        if fs::metadata(path)?.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    read().map_err(|cause| unreadable(path, &cause))
}

pub(crate) fn unreadable(path: &Path, cause: &io::Error) -> Diagnostic {
    let name = path.display().to_string();
    let (why, help) = match cause.kind() {
        io::ErrorKind::NotFound => ("there is no such file".to_owned(), "check the spelling and the folder"),
        io::ErrorKind::IsADirectory => ("it is a folder".to_owned(), "name a file inside it"),
        _ => (cause.to_string(), "check the file and its permissions"),
    };
    Diagnostic::error(Code::Unreadable, format!("cannot read `{}`: {why}", printable(&name))).in_file(name).help(help)
}

/// Recognises UTF-16 by the zero byte that goes with each ASCII character.
pub(crate) fn utf16_without_mark(bytes: &[u8]) -> Option<&'static Encoding> {
    let units = || bytes.chunks_exact(2).take(512);
    let mostly_ascii = |low: usize| {
        let ascii = units().filter(|unit| unit[1 - low] == 0 && (9..127).contains(&unit[low])).count();
        ascii * 3 > units().count()
    };
    [(0, UTF_16LE), (1, UTF_16BE)].into_iter().find(|&(low, _)| mostly_ascii(low)).map(|(_, encoding)| encoding)
}

pub(crate) fn looks_binary(text: &str) -> bool {
    let controls = text.chars().filter(|&letter| letter.is_control() && !letter.is_whitespace()).count();
    text.contains('\0') || controls > 8 + text.len() / 50
}

impl Source {
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Arc<Self>, Diagnostic> {
        let refuse = |code, what: &str, help| {
            Err(Diagnostic::error(code, format!("`{}` {what}", printable(name))).in_file(name).help(help))
        };
        if bytes.len() > MAX_FILE_BYTES {
            return refuse(Code::FileTooLarge, "is larger than the limit of 1 MiB", "a rule file is a page of text");
        }
        let unmarked = match utf16_without_mark(bytes) {
            Some(utf16) => utf16,
            None if str::from_utf8(bytes).is_ok() => UTF_8,
            None => WINDOWS_1252,
        };
        let (text, ..) = unmarked.decode(bytes);
        if looks_binary(&text) {
            return refuse(Code::NotText, "is not a text file", "save it as plain text, in UTF-8");
        }
        Ok(Self::new(name, &text))
    }
}
