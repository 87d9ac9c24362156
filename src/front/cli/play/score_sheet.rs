//! Keeps a game in a PDN file as it is played, beside whatever else the file holds.

use std::path::{Path, PathBuf};

use crate::{
    Game,
    diagnostics::{Result, printable},
    front::{cli::console::Console, input, save},
    pdn::{Bookmark, StoredGames, Writer},
    rules::Verdict,
};

#[derive(Clone)]
pub(super) struct ScoreSheet {
    /// The writer holds the game as it was when this sitting began.
    writer: Writer,
    /// The path is `None` until the game is given a file.
    path: Option<PathBuf>,
    bookmark: Option<Bookmark>,
}

impl ScoreSheet {
    pub fn new(writer: Writer) -> Self {
        Self {
            writer,
            path: None,
            bookmark: None,
        }
    }

    /// Goes on with a game that is in a file already.
    pub fn resumed(writer: Writer, path: &Path, bookmark: Bookmark) -> Self {
        Self {
            writer,
            path: Some(path.to_owned()),
            bookmark: Some(bookmark),
        }
    }

    /// Keeps the same game in `path` from now on.
    pub fn moved_to(self, path: &Path) -> Self {
        let is_there = self
            .path
            .as_ref()
            .is_some_and(|own| same_file::is_same_file(own, path).unwrap_or(false));
        Self {
            path: Some(path.to_owned()),
            bookmark: self.bookmark.filter(|_| is_there),
            ..self
        }
    }

    /// Gives the file, and the game's number in it.
    pub fn place(&self) -> Option<(&Path, u64)> {
        Some((self.path.as_deref()?, self.bookmark.as_ref()?.number))
    }

    /// Saves the game. It reads the file again, since other games may have been saved in it.
    pub fn save(&mut self, console: &mut Console, game: &Game, verdict: Verdict) -> Result<()> {
        let Some(path) = &self.path else {
            return Ok(());
        };
        let mut writer = self.writer.clone();
        writer.follow(game)?;
        writer.set_result(game.variant(), verdict);
        let name = path.display().to_string();
        let text = writer.text()?;
        let rewritten = save::rewrite(path, |mut old, output| -> Result<_> {
            let updated = StoredGames::new(&name, &old.read_all()?, input::encoding())
                .with_game(self.bookmark.as_ref(), &text)?;
            output.rests_on(updated.doubt);
            output.write(&updated.bytes)?;
            Ok(updated)
        })?;
        rewritten
            .warning
            .iter()
            .for_each(|warning| console.report(warning));
        let updated = rewritten.value;
        if updated.is_new && self.bookmark.is_some() {
            let name = printable(&name);
            let number = updated.bookmark.number;
            console.remark(format!(
                "Something else has changed this game in {name}, so it goes on as game {number}."
            ));
        }
        self.bookmark = Some(updated.bookmark);
        Ok(())
    }
}
