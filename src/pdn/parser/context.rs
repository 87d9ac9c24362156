//! Decides what a token means where it stands, since real files mix prose and headings with their
//! moves.

use std::ops::Range;

use super::Parser;
use crate::pdn::{
    Item,
    lexer::{self, DOTS, Token, is_short_digits, line_ends, line_length, skip_space},
    tag,
};

/// Text is read this far ahead to decide on one token. Without a bound, one long line would take
/// quadratic time.
const LOOKAHEAD_BYTES: usize = 256;

fn holds_game(text: &str) -> bool {
    lexer::tokens(text).any(Token::starts_game)
}

fn is_first_move_line(line: &str) -> bool {
    line.trim_start()
        .strip_prefix("1.")
        .is_some_and(|rest| !rest.starts_with(DOTS))
}

/// Gives the first later line that does not start with a word, if no empty line comes before it.
fn line_below_words(text: &str) -> Option<&str> {
    let mut paragraph = text
        .lines()
        .skip(1)
        .take_while(|line| !line.trim().is_empty());
    paragraph.find(|line| lexer::tokens(line).next() != Some(Token::Stray))
}

/// Says whether the lines that `text` starts with lead straight to the start of a game.
fn is_heading(text: &str) -> bool {
    line_below_words(text)
        .is_some_and(|line| is_first_move_line(line) || tag::is_certain(line.trim_start()))
}

impl<'a> Parser<'a> {
    fn ahead(&self, offset: usize) -> &'a str {
        &self.text[offset..self.text.floor_char_boundary(offset + LOOKAHEAD_BYTES)]
    }

    /// Corrects a token, since what looks like a number, a move or a result may be part of a
    /// sentence or a heading.
    pub(super) fn in_context(&self, token: Token, span: &Range<usize>) -> Token {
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

    /// Says whether a move that follows words on its line is only part of what they say, as are the
    /// `33-28` of `White threatens 33-28` and the `12-10` of a date.
    fn is_mentioned_move(&self, span: &Range<usize>) -> bool {
        let line = self.line();
        let rest = self.ahead(span.end);
        if !self.is_in_game() && self.is_above_tags(span) {
            return true;
        }
        match lexer::tokens(rest).next() {
            _ if line.is_move_due() => false,
            Some(Token::Move | Token::Star) => false,
            _ if !self.is_in_game() => is_heading(rest),
            _ if !line.has_moves => line_below_words(rest).is_some_and(is_first_move_line),
            Some(Token::Stray | Token::Gap | Token::MoveNumber) => line.has_numbers(),
            _ => false,
        }
    }

    /// Says whether digits such as `811` for 8-11 are a move, as they are only among other moves
    /// with no sign.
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

    pub(super) fn starts_next_game(&mut self, token: Token, span: &Range<usize>) -> bool {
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
                    || self.error.is_some()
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

    /// Says whether there have been two moves since the last setup.
    fn has_two_moves(&self) -> bool {
        let items = self.main.items.iter().rev().take(LOOKAHEAD_BYTES);
        let since_setup = items.take_while(|item| !matches!(item, Item::Setup(_)));
        since_setup
            .filter(|item| matches!(item, Item::Move(_)))
            .nth(1)
            .is_some()
    }

    /// Says whether a sign only parts two moves.
    /// Books print `1. 32-28, 19-23; 2. 28x19`. But `; 22-18 is usual` is a comment, though it
    /// starts with a move.
    pub(super) fn separates_moves(&self, sign: &Range<usize>) -> bool {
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

    /// Says whether a `*` stands straight after a move, which is how old files mark a forced one.
    pub(super) fn marks_forced_move(&self, star: &Range<usize>) -> bool {
        let follows_move = matches!(
            self.main.items.last(),
            Some(Item::Move(span) | Item::Mark(span)) if span.end == star.start
        );
        let rest = skip_space(&self.text[star.end..]);
        follows_move && !rest.is_empty() && !tag::is_certain(rest) && !rest.starts_with("1.")
    }

    pub(super) fn is_tagged_result(&self, span: &Range<usize>) -> bool {
        let rest = || skip_space(&self.text[span.end..]);
        self.open.is_empty()
            && (rest().is_empty() || tag::is_certain(rest()))
            && self.has_tag(|tag| tag.name == "Result" && tag.value == self.text[span.clone()])
    }
}
