//! Reads armies, and the lines that end a game by what is on the board.

use std::ops::RangeInclusive;

use crate::{
    diagnostics::{Code, Diagnostic},
    rules::{
        model::{
            Armies, Army, Diagonal, Ending, Kind, KindNames, MAX_PIECES, MaterialWin, Unchanged,
        },
        vocabulary::Values,
    },
    syntax::TokenKind,
};

const MAX_DRAW_LIMIT: u16 = 10_000;

impl Army {
    pub(crate) fn read(values: &mut Values<'_>, names: &KindNames) -> Option<Self> {
        let mut army = Self {
            total: None,
            kinds: Default::default(),
            diagonal: Diagonal::Ignored,
        };
        let amount = read_amount(values)?;
        match Kind::read_or_any(values, names)? {
            Some(kind) => army.kinds[kind as usize] = Some(amount),
            None => army.total = Some(amount),
        }
        let mut joint = if army.total.is_some() { "with" } else { "and" };
        while values.take_word(joint) || army.goes_on_after_comma(values) {
            army.read_kind(values, names)?;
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

    /// Takes the comma of `1 damone, 2 kings and 3 men`. One that starts a second pair of armies is left.
    fn goes_on_after_comma(&self, values: &mut Values<'_>) -> bool {
        self.stated().any(|(kind, _)| kind.is_named())
            && values
                .peek_second()
                .is_some_and(|it| it.kind == TokenKind::Number)
            && values.take(TokenKind::Comma).is_some()
    }

    fn read_kind(&mut self, values: &mut Values<'_>, names: &KindNames) -> Option<()> {
        let amount = read_amount(values)?;
        let kind = Kind::read(values, names, &[])?;
        if self.kinds[kind as usize].replace(amount).is_some() {
            let message = format!("this army counts its {} twice", names.plural(kind));
            let error =
                Diagnostic::error(Code::Syntax, message).at(&values.last_span(), "again here");
            return values.fail(error.help("give each kind of piece once"));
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
    fn read(values: &mut Values<'_>, names: &KindNames) -> Option<Self> {
        let first = Army::read(values, names)?;
        values.keyword("vs")?;
        Some(Self([first, Army::read(values, names)?]))
    }
}

impl MaterialWin {
    pub fn read(values: &mut Values<'_>, names: &KindNames) -> Option<Self> {
        let side = values.take_choice();
        let armies = Armies::read(values, names)?;
        if values.take_word(Ending::AFTER.0) {
            let error = Diagnostic::error(Code::Syntax, "a win by material comes at once");
            return values.fail(
                error
                    .at(&values.last_span(), "only a draw waits")
                    .help("remove `after` and its number: the language has no win that waits"),
            );
        }
        Some(Self { side, armies })
    }
}

impl Ending {
    pub fn read(values: &mut Values<'_>, names: &KindNames) -> Option<Self> {
        let armies = Armies::read(values, names)?;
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
