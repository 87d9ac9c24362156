//! Reads the values of `setup` and `zone`.

use crate::{
    diagnostics::{Code, Diagnostic},
    rules::{
        model::{Board, Choice, Lists, Setup, Side, Zone},
        vocabulary::Values,
    },
    syntax::TokenKind,
};

impl Setup {
    pub fn read(values: &mut Values<'_>) -> Option<Self> {
        if values.take_word("row") || values.take_word("rows") {
            values.take(TokenKind::Assign);
            let ranges = values.list(|values| values.range("a row", 1..=Board::MAX_SIZE.into()))?;
            return Some(Self::Rows(
                ranges.into_iter().flatten().map(|row| row as u8).collect(),
            ));
        }
        let side = Side::VALUES[values.word_of("a kind of setup", Side::WORDS, Self::WORDS)?];
        Lists::read(values, side, Code::SetupSquare).map(Self::Squares)
    }
}

impl Zone {
    pub fn read(values: &mut Values<'_>) -> Option<Self> {
        let Some(side) = Side::BOTH
            .into_iter()
            .find(|it| values.take_word(it.word()))
        else {
            if let Some(word) = values.take(TokenKind::Word) {
                let error = Diagnostic::error(Code::Syntax, "expected a number or a side");
                return values.fail(error.at(&word.span, "after `zone`").help(
                    "write `zone 2` for the far two rows, `zone white b8, d8 black a1` for \
                     squares, or `timing never` for no zone",
                ));
            }
            let most = u16::from(Board::MAX_SIZE) - 1;
            return values.number("`zone`", 1..=most).map(Self::Rows);
        };
        let lists = Lists::read(values, side, Code::ZoneSquare)?;
        if lists == Lists::default() {
            values.expect(TokenKind::Word, "a square")?;
        }
        Some(Self::Squares(lists))
    }
}
