//! Finds where one game ends, and what is in it.

mod context;

use std::{ops::Range, sync::Arc};

use super::{
    Item, Record,
    lexer::{self, DOTS, MoveForms, Token, line_length, skip_space},
    line::ParsedLine,
    record::Tag,
    tag,
};
use crate::diagnostics::{Code, Diagnostic, Source, quote};

const MAX_NESTING: usize = 64;
const MAX_WARNINGS: usize = 10;
const MAX_TAGS_SEARCHED: usize = 100;

/// Reads the game at the start of `text`. `source` names as much of the text as the game turns out
/// to take.
pub(super) fn parse(
    text: &str,
    forms: MoveForms,
    source: impl FnOnce(usize) -> Arc<Source>,
) -> Record {
    let mut parser = Parser {
        text,
        forms,
        ..Parser::default()
    };
    parser.read_game();
    let Parser {
        offset,
        tags,
        main,
        terminator,
        error,
        escaped_line_end,
        has_added_forms,
        ..
    } = parser;
    let source = source(offset);
    let stray_bytes = main.strays.iter().map(Range::len).sum();
    let warnings = main.strays.into_iter().take(MAX_WARNINGS).map(|span| {
        let span = source.span(span);
        let warning = Diagnostic::warning(
            Code::StrayText,
            format!("{} is not a move", quote(span.text())),
        );
        warning
            .at(&span, "kept as a comment")
            .help("a comment goes between `{` and `}`")
    });
    Record {
        number: 0,
        tags,
        line: main.items,
        first_number: main.first_number,
        terminator,
        error: error.map(|(error, span)| error.at(&source.span(span), "opened here")),
        warnings: warnings.collect(),
        stray_bytes,
        escaped_line_end,
        has_added_forms,
        guess: None,
        source,
    }
}

#[derive(Default)]
struct Parser<'a> {
    text: &'a str,
    forms: MoveForms,
    has_added_forms: bool,
    offset: usize,
    tags: Vec<Tag>,
    main: ParsedLine,
    /// These variations are open, the innermost last.
    open: Vec<ParsedLine>,
    /// This many brackets were opened past the limit. The game then has an error, and is only ever
    /// copied.
    too_deep: usize,
    terminator: Option<Range<usize>>,
    error: Option<(Diagnostic, Range<usize>)>,
    escaped_line_end: Option<Range<usize>>,
    is_last_game: bool,
}

impl Parser<'_> {
    fn read_game(&mut self) {
        loop {
            let rest = skip_space(&self.text[self.offset..]);
            let start = self.text.len() - rest.len();
            if rest.is_empty() {
                self.pass_space(start);
                break;
            }
            let (token, length) = lexer::next(rest, self.forms);
            self.has_added_forms |= token == Token::Move
                && rest[..length].contains(['@', '/', 'A', 'W', '~'])
                && lexer::next(rest, MoveForms::Standard) != (token, length);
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

    fn line(&self) -> &ParsedLine {
        self.open.last().unwrap_or(&self.main)
    }

    fn line_mut(&mut self) -> &mut ParsedLine {
        self.open.last_mut().unwrap_or(&mut self.main)
    }

    fn is_in_game(&self) -> bool {
        !self.tags.is_empty() || self.main.has_moves
    }

    fn number(&self, span: &Range<usize>) -> usize {
        self.text[span.clone()]
            .trim_end_matches(DOTS)
            .parse()
            .unwrap_or(usize::MAX)
    }

    /// Searches only the first tags, so that a game of nothing but tags is not read in quadratic
    /// time.
    fn has_tag(&self, is_wanted: impl FnMut(&Tag) -> bool) -> bool {
        self.tags.iter().take(MAX_TAGS_SEARCHED).any(is_wanted)
    }

    fn add(&mut self, token: Token, span: Range<usize>) {
        let inside = span.start + 1..span.end.saturating_sub(1);
        match token {
            // Some scoring systems have results, such as 4-6, that only the tag tells from a move.
            Token::Move if self.is_tagged_result(&span) => self.terminator = Some(span),
            Token::Move | Token::Digits | Token::Setup if self.error.is_some() => {}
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

    /// Closes a variation. Brackets with words in them are prose, whatever moves they mention.
    fn close_variation(&mut self, end: usize) {
        if self.too_deep > 0 {
            self.too_deep -= 1;
        } else if let Some(ParsedLine {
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
        self.error.get_or_insert_with(|| {
            (
                Diagnostic::error(code, message).help(help),
                start..start + 1,
            )
        });
    }
}
