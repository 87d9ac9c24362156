//! Describes the setting at a cursor, and finds where its inherited value comes from.

use std::sync::Arc;

use super::{
    help::help,
    inheritance::{Inheritance, Lineage, Subject, subjects},
};
use crate::{
    Files, Variant,
    diagnostics::{Source, Span, printable},
    rules::{Key, RuleFile},
};

/// Writes, in Markdown, the help for the word at `offset` and what its setting inherits.
pub(crate) fn hover(file: RuleFile, files: &Files, offset: usize) -> Option<String> {
    let mut paragraphs = Vec::from_iter(help(&file.source.text, offset));
    let source = Arc::clone(&file.source);
    let lineage = Lineage::of(file, files);
    match subject_at(&source, &lineage, offset) {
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
    (!paragraphs.is_empty()).then(|| paragraphs.join("\n\n"))
}

/// Finds the parent for `extends`, and for another setting the line that it overrides.
pub(crate) fn definition(file: RuleFile, files: &Files, offset: usize) -> Option<(Span, RuleFile)> {
    let source = Arc::clone(&file.source);
    let lineage = Lineage::of(file, files);
    match subject_at(&source, &lineage, offset)? {
        Subject::Setting(Key::Extends) => {
            let parent = lineage.parents.first()?;
            Some((parent.source.span(0..0), parent.clone()))
        }
        Subject::Setting(key) => lineage.inheritance(key)?.origin,
        Subject::Block(block) => block
            .keys()
            .find_map(|key| lineage.inheritance(key)?.origin),
    }
}

fn subject_at(source: &Arc<Source>, lineage: &Lineage, offset: usize) -> Option<Subject> {
    let inherited = lineage
        .parent
        .as_ref()
        .map(|it| it.rules_of_play().kinds.clone());
    let touches = |span: &Span| (span.range().start..=span.range().end).contains(&offset);
    let found = subjects(source, &mut inherited.unwrap_or_default())
        .into_iter()
        .find(|(span, _)| touches(span));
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

/// Names the start of a span, as in `house.rules, line 3`.
pub(crate) fn file_and_line(span: &Span) -> String {
    let file = span.source.name.rsplit(std::path::is_separator).next();
    format!("{}, line {}", file.unwrap_or_default(), span.start().line)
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
