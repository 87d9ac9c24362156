//! Reads lists of directions, each with its stride or its manner.

use crate::{
    diagnostics::{Code, Diagnostic, Span},
    rules::{
        model::{Choice, Directions, Hops, Manner, Stride, Word},
        vocabulary::Values,
    },
    syntax::TokenKind,
};

/// A prefix is a word that goes before a direction.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Prefix {
    Stride(Stride),
    Manner(Manner),
}

impl Directions {
    pub fn read_moves(values: &mut Values<'_>) -> Option<Self> {
        let mut all = Self::default();
        values.list_or_none(|values| {
            let start = values.peek();
            let item = Self::read_item(values, Self::MOVE_WORDS)?;
            if all.and(item).has_two_strides() {
                return values.fail(flying_in_line(&start?.span.to(&values.last_span())));
            }
            all = all.and(item);
            Some(())
        })?;
        Some(all)
    }

    pub fn read_captures(values: &mut Values<'_>) -> Option<Self> {
        let items = values.list_or_none(|values| Self::read_item(values, Self::CAPTURE_WORDS))?;
        Some(items.into_iter().fold(Self::default(), Self::and))
    }

    /// Reads one item of a setting that has `own_words`.
    fn read_item(values: &mut Values<'_>, own_words: &[Word]) -> Option<Self> {
        let prefix = Prefix::take(values);
        let start = values.last_span();
        if let Some((prefix, word)) = prefix {
            if !own_words.iter().any(|&(own, _)| own == word) {
                return values.fail(prefix.out_of_place(word, &start));
            }
            if let Some((second, other)) = Prefix::take(values) {
                let both = start.to(&values.last_span());
                return values.fail(match (prefix, second) {
                    _ if second == prefix => {
                        Diagnostic::error(Code::Syntax, format!("`{word}` is given twice"))
                            .at(&both, "for one direction")
                            .help("remove one")
                    }
                    (Prefix::Stride(_), Prefix::Stride(_)) => flying_in_line(&both),
                    _ => Diagnostic::error(
                        Code::Syntax,
                        format!("`{word}` and `{other}` are two items"),
                    )
                    .at(&both, "one word goes before a direction")
                    .help(format!("write them apart, as in `{word} all, {other} all`")),
                });
            }
        }
        let words = Self::GROUP_WORDS;
        let suggestions = if prefix.is_some() { words } else { own_words };
        let group = values.word_of("a direction", words, suggestions)?;
        let is_next_item = values
            .peek_second()
            .is_some_and(|it| it.kind == TokenKind::Word);
        if !is_next_item && let Some((_, word)) = Prefix::take(values) {
            let message = format!("`{word}` goes before its direction");
            let error = Diagnostic::error(Code::Syntax, message);
            return values.fail(
                error
                    .at(&values.last_span(), "move this")
                    .help(format!("write `{word} {}`", words[group].0)),
            );
        }
        Some(match prefix {
            None => Self::of_group(group, Stride::Step),
            Some((Prefix::Stride(stride), _)) => Self::of_group(group, stride),
            Some((Prefix::Manner(manner), _)) => {
                Self::of_group(group, Stride::Step).in_manner(manner)
            }
        })
    }
}

impl Prefix {
    /// Takes the next value if it is a prefix, and gives it with its word.
    fn take(values: &mut Values<'_>) -> Option<(Self, &'static str)> {
        let mut strides = Stride::FAR.into_iter();
        if let Some((stride, word)) = strides.find(|(_, word)| values.take_word(word)) {
            return Some((Self::Stride(stride), word));
        }
        let manner: Manner = values.take_choice()?;
        Some((Self::Manner(manner), manner.word()))
    }

    /// Gives the error of a prefix of `move` in a `capture`, or the other way round.
    fn out_of_place(self, word: &str, span: &Span) -> Diagnostic {
        match self {
            Self::Stride(_) => Diagnostic::error(Code::InLine, "a line of pieces cannot capture")
                .at(span, "only for `move`")
                .help("remove it: a piece jumps alone, from the square that it stands on"),
            Self::Manner(Manner::Hopping) => {
                Diagnostic::error(Code::UnknownValue, "a hop takes nothing")
                    .at(span, "only for `move`")
                    .help("remove it for a jump that captures, or put this item in `move`")
            }
            Self::Manner(_) => {
                Diagnostic::error(Code::UnknownValue, format!("`{word}` is a way to capture"))
                    .at(span, "only for `capture`")
                    .help("put this item in the piece's `capture`")
            }
        }
    }
}

impl Hops {
    pub fn read(values: &mut Values<'_>) -> Option<Self> {
        if values.take_word(Self::ONCE.0) {
            return Some(Self {
                is_once: true,
                ..Self::DEFAULT
            });
        }
        let over = values.choice()?;
        if values.take(TokenKind::Comma).is_some() {
            values.keyword(Self::ONCE.0)?;
            return Some(Self {
                over,
                is_once: true,
            });
        }
        Some(Self {
            over,
            is_once: values.take_word(Self::ONCE.0),
        })
    }
}

fn flying_in_line(span: &Span) -> Diagnostic {
    Diagnostic::error(
        Code::InLine,
        "one direction cannot be both `flying` and `in-line`",
    )
    .at(span, "both apply here")
    .help("choose one of them for each direction")
}
