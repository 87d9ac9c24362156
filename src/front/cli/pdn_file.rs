//! Opens a PDN file that is named on the command line.

use std::{
    fs::File,
    io::{self, BufReader, Read},
    path::Path,
};

use encoding_rs::Encoding;

use crate::{
    pdn::{ReadOptions, Reader},
    text::{Result, unreadable},
    work::Progress,
};

/// Each byte read is a step of `progress`.
pub(super) fn open<'a>(
    path: &Path,
    options: ReadOptions,
    progress: &'a Progress,
) -> Result<Reader<'a>> {
    if path == Path::new("-") {
        return Reader::with_options("standard input", BufReader::new(io::stdin()), options);
    }
    read(
        path,
        File::open(path).map_err(|cause| unreadable(path, &cause))?,
        options,
        progress,
    )
}

/// As `open`, for a file that is open already.
pub(super) fn read<'a>(
    path: &Path,
    file: impl Read + Send + 'a,
    options: ReadOptions,
    progress: &'a Progress,
) -> Result<Reader<'a>> {
    progress.begin(path.metadata().map_or(0, |found| found.len()));
    let input = BufReader::with_capacity(1 << 16, Counted { file, progress });
    Reader::with_options(&path.display().to_string(), input, options)
}

struct Counted<'a, R> {
    file: R,
    progress: &'a Progress,
}

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.file
            .read(bytes)
            .inspect(|&length| self.progress.advance(length as u64))
    }
}

pub(super) fn encoding(name: &str) -> Result<&'static Encoding, String> {
    let known = [name, &name.replace(['-', '_'], "")]
        .into_iter()
        .find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()));
    known.ok_or("write a name such as utf-8, utf-16, latin1, windows-1251 or koi8-r".to_owned())
}
