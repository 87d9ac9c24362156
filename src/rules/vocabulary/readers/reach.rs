//! Reads a `reach` line.

use crate::{
    diagnostics::{Code, Diagnostic},
    rules::{
        model::{Kind, KindNames, Lists, MAX_PIECES, Quota, Reach},
        vocabulary::Values,
    },
    syntax::TokenKind,
};

impl Reach {
    pub fn read(values: &mut Values<'_>, names: &KindNames) -> Option<Self> {
        let side = values.take_choice();
        let quota = Quota::read(values, names)?;
        values.keyword("on")?;
        Some(Self {
            side,
            quota,
            squares: Lists::read_some(values, Code::ZoneSquare)?,
        })
    }
}

impl Quota {
    fn read(values: &mut Values<'_>, names: &KindNames) -> Option<Self> {
        if let Some(word) = values.peek().filter(|it| it.kind == TokenKind::Word) {
            if !word.is_word("all") && (word.is_word("on") || Lists::could_start_with(word)) {
                let error = Diagnostic::error(
                    Code::Syntax,
                    "expected a number of pieces, `all` or `filled`",
                );
                return values.fail(
                    error
                        .at(&word.span, "before this")
                        .help("say what must be there, as in `reach 1 piece on rows 8`"),
                );
            }
            let words = [("all", ""), ("filled", "")];
            let index = values.word_of("a number of pieces, `all` or `filled`", &words, &words)?;
            return Some([Self::All, Self::Filled][index]);
        }
        let least = values.number("a number of pieces", 1..=MAX_PIECES)?;
        // The number means at least so many anyway.
        values.take(TokenKind::Plus);
        Some(Self::AtLeast(least, Kind::read_or_any(values, names)?))
    }
}
