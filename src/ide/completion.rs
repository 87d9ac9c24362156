//! Completes the word at a cursor.

use std::ops::Range;

use super::{
    cursor::{CursorContext, first_word, start_of_last_word},
    inheritance::subjects,
    term::Term,
};
use crate::{
    diagnostics::Source,
    rules::{Block, KindNames, TEST_BLOCK},
};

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
    let mut candidates = candidates(&context);
    candidates.extend(kinds_at(text, &context));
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

/// Lists the kinds that can stand at the cursor, of those that the file itself names.
fn kinds_at(text: &str, context: &CursorContext) -> Vec<Candidate> {
    let mut kinds = KindNames::default();
    subjects(&Source::new("", text), &mut kinds);
    let labels: Vec<String> = match context.setting.as_deref() {
        Some("becomes" | "taken") => kinds
            .all()
            .iter()
            .map(|&it| kinds.name(it).to_owned())
            .collect(),
        Some("targets" | "ending" | "reach") => {
            kinds.named().iter().map(|&it| kinds.plural(it)).collect()
        }
        _ => Vec::new(),
    };
    let candidate = |label| Candidate {
        label,
        detail: "a kind of piece".to_owned(),
        snippet: None,
    };
    labels.into_iter().map(candidate).collect()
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
        let men_and_kings = KindNames::default();
        let blocks = Block::all_of(&men_and_kings).filter(|&block| block != Block::Top);
        let mut headings = Vec::from_iter(blocks.map(|block| (block.heading(&men_and_kings), "")));
        headings.push(("piece".to_owned(), " ${name}"));
        headings.push((TEST_BLOCK.to_owned(), " \"${title}\""));
        for (name, blank) in headings {
            options.push(Candidate {
                snippet: Some(format!("{name}{blank} {{\n\t${{}}\n}}")),
                ..plain(&name, "a block")
            });
        }
    }
    options
}
