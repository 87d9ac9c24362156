//! Defines the one error type of the library.

use std::fmt;

use super::{Code, Diagnostic, Report};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// An error says why something could not be done, in one or more [`Diagnostic`]s.
///
/// It converts to a `miette::Report`, for a program that prints its errors with miette.
#[derive(Clone, Debug)]
pub struct Error {
    diagnostics: Vec<Diagnostic>,
}

impl Error {
    /// Gives the code of the first error.
    pub fn code(&self) -> Code {
        self.first().code()
    }

    /// Returns every error that was found. There is at least one.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    pub(crate) fn first(&self) -> &Diagnostic {
        &self.diagnostics[0]
    }

    /// Makes an error of `report`, which must hold at least one.
    pub(crate) fn from_report(report: Report) -> Self {
        Self {
            diagnostics: report.finish(),
        }
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self {
            diagnostics: vec![diagnostic],
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rendered: Vec<String> = self.diagnostics.iter().map(Diagnostic::to_string).collect();
        out.write_str(rendered.join("\n").trim_end())
    }
}

impl std::error::Error for Error {}
