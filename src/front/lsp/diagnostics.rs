//! Translates a file's errors to the protocol's terms, with the quick fixes that they suggest.

use lsp_types::{
    self as lsp, CodeAction, CodeActionKind, DiagnosticRelatedInformation, DiagnosticSeverity,
    Location, NumberOrString, Range, TextEdit, WorkspaceEdit,
};

use super::{bundled::BundledCopies, documents::OpenDocument};
use crate::{
    Diagnostic, Files, Progress,
    diagnostics::{Span, quote},
    explain::check_file,
    ide::{Lineage, file_and_line},
    service::editing::TEST_TIME,
};

pub(super) fn diagnose(
    document: &OpenDocument,
    files: &Files,
    copies: &BundledCopies,
    round: &Progress,
) -> Vec<lsp::Diagnostic> {
    let progress = round.within(TEST_TIME);
    let (errors, translator) = check(document, files, copies, &progress);
    let mut found: Vec<_> = errors.iter().map(|it| translator.translate(it)).collect();
    if progress.is_cancelled() {
        let seconds = TEST_TIME.as_secs();
        found.push(lsp::Diagnostic {
            severity: Some(DiagnosticSeverity::INFORMATION),
            source: Some(env!("CARGO_PKG_NAME").to_owned()),
            message: format!(
                "the tests were stopped after {seconds} seconds\n`draughtsman check` runs them all"
            ),
            ..lsp::Diagnostic::default()
        });
    }
    found
}

/// Lists the quick fixes of the errors that touch `asked`.
pub(super) fn quick_fixes(
    document: &OpenDocument,
    files: &Files,
    copies: &BundledCopies,
    asked: Range,
) -> Vec<CodeAction> {
    // No test suggests a fix, so none is run.
    let no_tests = Progress::new();
    no_tests.cancel();
    let (errors, translator) = check(document, files, copies, &no_tests);
    let mut actions = Vec::new();
    for error in &errors {
        let shown = translator.translate(error);
        if shown.range.end < asked.start || asked.end < shown.range.start {
            continue;
        }
        let fixes = error.fixes().iter();
        for (rank, fix) in fixes
            .filter(|it| it.span.is_in(&document.source))
            .enumerate()
        {
            let range = document.positions.range(&fix.span.range());
            let edits = vec![TextEdit::new(range, fix.replacement.clone())];
            actions.push(CodeAction {
                title: format!("Change to {}", quote(&fix.replacement)),
                kind: Some(CodeActionKind::QUICKFIX),
                diagnostics: Some(vec![shown.clone()]),
                edit: Some(WorkspaceEdit::new([(document.uri.clone(), edits)].into())),
                is_preferred: Some(rank == 0),
                ..CodeAction::default()
            });
        }
    }
    actions
}

fn check<'a>(
    document: &'a OpenDocument,
    files: &Files,
    copies: &'a BundledCopies,
    progress: &Progress,
) -> (Vec<Diagnostic>, Translator<'a>) {
    let (errors, lineage) = match document.rule_file() {
        Ok(file) => (
            check_file(file.clone(), files, progress).diagnostics,
            Some(Lineage::of(file, files)),
        ),
        Err(refusal) => (refusal.diagnostics().to_vec(), None),
    };
    let translator = Translator {
        document,
        copies,
        lineage,
    };
    (errors, translator)
}

struct Translator<'a> {
    document: &'a OpenDocument,
    copies: &'a BundledCopies,
    lineage: Option<Lineage>,
}

impl Translator<'_> {
    /// Translates one error. An error of a parent is shown on the `extends` that brings it in.
    fn translate(&self, error: &Diagnostic) -> lsp::Diagnostic {
        let mut labels: Vec<_> = error.labels().collect();
        let own = labels
            .iter()
            .position(|(span, _)| span.is_in(&self.document.source));
        let own = own.map(|index| labels.remove(index));
        let (span, heading) = match (own, labels.first()) {
            (Some((span, "")), _) => (Some(span), error.message().to_owned()),
            (Some((span, label)), _) => (Some(span), format!("{}\n{label}", error.message())),
            (None, Some((span, _))) => (
                self.lineage.as_ref().and_then(|it| it.extends.as_ref()),
                format!("in {}: {}", file_and_line(span), error.message()),
            ),
            (None, None) => (None, error.message().to_owned()),
        };
        let related = labels.iter().filter_map(|&(span, label)| {
            Some(DiagnosticRelatedInformation {
                location: self.locate(span)?,
                message: label.to_owned(),
            })
        });
        lsp::Diagnostic {
            range: span.map_or_else(Range::default, |it| {
                self.document.positions.range(&it.range())
            }),
            severity: Some(match error.is_error() {
                true => DiagnosticSeverity::ERROR,
                false => DiagnosticSeverity::WARNING,
            }),
            code: Some(NumberOrString::String(error.code().name().to_owned())),
            source: Some(env!("CARGO_PKG_NAME").to_owned()),
            message: match error.advice() {
                Some(advice) => format!("{heading}\nhelp: {advice}"),
                None => heading,
            },
            related_information: Some(related.collect()),
            ..lsp::Diagnostic::default()
        }
    }

    fn locate(&self, span: &Span) -> Option<Location> {
        if span.is_in(&self.document.source) {
            let range = self.document.positions.range(&span.range());
            return Some(Location::new(self.document.uri.clone(), range));
        }
        // The check read its own copy of each parent.
        let mut parents = self.lineage.as_ref()?.parents.iter();
        let file = parents.find(|it| it.source.name == span.source.name)?;
        self.copies.locate(file, span)
    }
}
