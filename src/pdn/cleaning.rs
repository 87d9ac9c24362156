//! What stands for a game in a cleaned file.

use super::{Record, Replay, Writer, reader::MAX_GAME_BYTES};
use crate::text::Result;

impl Replay {
    /// The clean game, or if there can be none the game as it stands, so that nothing is lost.
    pub(crate) fn text_to_save(&self, record: &Record) -> Result<String> {
        if let Some(Ok(text)) = self.clean.as_ref().map(Writer::text) {
            return Ok(without_zeros(&text) + "\n");
        }
        let end = if record.terminator.is_none() && record.fault.is_none() {
            "\n*"
        } else {
            ""
        };
        let text = format!("{}{end}\n\n", without_zeros(&record.source.text).trim_end());
        if record.source.text.len().max(text.len()) > MAX_GAME_BYTES {
            return Err(record
                .too_large()
                .help("it cannot be copied, so nothing was written")
                .into());
        }
        Ok(text)
    }
}

/// Old files are padded with zeros. Anywhere but at its end, they would make a file read as binary.
pub(super) fn without_zeros(text: &str) -> String {
    text.replace('\0', " ")
}
