//! Holds one game as its file has it, before any move is checked.

use std::{ops::Range, sync::Arc};

use super::{guess::Guess, lexer::read_result, result::GameResult, tag::says_something};
use crate::{
    Side,
    diagnostics::{Code, Diagnostic, Source},
    rules::{RulesOfPlay, SquareNames, Verdict},
};

/// A record is one game as its file has it: its tags and its text. No move is checked until it is
/// replayed.
#[derive(Clone, Debug)]
pub struct Record {
    pub(crate) number: u64,
    /// Every span is in this text, which is the game's own.
    pub(crate) source: Arc<Source>,
    pub(crate) tags: Vec<Tag>,
    pub(crate) line: Vec<Item>,
    /// This number was written before the first move.
    pub(crate) first_number: Option<usize>,
    /// This result or `*` ends the game.
    pub(crate) terminator: Option<Range<usize>>,
    /// This error makes it unreadable from some point on.
    pub(crate) error: Option<Diagnostic>,
    pub(crate) warnings: Vec<Diagnostic>,
    /// This many of its bytes are words that are neither moves nor in a comment.
    pub(super) stray_bytes: usize,
    /// This span is the first `\r` or `\n` that is spelt with a backslash.
    pub(super) escaped_line_end: Option<Range<usize>>,
    /// Says whether some move has a form that PDN itself lacks.
    pub(super) has_added_forms: bool,
    /// If its tags name no variant, this one was guessed from its file.
    pub(super) guess: Option<Arc<Guess>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Tag {
    pub name: String,
    pub value: String,
    pub span: Range<usize>,
}

#[derive(Clone, Debug)]
pub(crate) enum Item {
    Move(Range<usize>),
    /// A mark is a sign such as `!?` or `$3`.
    Mark(Range<usize>),
    /// A comment's span is the text of a comment, of prose in brackets, or of stray words.
    Comment(Range<usize>),
    /// A variation's span takes in the brackets.
    Variation(Vec<Item>, Range<usize>),
    /// A setup is the `FEN "..."` between two slashes.
    Setup(Range<usize>),
}

impl Record {
    /// Gives its place among the games of its file, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Gives the game's text, just as its file has it.
    pub fn as_str(&self) -> &str {
        &self.source.text
    }

    /// Gives each tag's name and value, in the file's order.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags
            .iter()
            .map(|tag| (tag.name.as_str(), tag.value.as_str()))
    }

    pub(crate) fn find_tag(&self, name: &str) -> Option<&Tag> {
        self.tags
            .iter()
            .find(|tag| tag.name.eq_ignore_ascii_case(name) && says_something(&tag.value))
    }

    /// Gives the value of the first tag of that name, in any letter case, that is not empty or `?`.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.find_tag(name).map(|tag| tag.value.trim())
    }

    pub(crate) fn text(&self, span: &Range<usize>) -> &str {
        &self.source.text[span.clone()]
    }

    pub(crate) fn moves(&self) -> impl Iterator<Item = &Range<usize>> {
        self.line.iter().filter_map(|item| {
            if let Item::Move(span) = item {
                Some(span)
            } else {
                None
            }
        })
    }

    /// Counts the plies before its first move, going by its move numbers.
    pub(crate) fn earlier_plies(&self) -> usize {
        self.first_number.map_or(0, |first| 2 * (first - 1))
    }

    /// Says whether it is a game, which text with neither tags nor moves is not.
    pub(super) fn is_game(&self) -> bool {
        let has_play = self
            .line
            .iter()
            .any(|item| matches!(item, Item::Move(_) | Item::Setup(_)));
        has_play || !self.tags.is_empty() || self.error.is_some()
    }

    /// Says whether it is surely a game, and not some other text that has brackets or numbers in
    /// it.
    pub(super) fn is_plainly_pdn(&self) -> bool {
        const USUAL_TAGS: [&str; 11] = [
            "Event", "Site", "White", "Black", "Red", "P1", "P2", "Result", "GameType", "Variant",
            "FEN",
        ];
        let is_usual = |tag: &Tag| {
            USUAL_TAGS
                .iter()
                .any(|name| tag.name.eq_ignore_ascii_case(name))
        };
        let has_usual_tag = self
            .tags
            .iter()
            .any(|tag| is_usual(tag) && self.text(&tag.span).contains('"'));
        let is_marked_out = self.first_number.is_some() || self.terminator.is_some();
        has_usual_tag || (is_marked_out && self.moves().count() > self.warnings.len())
    }

    /// Says how its first move names squares, or else its FEN.
    pub(super) fn square_names(&self) -> Option<SquareNames> {
        self.names_used().next()
    }

    /// Says how each of its moves names squares, and then its FEN.
    pub(super) fn names_used(&self) -> impl Iterator<Item = SquareNames> {
        let of_moves = self.moves().map(|span| {
            self.text(span)
                .starts_with(|first: char| first.is_ascii_digit())
        });
        let of_fen = self.tag("FEN").and_then(|fen| {
            // Before the first square there is only its side, and perhaps K for a king.
            let (before, _) = fen.split_once(|letter: char| letter.is_ascii_digit())?;
            let (_, field) = before.rsplit_once(':')?;
            let letters = field.trim_start().get(1..)?.trim();
            Some(matches!(letters, "" | "K" | "k"))
        });
        of_moves.chain(of_fen).map(|is_numeric| match is_numeric {
            true => SquareNames::Numeric,
            false => SquareNames::Algebraic,
        })
    }

    /// Gives the result after the moves, as PDN spells it.
    pub(crate) fn closing_result(&self) -> Option<String> {
        let text = self.text(self.terminator.as_ref()?);
        (text != "*").then(|| {
            read_result(text)
                .map_or(text, |(result, _)| result)
                .to_owned()
        })
    }

    /// Gives a warning, if the tag and the result after the moves disagree on who won.
    pub(crate) fn result_conflict(&self) -> Option<Diagnostic> {
        let tag = self.find_tag("Result")?;
        let closing = self.terminator.as_ref()?;
        (GameResult::read(&tag.value)? != GameResult::read(self.text(closing))?).then(|| {
            Diagnostic::warning(Code::ResultConflict, "this game has two different results")
                .at(&self.source.span(closing.clone()), "one here")
                .at(&self.source.span(tag.span.clone()), "and another here")
                .help("the tag's is the one used")
        })
    }

    /// Gives the name of the player of `side`, in a game where `first` moves first.
    pub(crate) fn player(&self, side: Side, first: Side) -> Option<&str> {
        // Red plays against White in most sets, and against Black in some.
        let red = match (self.tag("White"), self.tag("Black")) {
            (None, Some(_)) => Side::White,
            _ => Side::Black,
        };
        self.tag(&side.to_string())
            .or(self.tag("Red").filter(|_| side == red))
            .or(self.tag(if side == first { "P1" } else { "P2" }))
    }

    /// Names the players as in `Ann (White) v Bob (Black)`, with as much as the tags give.
    pub(crate) fn players(&self, first: Side) -> Option<String> {
        let player = |side| Some(format!("{} ({side})", self.player(side, first)?));
        let players = Vec::from_iter(Side::BOTH.into_iter().filter_map(player));
        (!players.is_empty()).then(|| players.join(" v "))
    }

    /// Says who won, or gives `None` unless its result is a win, a loss or a draw.
    pub(crate) fn verdict(&self, rules: &RulesOfPlay) -> Option<Verdict> {
        super::verdict_of(&self.result()?, rules)
    }

    /// Gives the result in the tag, or else after the moves, such as `2-0`. The first player's
    /// points come first. It gives `None` for a game that is not finished.
    pub fn result(&self) -> Option<String> {
        self.tag("Result")
            .filter(|&result| result != "*")
            .map(str::to_owned)
            .or_else(|| self.closing_result())
    }
}
