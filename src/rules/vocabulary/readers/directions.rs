//! Reads lists of directions, each with its stride.

use crate::{
    diagnostics::{Code, Diagnostic, Span},
    rules::{
        model::{Directions, Stride},
        vocabulary::Values,
    },
    syntax::TokenKind,
};

impl Directions {
    pub fn read_moves(values: &mut Values<'_>) -> Option<Self> {
        let mut all = Self::default();
        values.list_or_none(|values| {
            let start = values.peek();
            let item = Self::read_item(values)?;
            if all.and(item).has_two_strides() {
                return values.fail(flying_in_line(&start?.span.to(&values.last_span())));
            }
            all = all.and(item);
            Some(())
        })?;
        Some(all)
    }

    pub fn read_captures(values: &mut Values<'_>) -> Option<Self> {
        let items =
            values.list_or_none(|values| {
                if values.take_word(Stride::IN_LINE.0) {
                    let error = Diagnostic::error(Code::InLine, "a line of pieces cannot capture");
                    return values.fail(error.at(&values.last_span(), "only for `move`").help(
                        "remove it: a piece jumps alone, from the square that it stands on",
                    ));
                }
                Self::read_item(values)
            })?;
        Some(items.into_iter().fold(Self::default(), Self::and))
    }

    fn read_item(values: &mut Values<'_>) -> Option<Self> {
        let take_stride = |values: &mut Values<'_>| {
            Stride::FAR
                .into_iter()
                .find(|(_, word)| values.take_word(word))
        };
        let stride = take_stride(values).map_or(Stride::Step, |(stride, _)| stride);
        let start = values.last_span();
        if let Some((second, word)) = take_stride(values) {
            let both = start.to(&values.last_span());
            return values.fail(if second == stride {
                let error = Diagnostic::error(Code::Syntax, format!("`{word}` is given twice"));
                error.at(&both, "for one direction").help("remove one")
            } else {
                flying_in_line(&both)
            });
        }
        let words = Self::GROUP_WORDS;
        let suggestions = if stride == Stride::Step {
            &Self::WORDS
        } else {
            words
        };
        let group = values.word_of("a direction", words, suggestions)?;
        let is_next_item = values
            .peek_second()
            .is_some_and(|it| it.kind == TokenKind::Word);
        if !is_next_item && let Some((_, word)) = take_stride(values) {
            let message = format!("`{word}` goes before its direction");
            let error = Diagnostic::error(Code::Syntax, message);
            return values.fail(
                error
                    .at(&values.last_span(), "move this")
                    .help(format!("write `{word} {}`", words[group].0)),
            );
        }
        Some(Self::of_group(group, stride))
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
