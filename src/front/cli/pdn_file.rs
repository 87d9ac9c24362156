//! Opens a PDN file that is named on the command line.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use crate::{
    diagnostics::{Result, unreadable},
    jobs::Progress,
    pdn::{ReadOptions, Reader},
};

/// Opens a PDN file. Each byte read is a step of `progress`.
pub(super) fn open<'a>(
    path: &Path,
    options: ReadOptions,
    progress: &'a Progress,
) -> Result<Reader<'a>> {
    if path == Path::new("-") {
        return Reader::with_options("standard input", io::stdin(), options);
    }
    read(
        path,
        File::open(path).map_err(|cause| unreadable(path, &cause))?,
        options,
        progress,
    )
}

/// Reads as `open` does, from a file that is open already.
pub(super) fn read<'a>(
    path: &Path,
    file: impl Read + Send + 'a,
    options: ReadOptions,
    progress: &'a Progress,
) -> Result<Reader<'a>> {
    progress.begin(path.metadata().map_or(0, |found| found.len()));
    let input = Counted { file, progress };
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
