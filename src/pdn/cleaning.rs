//! What stands for a game in a cleaned file.

use super::{Record, Replay, Writer, reader::MAX_GAME_BYTES};
use crate::text::{Code, Diagnostic, Result};

impl Replay {
    /// The clean game, or if there can be none the game as it stands, so that nothing is lost.
    pub(crate) fn text_to_save(&self, record: &Record) -> Result<String> {
        if let Some(Ok(text)) = self.clean.as_ref().map(Writer::text) {
            return Ok(text + "\n");
        }
        let end = if record.terminator.is_none() && record.fault.is_none() {
            "\n*"
        } else {
            ""
        };
        let text = format!("{}{end}\n\n", record.source.text.trim_end());
        if record.source.text.len().max(text.len()) > MAX_GAME_BYTES {
            let fault = Diagnostic::error(
                Code::FileTooLarge,
                "this game is larger than the limit of 1 MiB",
            );
            let fault = fault.at(&record.source.place(0..0), "it starts here");
            return Err(fault
                .help("it cannot be copied, so nothing was written")
                .into());
        }
        Ok(text)
    }
}
