//! Answers requests for hover and for a definition.

use lsp_types::{Hover, HoverContents, Location, MarkupContent, MarkupKind, Position};

use super::{
    diagnostics::file_and_line,
    documents::OpenDocument,
    inheritance::{Inheritance, Lineage, Subject, subjects},
    requests::Context,
};
use crate::{
    Variant,
    diagnostics::printable,
    rules::Key,
    service::{Request, language},
};

pub(super) fn hover(context: &Context, document: &OpenDocument, at: Position) -> Option<Hover> {
    let workspace = context.documents.workspace(document);
    let lineage = Lineage::of(document.rule_file().ok()?, &workspace.parents);
    let request = language::Hover {
        rules: document.source.text.clone(),
        offset: document.positions.units_before(at),
    };
    let subject = subject_at(document, at);
    let mut paragraphs = Vec::from_iter(request.answer(&workspace).ok()?.text);
    match subject {
        Some(Subject::Setting(Key::Extends)) => {
            paragraphs.extend(lineage.parent.as_ref().map(on_parent));
        }
        Some(Subject::Setting(key)) => {
            paragraphs.extend(lineage.inheritance(key).as_ref().and_then(on_setting));
        }
        Some(Subject::Block(block)) => {
            let inherited = block.keys().filter_map(|key| lineage.inheritance(key));
            let items: Vec<_> = inherited.filter_map(|it| on_setting(&it)).collect();
            paragraphs.extend(items);
        }
        None => {}
    }
    (!paragraphs.is_empty()).then(|| Hover {
        contents: HoverContents::Markup(MarkupContent {
            kind: MarkupKind::Markdown,
            value: paragraphs.join("\n\n"),
        }),
        range: None,
    })
}

/// Locates the parent for `extends`, and for another setting the line that it overrides.
pub(super) fn definition(context: &Context, document: &OpenDocument, at: Position) -> Option<Location> {
    let lineage = Lineage::of(document.rule_file().ok()?, &context.documents.files());
    let (span, file) = match subject_at(document, at)? {
        Subject::Setting(Key::Extends) => {
            let parent = lineage.parents.first()?;
            (parent.source.span(0..0), parent.clone())
        }
        Subject::Setting(key) => lineage.inheritance(key)?.origin?,
        Subject::Block(block) => block
            .keys()
            .find_map(|key| lineage.inheritance(key)?.origin)?,
    };
    context.copies.locate(&file, &span)
}

fn subject_at(document: &OpenDocument, at: Position) -> Option<Subject> {
    let offset = document.positions.offset(at);
    let mut subjects = subjects(&document.source).into_iter();
    let found = subjects.find(|(span, _)| (span.range().start..=span.range().end).contains(&offset));
    found.map(|(_, subject)| subject)
}

fn on_parent(parent: &Variant) -> String {
    let about = &parent.rules().labels.about;
    format!("**{}**\n\n{}", as_text(parent.title()), as_text(about))
}

/// Says what a setting inherits, unless it would have no line.
fn on_setting(inherited: &Inheritance) -> Option<String> {
    let name = inherited.key.name();
    let lines = inherited.value.lines().map(|it| format!("`{name} {it}`"));
    let lines = Some(Vec::from_iter(lines).join(", ")).filter(|it| !it.is_empty())?;
    Some(match &inherited.origin {
        Some((span, _)) => format!(
            "Inherited: {lines}, from {}.",
            as_text(&file_and_line(span))
        ),
        None => format!("Default: {lines}."),
    })
}

/// Escapes everything in users' text that Markdown would obey.
fn as_text(text: &str) -> String {
    let mut plain = String::new();
    for letter in printable(text).chars() {
        if r"\`*_[]<>#&|~!$".contains(letter) {
            plain.push('\\');
        }
        plain.push(letter);
    }
    plain
}
