//! Answers a request for completion.

use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionParams, CompletionTriggerKind, InsertTextFormat,
    TextEdit,
};

use super::{context::Context, documents::OpenDocument};
use crate::ide::{self, Candidate};

pub(super) fn complete(
    context: &Context,
    document: &OpenDocument,
    asked: &CompletionParams,
) -> Option<Vec<CompletionItem>> {
    let trigger = asked.context.as_ref().map(|it| it.trigger_kind);
    let is_explicit = trigger != Some(CompletionTriggerKind::TRIGGER_CHARACTER);
    let file = document.rule_file().ok()?;
    let cursor = document
        .positions
        .offset(asked.text_document_position.position);
    let found = ide::complete(&file.source.text, cursor, is_explicit);
    let range = document.positions.range(&found.range);
    let typed = &file.source.text[found.range.start..cursor];
    let has_snippets = context.client.takes_snippets;
    let item = |(rank, option): (usize, Candidate)| {
        let snippet = option.snippet.as_deref().filter(|_| has_snippets);
        let new_text = snippet.map_or(option.label.clone(), with_tab_stops);
        CompletionItem {
            kind: Some(match option.snippet {
                Some(_) => CompletionItemKind::STRUCT,
                None => CompletionItemKind::KEYWORD,
            }),
            insert_text_format: snippet.map(|_| InsertTextFormat::SNIPPET),
            text_edit: Some(TextEdit::new(range, new_text).into()),
            // An editor lists only what fits the typed text, and a whole word is being replaced.
            filter_text: (!found.is_prefix).then(|| format!("{typed}{}", option.label)),
            sort_text: Some(format!("{rank:03}")),
            detail: Some(option.detail),
            label: option.label,
            ..CompletionItem::default()
        }
    };
    Some(found.candidates.into_iter().enumerate().map(item).collect())
}

fn with_tab_stops(snippet: &str) -> String {
    snippet.replace("${}", "$0").replace("${", "${1:")
}
