//! Decides what stands for a game in a cleaned file.

use super::{Record, Replay, Writer, reader::MAX_GAME_BYTES};
use crate::diagnostics::{Result, as_plain_text};

impl Replay {
    /// Gives the clean game, or if there can be none the game as it stands, so that nothing is
    /// lost.
    pub(crate) fn text_to_save(&self, record: &Record) -> Result<String> {
        if let Some(Ok(text)) = self.clean.as_ref().map(Writer::text) {
            return Ok(as_plain_text(&text) + "\n");
        }
        let end = if record.terminator.is_none() && record.error.is_none() {
            "\n*"
        } else {
            ""
        };
        let text = format!("{}{end}\n\n", as_plain_text(&record.source.text).trim_end());
        if record.source.text.len().max(text.len()) > MAX_GAME_BYTES {
            return Err(record
                .too_large()
                .help("it cannot be copied, so nothing was written")
                .into());
        }
        Ok(text)
    }
}
