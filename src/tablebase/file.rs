//! Reads one file of a tablebase in place, and believes no part of it before that has passed its checksum.
//!
//! A file is a header in an [envelope](crate::envelope), then its compressed blocks, and then the length of
//! that envelope in four bytes, low byte first.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::{
    cache::Caches,
    codec::{BLOCK_SYMBOLS, Block},
    summary::Totals,
    symbols::{Contents, REMEDY},
};
use crate::{
    Variant,
    diagnostics::{Code, Diagnostic, Error, Result, printable, unreadable},
    endgame::{Materials, TransformSet},
    envelope::Owner,
    rules::{Kind, Material, RulesOfPlay},
};

/// So many bytes hold the first line of any file, which names its kind and its version.
const HEADING_BYTES: u64 = 64;
/// No file has an army of more pieces than this.
const MAX_ARMY: u16 = 31;

/// A header says what a file holds, and where.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Header {
    /// Counts the pieces of each `Side` and `Kind`.
    pub pieces: [[u8; Kind::COUNT]; 2],
    /// The index of its positions is folded along these.
    pub transforms: TransformSet,
    /// Counts the first numbers of that index, for which it has symbols.
    pub symbols: u64,
    /// Says whether a win that it calls late is proved to be late.
    pub is_exact: bool,
    pub totals: Totals,
    /// Holds the length and the CRC-32 of each block.
    pub blocks: Vec<(u32, u32)>,
}

/// A table file is one that has a sound header, and the length which that says.
pub(super) struct TableFile {
    pub path: PathBuf,
    pub header: Header,
    pub contents: Contents,
    /// Holds where each block starts.
    starts: Vec<u64>,
    pub bytes: u64,
    caches: Arc<Caches>,
    first_key: usize,
}

/// Identifies all the rules that bear on a tablebase. The setup and `repetition` do not.
pub(super) fn owner(variant: &Variant) -> Owner {
    let rules = variant.rules_of_play().canonical();
    let RulesOfPlay { setup, first, .. } = rules.without_start_or_draws();
    let rules = RulesOfPlay {
        setup,
        first,
        repetition: None,
        ..rules
    };
    Owner::new(rules.fingerprint(), variant)
}

/// Names an ending in a few letters, as `2k1m-1k`. The named kinds are `a` to `d`, in the order of their blocks.
pub(super) fn short_name(materials: Materials) -> String {
    let army = |army: Material| {
        let kinds = Kind::ALL
            .into_iter()
            .zip(['m', 'k', 'a', 'b', 'c', 'd'])
            .rev();
        let present = kinds.filter(|&(kind, _)| army.of(kind) > 0);
        String::from_iter(present.map(|(kind, letter)| format!("{}{letter}", army.of(kind))))
    };
    format!("{}-{}", army(materials[0]), army(materials[1]))
}

/// Gives the end of the name of each file of `owner`, so that one folder can hold those of many rules.
pub(super) fn suffix(owner: &Owner, contents: Contents) -> String {
    format!(".{:08x}.{}", owner.fingerprint() >> 32, contents.word())
}

pub(super) fn file_name(owner: &Owner, materials: Materials, contents: Contents) -> String {
    short_name(materials) + &suffix(owner, contents)
}

impl Header {
    pub fn materials(&self) -> Materials {
        self.pieces.map(|counts| {
            let mut army = Material::default();
            for (kind, count) in Kind::ALL.into_iter().zip(counts) {
                *army.of_mut(kind) = count.into();
            }
            army
        })
    }
}

/// Reads the owner and the header of the file at `path`, with the lengths of its envelope and of all of it.
pub(super) fn read_header(path: &Path, contents: Contents) -> Result<(Owner, Header, [u64; 2])> {
    let format = contents.format();
    let read = || -> io::Result<_> {
        let mut file = File::open(path)?;
        let length = file.metadata()?.len();
        let mut last = [0; 4];
        if length >= 4 {
            file.seek(SeekFrom::End(-4))?;
            file.read_exact(&mut last)?;
            file.rewind()?;
        }
        let stated = Some(u32::from_le_bytes(last).into())
            .filter(|&it| it < length.min(format.max_megabytes << 20));
        let mut envelope = Vec::new();
        file.take(stated.unwrap_or(0).max(HEADING_BYTES))
            .read_to_end(&mut envelope)?;
        Ok((envelope, length))
    };
    let (envelope, length) = read().map_err(|cause| {
        unreadable(path, &cause).help("check that it is a file, and its permissions")
    })?;
    let with_advice = |error: Error| match error.first().advice() {
        Some(_) => error,
        None => error.first().clone().help(REMEDY).into(),
    };
    let (owner, header) = format
        .read(&path.display().to_string(), &envelope)
        .map_err(with_advice)?;
    Ok((owner, header, [envelope.len() as u64, length]))
}

impl TableFile {
    /// Opens the file at `path`, unless it is damaged, or is not what its name says for `owner`.
    pub fn open(
        path: &Path,
        contents: Contents,
        owner: &Owner,
        caches: &Arc<Caches>,
    ) -> Result<Self> {
        let (its_owner, header, [mut start, bytes]) = read_header(path, contents)?;
        if !its_owner.plays_as(owner) {
            let refusal = its_owner.refusal(&path.display().to_string(), owner);
            return Err(refusal.help(REMEDY).into());
        }
        let mut starts = Vec::with_capacity(header.blocks.len());
        for &(length, _) in &header.blocks {
            starts.push(start);
            start += u64::from(length);
        }
        let first_key = caches.of(contents).new_keys(starts.len());
        let file = Self {
            path: path.to_owned(),
            header,
            contents,
            starts,
            bytes,
            caches: Arc::clone(caches),
            first_key,
        };
        let materials = file.header.materials();
        let is_sound = start + 4 == bytes
            && file.header.symbols.div_ceil(BLOCK_SYMBOLS as u64) == file.starts.len() as u64
            && materials
                .iter()
                .all(|army| (1..=MAX_ARMY).contains(&army.pieces()));
        if !is_sound {
            return Err(file.damaged());
        }
        let name = file_name(owner, materials, contents);
        if path.file_name().is_none_or(|it| *it != *name) {
            return Err(file.refusal(&format!("holds another ending, that of `{name}`")));
        }
        Ok(file)
    }

    /// Gives the symbol of the position that has `number`, which must be below the header's count.
    #[inline(always)]
    pub fn symbol(&self, number: usize) -> Result<u16> {
        let (nth, index) = (number / BLOCK_SYMBOLS, number % BLOCK_SYMBOLS);
        self.caches
            .of(self.contents)
            .symbol(self.first_key + nth, index, || self.block(nth))
    }

    /// Reads and unpacks one block. The file is opened anew, since a set may have more files than a program
    /// may hold open.
    #[cold]
    pub fn block(&self, nth: usize) -> Result<Block> {
        let length = (self.header.symbols as usize - nth * BLOCK_SYMBOLS).min(BLOCK_SYMBOLS);
        let bytes = self.checked_bytes(&mut self.opened()?, nth)?;
        Block::decompress(&bytes, length, self.contents.most_symbols())
            .ok_or_else(|| self.damaged())
    }

    /// Fails unless every block has its checksum.
    pub fn check(&self) -> Result<()> {
        let mut file = self.opened()?;
        (0..self.starts.len()).try_for_each(|nth| self.checked_bytes(&mut file, nth).map(drop))
    }

    fn opened(&self) -> Result<File> {
        Ok(File::open(&self.path).map_err(|cause| unreadable(&self.path, &cause))?)
    }

    fn checked_bytes(&self, file: &mut File, nth: usize) -> Result<Vec<u8>> {
        let (length, checksum) = self.header.blocks[nth];
        let mut bytes = vec![0; length as usize];
        match file
            .seek(SeekFrom::Start(self.starts[nth]))
            .and_then(|_| file.read_exact(&mut bytes))
        {
            Ok(()) if crc32fast::hash(&bytes) == checksum => Ok(bytes),
            Err(cause) if cause.kind() != io::ErrorKind::UnexpectedEof => {
                Err(unreadable(&self.path, &cause).into())
            }
            _ => Err(self.damaged()),
        }
    }

    pub fn damaged(&self) -> Error {
        self.contents
            .format()
            .damaged(&self.path.display().to_string())
            .into()
    }

    /// Makes an error that names the file, and goes on with `clause`.
    pub fn refusal(&self, clause: &str) -> Error {
        let name = self.path.display().to_string();
        Diagnostic::error(
            Code::BadTablebase,
            format!("`{}` {clause}", printable(&name)),
        )
        .in_file(name)
        .help(REMEDY)
        .into()
    }
}
