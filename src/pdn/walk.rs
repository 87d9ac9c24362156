//! Plays through a record's main line and its variations, and tells a [`Visitor`] what it meets.

use std::{mem, ops::Range};

use super::{
    Item, Record, Replay,
    interpret::{ReadMove, from_next_move},
};
use crate::{
    Game, Move, Position, Variant,
    diagnostics::{Code, Diagnostic, Result, Severity, quote},
    explain::read_explained,
};

const MAX_WARNINGS: usize = 20;

/// A visitor is told of each part of a record, in the file's order, once that part has proved legal.
pub(super) trait Visitor {
    /// Receives the position that the main line starts from.
    fn start(&mut self, _start: &Position) {}

    /// Receives the next move of `line`, before it is made. `rest` follows it in the record.
    fn play(&mut self, _mv: &Move, _line: &PlayedLine, _rest: &[Item]) -> Result<()> {
        Ok(())
    }

    fn mark(&mut self, _text: &str) {}

    fn comment(&mut self, _text: &str) {}

    /// Receives a position that is set up among the moves, with the text that gave it.
    fn setup(&mut self, _start: &Position, _text: &str) {}

    fn begin_variation(&mut self) {}

    fn end_variation(&mut self) {}

    /// Ends a variation that has proved illegal. `text` is all of it, with its brackets.
    fn abandon_variation(&mut self, _text: &str) {}
}

/// The unit visitor ignores everything, for a replay that only checks the moves.
impl Visitor for () {}

pub(super) struct Walk<'a> {
    record: &'a Record,
    visitor: &'a mut dyn Visitor,
    warnings: Vec<Diagnostic>,
}

/// A replay error is where a line goes wrong. Saying why takes time, so it is put off until someone
/// asks.
enum ReplayError {
    /// The move at this index of the line is not legal.
    Move(usize, Range<usize>),
    Other(Diagnostic),
}

/// A played line is a main line or a variation, as far as it has been played.
pub(super) struct PlayedLine {
    pub game: Game,
    /// These are the parts of the same line that came before each setup in it.
    earlier_games: Vec<Game>,
    /// The move numbers count from this position.
    pub numbered_from: Position,
    /// This many plies lead from there to the start of `game`.
    plies_before: usize,
    pub is_main: bool,
    /// This many plies have been played, across all its setups.
    pub plies: usize,
}

impl PlayedLine {
    /// Counts the plies from `numbered_from` to the position that it has reached.
    pub fn numbered_plies(&self) -> usize {
        self.plies_before + self.game.moves().len()
    }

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

/// Gives the game with squares named as the board is drawn, whatever the file did, for moves that
/// are typed later.
fn with_usual_names(game: Game) -> Game {
    if !game.variant().notation().reads_rows_from_top {
        return game;
    }
    let usual = game
        .variant()
        .altered(|rules| rules.notation.reads_rows_from_top = false);
    Game::of_line(Position::new(&usual, game.start().state), game.moves())
}

impl Walk<'_> {
    pub fn through(record: &Record, variant: &Variant, visitor: &mut dyn Visitor) -> Replay {
        let unplayed = Replay::unplayed(record);
        let mut walk = Walk {
            record,
            visitor,
            warnings: unplayed.warnings.clone(),
        };
        let mut line = match record.start(variant) {
            Ok(start) => PlayedLine::main(start),
            Err(error) => {
                return Replay {
                    error: Some(error),
                    ..unplayed
                };
            }
        };
        walk.visitor.start(line.game.position());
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
        Replay {
            game: Some(with_usual_names(line.game)),
            read_as: Some(variant.clone()),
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
            clean: None,
            salvaged: None,
        }
    }

    fn check_result(&mut self, last: &Position) {
        let record = self.record;
        let Some(result) = record.result() else {
            return;
        };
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
                .result()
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
        let record = self.record;
        let mut next_move = 0;
        let mut is_past_end = false;
        for (index, item) in items.iter().enumerate() {
            match item {
                Item::Move(_) if index < next_move => {}
                Item::Move(span) => {
                    let read = record.read_move(&items[index..], line.game.position());
                    let read = read.ok_or_else(|| ReplayError::Move(index, span.clone()))?;
                    is_past_end =
                        is_past_end || line.is_main && self.warn_if_ended(&line.game, span);
                    next_move = index + read.items;
                    self.visitor
                        .play(&read.mv, line, &items[next_move..])
                        .and_then(|()| self.warn_if_ambiguous(&read, span, line))
                        .map_err(|error| ReplayError::Other(error.first().clone()))?;
                    line.game.push(read.mv);
                    line.plies += 1;
                }
                Item::Mark(span) => self.visitor.mark(record.text(span)),
                Item::Comment(span) => self.visitor.comment(record.text(span)),
                Item::Variation(items, span) => self.follow_variation(items, span, line),
                Item::Setup(span) => {
                    let start = record
                        .setup(line.game.variant(), span, &items[index + 1..])
                        .map_err(ReplayError::Other)?;
                    self.visitor.setup(&start, record.text(span));
                    line.start_again(start);
                }
            }
        }
        Ok(())
    }

    fn warn_if_ambiguous(
        &mut self,
        read: &ReadMove,
        span: &Range<usize>,
        line: &PlayedLine,
    ) -> Result<()> {
        if !read.is_settled_later || self.warnings.len() >= MAX_WARNINGS {
            return Ok(());
        }
        let played = line.game.position().route(&read.mv)?;
        let span = self.record.source.span(span.clone());
        let warning = Diagnostic::warning(
            Code::SettledLater,
            format!("{} fits more than one move", quote(span.text())),
        );
        let help = "it is the only one that the later moves allow";
        self.warnings
            .push(warning.at(&span, format!("read as {played}")).help(help));
        Ok(())
    }

    /// Warns that `next_move` is made after the rules have ended `game`, and says whether it is.
    fn warn_if_ended(&mut self, game: &Game, next_move: &Range<usize>) -> bool {
        let rules = game.variant().rules_of_play();
        let win = game.position().result_by_line();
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

    /// Plays a variation, which replaces the move before it. Annotators also write ones that go on
    /// from that move.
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
        self.visitor.begin_variation();
        let Err(replay_error) = self.follow(items, &mut line) else {
            return self.visitor.end_variation();
        };
        self.visitor.abandon_variation(self.record.text(span));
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
            .move_number(self.record.earlier_plies() + line.numbered_plies());
        error
            .unwrap_or_else(|| Diagnostic::error(Code::IllegalMove, "this move cannot be made"))
            .first_at(
                &self.record.source.span(span),
                format!("{}'s move {}", position.side_to_move(), number.turn),
            )
            .more_help(format!("the position is {}", position.written_fen()))
    }
}
