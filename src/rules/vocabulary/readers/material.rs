//! Reads the material that `solve` is given, in the words of an `ending`.

use crate::{
    diagnostics::{Code, Diagnostic, Error, Report, Result, Source, quote},
    rules::{
        model::{Army, Diagonal, KindNames, Material},
        vocabulary::{Usage, Values},
    },
    syntax::{self, Entry, TokenKind},
};

impl Material {
    /// Reads White's material and Black's from text such as `2 kings vs 1 king and 1 man`.
    /// [`Variant::read_material`](crate::Variant::read_material) also knows a variant's named kinds.
    pub fn read_pair(text: &str) -> Result<[Self; 2]> {
        Self::read_pair_of(text, &KindNames::default())
    }

    pub(crate) fn read_pair_of(text: &str, names: &KindNames) -> Result<[Self; 2]> {
        let usage = Usage {
            name: "material",
            example: "2 kings vs 1 king and 1 man",
        };
        let mut report = Report::default();
        let source = Source::new(
            usage.name,
            &format!("solve {}", text.replace(['\n', '\r'], " ")),
        );
        let read = |values: &mut Values<'_>| {
            let white = Self::read(values, names)?;
            if !["v", "versus", "against"]
                .iter()
                .any(|word| values.take_word(word))
            {
                values.keyword("vs")?;
            }
            if values.peek().is_some_and(|next| next.text == ".") {
                values.take(TokenKind::Other);
            }
            Some([white, Self::read(values, names)?])
        };
        let pair = match &syntax::parse(&source, &mut report)[..] {
            [Entry::Setting(line)] => Values::read_all(line, usage, &mut report, read),
            _ => None,
        };
        if pair.is_none() && report.errors() == 0 {
            report.add(
                Diagnostic::error(Code::Syntax, format!("{} is not material", quote(text)))
                    .help(format!("for example: `{}`", usage.example)),
            );
        }
        pair.filter(|_| report.errors() == 0)
            .ok_or_else(|| Error::from_report(report))
    }

    /// Reads an army that leaves nothing open.
    fn read(values: &mut Values<'_>, names: &KindNames) -> Option<Self> {
        let army = Army::read(values, names)?;
        let mut material = Self::default();
        for (kind, amount) in army.stated() {
            *material.of_mut(kind) = *amount.start();
        }
        let is_exact = army.total.is_none() && army.stated().all(|(_, it)| it.start() == it.end());
        if is_exact && army.diagonal == Diagonal::Ignored && material.pieces() > 0 {
            return Some(material);
        }
        let message = "each side needs an exact number of each kind of piece";
        let error =
            Diagnostic::error(Code::Syntax, message).at(&values.last_span(), "in this army");
        values.fail(error.help("for example: `1 king and 2 men`"))
    }
}
