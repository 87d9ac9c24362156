//! Completes the word at a cursor.

use std::ops::Range;

use super::{
    cursor::{CursorContext, first_word, start_of_last_word},
    term::Term,
};
use crate::rules::{Block, TEST_BLOCK};

/// A completion list holds all that can stand at a cursor. The default is a list that stays shut.
#[derive(Default)]
pub(crate) struct CompletionList {
    /// A candidate replaces these bytes.
    pub range: Range<usize>,
    pub candidates: Vec<Candidate>,
    /// Says whether those bytes are the start of a word, by which an editor should narrow the list.
    pub is_prefix: bool,
}

/// A candidate is one word of a completion list.
pub(crate) struct Candidate {
    pub label: String,
    pub detail: String,
    /// A snippet is inserted instead of the label, with `${}` where the cursor stops.
    pub snippet: Option<String>,
}

/// Lists what can stand at `offset`. `is_explicit` says that the user asked, and is not just typing.
pub(crate) fn complete(text: &str, offset: usize, is_explicit: bool) -> CompletionList {
    let (before, after) = text.split_at(offset);
    let (before, typed) = before.split_at(start_of_last_word(before));
    let is_number = typed.starts_with(|first: char| first.is_ascii_digit());
    let Some(context) = CursorContext::after(before).filter(|it| !it.is_in_string && !is_number)
    else {
        return CompletionList::default();
    };
    let candidates = candidates(&context);
    // A finished word needs no list, which would take the Enter that is meant for a new line.
    let is_finished = candidates
        .iter()
        .any(|it| it.label.eq_ignore_ascii_case(typed));
    let is_wanted = !typed.is_empty() || (context.is_value_due && before.ends_with(' '));
    if !is_explicit && (is_finished || !is_wanted) {
        return CompletionList::default();
    }
    // What follows a word that is being typed is another word.
    let rest = if is_explicit { first_word(after) } else { "" };
    CompletionList {
        range: before.len()..offset + rest.len(),
        is_prefix: rest.is_empty() && !is_finished,
        candidates,
    }
}

fn candidates(context: &CursorContext) -> Vec<Candidate> {
    let plain = |label: &str, detail: &str| Candidate {
        label: label.to_owned(),
        detail: detail.replace('`', ""),
        snippet: None,
    };
    let terms = Term::all_in(&context.block);
    if let Some(name) = &context.setting {
        let words = terms
            .iter()
            .filter(|term| term.name == name)
            .flat_map(|term| &term.words);
        return words.map(|(word, meaning)| plain(word, meaning)).collect();
    }
    let mut options: Vec<_> = terms
        .iter()
        .map(|term| plain(term.name, term.help))
        .collect();
    if context.block.is_empty() {
        let blocks = Block::ALL.into_iter().filter(|&block| block != Block::Top);
        for name in blocks.map(Block::name).chain([TEST_BLOCK]) {
            let title = if name == TEST_BLOCK {
                " \"${title}\""
            } else {
                ""
            };
            let snippet = format!("{name}{title} {{\n\t${{}}\n}}");
            options.push(Candidate {
                snippet: Some(snippet),
                ..plain(name, "a block")
            });
        }
    }
    options
}
