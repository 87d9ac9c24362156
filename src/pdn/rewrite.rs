//! Writes a record again as clean PDN, while a [`Walk`] plays through it.

use super::{
    Item, Note, Record, Replay, Writer,
    result::GameResult,
    walk::{PlayedLine, Visitor, Walk},
};
use crate::{
    Move, Position, Variant,
    diagnostics::{Diagnostic, Result},
};

/// Replays `record` under `variant`, and leaves its new text in the replay's `clean` or `salvaged`.
///
/// With `is_to_be_named`, the tags are made to name the variant. `notes` has a place for each move
/// of the main line.
pub(super) fn rewrite(
    record: &Record,
    variant: &Variant,
    is_to_be_named: bool,
    notes: &[Option<Note>],
) -> Replay {
    let mut writer = Writer::from_tags(record);
    if is_to_be_named {
        writer.tags.set_variant(variant);
    }
    writer.tags.put_result_in_form();
    let mut rewriter = Rewriter {
        record,
        writer,
        notes,
        open_note: None,
        open_variations: Vec::new(),
    };
    let mut replay = Walk::through(record, variant, &mut rewriter);
    rewriter.finish_note();
    match &replay.error {
        _ if replay.game.is_none() => {}
        None => replay.clean = Some(rewriter.with_closing_result()),
        Some(error) => replay.salvaged = Some(rewriter.with_unread(error)),
    }
    replay
}

struct Rewriter<'a> {
    record: &'a Record,
    writer: Writer,
    notes: &'a [Option<Note>],
    /// A new note waits here, with its move's numbering, until the move's old notes are written.
    open_note: Option<(&'a Note, Position, usize)>,
    /// Each open variation has a bookmark here, in case it must be abandoned.
    open_variations: Vec<usize>,
}

impl Rewriter<'_> {
    /// Writes the note that is waiting, unless a variation is open.
    fn finish_note(&mut self) {
        let is_in_main_line = self.open_variations.is_empty();
        if let Some((note, start, plies)) = self.open_note.take_if(|_| is_in_main_line) {
            note.finish(&mut self.writer, &start, plies);
        }
    }

    /// Adds the result after the moves as a comment, if the tag gives another.
    fn with_closing_result(mut self) -> Writer {
        if let Some((result, closing)) = self.record.result().zip(self.record.closing_result())
            && closing != result
            && GameResult::read(&closing).is_none_or(|it| Some(it) != GameResult::read(&result))
        {
            self.writer.add_comment(&closing);
        }
        self.writer
    }

    /// Adds the text from `error` on, as a comment.
    fn with_unread(mut self, error: &Diagnostic) -> Writer {
        let source = &self.record.source;
        let span = error.spans().find(|span| span.is_in(source));
        let start = span.map_or(0, |span| span.range().start);
        self.writer.add_comment(source.text[start..].trim());
        self.writer
    }
}

impl Visitor for Rewriter<'_> {
    fn start(&mut self, start: &Position) {
        let Some(fen) = self.record.tag("FEN") else {
            return;
        };
        let mut written = start.written_fen();
        if fen.starts_with('?') && self.record.moves().next().is_none() {
            written.replace_range(..1, "?");
        }
        if has_counters(fen) {
            self.writer.supersede_tag("FEN", &written);
        } else {
            self.writer.set_tag("FEN", &written);
        }
    }

    fn play(&mut self, mv: &Move, line: &PlayedLine, rest: &[Item]) -> Result<()> {
        self.finish_note();
        let (start, plies) = (&line.numbered_from, line.numbered_plies());
        self.writer
            .add_move(&line.game.position().route(mv)?, start, plies);
        if line.is_main
            && let Some(Some(note)) = self.notes.get(line.plies)
            && note.begin(&mut self.writer, self.record, rest)
        {
            self.open_note = Some((note, start.clone(), plies));
        }
        Ok(())
    }

    fn mark(&mut self, text: &str) {
        self.writer.add_mark(text);
    }

    fn comment(&mut self, text: &str) {
        self.writer.add_comment(text);
    }

    fn setup(&mut self, start: &Position, text: &str) {
        self.finish_note();
        self.writer.add_setup(start);
        if has_counters(text) {
            self.writer.add_comment(text);
        }
    }

    fn begin_variation(&mut self) {
        self.open_variations.push(self.writer.open_variation());
    }

    fn end_variation(&mut self) {
        self.open_variations.pop();
        self.writer.close_variation();
    }

    fn abandon_variation(&mut self, text: &str) {
        if let Some(bookmark) = self.open_variations.pop() {
            self.writer.abandon_variation(bookmark);
        }
        self.writer.add_as_it_is(text);
    }
}

/// Says whether a FEN has the extra fields of some sites, which PDN 3.0 has no room for.
fn has_counters(fen: &str) -> bool {
    fen.split(':')
        .skip(1)
        .any(|field| field.trim_start().starts_with(['H', 'h', 'F', 'f', '+']))
}
