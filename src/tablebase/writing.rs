//! Turns a solved table into its files.

use std::{
    fs::{self, File},
    hint::select_unpredictable,
    io::{self, BufWriter, Write},
    ops::Range,
    path::Path,
    sync::OnceLock,
};

use super::{
    codec::{BLOCK_SYMBOLS, compress},
    file::Header,
    summary::Totals,
    symbols::Contents,
};
use crate::{
    Progress, Side,
    diagnostics::{Code, Diagnostic, Error, Result, printable},
    endgame::{Cell, Cells},
    envelope::Owner,
    jobs::in_parallel,
};

/// A solved table is the cells of one ending, with what its files need to know of them.
pub(super) struct SolvedTable<'a> {
    /// The header has no totals and no blocks yet.
    pub header: Header,
    pub cells: &'a Cells,
    pub omits_captures: bool,
    /// Counts the placements for which a number stands. Without it, each stands for one.
    pub placements_at: Option<&'a (dyn Fn(usize) -> u16 + Sync)>,
}

impl SolvedTable<'_> {
    fn numbers_of(&self, block: usize, all: usize) -> Range<usize> {
        block * BLOCK_SYMBOLS..all.min((block + 1) * BLOCK_SYMBOLS)
    }

    pub fn blocks(&self) -> usize {
        (self.header.symbols as usize).div_ceil(BLOCK_SYMBOLS)
    }

    /// Lists the symbols of one block.
    pub fn symbols(&self, block: usize, contents: Contents) -> Vec<u16> {
        let numbers = self.numbers_of(block, self.header.symbols as usize);
        // With the cells copied out first, the compiler makes the second loop one of vectors.
        let mut cells = Vec::with_capacity(numbers.len());
        cells.extend(numbers.map(|number| {
            let is_omitted = self.omits_captures & self.cells.can_capture(number);
            select_unpredictable(is_omitted, Cell::NONE, self.cells.get(number))
        }));
        cells.iter().map(|&cell| contents.symbol(cell)).collect()
    }

    /// Counts its positions, on rayon's current thread pool.
    pub fn totals(&self, progress: &Progress) -> Result<Totals> {
        let parts = vec![OnceLock::new(); self.cells.len().div_ceil(BLOCK_SYMBOLS)];
        in_parallel(0..parts.len(), &|block| {
            let mut totals = Totals::default();
            for number in self.numbers_of(block, self.cells.len()) {
                let (side, cell) = (
                    Side::BOTH[usize::from(2 * number >= self.cells.len())],
                    self.cells.get(number),
                );
                if cell != Cell::NONE {
                    let placements = self.placements_at.map_or(1, |count| count(number));
                    totals.add(
                        side,
                        number,
                        cell,
                        self.cells.can_capture(number),
                        placements,
                    );
                }
            }
            parts[block].get_or_init(|| totals);
            progress.unless_cancelled()
        })?;
        let mut totals = Totals::default();
        parts
            .iter()
            .flat_map(OnceLock::get)
            .for_each(|part| totals.extend(part));
        Ok(totals)
    }

    /// Compresses it on rayon's current thread pool, and writes it to `path`.
    pub fn write(
        &self,
        path: &Path,
        contents: Contents,
        owner: &Owner,
        progress: &Progress,
    ) -> Result<()> {
        let blocks = vec![OnceLock::new(); self.blocks()];
        in_parallel(0..blocks.len(), &|block| {
            blocks[block].get_or_init(|| compress(&self.symbols(block, contents)));
            progress.unless_cancelled()
        })?;
        let blocks = Vec::from_iter(blocks.into_iter().flat_map(OnceLock::into_inner));
        let header = Header {
            blocks: blocks
                .iter()
                .map(|it| (it.len() as u32, crc32fast::hash(it)))
                .collect(),
            ..self.header.clone()
        };
        let envelope = contents.format().write(owner, &header)?;
        let written = write_whole(path, &|out| {
            out.write_all(&envelope)?;
            blocks.iter().try_for_each(|block| out.write_all(block))?;
            out.write_all(&(envelope.len() as u32).to_le_bytes())
        });
        written.map_err(|cause| unwritable(path, &cause))
    }
}

/// Makes the file at `path`, unless there is one. It is written under another name and renamed once it is on the
/// disk, so a build that is killed leaves no half of a file, and the next one writes over what it has left.
fn write_whole(path: &Path, write: &dyn Fn(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let unfinished = path.with_added_extension("part");
    let file = File::options()
        .write(true)
        .create(true)
        .truncate(false)
        .open(&unfinished)?;
    // Two builds may come to the same file at once. Some network drives have no locks.
    let _ = file.lock();
    let finish = || {
        file.set_len(0)?;
        let mut out = BufWriter::new(&file);
        write(&mut out)?;
        out.flush()?;
        file.sync_all()?;
        fs::rename(&unfinished, path)
    };
    let finished = if path.exists() { Ok(()) } else { finish() };
    let _ = fs::remove_file(&unfinished);
    finished
}

pub(super) fn unwritable(path: &Path, cause: &io::Error) -> Error {
    let name = path.display().to_string();
    Diagnostic::error(
        Code::Unwritable,
        format!("cannot write `{}`: {cause}", printable(&name)),
    )
    .in_file(name)
    .help("check the folder, its permissions and the room on the disk")
    .into()
}
