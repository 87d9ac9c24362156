//! Opens a PDN file that is named on the command line.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use crate::{
    Variant,
    diagnostics::{Result, unreadable},
    front::input,
    jobs::Progress,
    pdn::{MoveForms, ReadOptions, Reader},
};

/// Opens a PDN file. Each byte read is a step of `progress`.
pub(super) fn open(
    path: &Path,
    options: ReadOptions,
    progress: &Progress,
) -> Result<Reader<'static>> {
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

/// Opens a PDN file whose games are of `rules`, or else of what their tags say.
pub(super) fn open_under(path: &Path, rules: Option<&Variant>) -> Result<Reader<'static>> {
    let options = ReadOptions {
        encoding: input::encoding(),
        skips_guess: rules.is_some(),
        forms: rules.map(MoveForms::of),
        only: None,
    };
    open(path, options, &Progress::new())
}

/// Reads as `open` does, from a file that is open already.
pub(super) fn read<'a>(
    path: &Path,
    file: impl Read + Send + 'a,
    options: ReadOptions,
    progress: &Progress,
) -> Result<Reader<'a>> {
    progress.begin(path.metadata().map_or(0, |found| found.len()));
    let input = Counted {
        file,
        progress: progress.clone(),
    };
    Reader::with_options(&path.display().to_string(), input, options)
}

struct Counted<R> {
    file: R,
    progress: Progress,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.file
            .read(bytes)
            .inspect(|&length| self.progress.advance(length as u64))
    }
}
