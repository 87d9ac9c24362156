//! Lays out a rule file in the one standard way. Order, comments and single empty lines are the
//! author's.

use std::{collections::VecDeque, ops::Range, sync::Arc};

use super::{Block, Entry, Setting, Token, TokenKind, comments, parse, string_literal};
use crate::diagnostics::{Report, Source};

/// A block of one setting stays on one line up to this width.
const WIDTH: usize = 100;
const INDENT: &str = "  ";

/// Lays out `source`, which must have no errors.
pub(crate) fn lay_out(source: &Arc<Source>) -> String {
    let mut page = Page {
        source: &source.text,
        comments: comments(source).collect(),
        lines: Vec::new(),
        done: 0,
    };
    for entry in parse(source, &mut Report::default()) {
        match entry {
            Entry::Setting(setting) => page.add_setting(&setting, "", 0),
            Entry::Block(block) => page.add_block(&block),
            Entry::StrayBrace(_) => {}
        }
    }
    page.add_comments_before(source.text.len(), "");
    page.lines.iter().map(|line| format!("{line}\n")).collect()
}

struct Page<'a> {
    source: &'a str,
    /// These comments are not yet written.
    comments: VecDeque<Range<usize>>,
    lines: Vec<String>,
    /// The source has been laid out up to this offset.
    done: usize,
}

impl Page<'_> {
    fn has_empty_line(&self, gap: Range<usize>) -> bool {
        let mut lines = self.source.get(gap).unwrap_or_default().split('\n');
        lines.next();
        lines.next_back();
        lines.any(|line| line.trim().is_empty())
    }

    /// Starts a line for what stands at `range`.
    fn add_line(&mut self, text: String, range: Range<usize>, may_follow_empty_line: bool) {
        if may_follow_empty_line
            && !self.lines.is_empty()
            && self.has_empty_line(self.done..range.start)
        {
            self.lines.push(String::new());
        }
        self.lines.push(text);
        self.done = range.end;
    }

    /// Writes the comments before `end`, and returns whether there were any. A comment stays at the
    /// end of a line if it was there.
    fn add_comments_before(&mut self, end: usize, indent: &str) -> bool {
        let count = self.comments.len();
        while let Some(comment) = self.comments.pop_front_if(|comment| comment.start < end) {
            let text = self.source[comment.clone()].trim_end();
            let is_trailing = self
                .source
                .get(self.done..comment.start)
                .is_some_and(|gap| !gap.contains('\n'))
                && !self.ends_in_comment_line();
            match self.lines.last_mut() {
                Some(line) if is_trailing => {
                    *line += &format!("  {text}");
                    self.done = comment.end;
                }
                _ => self.add_line(
                    format!("{indent}{text}"),
                    comment,
                    !self.is_at_block_start(),
                ),
            }
        }
        self.comments.len() < count
    }

    fn is_at_block_start(&self) -> bool {
        self.source[..self.done].ends_with('{') && !self.ends_in_comment_line()
    }

    fn ends_in_comment_line(&self) -> bool {
        self.lines
            .last()
            .is_some_and(|line| line.trim_start().starts_with(['#', '/']))
    }

    fn add_setting(&mut self, setting: &Setting, indent: &str, name_width: usize) {
        self.add_comments_before(setting.name.span.range().start, indent);
        let start = format!("{indent}{:name_width$}", setting.name.text);
        let continuation = " ".repeat(start.chars().count() + 1);
        self.add_line(start, setting.name.span.range(), !self.is_at_block_start());
        for SpacedValue { gap, text, token } in values(setting) {
            // A list is broken only where a comment breaks it, or where a drawing's author has.
            let start = token.span.range().start;
            let is_broken =
                setting.name.is_word("lines") && self.source[self.done..start].contains('\n');
            if self.add_comments_before(start, &continuation) || is_broken {
                self.lines.push(format!("{continuation}{text}"));
            } else if let Some(line) = self.lines.last_mut() {
                *line += &format!("{gap}{text}");
            }
            self.done = token.span.range().end;
        }
    }

    fn add_block(&mut self, block: &Block) {
        let start = block.name.span.range().start;
        self.add_comments_before(start, "");
        let heading = one_line(&Setting {
            name: block.name.clone(),
            values: block.heading.clone(),
        });
        let whole = match &block.settings[..] {
            [] => Some(format!("{heading} {{}}")),
            [only] => Some(format!("{heading} {{ {} }}", one_line(only)))
                .filter(|line| line.chars().count() <= WIDTH),
            _ => None,
        };
        if let Some(whole) = whole.filter(|_| {
            self.comments
                .front()
                .is_none_or(|comment| comment.start >= block.braces.end)
        }) {
            return self.add_line(whole, start..block.braces.end, true);
        }
        self.add_line(format!("{heading} {{"), start..block.braces.start + 1, true);
        // A comment between the name and the brace goes inside.
        while let Some(comment) = self
            .comments
            .pop_front_if(|comment| comment.start < block.braces.start)
        {
            self.lines
                .push(format!("{INDENT}{}", self.source[comment].trim_end()));
        }
        let is_aligned = block.heading.len() == usize::from(block.name.is_word("piece"));
        let gap =
            |one: &Setting, next: &Setting| one.span().range().end..next.name.span.range().start;
        let paragraphs: Vec<&[Setting]> = block
            .settings
            .chunk_by(|one, next| !self.has_empty_line(gap(one, next)))
            .collect();
        for paragraph in paragraphs {
            let width = paragraph
                .iter()
                .map(|setting| setting.name.text.len())
                .max()
                .filter(|_| is_aligned)
                .unwrap_or(0);
            paragraph
                .iter()
                .for_each(|setting| self.add_setting(setting, INDENT, width));
        }
        self.add_comments_before(block.braces.end, INDENT);
        self.add_line(
            "}".to_owned(),
            block.braces.end - 1..block.braces.end,
            false,
        );
    }
}

fn one_line(setting: &Setting) -> String {
    values(setting)
        .into_iter()
        .fold(setting.name.text.clone(), |line, value| {
            line + value.gap + &value.text
        })
}

/// Holds a value as it is written.
struct SpacedValue<'a> {
    /// This space goes before the value.
    gap: &'static str,
    text: String,
    token: &'a Token,
}

fn values(setting: &Setting) -> Vec<SpacedValue<'_>> {
    // These hold names, which may be file names, and so stay as they were typed.
    let holds_names = matches!(setting.name.text.as_str(), "extends" | "alias");
    // The second side's part of a setup may start a new line.
    let is_setup = matches!(setting.name.text.as_str(), "setup" | "white" | "black");
    let mut tokens: Vec<&Token> = setting
        .values
        .iter()
        .filter(|token| holds_names || token.kind != TokenKind::Assign)
        .collect();
    tokens.pop_if(|last| last.kind == TokenKind::Comma);
    let written = tokens.iter().enumerate().map(|(index, &token)| {
        let is_joined = index
            .checked_sub(1)
            .map(|before| tokens[before])
            .is_some_and(|before| match token.kind {
                TokenKind::Comma => true,
                _ if holds_names => {
                    before.kind != TokenKind::Comma
                        && before.span.range().end == token.span.range().start
                }
                kind => {
                    matches!(kind, TokenKind::Range | TokenKind::Plus)
                        || before.kind == TokenKind::Range
                        || (is_setup && before.kind == TokenKind::Times)
                }
            });
        let text = match (token.kind, token.text.as_bytes()) {
            (TokenKind::String, _) => string_literal(&token.text),
            _ if holds_names => token.span.text().to_owned(),
            (TokenKind::Word, [_]) if setting.name.is_word("letter") => with_capital(&token.text),
            (TokenKind::Word, [first, b'a'..=b'p', b'0'..=b'9', ..])
                if is_setup || *first == b'k' =>
            {
                with_capital(&token.text)
            }
            // The case tells a piece on a numbered square from a man in the column of its letter.
            (TokenKind::Word | TokenKind::Times, [first] | [first, b'0'..=b'9', ..])
                if (is_setup || *first == b'k')
                    && token.span.text().starts_with(char::is_uppercase) =>
            {
                with_capital(&token.text)
            }
            _ => token.text.clone(),
        };
        SpacedValue {
            gap: if is_joined { "" } else { " " },
            text,
            token,
        }
    });
    written.collect()
}

fn with_capital(word: &str) -> String {
    let (first, rest) = word.split_at(word.ceil_char_boundary(1));
    first.to_uppercase() + rest
}
