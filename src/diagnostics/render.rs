//! Hands diagnostics to miette, which draws them.

use std::fmt::{self, Display};

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, SourceCode};

use super::{Code, Diagnostic, Error, excerpt::Excerpt, printable, printable_lines};

/// Presents a diagnostic to miette, with all of its text made printable.
///
/// miette takes the message from `Display`, where a [`Diagnostic`] writes its whole report.
#[derive(Debug)]
struct Printable {
    code: Option<Code>,
    severity: miette::Severity,
    message: String,
    help: Option<String>,
    excerpt: Excerpt,
    related: Vec<Self>,
}

impl Printable {
    fn new(diagnostic: &Diagnostic) -> Self {
        Self {
            code: Some(diagnostic.code()),
            severity: match diagnostic.is_error() {
                true => miette::Severity::Error,
                false => miette::Severity::Warning,
            },
            message: printable(diagnostic.message()),
            help: diagnostic.advice().map(printable_lines),
            excerpt: Excerpt::new(&Vec::from_iter(diagnostic.labels())),
            related: Vec::new(),
        }
    }
}

impl Display for Printable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Printable {}

impl miette::Diagnostic for Printable {
    fn code(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(self.code?))
    }

    fn severity(&self) -> Option<miette::Severity> {
        Some(self.severity)
    }

    fn help(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(self.help.as_ref()?.trim_end()))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.excerpt)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.excerpt.labels.iter().cloned()))
    }

    fn related(&self) -> Option<Box<dyn Iterator<Item = &dyn miette::Diagnostic> + '_>> {
        Some(Box::new(self.related.iter().map(|it| it as _)))
    }
}

impl Diagnostic {
    /// Draws the report, under a heading such as `error[syntax]: …`.
    pub(crate) fn render(&self, colour: bool) -> String {
        let mut theme = match colour {
            true => GraphicalTheme::unicode(),
            false => GraphicalTheme::unicode_nocolor(),
        };
        if colour {
            theme.styles.error = theme.styles.error.bold();
            theme.styles.warning = theme.styles.warning.bold();
        }
        // The code stands where miette has an icon, and not on a line of its own.
        let heading = format!("{}[{}]:", self.severity_name(), self.code());
        (theme.characters.error, theme.characters.warning) = (heading.clone(), heading);
        let printable = Printable {
            code: None,
            ..Printable::new(self)
        };

        let handler = GraphicalReportHandler::new_themed(theme).with_wrap_lines(false);
        let mut report = String::new();
        // Writing to a string cannot fail, and every label lies within the excerpt.
        _ = handler.render_report(&mut report, &printable);
        let lines = report.trim_start().lines();
        lines.flat_map(|line| [line.trim_end(), "\n"]).collect()
    }
}

impl Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.render(false))
    }
}

/// Converts an error or a warning for a program that reports with miette.
impl From<Diagnostic> for miette::Report {
    fn from(diagnostic: Diagnostic) -> Self {
        Error::from(diagnostic).into()
    }
}

/// Lets `?` turn an error into miette's. Diagnostics after the first become its related ones.
impl From<Error> for miette::Report {
    fn from(error: Error) -> Self {
        Self::new(Printable {
            related: error.diagnostics()[1..]
                .iter()
                .map(Printable::new)
                .collect(),
            ..Printable::new(error.first())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostics::{Report, Source};

    #[test]
    fn miette_gets_every_diagnostic_as_printable_text() {
        let source = Source::new("a.rules", "first\n  \x1b[31m red");
        let mut report = Report::default();
        report.add(Diagnostic::error(Code::Syntax, "one").at(&source.span(8..13), "here"));
        report.add(Diagnostic::error(Code::UnknownValue, "two").at(&source.span(14..17), "there"));
        let report = miette::Report::from(Error::from_report(report));
        assert_eq!(report.to_string(), "one");

        let mut drawn = String::new();
        let handler = GraphicalReportHandler::new_themed(GraphicalTheme::none());
        handler.render_report(&mut drawn, report.as_ref()).unwrap();
        for part in ["syntax", "[a.rules:2:3]", "unknown-value", "[a.rules:2:9]"] {
            assert!(drawn.contains(part), "{drawn}");
        }
        assert!(!drawn.contains('\x1b'));
    }

    #[test]
    fn a_report_is_small_however_far_apart_its_labels_are() {
        let text = "a\n".repeat(50_000) + &"é".repeat(50_000);
        let source = Source::new("a.rules", &text);
        let report = Diagnostic::error(Code::Syntax, "far apart")
            .at(&source.span(150_000..text.len()), "in a long line")
            .at(&source.span(0..1), "first")
            .at(&source.span(60_000..60_001), "between")
            .to_string();
        for part in [
            "[a.rules:1:1]",
            "[a.rules:30001:1]",
            "[a.rules:50001:25001]",
        ] {
            assert!(report.contains(part), "{report}");
        }
        assert!(report.len() < 2000, "{report}");
    }
}
