//! Answers requests for hover and for a definition.

use lsp_types::{Hover, HoverContents, Location, MarkupContent, MarkupKind, Position};

use super::{context::Context, documents::OpenDocument};
use crate::ide;

pub(super) fn hover(context: &Context, document: &OpenDocument, at: Position) -> Option<Hover> {
    let (file, offset) = (document.rule_file().ok()?, document.positions.offset(at));
    Some(Hover {
        contents: HoverContents::Markup(MarkupContent {
            kind: MarkupKind::Markdown,
            value: ide::hover(file, &context.documents.files(), offset)?,
        }),
        range: None,
    })
}

pub(super) fn definition(
    context: &Context,
    document: &OpenDocument,
    at: Position,
) -> Option<Location> {
    let (file, offset) = (document.rule_file().ok()?, document.positions.offset(at));
    let (span, parent) = ide::definition(file, &context.documents.files(), offset)?;
    context.copies.locate(&parent, &span)
}
