//! Reads `test` blocks.

use crate::{
    diagnostics::{Code, Diagnostic, Report, nearest, quote},
    rules::{
        model::{RuleTest, TestStep},
        vocabulary::{Usage, Values},
    },
    syntax,
};

impl RuleTest {
    pub fn read(block: &syntax::Block, lines: &[syntax::Setting], report: &mut Report) -> Self {
        let heading = syntax::Setting {
            name: block.name.clone(),
            values: block.heading.clone(),
        };
        let title = Values::read_all(
            &heading,
            Usage {
                name: "test",
                example: "test \"a title\"",
            },
            report,
            |values| values.string(),
        );
        let title = title.map(|title| title.text.clone()).unwrap_or_default();
        let steps = lines
            .iter()
            .filter_map(|line| Some((read_step(line, report)?, line.span())))
            .collect();
        Self { title, steps }
    }
}

fn read_step(line: &syntax::Setting, report: &mut Report) -> Option<TestStep> {
    let text = |values: &mut Values<'_>| values.string().map(|token| token.text.clone());
    match line.name.text.as_str() {
        _ if report.is_full() => None,
        "position" => Values::read_all(
            line,
            Usage {
                name: "position",
                example: "position \"W:Wc3:Bd4\"",
            },
            report,
            text,
        )
        .map(TestStep::Position),
        "play" => Values::read_all(
            line,
            Usage {
                name: "play",
                example: "play \"c3-d4 f6-e5\"",
            },
            report,
            text,
        )
        .map(TestStep::Play),
        "expect" => Values::read_all(
            line,
            Usage {
                name: "expect",
                example: "expect perft 7, 49, 302",
            },
            report,
            |values| {
                let counts = |values: &mut Values<'_>| {
                    values.list(|it| it.large_number("a count", 0..=u64::MAX))
                };
                let expectations = RuleTest::EXPECTATIONS;
                match expectations
                    [values.word_of("something to expect", expectations, expectations)?]
                .0
                {
                    "moves" => text(values).map(TestStep::ExpectMoves),
                    "perft" => counts(values).map(TestStep::ExpectPerft),
                    "routes" => counts(values).map(TestStep::ExpectRoutes),
                    _ => values.choice().map(TestStep::ExpectResult),
                }
            },
        ),
        typed => {
            let known = RuleTest::LINES.iter().chain(RuleTest::EXPECTATIONS);
            let span = &line.name.span;
            let error = Diagnostic::error(
                Code::UnknownSetting,
                format!("{} is not a line of a test", quote(typed)),
            )
            .at(span, "unknown line");
            report.add(match nearest(typed, known.map(|&(name, _)| name)) {
                Some(name @ ("position" | "play" | "expect")) => error.suggest(span, name),
                Some(name) => error.suggest(span, &format!("expect {name}")),
                None => error.help("a test holds `position`, `play` and `expect` lines"),
            });
            None
        }
    }
}
