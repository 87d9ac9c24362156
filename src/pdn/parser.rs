//! Finds where one game ends, and what is in it.

use std::{ops::Range, sync::Arc};

use super::{
    Item, Record,
    lexer::{self, DOTS, Token, is_space},
    record::Tag,
    tag,
};
use crate::text::{Code, Diagnostic, Source, quote};

const MAX_NESTING: usize = 64;
const MAX_WARNINGS: usize = 10;
const MAX_TAGS_SEARCHED: usize = 100;

/// Reads the game at the start of `text`. `source` names as much of the text as the game turns out to take.
pub(super) fn parse(text: &str, source: impl FnOnce(usize) -> Arc<Source>) -> Record {
    let mut parser = Parser { text, ..Parser::default() };
    parser.read_game();
    let Parser { offset, tags, main: Line { items, strays, .. }, first_number, terminator, fault, .. } = parser;
    let source = source(offset);
    let warnings = strays.into_iter().take(MAX_WARNINGS).map(|span| {
        let place = source.place(span);
        let warning = Diagnostic::warning(Code::StrayText, format!("{} is not a move", quote(place.text())));
        warning.at(&place, "kept as a comment").help("a comment goes between `{` and `}`")
    });
    let warnings = warnings.collect();
    let fault = fault.map(|(fault, span)| fault.at(&source.place(span), "opened here"));
    Record { source, tags, line: items, first_number, terminator, fault, warnings }
}

fn holds_game(text: &str) -> bool {
    lexer::tokens(text).any(Token::starts_game)
}

#[derive(Default)]
struct Line {
    /// Where its bracket opens.
    start: usize,
    items: Vec<Item>,
    strays: Vec<Range<usize>>,
    has_moves: bool,
}

#[derive(Default)]
struct Parser<'a> {
    text: &'a str,
    offset: usize,
    tags: Vec<Tag>,
    main: Line,
    /// The variations that are open, the innermost last.
    open: Vec<Line>,
    /// Brackets opened past the limit, whose contents are dropped.
    too_deep: usize,
    first_number: Option<usize>,
    terminator: Option<Range<usize>>,
    fault: Option<(Diagnostic, Range<usize>)>,
    is_last_game: bool,
}

impl Parser<'_> {
    fn read_game(&mut self) {
        loop {
            let rest = self.text[self.offset..].trim_start_matches(is_space);
            let start = self.text.len() - rest.len();
            if rest.is_empty() {
                self.offset = start;
                break;
            }
            let (token, length) = lexer::next(rest);
            if self.starts_next_game(token, start..start + length) {
                break;
            }
            self.offset = start + length;
            self.add(token, start..start + length);
        }
        if let Some(start) = self.open.first().map(|line| line.start) {
            self.fail(Code::Syntax, "this variation is not closed", "add its `)`", start);
        }
    }

    fn starts_next_game(&mut self, token: Token, span: Range<usize>) -> bool {
        let (gap, rest) = (&self.text[self.offset..span.start], &self.text[span.start..]);
        let follows_empty_line = gap.matches('\n').nth(1).is_some();
        match token {
            Token::Bracket if !self.open.is_empty() => gap.contains('\n') && tag::is_certain(rest),
            _ if !self.open.is_empty() => false,
            // Notes after the result stay with this game, unless they stand apart and another game follows.
            _ if self.terminator.is_some() => {
                self.is_last_game = self.is_last_game || follows_empty_line && !holds_game(rest);
                token.starts_game() || follows_empty_line && !self.is_last_game
            }
            // A game with no moves ends where a tag comes again after an empty line.
            Token::Bracket => {
                let comes_again = || tag::read(rest).is_some_and(|(name, ..)| self.has_tag(|tag| tag.name == name));
                tag::is_certain(rest)
                    && (self.main.has_moves || self.fault.is_some() || follows_empty_line && comes_again())
            }
            // With neither tags nor a result between them, games are told apart by their numbers.
            Token::MoveNumber if &self.text[span] == "1." && gap.contains('\n') => {
                let since_setup = self.main.items.iter().rev().take_while(|item| !matches!(item, Item::Setup(_)));
                since_setup.filter(|item| matches!(item, Item::Move(_))).nth(1).is_some()
            }
            _ => false,
        }
    }

    /// Only the first tags are searched, so that a game of nothing but tags is not read in quadratic time.
    fn has_tag(&self, is_wanted: impl FnMut(&Tag) -> bool) -> bool {
        self.tags.iter().take(MAX_TAGS_SEARCHED).any(is_wanted)
    }

    fn line(&mut self) -> &mut Line {
        self.open.last_mut().unwrap_or(&mut self.main)
    }

    fn add(&mut self, token: Token, span: Range<usize>) {
        let inside = span.start + 1..span.end.saturating_sub(1);
        let is_in_game = !self.tags.is_empty() || self.main.has_moves;
        let item = match token {
            // Some scoring systems have results, such as 4-6, that only the tag tells from a move.
            Token::Move if self.is_tagged_result(&span) => return self.terminator = Some(span),
            Token::Move => Item::Move(span),
            Token::Mark => Item::Mark(span),
            Token::Comment => Item::Comment(inside),
            Token::Setup => Item::Setup(inside),
            Token::LineComment if self.separates_moves(&span) => return self.offset = span.start + 1,
            // In prose, `%` and `;` are plain signs.
            Token::LineComment if !self.open.is_empty() && !self.text[..span.start].ends_with('\n') => {
                self.offset = span.start + 1;
                return self.add_stray(span.start..self.offset);
            }
            Token::LineComment => Item::Comment(span.start + 1..span.end),
            Token::Star if !self.open.is_empty() || self.marks_forced_move(&span) => Item::Mark(span),
            Token::Result if !self.open.is_empty() => Item::Comment(span),
            Token::Star | Token::Result => {
                return self.terminator = self.terminator.take().or(is_in_game.then_some(span));
            }
            Token::MoveNumber if !self.main.has_moves && self.open.is_empty() => {
                return self.first_number =
                    self.text[span].trim_end_matches(DOTS).parse().ok().filter(|number| (1..100_000).contains(number));
            }
            Token::Gap if self.stray_before(span.start) == Some(" ") => return self.add_stray(span),
            Token::MoveNumber | Token::Gap => return,
            Token::UnclosedComment => {
                return self.fail(Code::Syntax, "this comment is not closed", "add its `}`", span.start);
            }
            Token::Bracket => return self.add_bracket(span),
            Token::Open => return self.open_variation(span.start),
            Token::Close if !self.open.is_empty() => return self.close_variation(span.end),
            Token::Close | Token::Stray => return self.add_stray(span),
        };
        if self.too_deep == 0 && self.fault.is_none() {
            self.line().has_moves |= matches!(item, Item::Move(_) | Item::Setup(_));
            self.line().items.push(item);
        }
    }

    /// Old files put `*` straight after a forced move.
    fn marks_forced_move(&self, star: &Range<usize>) -> bool {
        let follows_move =
            matches!(self.main.items.last(), Some(Item::Move(span) | Item::Mark(span)) if span.end == star.start);
        let rest = self.text[star.end..].trim_start_matches(is_space);
        follows_move && !rest.is_empty() && !tag::is_certain(rest) && !rest.starts_with("1.")
    }

    fn is_tagged_result(&self, span: &Range<usize>) -> bool {
        let rest = || self.text[span.end..].trim_start_matches(is_space);
        self.open.is_empty()
            && (rest().is_empty() || tag::is_certain(rest()))
            && self.has_tag(|tag| tag.name == "Result" && tag.value == self.text[span.clone()])
    }

    /// Books print `1. 32-28, 19-23; 2. 28x19`.
    fn separates_moves(&self, comment: &Range<usize>) -> bool {
        let after_sign =
            self.text[comment.clone()].strip_prefix(';').filter(|_| !self.text[..comment.start].ends_with('\n'));
        after_sign
            .is_some_and(|rest| matches!(lexer::tokens(rest).next(), None | Some(Token::MoveNumber | Token::Move)))
    }

    /// If the last item is stray words, the text between them and `offset`.
    fn stray_before(&self, offset: usize) -> Option<&str> {
        let line = self.open.last().unwrap_or(&self.main);
        let stray = line
            .strays
            .last()
            .filter(|stray| matches!(line.items.last(), Some(Item::Comment(comment)) if comment == *stray));
        stray.map(|stray| &self.text[stray.end..offset])
    }

    fn add_stray(&mut self, mut span: Range<usize>) {
        if self.stray_before(span.start).is_some_and(|gap| gap.chars().all(is_space)) {
            self.line().items.pop();
            span.start = self.line().strays.pop().map_or(span.start, |earlier| earlier.start);
        }
        self.line().items.push(Item::Comment(span.clone()));
        self.line().strays.push(span);
    }

    fn add_bracket(&mut self, bracket: Range<usize>) {
        let rest = &self.text[bracket.start..];
        if let Some((name, value, length)) =
            Some(rest).filter(|_| !self.main.has_moves && self.open.is_empty()).and_then(tag::read)
        {
            self.offset = bracket.start + length;
            return self.tags.push(Tag { name: name.to_owned(), value, span: bracket.start..self.offset });
        }
        match rest[1..].find(['[', ']']).filter(|&end| rest[1 + end..].starts_with(']')) {
            Some(end) => {
                self.offset = bracket.end + end + 1;
                self.line().items.push(Item::Comment(bracket.end..bracket.end + end));
            }
            None => self.add_stray(bracket),
        }
    }

    fn open_variation(&mut self, start: usize) {
        if self.open.len() < MAX_NESTING {
            return self.open.push(Line { start, ..Line::default() });
        }
        self.too_deep += 1;
        self.fail(
            Code::NestedTooDeep,
            &format!("variations are nested past the limit of {MAX_NESTING}"),
            "make some of them siblings",
            start,
        );
    }

    /// Brackets with words in them are prose, whatever moves they mention.
    fn close_variation(&mut self, end: usize) {
        if self.too_deep > 0 {
            self.too_deep -= 1;
        } else if let Some(Line { start, items, strays, has_moves }) = self.open.pop() {
            let is_variation = has_moves && strays.is_empty();
            let item =
                if is_variation { Item::Variation(items, start..end) } else { Item::Comment(start + 1..end - 1) };
            self.line().items.push(item);
        }
    }

    fn fail(&mut self, code: Code, message: &str, help: &str, start: usize) {
        self.fault.get_or_insert_with(|| (Diagnostic::error(code, message).help(help), start..start + 1));
    }
}
