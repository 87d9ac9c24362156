//! Reads the games that puzzles are looked for in, a file after another.

use std::{iter, path::PathBuf};

use crate::{
    Diagnostic, Variant,
    diagnostics::{Result, Severity, count},
    front::cli::pdn_file,
    pdn::{Record, Replayer},
    puzzles::SourceGame,
};

/// The sources are the games of some PDN files, each as far as it is legal.
pub(super) struct Sources {
    records: Box<dyn Iterator<Item = Result<Record>> + Send>,
    replayer: Replayer,
    is_spent: bool,
    faulty_games: u64,
    first_fault: Option<Diagnostic>,
}

impl Sources {
    /// Opens every file, so that one that is missing or empty is told of before any work.
    pub fn open(paths: &[PathBuf], variant: &Variant) -> Result<Self> {
        let open = |path: &PathBuf| {
            let mut reader = pdn_file::open_under(path, Some(variant))?;
            let first = reader.next().ok_or_else(|| reader.missing_game(None))??;
            Ok(iter::once(Ok(first)).chain(reader))
        };
        let files = paths.iter().map(open).collect::<Result<Vec<_>>>()?;
        Ok(Self {
            records: Box::new(files.into_iter().flatten()),
            replayer: Replayer::new(Some(variant.clone())),
            is_spent: false,
            faulty_games: 0,
            first_fault: None,
        })
    }

    fn note_fault(&mut self, error: &Diagnostic) {
        self.faulty_games += 1;
        self.first_fault.get_or_insert_with(|| error.clone());
    }

    /// Says whether there were files, and all their games have been read.
    pub fn is_spent(&self) -> bool {
        self.is_spent
    }

    /// Gives the first error in a game, as a warning that counts the games that have one.
    pub fn warning(&self) -> Option<Diagnostic> {
        let help = format!(
            "{} could be used only up to an error",
            count(self.faulty_games, "game")
        );
        Some(
            self.first_fault
                .clone()?
                .with_severity(Severity::Warning)
                .more_help(help),
        )
    }
}

impl Iterator for Sources {
    type Item = SourceGame;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let record = self.records.next();
            self.is_spent = record.is_none();
            // A file that can be read no further must not cost the puzzles so far.
            let record = match record? {
                Ok(record) => record,
                Err(error) => {
                    self.note_fault(error.first());
                    continue;
                }
            };
            let replay = self.replayer.replay(&record);
            if let Some(error) = replay.error() {
                self.note_fault(error);
            }
            if let Some(game) = SourceGame::of_record(&record, &replay) {
                return Some(game);
            }
        }
    }
}
