//! Reads armies, and the lines that end a game by what is on the board.

use std::ops::RangeInclusive;

use crate::{
    diagnostics::{Code, Diagnostic},
    rules::{
        model::{Armies, Army, Diagonal, Ending, MAX_PIECES, Unchanged, Word},
        vocabulary::Values,
    },
    syntax::TokenKind,
};

pub(super) const NOUNS: &[Word] = &[
    ("men", ""),
    ("man", ""),
    ("kings", ""),
    ("king", ""),
    ("pieces", ""),
    ("piece", ""),
];

const MAX_DRAW_LIMIT: u16 = 10_000;

impl Army {
    pub(crate) fn read(values: &mut Values<'_>) -> Option<Self> {
        let mut army = Self {
            total: None,
            kings: None,
            men: None,
            diagonal: Diagonal::Ignored,
        };
        army.read_part(values, NOUNS)?;
        let mut joint = if army.total.is_some() { "with" } else { "and" };
        while values.take_word(joint) {
            army.read_part(values, &NOUNS[..4])?;
            joint = "and";
        }
        if values.take_word("once") {
            values.keyword("on")?;
            army.diagonal = Diagonal::Reached;
        } else if values.take_word("alone") {
            values.keyword("on")?;
            army.diagonal = Diagonal::Alone;
        } else if values.take_word("on") {
            army.diagonal = Diagonal::Held;
        }
        if army.diagonal != Diagonal::Ignored {
            values.keyword("long-diagonal")?;
        }
        Some(army)
    }

    fn read_part(&mut self, values: &mut Values<'_>, nouns: &[Word]) -> Option<()> {
        let amount = read_amount(values)?;
        let noun = values.word_of("a kind of piece", nouns, nouns)? / 2;
        if [&mut self.men, &mut self.kings, &mut self.total][noun]
            .replace(amount)
            .is_some()
        {
            let error = Diagnostic::error(
                Code::Syntax,
                format!("this army counts its {} twice", nouns[noun * 2].0),
            );
            return values.fail(
                error
                    .at(&values.last_span(), "again here")
                    .help("give each kind of piece once"),
            );
        }
        Some(())
    }
}

/// Reads an amount: `2`, `1-3` or `3+`.
fn read_amount(values: &mut Values<'_>) -> Option<RangeInclusive<u16>> {
    let amount = values.range("a number of pieces", 0..=MAX_PIECES)?;
    Some(match values.take(TokenKind::Plus) {
        Some(_) => *amount.start()..=MAX_PIECES,
        None => amount,
    })
}

impl Armies {
    fn read(values: &mut Values<'_>) -> Option<Self> {
        let first = Army::read(values)?;
        values.keyword("vs")?;
        Some(Self([first, Army::read(values)?]))
    }

    pub fn read_win(values: &mut Values<'_>) -> Option<Self> {
        let armies = Self::read(values)?;
        if values.take_word(Ending::AFTER.0) {
            let error = Diagnostic::error(Code::Syntax, "a win by material comes at once");
            return values.fail(
                error
                    .at(&values.last_span(), "only a draw waits")
                    .help("remove `after` and its number: the language has no win that waits"),
            );
        }
        Some(armies)
    }
}

impl Ending {
    pub fn read(values: &mut Values<'_>) -> Option<Self> {
        let armies = Armies::read(values)?;
        values.keyword(Ending::AFTER.0)?;
        Some(Self {
            armies,
            moves: values.number("an ending's limit", 0..=MAX_DRAW_LIMIT)?,
        })
    }
}

impl Unchanged {
    pub fn read(values: &mut Values<'_>) -> Option<Self> {
        let pieces = read_amount(values)?;
        if !values.take_word("piece") {
            values.keyword("pieces")?;
        }
        let needs_kings = values.peek().is_some_and(|next| next.is_word("with"));
        if needs_kings {
            Self::KINGS
                .split(' ')
                .try_for_each(|word| values.keyword(word))?;
        }
        values.keyword(Ending::AFTER.0)?;
        Some(Self {
            pieces,
            needs_kings,
            moves: values.number("the limit of `unchanged`", 0..=MAX_DRAW_LIMIT)?,
        })
    }
}
