//! Reads how many men start in hand.

use crate::{
    diagnostics::{Code, Diagnostic},
    rules::{
        model::{Choice, MenInHand, Side},
        vocabulary::Values,
    },
    syntax::TokenKind,
};

impl MenInHand {
    pub fn read(values: &mut Values<'_>) -> Option<Self> {
        let number = |values: &mut Values<'_>| {
            let men = values.number("a number of men in hand", 0..=u8::MAX.into())?;
            Some(men as u8)
        };
        let mut men = [None; 2];
        while let Some(side) = values.take_choice::<Side>() {
            let span = values.last_span();
            values.take(TokenKind::Assign);
            if men[side as usize].replace(number(values)?).is_some() {
                let message = format!("`{}` is given twice", side.word());
                let error = Diagnostic::error(Code::Syntax, message).at(&span, "again here");
                return values.fail(error.help("write `men white 20 black 3`"));
            }
            values.take(TokenKind::Comma);
        }
        if men == [None; 2] {
            return number(values).map(|each| Self([each; 2]));
        }
        Some(Self(men.map(Option::unwrap_or_default)))
    }
}
