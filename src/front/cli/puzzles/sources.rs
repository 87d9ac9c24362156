//! Reads the games that puzzles are looked for in, a file after another.

use std::{collections::VecDeque, path::PathBuf};

use crate::{
    Diagnostic, Variant,
    diagnostics::{Result, Severity, count},
    front::cli::pdn_file,
    pdn::{Reader, Replayer},
    puzzles::SourceGame,
};

/// The sources are the games of some PDN files, each as far as it is legal.
pub(super) struct Sources {
    readers: VecDeque<Reader<'static>>,
    replayer: Replayer,
    has_files: bool,
    faulty_games: u64,
    first_fault: Option<Diagnostic>,
}

impl Sources {
    /// Opens every file, so that a wrong name is told of before any work.
    pub fn open(paths: &[PathBuf], variant: &Variant) -> Result<Self> {
        let readers = paths
            .iter()
            .map(|it| pdn_file::open_under(it, Some(variant)));
        Ok(Self {
            readers: readers.collect::<Result<_>>()?,
            replayer: Replayer::new(Some(variant.clone())),
            has_files: !paths.is_empty(),
            faulty_games: 0,
            first_fault: None,
        })
    }

    /// Says whether there were files, and all their games have been read.
    pub fn is_spent(&self) -> bool {
        self.has_files && self.readers.is_empty()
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
    type Item = Result<SourceGame>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let reader = self.readers.front_mut()?;
            let record = match reader.next() {
                Some(Ok(record)) => record,
                Some(Err(error)) => return Some(Err(error)),
                None if reader.games_read() == 0 => {
                    return Some(Err(reader.missing_game(None).into()));
                }
                None => {
                    self.readers.pop_front();
                    continue;
                }
            };
            let replay = self.replayer.replay(&record);
            if let Some(error) = replay.error() {
                self.faulty_games += 1;
                self.first_fault.get_or_insert_with(|| error.clone());
            }
            if let Some(game) = SourceGame::of_record(&record, &replay) {
                return Some(Ok(game));
            }
        }
    }
}
