//! Reads the material that `solve` is given, in the words of an `ending`.

use std::ops::RangeInclusive;

use crate::{
    diagnostics::{Code, Diagnostic, Error, Report, Result, Source, quote},
    rules::{
        model::{Army, Diagonal, Material},
        vocabulary::{Usage, Values},
    },
    syntax::{self, Entry, TokenKind},
};

impl Material {
    /// Reads White's material and Black's from text such as `2 kings vs 1 king and 1 man`.
    pub fn read_pair(text: &str) -> Result<[Self; 2]> {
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
            let white = Self::read(values)?;
            if !["v", "versus", "against"]
                .iter()
                .any(|word| values.take_word(word))
            {
                values.keyword("vs")?;
            }
            if values.peek().is_some_and(|next| next.text == ".") {
                values.take(TokenKind::Other);
            }
            Some([white, Self::read(values)?])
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
    fn read(values: &mut Values<'_>) -> Option<Self> {
        let army = Army::read(values)?;
        let exactly = |amount: &Option<RangeInclusive<u16>>| {
            amount.as_ref().map_or(Some(0), |it| {
                Some(*it.start()).filter(|start| start == it.end())
            })
        };
        match (
            exactly(&army.men),
            exactly(&army.kings),
            &army.total,
            army.diagonal,
        ) {
            (Some(men), Some(kings), None, Diagonal::Ignored) if men + kings > 0 => {
                Some(Self { men, kings })
            }
            _ => {
                let error = Diagnostic::error(
                    Code::Syntax,
                    "each side needs an exact number of kings and men",
                );
                values.fail(
                    error
                        .at(&values.last_span(), "in this army")
                        .help("for example: `1 king and 2 men`"),
                )
            }
        }
    }
}
