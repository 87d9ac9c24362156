//! Builds the tree from the grammar's flat list, and reports braces and strings that are wrong.

use std::{ops::Range, sync::Arc};

use pest::{Parser, iterators::Pair};

use super::{Block, Entry, Setting, Token, TokenKind};
use crate::diagnostics::{Code, Diagnostic, Report, Source, Span, quote};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/rules.pest"]
struct Grammar;

/// Gives as much of the tree as can be made out, whatever errors it reports. Stray braces and
/// nested blocks are left in it, since it takes the words to say what was meant.
pub(crate) fn parse(source: &Arc<Source>, report: &mut Report) -> Vec<Entry> {
    let mut builder = Builder {
        source,
        report,
        entries: Vec::new(),
        open: Vec::new(),
        nameless_braces: 0,
    };
    match Grammar::parse(Rule::file, &source.text) {
        Ok(file) => {
            let pairs: Vec<_> = file.flat_map(Pair::into_inner).collect();
            let closed = closed_blocks(&pairs);
            for (pair, will_close) in pairs.into_iter().zip(closed) {
                builder.add(pair, will_close);
            }
        }
        // The grammar accepts any text, so only the parser's own limits lead here.
        Err(_) => builder
            .report
            .add(Diagnostic::error(Code::Syntax, "this is not a rule file").in_file(&source.name)),
    }
    builder.end_unclosed_block(None);
    builder.entries
}

/// Finds the comments, which the tree leaves out.
pub(crate) fn comments(source: &Source) -> impl Iterator<Item = Range<usize>> {
    let pairs = Grammar::parse(Rule::file, &source.text)
        .into_iter()
        .flat_map(|file| file.flatten());
    pairs
        .filter(|pair| pair.as_rule() == Rule::comment)
        .map(|pair| pair.as_span().start()..pair.as_span().end())
}

/// Says for each pair whether it opens a block that a later brace closes.
fn closed_blocks(pairs: &[Pair<'_, Rule>]) -> Vec<bool> {
    let mut closed = vec![false; pairs.len()];
    let mut open = Vec::new();
    for (index, pair) in pairs.iter().enumerate() {
        if pair.as_rule() == Rule::open {
            open.push(index);
        } else if pair.as_rule() == Rule::close
            && let Some(start) = open.pop()
        {
            closed[start] = true;
        }
    }
    closed
}

struct OpenBlock {
    block: Block,
    will_close: bool,
}

struct Builder<'a> {
    source: &'a Arc<Source>,
    report: &'a mut Report,
    entries: Vec<Entry>,
    /// The outermost block comes first.
    open: Vec<OpenBlock>,
    nameless_braces: usize,
}

impl Builder<'_> {
    fn add(&mut self, pair: Pair<'_, Rule>, will_close: bool) {
        if self.report.is_full() {
            return;
        }
        let span = self.span(&pair);
        match pair.as_rule() {
            Rule::open => self.open_block(pair, &span, will_close),
            Rule::close => self.close_block(&span),
            Rule::setting => {
                let Some((name, values)) = self.name_and_values(pair) else {
                    return;
                };
                match self.open.last_mut() {
                    Some(open) => open.block.settings.push(Setting { name, values }),
                    None => self.entries.push(Entry::Setting(Setting { name, values })),
                }
            }
            _ => {}
        }
    }

    fn open_block(&mut self, pair: Pair<'_, Rule>, span: &Span, will_close: bool) {
        let brace = self.source.span(span.range().end - 1..span.range().end);
        let Some((name, heading)) = self.name_and_values(pair) else {
            self.nameless_braces += 1;
            let error =
                Diagnostic::error(Code::Syntax, "this block has no name").at(&brace, "opened here");
            return self
                .report
                .add(error.help("put the block's name before the brace, as in `king {`"));
        };
        self.end_unclosed_block(Some(&name.span));
        let block = Block {
            name,
            heading,
            settings: Vec::new(),
            inner: Vec::new(),
            is_closed: false,
            braces: brace.range(),
        };
        self.open.push(OpenBlock { block, will_close });
    }

    fn close_block(&mut self, span: &Span) {
        if let Some(OpenBlock { mut block, .. }) = self.open.pop() {
            block.is_closed = true;
            block.braces.end = span.range().end;
            match self.open.first_mut() {
                Some(outer) => outer.block.inner.push(block),
                None => self.entries.push(Entry::Block(block)),
            }
        } else if self.nameless_braces > 0 {
            self.nameless_braces -= 1;
        } else {
            self.entries.push(Entry::StrayBrace(span.clone()));
        }
    }

    fn end_unclosed_block(&mut self, next: Option<&Span>) {
        let is_over = |open: &mut OpenBlock| !open.will_close || next.is_none();
        let Some(OpenBlock { block, .. }) = self.open.pop_if(is_over) else {
            return;
        };
        let brace = self.source.span(block.braces.clone());
        self.report.add(
            Diagnostic::error(
                Code::Syntax,
                format!("the {} block is not closed", quote(&block.name.text)),
            )
            .at(&brace, "opened here")
            .at(next, "the next block starts here")
            .help("add `}` after its last setting; blocks do not nest"),
        );
        self.entries.push(Entry::Block(block));
    }

    fn name_and_values(&mut self, pair: Pair<'_, Rule>) -> Option<(Token, Vec<Token>)> {
        let mut tokens = pair
            .into_inner()
            .filter_map(|pair| self.token(pair))
            .peekable();
        let name = tokens.next()?;
        tokens.next_if(|token| token.kind == TokenKind::Assign);
        Some((name, tokens.collect()))
    }

    fn token(&mut self, pair: Pair<'_, Rule>) -> Option<Token> {
        let mut span = self.span(&pair);
        let typed = pair.as_str();
        let (kind, text) = match pair.as_rule() {
            Rule::comment => return None,
            Rule::word => (
                TokenKind::Word,
                typed
                    .to_lowercase()
                    .replace(['‐', '‑', '‒', '–', '—', '−'], "-"),
            ),
            Rule::string => (TokenKind::String, self.unescape(&pair.into_inner().next()?)),
            Rule::open_string => {
                let error = Diagnostic::error(Code::Syntax, "this string is not closed")
                    .at(&span, "it runs to the line's end");
                self.report
                    .add(error.help("add the closing `\"`; a string stays on one line"));
                (TokenKind::String, typed.chars().skip(1).collect())
            }
            Rule::comma => {
                let start = span.range().start;
                span = self.source.span(start..start + 1);
                (TokenKind::Comma, ",".to_owned())
            }
            Rule::number => (TokenKind::Number, typed.to_owned()),
            Rule::range => (TokenKind::Range, "-".to_owned()),
            Rule::times => (TokenKind::Times, "x".to_owned()),
            Rule::plus => (TokenKind::Plus, typed.to_owned()),
            Rule::assign => (TokenKind::Assign, typed.to_owned()),
            _ => (TokenKind::Other, typed.to_owned()),
        };
        Some(Token { kind, text, span })
    }

    fn unescape(&mut self, pair: &Pair<'_, Rule>) -> String {
        let mut text = String::new();
        let mut letters = pair.as_str().char_indices();
        while let Some((offset, letter)) = letters.next() {
            let escaped = if letter == '\\' {
                letters.next().map(|(_, escaped)| escaped)
            } else {
                None
            };
            if let Some(unknown) = escaped.filter(|escaped| !matches!(escaped, '"' | '\\')) {
                let start = pair.as_span().start() + offset;
                let span = self.source.span(start..start + 1 + unknown.len_utf8());
                self.report.add(
                    Diagnostic::error(
                        Code::Syntax,
                        format!("{} is not an escape", quote(span.text())),
                    )
                    .at(&span, "in this string")
                    .help(r#"write `\\` for a backslash and `\"` for a quote; in a path, use `/`"#),
                );
            }
            text.push(escaped.unwrap_or(letter));
        }
        text
    }

    fn span(&self, pair: &Pair<'_, Rule>) -> Span {
        self.source
            .span(pair.as_span().start()..pair.as_span().end())
    }
}
