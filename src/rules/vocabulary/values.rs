//! Reads one setting's values with a cursor, which reports what it cannot read.

use std::ops::RangeInclusive;

use super::{SETTINGS, synonym};
use crate::{
    diagnostics::{Code, Diagnostic, Report, Span, nearest, or_list, quote},
    rules::model::{Choice, Word},
    syntax::{self, Token, TokenKind, string_literal},
};

/// A usage holds what messages say of the line that is being read.
#[derive(Clone, Copy)]
pub(crate) struct Usage<'a> {
    pub name: &'a str,
    pub example: &'a str,
}

/// `Values` is a cursor over one setting's values. Every reader gives `None` only after it has
/// reported an error.
pub(crate) struct Values<'a> {
    name: &'a str,
    /// This correct line is shown when no nearer help can be given.
    example: &'a str,
    line: &'a syntax::Setting,
    rest: &'a [Token],
    last: &'a Token,
    /// A comma should have followed these items of lists.
    gaps: Vec<Span>,
    report: &'a mut Report,
}

impl<'a> Values<'a> {
    /// Runs `read` over the values of `setting`, all of which it must use.
    pub fn read_all<T>(
        setting: &'a syntax::Setting,
        Usage { name, example }: Usage<'a>,
        report: &'a mut Report,
        read: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let mut values = Self {
            name,
            example,
            line: setting,
            rest: &setting.values,
            last: &setting.name,
            gaps: Vec::new(),
            report,
        };
        let value = read(&mut values)?;
        if !values.gaps.is_empty() {
            return values.fail(values.missing_commas());
        }
        let (Some(first), Some(last)) = (values.rest.first(), values.rest.last()) else {
            return Some(value);
        };
        let surplus = first.span.to(&last.span);
        let has_many_lines = SETTINGS
            .iter()
            .any(|it| it.name == name && it.key.has_many_lines());
        let advice = if has_many_lines && first.kind == TokenKind::Comma {
            format!("give each on a line of its own, starting with `{name}`")
        } else {
            "put `;` or a line end between two settings".to_owned()
        };
        values.fail(
            Diagnostic::error(
                Code::Syntax,
                format!(
                    "{} follows a complete `{name}` setting",
                    quote(surplus.text())
                ),
            )
            .at(&surplus, "not expected")
            .help(format!("{advice}\nfor example: `{example}`")),
        )
    }

    pub fn fail<T>(&mut self, error: Diagnostic) -> Option<T> {
        self.report.add(error);
        None
    }

    pub fn peek(&self) -> Option<&'a Token> {
        self.rest.first()
    }

    pub fn peek_second(&self) -> Option<&'a Token> {
        self.rest.get(1)
    }

    pub fn last_span(&self) -> Span {
        self.last.span.clone()
    }

    fn take_if(&mut self, is_wanted: impl Fn(&Token) -> bool) -> Option<&'a Token> {
        let (token, rest) = self
            .rest
            .split_first()
            .filter(|(token, _)| is_wanted(token))?;
        self.last = token;
        self.rest = rest;
        Some(token)
    }

    /// Takes the next value if it is of that kind; reports nothing.
    pub fn take(&mut self, kind: TokenKind) -> Option<&'a Token> {
        self.take_if(|token| token.kind == kind)
    }

    pub fn take_word(&mut self, word: &str) -> bool {
        self.take_if(|token| token.is_word(word)).is_some()
    }

    /// Takes the next value if it is a word of `T`; reports nothing.
    pub fn take_choice<T: Choice>(&mut self) -> Option<T> {
        let mut all = T::VALUES.iter().copied();
        all.find(|value| self.take_word(value.word()))
    }

    /// Returns whether a word follows the next value, anywhere in the line.
    pub fn has_words(&self) -> bool {
        let is_word = |token: &Token| token.kind == TokenKind::Word && !is_name(token);
        self.rest.iter().skip(1).any(is_word)
    }

    pub fn expect(&mut self, kind: TokenKind, what: &str) -> Option<&'a Token> {
        self.take(kind)
            .or_else(|| self.missing(what, format!("for example: `{}`", self.example)))
    }

    fn missing<T>(&mut self, what: &str, help: String) -> Option<T> {
        let error = match self.peek() {
            Some(found) => Diagnostic::error(
                Code::Syntax,
                format!("expected {what}, found {}", quote(found.span.text())),
            )
            .at(&found.span, format!("expected {what}")),
            None => Diagnostic::error(
                Code::Syntax,
                format!("`{}` ends too soon: expected {what}", self.name),
            )
            .at(&self.last.span, format!("expected {what} after this")),
        };
        self.fail(error.help(help))
    }

    pub fn keyword(&mut self, word: &'static str) -> Option<()> {
        if self.take_word(word) {
            return Some(());
        }
        self.missing(
            &format!("`{word}`"),
            format!("for example: `{}`", self.example),
        )
    }

    pub fn choice<T: Choice>(&mut self) -> Option<T> {
        self.word_of(&format!("a value of `{}`", self.name), T::WORDS, T::WORDS)
            .map(|index| T::VALUES[index])
    }

    /// Returns the index of the next value in `words`. A wrong word is answered from `suggestions`.
    pub fn word_of(&mut self, what: &str, words: &[Word], suggestions: &[Word]) -> Option<usize> {
        let names = || suggestions.iter().map(|&(name, _)| name);
        let choices = || format!("write {}", or_list(names().map(quote)));
        let Some(token) = self.take(TokenKind::Word) else {
            let is_quoted = self
                .peek()
                .is_some_and(|found| names().any(|name| name == found.text));
            return self.missing(
                what,
                if is_quoted {
                    "leave out the quotes".to_owned()
                } else {
                    choices()
                },
            );
        };
        // `most pieces` is nearer to `most-pieces` than its first word alone is to anything.
        let joined = self
            .peek()
            .map(|next| (format!("{}-{}", token.text, next.text), next));
        if let Some((joined, next)) =
            joined.filter(|(joined, _)| names().any(|name| name == joined))
        {
            let both = token.span.to(&next.span);
            let error = Diagnostic::error(
                Code::UnknownValue,
                format!("{} is not {what}", quote(both.text())),
            );
            return self.fail(
                error
                    .at(&both, "a hyphen is missing")
                    .suggest(&both, &joined),
            );
        }
        words
            .iter()
            .position(|&(name, _)| name == token.text)
            .or_else(|| {
                let meant = synonym(&token.text, names()).or(nearest(&token.text, names()));
                let error = Diagnostic::error(
                    Code::UnknownValue,
                    format!("{} is not {what}", quote(token.span.text())),
                )
                .at(&token.span, "unknown value");
                self.fail(match meant {
                    Some(name) => error.suggest(&token.span, name),
                    None => error.help(choices()),
                })
            })
    }

    pub fn string(&mut self) -> Option<&'a Token> {
        self.take(TokenKind::String).or_else(|| {
            let typed = self
                .rest
                .first()
                .zip(self.rest.last())
                .map(|(first, last)| first.span.to(&last.span));
            let mended =
                typed.map(|typed| string_literal(typed.text().trim_matches(['\'', '‘', '’', '`'])));
            let line = mended.map_or(self.example.to_owned(), |text| {
                format!("{} {text}", self.name)
            });
            self.missing("text in double quotes", format!("write {}", quote(&line)))
        })
    }

    /// Reads a variant's name, which may hold digits and signs but no space or comma.
    pub fn bare_name(&mut self) -> Option<(String, Span)> {
        let is_part = |token: &Token| !matches!(token.kind, TokenKind::Comma | TokenKind::String);
        let Some(first) = self.take_if(is_part) else {
            return self.missing("a name", format!("for example: `{}`", self.example));
        };
        let mut name = first.text.clone();
        while let end = self.last.span.range().end
            && let Some(next) =
                self.take_if(|token| is_part(token) && token.span.range().start == end)
        {
            name += if next.kind == TokenKind::Word {
                &next.text
            } else {
                next.span.text()
            };
        }
        Some((name.to_lowercase(), first.span.to(&self.last.span)))
    }

    pub fn number(&mut self, what: &str, limits: RangeInclusive<u16>) -> Option<u16> {
        self.large_number(what, u64::from(*limits.start())..=u64::from(*limits.end()))
            .map(|number| number as u16)
    }

    pub fn large_number(&mut self, what: &str, limits: RangeInclusive<u64>) -> Option<u64> {
        let least = limits.start();
        let most = limits.end();
        let is_negative = matches!(
            self.rest,
            [minus, digits, ..]
                if minus.kind == TokenKind::Range && digits.kind == TokenKind::Number
        );
        let minus = self.take_if(|_| is_negative);
        let digits = self.expect(TokenKind::Number, "a number")?;
        digits
            .text
            .parse()
            .ok()
            .filter(|number| !is_negative && limits.contains(number))
            .or_else(|| {
                let span = minus.unwrap_or(digits).span.to(&digits.span);
                self.fail(
                    Diagnostic::error(
                        Code::OutOfRange,
                        format!("{what} cannot be {}", quote(span.text())),
                    )
                    .at(&span, "out of range")
                    .help(format!("write a number from {least} to {most}")),
                )
            })
    }

    /// Reads a number, or `none`, into `limit`.
    pub fn limit(&mut self, range: RangeInclusive<u16>, limit: &mut Option<u16>) -> Option<()> {
        if self.take_word("none") {
            *limit = None;
        } else if self
            .peek()
            .is_some_and(|token| token.kind == TokenKind::Word)
        {
            return self.missing(
                "a number or `none`",
                format!("for example: `{}`", self.example),
            );
        } else {
            *limit = Some(self.number(&format!("`{}`", self.name), range)?);
        }
        Some(())
    }

    /// Adds one more of a setting's `lines`, or for `none`, nothing.
    pub fn line_of<T>(
        &mut self,
        lines: &mut Vec<T>,
        read: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<()> {
        if !self.take_word("none") {
            lines.push(read(self)?);
        }
        Some(())
    }

    /// Reads a number or a range: `2` or `1-3`.
    pub fn range(
        &mut self,
        what: &str,
        limits: RangeInclusive<u16>,
    ) -> Option<RangeInclusive<u16>> {
        let first = self.number(what, limits.clone())?;
        let start = self.last_span();
        let last = if self.take(TokenKind::Range).is_some() {
            self.number(what, limits)?
        } else {
            first
        };
        if last < first {
            let error = Diagnostic::error(Code::OutOfRange, "this range runs backwards");
            return self.fail(
                error
                    .at(&start.to(&self.last.span), "it holds nothing")
                    .help(format!("write `{last}-{first}`")),
            );
        }
        Some(first..=last)
    }

    pub fn list<T>(&mut self, read_item: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        self.list_until(|_| false, read_item)
    }

    pub fn list_or_none<T>(
        &mut self,
        read_item: impl FnMut(&mut Self) -> Option<T>,
    ) -> Option<Vec<T>> {
        match self.rest.iter().find(|token| token.is_word("none")) {
            None => self.list(read_item),
            Some(_) if self.rest.len() == 1 => self.keyword("none").map(|()| Vec::new()),
            Some(none) => {
                let error = Diagnostic::error(Code::Syntax, "`none` must stand alone")
                    .at(&none.span, "in a list");
                self.fail(error.help("remove it, or remove the rest"))
            }
        }
    }

    /// Reads a list up to `is_end`. It goes on after a bad item, so that each is reported.
    pub fn list_until<T>(
        &mut self,
        is_end: impl Fn(&Self) -> bool,
        mut read_item: impl FnMut(&mut Self) -> Option<T>,
    ) -> Option<Vec<T>> {
        let mut items = Vec::new();
        loop {
            let item = read_item(self);
            while item.is_none()
                && !is_end(self)
                && self
                    .take_if(|token| token.kind != TokenKind::Comma)
                    .is_some()
            {}
            items.push(item);
            let has_comma = self.take(TokenKind::Comma).is_some();
            if self.rest.is_empty() || is_end(self) || self.report.is_full() {
                break;
            }
            if !has_comma {
                if !self.is_at_item() {
                    break;
                }
                self.gaps.push(self.last_span());
            }
        }
        items.into_iter().collect()
    }

    /// Returns whether the next value could be an item of a list, and is not the next setting's
    /// name.
    fn is_at_item(&self) -> bool {
        self.peek().is_some_and(|next| {
            matches!(next.kind, TokenKind::Word | TokenKind::Number) && !is_name(next)
        })
    }

    fn missing_commas(&self) -> Diagnostic {
        let line = self.line.span();
        let mut mended = String::new();
        let mut done = line.range().start;
        for end in self.gaps.iter().map(|gap| gap.range().end) {
            mended += &line.source.text[done..end];
            mended.push(',');
            done = end;
        }
        mended += &line.source.text[done..line.range().end];
        let mended = mended.split_whitespace().collect::<Vec<_>>().join(" ");
        Diagnostic::error(Code::Syntax, "the items of a list need commas between them")
            .at(self.gaps.first(), "expected `,` after this")
            .help(format!("write {}", quote(&mended)))
    }
}

fn is_name(token: &Token) -> bool {
    SETTINGS.iter().any(|setting| token.is_word(setting.name))
}
