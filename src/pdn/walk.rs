//! Plays through a record's main line and its variations.

use std::ops::Range;

use super::{Item, Record, Replayed, Writer};
use crate::{
    Game, Position, Variant,
    game::AnyPly,
    notation::MoveText,
    text::{Code, Diagnostic, Result, Severity},
};

const MAX_WARNINGS: usize = 20;

pub(super) struct Walk<'a> {
    record: &'a Record,
    writer: Option<Writer>,
    warnings: Vec<Diagnostic>,
}

/// Where a line goes wrong. Saying why takes time, so it is put off until someone asks.
enum Stumble {
    /// At this index of the line.
    Move(usize, Range<usize>),
    Other(Diagnostic),
}

/// A line as far as it has been played.
struct Line {
    game: Game,
    /// Where the move numbers count from, and the plies from there to this line's start.
    numbering: (Position, usize),
    is_main: bool,
    plies: usize,
}

impl Line {
    fn main(start: Position) -> Self {
        Self { game: Game::new(start.clone()), numbering: (start, 0), is_main: true, plies: 0 }
    }
}

impl<'a> Walk<'a> {
    pub fn through(record: &'a Record, variant: &Variant, writer: Option<Writer>) -> Replayed {
        let unplayed = Replayed::unplayed(record);
        let mut walk = Self { record, writer, warnings: unplayed.warnings.clone() };
        let mut line = match walk.start(variant) {
            Ok(start) => Line::main(start),
            Err(fault) => return Replayed { error: Some(fault), ..unplayed },
        };
        let (unread, error) = match walk.follow(&record.line, &mut line) {
            Ok(()) => (0, unplayed.error),
            Err(stumble) => {
                let index = if let Stumble::Move(index, _) = stumble { index } else { record.line.len() };
                (
                    record.line[index..].iter().filter(|item| matches!(item, Item::Move(_))).count(),
                    Some(walk.explain(stumble, &line)),
                )
            }
        };
        if let (Some(writer), Some(closing)) = (&mut walk.writer, record.closing_result())
            && record.result().is_some_and(|result| result != closing)
        {
            writer.add_comment(&closing);
        }
        let clean = walk.writer.filter(|_| error.is_none());
        Replayed {
            game: Some(line.game),
            plies: line.plies + unread,
            replayed: line.plies,
            error,
            warnings: walk.warnings,
            fits: None,
            clean,
        }
    }

    /// Whether the whole main line is legal.
    pub fn fits(record: &'a Record, variant: &Variant) -> bool {
        let mut walk = Self { record, writer: None, warnings: Vec::new() };
        walk.start(variant)
            .is_ok_and(|start| walk.follow(&record.line, &mut Line { is_main: false, ..Line::main(start) }).is_ok())
    }

    fn start(&mut self, variant: &Variant) -> Result<Position, Diagnostic> {
        let Some(tag) = self.record.tag("FEN") else { return Ok(variant.start()) };
        let start = self.position(variant, &tag.value, &tag.span)?;
        if let Some(writer) = &mut self.writer {
            writer.set_tag("FEN", &start.written_fen());
        }
        Ok(start)
    }

    fn position(&self, variant: &Variant, fen: &str, span: &Range<usize>) -> Result<Position, Diagnostic> {
        variant
            .position(fen)
            .map_err(|error| error.first().clone().at(&self.record.source.place(span.clone()), "in this setup"))
    }

    fn follow(&mut self, items: &[Item], line: &mut Line) -> Result<(), Stumble> {
        let (mut next_move, mut is_past_draw) = (0, false);
        for (index, item) in items.iter().enumerate() {
            match item {
                Item::Move(_) if index < next_move => {}
                Item::Move(span) => {
                    let (ply, tokens) = self
                        .read_move(&items[index..], line.game.position())
                        .ok_or_else(|| Stumble::Move(index, span.clone()))?;
                    is_past_draw = is_past_draw || line.is_main && self.note_draw(&line.game, span);
                    if let Some(writer) = &mut self.writer {
                        let played = line
                            .game
                            .position()
                            .to_move(&ply)
                            .map_err(|error| Stumble::Other(error.first().clone()))?;
                        writer.add_move(&played, &line.numbering.0, line.numbering.1 + line.game.plies().len());
                    }
                    line.game.push(ply);
                    line.plies += 1;
                    next_move = index + tokens;
                }
                Item::Mark(span) => self.write(|writer, record| writer.add_mark(record.text(span))),
                Item::Comment(span) => self.write(|writer, record| writer.add_comment(record.text(span))),
                Item::Variation(items, span) => self.follow_variation(items, span, line),
                Item::Setup(span) => {
                    let start = self
                        .position(line.game.variant(), &format!("[{}]", self.record.text(span)), span)
                        .map_err(Stumble::Other)?;
                    self.write(|writer, _| writer.add_setup(&start));
                    *line = Line { is_main: line.is_main, plies: line.plies, ..Line::main(start) };
                }
            }
        }
        Ok(())
    }

    fn write(&mut self, add: impl FnOnce(&mut Writer, &Record)) {
        if let Some(writer) = &mut self.writer {
            add(writer, self.record);
        }
    }

    /// The move that `items` starts with, and how many of them it takes: some sites write each jump on its own.
    fn read_move(&self, items: &[Item], position: &Position) -> Option<(AnyPly, usize)> {
        let without_notes = (1..).zip(items).filter(|(_, item)| !matches!(item, Item::Comment(_) | Item::Mark(_)));
        let mut texts = without_notes.map_while(|(taken, item)| match item {
            Item::Move(span) => Some((taken, MoveText::read(position.variant(), self.record.text(span)).ok()?)),
            _ => None,
        });
        let (_, mut text) = texts.next()?;
        let fit = |text: &MoveText| text.fit(position).ok()?.ok();
        let mut found = fit(&text).map(|ply| (ply, 1));
        if found.is_some_and(|(ply, _)| !ply.is_capture()) {
            return found;
        }
        // No reply can start where a move has just ended, so such a token goes on with the same move.
        for (tokens, next) in texts.take(u8::MAX.into()) {
            if next.from_row.is_none() || !next.starts_on(text.to) {
                break;
            }
            text.pauses.extend([text.to].into_iter().chain(next.pauses));
            text.to = next.to;
            found = fit(&text).map(|ply| (ply, tokens)).or(found);
        }
        found
    }

    fn note_draw(&mut self, game: &Game, next_move: &Range<usize>) -> bool {
        let Some(draw) = game.draw() else { return false };
        let note = Diagnostic::warning(Code::PastDraw, "the game goes on past a draw that could be claimed");
        self.warnings.push(
            note.at(&self.record.source.place(next_move.clone()), draw.describe(game.variant().rules()))
                .help("this is legal: a draw must be claimed"),
        );
        true
    }

    /// A variation replaces the move before it. Annotators also write ones that go on from that move.
    fn follow_variation(&mut self, items: &[Item], span: &Range<usize>, parent: &Line) {
        let made = parent.game.plies().len();
        let first_move = &items[items.iter().position(|item| matches!(item, Item::Move(_))).unwrap_or(0)..];
        let goes_on = made == 0 || self.read_move(first_move, parent.game.position()).is_some();
        let plies = if goes_on { made } else { made - 1 };
        let numbering = (parent.numbering.0.clone(), parent.numbering.1 + plies);
        let mut line = Line { game: Game::new(parent.game.position_after(plies)), numbering, is_main: false, plies: 0 };
        let bookmark = self.writer.as_mut().map_or(0, Writer::open_variation);
        let Err(stumble) = self.follow(items, &mut line) else {
            return self.write(|writer, _| writer.close_variation());
        };
        self.write(|writer, record| {
            writer.abandon_variation(bookmark);
            writer.add_as_it_is(record.text(span));
        });
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(self.explain(stumble, &line).within("in a variation").with_severity(Severity::Warning));
        }
    }

    fn explain(&self, stumble: Stumble, line: &Line) -> Diagnostic {
        let span = match stumble {
            Stumble::Move(_, span) => span,
            Stumble::Other(fault) => return fault,
        };
        let position = line.game.position();
        let text = self.record.text(&span);
        let fault = position.read_explained(text).err().map(|error| error.first().clone());
        let number = line.numbering.0.move_number(
            2 * self.record.first_number.map_or(0, |first| first - 1) + line.numbering.1 + line.game.plies().len(),
        );
        fault
            .unwrap_or_else(|| Diagnostic::error(Code::IllegalMove, "this move cannot be made"))
            .first_at(
                &self.record.source.place(span),
                format!("{}'s move {}", position.side_to_move(), number.trim_end_matches('.')),
            )
            .more_help(format!("the position is {}", position.written_fen()))
    }
}
