//! Adds each game to a new PDN file as it ends, so that however a run ends, the finished games
//! are there.

use std::path::Path;

use super::console::{Console, Failure, Status};
use crate::{
    Game,
    diagnostics::{Code, Result, count, printable},
    front::save,
    pdn::Writer,
    rules::Verdict,
};

pub(super) struct PdnLog<'a> {
    path: Option<&'a Path>,
    kept: usize,
}

impl<'a> PdnLog<'a> {
    /// Creates the log. With no path, it keeps nothing.
    pub fn create(path: Option<&'a Path>) -> Result<Self> {
        if let Some(path) = path {
            save::create(path, |output| output.write(""))?;
        }
        Ok(Self { path, kept: 0 })
    }

    pub fn add(&mut self, text: impl FnOnce() -> Result<String>) -> Result<()> {
        if let Some(path) = self.path {
            save::append(path, text()? + "\n")?;
            self.kept += 1;
        }
        Ok(())
    }

    /// Closes the log. If the run was cancelled, it says what was kept.
    pub fn close<T>(self, console: &mut Console, run: Result<T>) -> Status<T> {
        if let Some(path) = self.path.filter(|_| run.is_err() && self.kept == 0) {
            save::remove_if_empty(path);
        }
        match run {
            Err(error) if error.code() == Code::Cancelled => {
                if let Some(path) = self.path {
                    let name = printable(&path.display().to_string());
                    console.remark(match self.kept {
                        0 => "Stopped before any game was finished.".to_owned(),
                        kept => format!("Stopped, with {} in {name}.", count(kept, "game")),
                    });
                }
                Err(Failure::Interrupted)
            }
            run => Ok(run?),
        }
    }
}

/// Writes one game of an event, to which a closing comment can be added. Rounds count from 1.
pub(super) fn round(
    event: &str,
    number: u64,
    players: [&str; 2],
    game: &Game,
    verdict: Verdict,
) -> Result<Writer> {
    let mut writer = Writer::new(&game.start(), event, players);
    writer.set_tag("Round", &number.to_string());
    writer.set_result(game.variant(), verdict);
    writer.follow(game)?;
    Ok(writer)
}
