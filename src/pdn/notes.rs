//! Adds notes to a game as it is written again.

use super::{Item, Record, Writer};
use crate::{Position, Route};

/// A note is what is to be said of one move of the main line, after the notes that it has.
pub(crate) struct Note {
    /// The mark is left out if the move has one already.
    pub mark: Option<&'static str>,
    pub comment: String,
    /// This line starts in place of the move. It may be empty.
    pub variation: Vec<Route>,
}

impl Note {
    /// Writes the mark of the move that has just been written, which `rest` follows in `record`. It
    /// gives false if the note is there already.
    pub(super) fn begin(&self, writer: &mut Writer, record: &Record, rest: &[Item]) -> bool {
        let is_note = |item: &&Item| !matches!(item, Item::Move(_) | Item::Setup(_));
        let mut old = rest.iter().take_while(is_note);
        let is_same =
            |item: &Item| matches!(item, Item::Comment(it) if record.text(it) == self.comment);
        if old.clone().any(is_same) {
            return false;
        }
        if let Some(mark) = self
            .mark
            .filter(|_| !old.any(|it| matches!(it, Item::Mark(_))))
        {
            writer.add_mark(mark);
        }
        true
    }

    /// Writes the comment and the variation of a move that was made `plies` plies on from `start`.
    pub(super) fn finish(&self, writer: &mut Writer, start: &Position, plies: usize) {
        writer.add_comment(&self.comment);
        if self.variation.is_empty() {
            return;
        }
        writer.open_variation();
        for (later, played) in self.variation.iter().enumerate() {
            writer.add_move(played, start, plies + later);
        }
        writer.close_variation();
    }
}
