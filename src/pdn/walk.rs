//! Plays through a record's main line and its variations.

use std::{mem, ops::Range};

use super::{
    Item, Note, Record, Replay, Writer,
    interpret::{ReadMove, from_next_move},
    result::GameResult,
};
use crate::{
    Game, Position, Variant,
    diagnostics::{Code, Diagnostic, Result, Severity, quote},
    explain::read_explained,
};

const MAX_WARNINGS: usize = 20;

pub(super) struct Walk<'a> {
    record: &'a Record,
    writer: Option<Writer>,
    /// By the plies of the main line before their moves.
    notes: &'a [Option<Note>],
    warnings: Vec<Diagnostic>,
}

/// Where a line goes wrong. Saying why takes time, so it is put off until someone asks.
enum ReplayError {
    /// At this index of the line.
    Move(usize, Range<usize>),
    Other(Diagnostic),
}

/// A line as far as it has been played.
struct PlayedLine {
    game: Game,
    /// The same line up to each setup in it.
    earlier_games: Vec<Game>,
    /// Where the move numbers count from.
    numbered_from: Position,
    /// The plies from there to the start of `game`.
    plies_before: usize,
    is_main: bool,
    plies: usize,
}

impl PlayedLine {
    fn start_again(&mut self, start: Position) {
        self.earlier_games
            .push(mem::replace(&mut self.game, Game::new(start.clone())));
        self.numbered_from = start;
        self.plies_before = 0;
    }

    fn main(start: Position) -> Self {
        Self {
            game: Game::new(start.clone()),
            earlier_games: Vec::new(),
            numbered_from: start,
            plies_before: 0,
            is_main: true,
            plies: 0,
        }
    }
}

/// What is typed into a game later is read as the board is drawn, whatever the file did.
fn with_usual_names(game: Game) -> Game {
    if !game.variant().notation().reads_rows_from_top {
        return game;
    }
    let usual = game
        .variant()
        .altered(|rules| rules.notation.reads_rows_from_top = false);
    let mut again = Game::new(Position::new(&usual, game.start().state));
    game.moves().iter().for_each(|&mv| again.push(mv));
    again
}

/// Adds the text from `error` on, as a comment.
fn with_unread(mut writer: Writer, record: &Record, error: &Diagnostic) -> Writer {
    let span = error.spans().find(|span| span.is_in(&record.source));
    let start = span.map_or(0, |span| span.range().start);
    writer.add_comment(record.source.text[start..].trim());
    writer
}

impl<'a> Walk<'a> {
    pub fn through(
        record: &'a Record,
        variant: &Variant,
        writer: Option<Writer>,
        notes: &'a [Option<Note>],
    ) -> Replay {
        let unplayed = Replay::unplayed(record);
        let mut walk = Self {
            record,
            writer,
            notes,
            warnings: unplayed.warnings.clone(),
        };
        let mut line = match walk.start(variant) {
            Ok(start) => PlayedLine::main(start),
            Err(error) => {
                return Replay {
                    error: Some(error),
                    ..unplayed
                };
            }
        };
        let replay_error = walk.follow(&record.line, &mut line).err();
        let unread_items = match replay_error {
            Some(ReplayError::Move(index, _)) => &record.line[index..],
            _ => &[],
        };
        let unread = unread_items
            .iter()
            .filter(|item| matches!(item, Item::Move(_)))
            .count();
        let error = replay_error
            .map(|replay_error| walk.explain(replay_error, &line))
            .or(unplayed.error);
        if error.is_none() {
            walk.check_result(line.game.position());
        }
        let (clean, salvaged) = match &error {
            None => (walk.writer, None),
            Some(error) => (None, walk.writer.map(|it| with_unread(it, record, error))),
        };
        Replay {
            game: Some(with_usual_names(line.game)),
            earlier_games: line
                .earlier_games
                .into_iter()
                .map(with_usual_names)
                .collect(),
            plies: line.plies + unread,
            replayed: line.plies,
            error,
            warnings: walk.warnings,
            fits: None,
            clean,
            salvaged,
        }
    }

    fn start(&mut self, variant: &Variant) -> Result<Position, Diagnostic> {
        let start = self.record.start(variant)?;
        if let Some((writer, fen)) = self.writer.as_mut().zip(self.record.tag("FEN")) {
            let is_turn_unknown = fen.starts_with('?') && self.record.moves().next().is_none();
            let written = start.written_fen();
            let written = if is_turn_unknown {
                format!("?{}", &written[1..])
            } else {
                written
            };
            if has_counters(fen) {
                writer.tags.supersede("FEN", Some(&written));
            } else {
                writer.set_tag("FEN", &written);
            }
        }
        Ok(start)
    }

    fn check_result(&mut self, last: &Position) {
        let record = self.record;
        let Some(result) = record.result() else {
            return;
        };
        if let Some((writer, closing)) = self.writer.as_mut().zip(record.closing_result())
            && closing != result
            && GameResult::read(&closing)
                .is_none_or(|score| Some(score) != GameResult::read(&result))
        {
            writer.add_comment(&closing);
        }
        if record.result_agrees_with(last) == Some(false) {
            let tag = record
                .find_tag("Result")
                .filter(|tag| tag.value.trim() == result)
                .map(|tag| &tag.span);
            let span = tag
                .or(record.terminator.as_ref())
                .map(|span| record.source.span(span.clone()));
            let rules = last.variant().rules_of_play();
            let on_board = last
                .win()
                .map(|outcome| outcome.describe(rules))
                .unwrap_or_default();
            let message = format!(
                "the result {} is not that of the last position",
                quote(&result)
            );
            let help = format!(
                "a result gives {}'s points first; this one is kept as it is",
                rules.first
            );
            self.warnings.push(
                Diagnostic::warning(Code::WrongResult, message)
                    .at(span.as_ref(), on_board)
                    .help(help),
            );
        }
    }

    fn follow(&mut self, items: &[Item], line: &mut PlayedLine) -> Result<(), ReplayError> {
        let mut next_move = 0;
        let mut is_past_end = false;
        let mut open_note = None;
        for (index, item) in items.iter().enumerate() {
            match item {
                Item::Move(_) if index < next_move => {}
                Item::Move(span) => {
                    self.finish_note(open_note.take(), line);
                    let read = self.record.read_move(&items[index..], line.game.position());
                    let read = read.ok_or_else(|| ReplayError::Move(index, span.clone()))?;
                    is_past_end = is_past_end || line.is_main && self.note_end(&line.game, span);
                    self.note_move(&read, span, line)
                        .map_err(|error| ReplayError::Other(error.first().clone()))?;
                    next_move = index + read.items;
                    open_note = self.begin_note(&items[next_move..], line);
                    line.game.push(read.mv);
                    line.plies += 1;
                }
                Item::Mark(span) => self.write(|writer, record| writer.add_mark(record.text(span))),
                Item::Comment(span) => {
                    self.write(|writer, record| writer.add_comment(record.text(span)))
                }
                Item::Variation(items, span) => self.follow_variation(items, span, line),
                Item::Setup(span) => {
                    self.finish_note(open_note.take(), line);
                    let start = self
                        .record
                        .setup(line.game.variant(), span, &items[index + 1..])
                        .map_err(ReplayError::Other)?;
                    self.write(|writer, record| {
                        writer.add_setup(&start);
                        if has_counters(record.text(span)) {
                            writer.add_comment(record.text(span));
                        }
                    });
                    line.start_again(start);
                }
            }
        }
        self.finish_note(open_note, line);
        Ok(())
    }

    fn begin_note(&mut self, rest: &[Item], line: &PlayedLine) -> Option<&'a Note> {
        let note = self
            .notes
            .get(line.plies)
            .filter(|_| line.is_main)?
            .as_ref()?;
        note.begin(self.writer.as_mut()?, self.record, rest)
            .then_some(note)
    }

    fn finish_note(&mut self, note: Option<&Note>, line: &PlayedLine) {
        if let Some((note, writer)) = note.zip(self.writer.as_mut()) {
            note.finish(writer, &line.numbered_from, line.game.moves().len() - 1);
        }
    }

    fn write(&mut self, add: impl FnOnce(&mut Writer, &Record)) {
        if let Some(writer) = &mut self.writer {
            add(writer, self.record);
        }
    }

    fn note_move(&mut self, read: &ReadMove, span: &Range<usize>, line: &PlayedLine) -> Result<()> {
        if self.writer.is_none() && !read.is_settled_later {
            return Ok(());
        }
        let played = line.game.position().route(&read.mv)?;
        if let Some(writer) = &mut self.writer {
            writer.add_move(
                &played,
                &line.numbered_from,
                line.plies_before + line.game.moves().len(),
            );
        }
        if read.is_settled_later && self.warnings.len() < MAX_WARNINGS {
            let span = self.record.source.span(span.clone());
            let warning = Diagnostic::warning(
                Code::SettledLater,
                format!("{} fits more than one move", quote(span.text())),
            );
            let help = "it is the only one that the later moves allow";
            self.warnings
                .push(warning.at(&span, format!("read as {played}")).help(help));
        }
        Ok(())
    }

    fn note_end(&mut self, game: &Game, next_move: &Range<usize>) -> bool {
        let rules = game.variant().rules_of_play();
        // Only a win by material leaves moves to make.
        let win = (!rules.wins.is_empty())
            .then(|| game.position().win())
            .flatten();
        let Some(end) = win.or_else(|| game.draw()) else {
            return false;
        };
        let note = match win {
            Some(_) => Diagnostic::warning(Code::PastWin, "the game goes on after it is won")
                .help("the moves are legal, but the rules ended the game before them"),
            None => Diagnostic::warning(
                Code::PastDraw,
                "the game goes on past a draw that could be claimed",
            )
            .help("this is legal: a draw must be claimed"),
        };
        let span = self.record.source.span(next_move.clone());
        self.warnings.push(note.at(&span, end.describe(rules)));
        true
    }

    /// A variation replaces the move before it. Annotators also write ones that go on from that
    /// move.
    fn follow_variation(&mut self, items: &[Item], span: &Range<usize>, parent: &PlayedLine) {
        let made = parent.game.moves().len();
        let goes_on = made == 0
            || self
                .record
                .read_move(from_next_move(items), parent.game.position())
                .is_some();
        let plies = if goes_on { made } else { made - 1 };
        let mut line = PlayedLine {
            numbered_from: parent.numbered_from.clone(),
            plies_before: parent.plies_before + plies,
            is_main: false,
            ..PlayedLine::main(parent.game.position_after(plies))
        };
        let bookmark = self.writer.as_mut().map_or(0, Writer::open_variation);
        let Err(replay_error) = self.follow(items, &mut line) else {
            return self.write(|writer, _| writer.close_variation());
        };
        self.write(|writer, record| {
            writer.abandon_variation(bookmark);
            writer.add_as_it_is(record.text(span));
        });
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(
                self.explain(replay_error, &line)
                    .within("in a variation")
                    .with_severity(Severity::Warning),
            );
        }
    }

    fn explain(&self, replay_error: ReplayError, line: &PlayedLine) -> Diagnostic {
        let span = match replay_error {
            ReplayError::Move(_, span) => span,
            ReplayError::Other(error) => return error,
        };
        let position = line.game.position();
        let text = self.record.text(&span);
        let error = read_explained(position, text)
            .err()
            .map(|error| error.first().clone());
        let number = line
            .numbered_from
            .move_number(self.record.earlier_plies() + line.plies_before + line.game.moves().len());
        error
            .unwrap_or_else(|| Diagnostic::error(Code::IllegalMove, "this move cannot be made"))
            .first_at(
                &self.record.source.span(span),
                format!("{}'s move {}", position.side_to_move(), number.turn),
            )
            .more_help(format!("the position is {}", position.written_fen()))
    }
}

/// Some sites add fields to a FEN, which PDN 3.0 has no room for.
fn has_counters(fen: &str) -> bool {
    fen.split(':')
        .skip(1)
        .any(|field| field.trim_start().starts_with(['H', 'h', 'F', 'f', '+']))
}
