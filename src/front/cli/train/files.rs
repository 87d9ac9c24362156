//! Keeps a training on disk: its best weights, and its latest games beside them.

use std::path::{Path, PathBuf};

use crate::{
    Variant,
    diagnostics::{Code, Diagnostic, Result, printable},
    engine::Weights,
    front::save,
    training::TrainingGames,
};

pub(super) struct Files {
    weights: Kept,
    games: Kept,
}

/// A kept file is one that only this training writes.
struct Kept {
    path: PathBuf,
    /// The checksum is of the contents last read or written. A file that is not there has none.
    checksum: u64,
}

impl Files {
    /// Opens the files, and gives what they hold. Both must be from a training of `variant`.
    pub fn open(out: &Path, variant: &Variant) -> Result<(Self, Option<Weights>, TrainingGames)> {
        let beside = out.with_added_extension("games");
        let weights = out.exists().then(|| Weights::open(out, variant));
        let games = beside
            .exists()
            .then(|| TrainingGames::open(&beside, variant));
        let (weights, games) = (weights.transpose()?, games.transpose()?);
        let files = Self {
            weights: Kept::as_it_is(out),
            games: Kept::as_it_is(&beside),
        };
        Ok((files, weights, games.unwrap_or_default()))
    }

    pub fn save_weights(&mut self, weights: &Weights) -> Result<()> {
        self.weights.replace(&weights.to_bytes()?)
    }

    pub fn save_games(&mut self, games: &TrainingGames, variant: &Variant) -> Result<()> {
        self.games.replace(&games.to_bytes(variant)?)
    }
}

impl Kept {
    fn as_it_is(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            checksum: checksum(&std::fs::read(path).unwrap_or_default()),
        }
    }

    fn replace(&mut self, bytes: &[u8]) -> Result<()> {
        save::rewrite(&self.path, |mut input, output| {
            if input.exists() && checksum(&input.read_all()?) != self.checksum {
                let name = printable(&self.path.display().to_string());
                let error =
                    format!("`{name}` was changed by another program, and is left as it is");
                return Err(Diagnostic::error(Code::Unwritable, error)
                    .help("give each training an `--out` of its own")
                    .into());
            }
            output.write(bytes)
        })?;
        self.checksum = checksum(bytes);
        Ok(())
    }
}

/// Hashes a file. CRC-32 will not do, as it is the same for all files that end in their own.
fn checksum(bytes: &[u8]) -> u64 {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

    BuildHasherDefault::<DefaultHasher>::new().hash_one(bytes)
}
