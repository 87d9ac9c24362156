//! Reads a file within a limit, and refuses one that is not text.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::Path,
    sync::Arc,
};

use encoding_rs::Encoding;

use super::{Code, Diagnostic, Source, decode, printable};

const MAX_FILE_BYTES: usize = 1 << 20;

pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    let read = || {
        if fs::metadata(path)?.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        read_rule_bytes(File::open(path)?)
    };
    read().map_err(|cause| unreadable(path, &cause))
}

pub(crate) fn read_rule_bytes(input: impl Read) -> io::Result<Vec<u8>> {
    read_just_past(input, MAX_FILE_BYTES as u64)
}

/// Reads a file, or returns `None` if it is larger than `megabytes`.
pub(crate) fn read_within(path: &Path, megabytes: u64) -> Result<Option<Vec<u8>>, Diagnostic> {
    let limit = megabytes << 20;
    let bytes = File::open(path)
        .and_then(|file| read_just_past(file, limit))
        .map_err(|cause| unreadable(path, &cause))?;
    Ok((bytes.len() as u64 <= limit).then_some(bytes))
}

/// Reads at most one byte past the limit, so that an endless file is refused as quickly as a large
/// one.
fn read_just_past(input: impl Read, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(limit + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(crate) fn unreadable(path: &Path, cause: &io::Error) -> Diagnostic {
    let name = path.display().to_string();
    let (why, help) = match cause.kind() {
        io::ErrorKind::NotFound => (
            "there is no such file".to_owned(),
            "check the spelling and the folder",
        ),
        io::ErrorKind::IsADirectory => ("it is a folder".to_owned(), "name a file inside it"),
        _ => (cause.to_string(), "check the file and its permissions"),
    };
    Diagnostic::error(
        Code::Unreadable,
        format!("cannot read `{}`: {why}", printable(&name)),
    )
    .in_file(name)
    .help(help)
}

pub(crate) fn looks_binary(text: &str) -> bool {
    text.contains('\0') || text.matches(is_control).count() > 8 + text.len() / 50
}

/// Returns `text` without what would make it look binary: the zeros that old files are padded with,
/// and other control characters if they are too many.
pub(crate) fn as_plain_text(text: &str) -> String {
    let text = text.replace('\0', " ");
    if looks_binary(&text) {
        text.replace(is_control, "\u{fffd}")
    } else {
        text
    }
}

fn is_control(letter: char) -> bool {
    letter.is_control() && !letter.is_whitespace()
}

impl Source {
    /// Decodes a rule file, in whatever encoding it has.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Arc<Self>, Diagnostic> {
        Self::decode_as(name, bytes, None)
    }

    /// Decodes a rule file, in `encoding` if it is not UTF-8.
    pub fn decode_as(
        name: &str,
        bytes: &[u8],
        encoding: Option<&'static Encoding>,
    ) -> Result<Arc<Self>, Diagnostic> {
        let refuse = |code, what: &str, help| {
            Err(
                Diagnostic::error(code, format!("`{}` {what}", printable(name)))
                    .in_file(name)
                    .help(help),
            )
        };
        if bytes.len() > MAX_FILE_BYTES {
            return refuse(
                Code::FileTooLarge,
                "is larger than the limit of 1 MiB",
                "a rule file is a page of text",
            );
        }
        let text = decode(bytes, encoding).text;
        if looks_binary(&text) {
            return refuse(
                Code::NotText,
                "is not a text file",
                "save it as plain text, in UTF-8",
            );
        }
        Ok(Self::new(name, &text))
    }
}
