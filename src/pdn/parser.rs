//! Finds where one game ends, and what is in it.

use std::{ops::Range, sync::Arc};

use super::{
    Item, Record,
    lexer::{self, DOTS, Token, is_short_digits, line_ends, line_length, skip_space},
    line::Line,
    record::Tag,
    tag,
};
use crate::text::{Code, Diagnostic, Source, quote};

const MAX_NESTING: usize = 64;
const MAX_WARNINGS: usize = 10;
const MAX_TAGS_SEARCHED: usize = 100;
/// How far ahead text is read to judge one token. Without a bound, one long line would take
/// quadratic time.
const LOOKAHEAD_BYTES: usize = 256;

/// Reads the game at the start of `text`. `source` names as much of the text as the game turns out
/// to take.
pub(super) fn parse(text: &str, source: impl FnOnce(usize) -> Arc<Source>) -> Record {
    let mut parser = Parser {
        text,
        ..Parser::default()
    };
    parser.read_game();
    let Parser {
        offset,
        tags,
        main,
        terminator,
        fault,
        escaped_line_end,
        ..
    } = parser;
    let source = source(offset);
    #[cfg(feature = "cli")]
    let stray_bytes = main.strays.iter().map(Range::len).sum();
    let warnings = main.strays.into_iter().take(MAX_WARNINGS).map(|span| {
        let place = source.place(span);
        let warning = Diagnostic::warning(
            Code::StrayText,
            format!("{} is not a move", quote(place.text())),
        );
        warning
            .at(&place, "kept as a comment")
            .help("a comment goes between `{` and `}`")
    });
    Record {
        number: 0,
        tags,
        line: main.items,
        first_number: main.first_number,
        terminator,
        fault: fault.map(|(fault, span)| fault.at(&source.place(span), "opened here")),
        warnings: warnings.collect(),
        #[cfg(feature = "cli")]
        stray_bytes,
        escaped_line_end,
        guess: None,
        source,
    }
}

fn holds_game(text: &str) -> bool {
    lexer::tokens(text).any(Token::starts_game)
}

fn is_first_move_line(line: &str) -> bool {
    line.trim_start()
        .strip_prefix("1.")
        .is_some_and(|rest| !rest.starts_with(DOTS))
}

/// Whether the lines that `text` starts with lead straight to the start of a game.
fn is_heading(text: &str) -> bool {
    let mut paragraph = text
        .lines()
        .skip(1)
        .take_while(|line| !line.trim().is_empty());
    let after_words = paragraph.find(|line| lexer::tokens(line).next() != Some(Token::Stray));
    after_words.is_some_and(|line| is_first_move_line(line) || tag::is_certain(line.trim_start()))
}

#[derive(Default)]
struct Parser<'a> {
    text: &'a str,
    offset: usize,
    tags: Vec<Tag>,
    main: Line,
    /// The variations that are open, the innermost last.
    open: Vec<Line>,
    /// Brackets opened past the limit. The game then has a fault, and is only ever copied.
    too_deep: usize,
    terminator: Option<Range<usize>>,
    fault: Option<(Diagnostic, Range<usize>)>,
    escaped_line_end: Option<Range<usize>>,
    is_last_game: bool,
}

impl<'a> Parser<'a> {
    fn read_game(&mut self) {
        loop {
            let rest = skip_space(&self.text[self.offset..]);
            let start = self.text.len() - rest.len();
            if rest.is_empty() {
                self.pass_space(start);
                break;
            }
            let (token, length) = lexer::next(rest);
            let span = start..start + length;
            let token = self.in_context(token, &span);
            if self.starts_next_game(token, &span) {
                break;
            }
            self.pass_space(start);
            self.offset = span.end;
            self.add(token, span);
        }
        if let Some(start) = self.open.first().map(|line| line.start) {
            self.fail(
                Code::Syntax,
                "this variation is not closed",
                "add its `)`",
                start,
            );
        }
    }

    fn pass_space(&mut self, end: usize) {
        if let Some(index) = self.text[self.offset..end]
            .bytes()
            .position(|byte| byte == b'\\')
        {
            self.escaped_line_end
                .get_or_insert(self.offset + index..self.offset + index + 2);
        }
        self.offset = end;
    }

    fn line(&self) -> &Line {
        self.open.last().unwrap_or(&self.main)
    }

    fn line_mut(&mut self) -> &mut Line {
        self.open.last_mut().unwrap_or(&mut self.main)
    }

    fn is_in_game(&self) -> bool {
        !self.tags.is_empty() || self.main.has_moves
    }

    fn ahead(&self, offset: usize) -> &'a str {
        &self.text[offset..self.text.floor_char_boundary(offset + LOOKAHEAD_BYTES)]
    }

    fn number(&self, span: &Range<usize>) -> usize {
        self.text[span.clone()]
            .trim_end_matches(DOTS)
            .parse()
            .unwrap_or(usize::MAX)
    }

    /// What looks like a number, a move or a result may be part of a sentence or a heading.
    fn in_context(&self, token: Token, span: &Range<usize>) -> Token {
        let gap = self.line().gap_after_stray(self.text, span.start);
        let is_in_prose = gap.is_some_and(|gap| line_ends(gap) == 0);
        let is_outside_game = self.terminator.is_some() || !self.is_in_game();
        if token == Token::Stray && !is_in_prose && self.is_short_signless_move(span) {
            return Token::Digits;
        }
        let is_prose = match token {
            Token::Gap => gap == Some(" "),
            Token::Result => is_outside_game && self.open.is_empty(),
            Token::Digits => is_in_prose || !self.is_signless_move(span),
            _ if !is_in_prose => false,
            Token::MoveNumber if is_outside_game => self.number(span) != 1,
            Token::MoveNumber => !self.line().expects_number(self.number(span)),
            Token::Move => self.terminator.is_some() || self.is_mentioned_move(span),
            _ => false,
        };
        if is_prose { Token::Stray } else { token }
    }

    fn is_above_tags(&self, span: &Range<usize>) -> bool {
        let rest = self.ahead(span.end);
        tag::is_certain(skip_space(&rest[line_length(rest)..]))
    }

    /// Whether a move that follows words on its line is only part of what they say, as are the
    /// `33-28` of `White threatens 33-28` and the `12-10` of a date.
    fn is_mentioned_move(&self, span: &Range<usize>) -> bool {
        let line = self.line();
        let rest = self.ahead(span.end);
        if !self.is_in_game() && self.is_above_tags(span) {
            return true;
        }
        match lexer::tokens(rest).next() {
            _ if line.is_move_due() => false,
            Some(Token::Move) => false,
            _ if !line.has_moves => rest.lines().skip(1).any(is_first_move_line),
            Some(Token::Stray | Token::Gap | Token::MoveNumber) => line.has_numbers(),
            _ => false,
        }
    }

    /// `811` for 8-11 is a move only among other moves with no sign.
    fn is_short_signless_move(&self, span: &Range<usize>) -> bool {
        let line = self.line();
        if self.terminator.is_some() || !is_short_digits(&self.text[span.clone()]) {
            return false;
        }
        if line.has_signless_moves {
            return line.is_move_due() || !line.expects_number(self.number(span));
        }
        line.is_move_due() && lexer::tokens(self.ahead(span.end)).next() == Some(Token::Digits)
    }

    /// Tells `3228` from a year.
    fn is_signless_move(&self, span: &Range<usize>) -> bool {
        let next = lexer::tokens(self.ahead(span.end)).next();
        let line = self.line();
        if self.terminator.is_some() || !(line.has_moves || line.is_move_due()) {
            return next == Some(Token::Digits);
        }
        let next_word = self.ahead(span.end).split_whitespace().next();
        let is_reply = line.has_moves && !matches!(line.items.last(), Some(Item::Comment(_)));
        line.has_signless_moves
            || (line.is_move_due()
                && (next != Some(Token::Stray) || next_word.is_some_and(is_short_digits))
                && !(is_reply && next == Some(Token::Move)))
    }

    fn starts_next_game(&mut self, token: Token, span: &Range<usize>) -> bool {
        let gap = &self.text[self.offset..span.start];
        let rest = &self.text[span.start..];
        let follows_empty_line = || line_ends(gap) > 1;
        match token {
            Token::Bracket if !self.open.is_empty() => line_ends(gap) > 0 && tag::is_certain(rest),
            _ if !self.open.is_empty() => false,
            Token::Bracket if self.terminator.is_some() => {
                line_ends(gap) > 0 || tag::is_certain(rest)
            }
            // Notes after the result stay with this game, unless they stand apart and another game
            // follows.
            _ if self.terminator.is_some() => {
                self.is_last_game = self.is_last_game || follows_empty_line() && !holds_game(rest);
                token.starts_game() || follows_empty_line() && !self.is_last_game
            }
            // A game with no moves ends where a tag comes again after an empty line.
            Token::Bracket => {
                let comes_again = || {
                    tag::read(rest).is_some_and(|(name, ..)| self.has_tag(|tag| tag.name == name))
                };
                let is_past_tags = self.main.has_moves
                    || self.fault.is_some()
                    || follows_empty_line() && comes_again();
                is_past_tags && tag::is_certain(rest)
            }
            // With neither tags nor a result between them, games are told apart by their numbers.
            Token::MoveNumber if &self.text[span.clone()] == "1." && line_ends(gap) > 0 => {
                self.has_two_moves()
            }
            Token::Stray if follows_empty_line() => {
                self.has_two_moves() && is_heading(self.ahead(span.start))
            }
            _ => false,
        }
    }

    /// Since the last setup.
    fn has_two_moves(&self) -> bool {
        let items = self.main.items.iter().rev().take(LOOKAHEAD_BYTES);
        let since_setup = items.take_while(|item| !matches!(item, Item::Setup(_)));
        since_setup
            .filter(|item| matches!(item, Item::Move(_)))
            .nth(1)
            .is_some()
    }

    /// Only the first tags are searched, so that a game of nothing but tags is not read in
    /// quadratic time.
    fn has_tag(&self, is_wanted: impl FnMut(&Tag) -> bool) -> bool {
        self.tags.iter().take(MAX_TAGS_SEARCHED).any(is_wanted)
    }

    fn add(&mut self, token: Token, span: Range<usize>) {
        let inside = span.start + 1..span.end.saturating_sub(1);
        match token {
            // Some scoring systems have results, such as 4-6, that only the tag tells from a move.
            Token::Move if self.is_tagged_result(&span) => self.terminator = Some(span),
            Token::Move | Token::Digits | Token::Setup if self.fault.is_some() => {}
            Token::Move => self.line_mut().add_move(span),
            Token::Digits => {
                self.line_mut().has_signless_moves = true;
                self.line_mut().add_move(span);
            }
            Token::Setup => self.line_mut().add_setup(inside),
            Token::MoveNumber => {
                let value = self.number(&span);
                self.line_mut().add_number(value, span);
            }
            Token::Mark => self.add_note(Item::Mark(span)),
            Token::Comment => self.add_note(Item::Comment(inside)),
            Token::LineComment => self.add_line_comment(span),
            Token::Star if !self.open.is_empty() || self.marks_forced_move(&span) => {
                self.add_note(Item::Mark(span))
            }
            Token::Result if !self.open.is_empty() => self.add_note(Item::Comment(span)),
            Token::Star | Token::Result if self.terminator.is_none() && self.is_in_game() => {
                self.terminator = Some(span)
            }
            Token::Star | Token::Gap => {}
            Token::UnclosedComment => self.fail(
                Code::Syntax,
                "this comment is not closed",
                "add its `}`",
                span.start,
            ),
            Token::Bracket => self.add_bracket(span),
            Token::Open => self.open_variation(span.start),
            Token::Close if !self.open.is_empty() => self.close_variation(span.end),
            Token::Close | Token::Result | Token::Stray => self.add_stray(span),
        }
    }

    fn add_note(&mut self, item: Item) {
        self.line_mut().items.push(item);
    }

    fn add_stray(&mut self, span: Range<usize>) {
        let text = self.text;
        self.line_mut().add_stray(text, span);
    }

    fn add_line_comment(&mut self, sign: Range<usize>) {
        let starts_line = sign.start == 0 || self.text[..sign.start].ends_with('\n');
        if !starts_line && self.separates_moves(&sign) {
            return;
        }
        // In prose, `%` and `;` are plain signs.
        if !starts_line && !self.open.is_empty() {
            return self.add_stray(sign);
        }
        self.offset += line_length(&self.text[sign.end..]);
        self.add_note(Item::Comment(sign.end..self.offset));
    }

    /// Books print `1. 32-28, 19-23; 2. 28x19`. But `; 22-18 is usual` is a comment, though it
    /// starts with a move.
    fn separates_moves(&self, sign: &Range<usize>) -> bool {
        let rest = self.ahead(sign.end);
        // The lookahead may end inside a word.
        let last_space = || {
            rest.rfind(' ')
                .filter(|_| sign.end + rest.len() < self.text.len())
        };
        let rest = &rest[..rest
            .find(['\n', ';'])
            .or_else(last_space)
            .unwrap_or(rest.len())];
        let is_attached = !self.text[..sign.start].ends_with(char::is_whitespace);
        let is_all_moves = lexer::tokens(rest).all(|token| token != Token::Stray);
        &self.text[sign.clone()] == ";"
            && match lexer::tokens(rest).next() {
                None => true,
                Some(Token::MoveNumber) => is_all_moves && (is_attached || !rest.contains("..")),
                Some(Token::Move) => is_all_moves && is_attached,
                Some(_) => false,
            }
    }

    /// Old files put `*` straight after a forced move.
    fn marks_forced_move(&self, star: &Range<usize>) -> bool {
        let follows_move = matches!(
            self.main.items.last(),
            Some(Item::Move(span) | Item::Mark(span)) if span.end == star.start
        );
        let rest = skip_space(&self.text[star.end..]);
        follows_move && !rest.is_empty() && !tag::is_certain(rest) && !rest.starts_with("1.")
    }

    fn is_tagged_result(&self, span: &Range<usize>) -> bool {
        let rest = || skip_space(&self.text[span.end..]);
        self.open.is_empty()
            && (rest().is_empty() || tag::is_certain(rest()))
            && self.has_tag(|tag| tag.name == "Result" && tag.value == self.text[span.clone()])
    }

    fn add_bracket(&mut self, bracket: Range<usize>) {
        let rest = &self.text[bracket.start..];
        let is_among_tags =
            !self.main.has_moves && self.open.is_empty() && self.terminator.is_none();
        if is_among_tags && let Some((name, value, length)) = tag::read(rest) {
            self.offset = bracket.start + length;
            return self.tags.push(Tag {
                name: name.to_owned(),
                value,
                span: bracket.start..self.offset,
            });
        }
        match rest[1..]
            .find(['[', ']'])
            .filter(|&end| rest[1 + end..].starts_with(']'))
        {
            Some(end) => {
                self.offset = bracket.end + end + 1;
                self.add_note(Item::Comment(bracket.end..bracket.end + end));
            }
            None => self.add_stray(bracket),
        }
    }

    fn open_variation(&mut self, start: usize) {
        if self.open.len() < MAX_NESTING {
            return self.open.push(self.line().variation(start));
        }
        self.too_deep += 1;
        let message = format!("variations are nested past the limit of {MAX_NESTING}");
        self.fail(
            Code::NestedTooDeep,
            &message,
            "make some of them siblings",
            start,
        );
    }

    /// Brackets with words in them are prose, whatever moves they mention.
    fn close_variation(&mut self, end: usize) {
        if self.too_deep > 0 {
            self.too_deep -= 1;
        } else if let Some(Line {
            start,
            items,
            strays,
            has_moves,
            ..
        }) = self.open.pop()
        {
            let is_variation = has_moves && strays.is_empty();
            self.add_note(if is_variation {
                Item::Variation(items, start..end)
            } else {
                Item::Comment(start + 1..end - 1)
            });
        }
    }

    fn fail(&mut self, code: Code, message: &str, help: &str, start: usize) {
        self.fault.get_or_insert_with(|| {
            (
                Diagnostic::error(code, message).help(help),
                start..start + 1,
            )
        });
    }
}
