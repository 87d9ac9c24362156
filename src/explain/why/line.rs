//! Plays a typed line of moves, with the reason for the first that is not legal.

use crate::{Game, notation::move_words, text::Result};

impl Game {
    /// Makes the moves of `line`, up to the first that is not legal.
    pub(crate) fn play_line(&mut self, line: &str) -> Result<()> {
        for (number, word) in (1..).zip(move_words(line)) {
            let ply = self.position().read_explained(word);
            self.push(ply.map_err(|error| error.first().clone().within(format!("move {number} of the line")))?);
        }
        Ok(())
    }
}
