//! Gives one line of help on the word at a cursor.

use super::{
    cursor::{CursorContext, first_word, start_of_last_word},
    term::Term,
};

/// Explains the word at `offset`, or else its setting. Code is in backticks.
pub(crate) fn help(text: &str, offset: usize) -> Option<String> {
    let (before, rest) = text.split_at(start_of_last_word(&text[..offset]));
    help_on(
        &CursorContext::after(before)?,
        &first_word(rest).to_lowercase(),
    )
}

fn help_on(context: &CursorContext, word: &str) -> Option<String> {
    if context.is_in_string && context.setting.is_none() {
        return None;
    }
    let name = context.setting.as_deref().unwrap_or(word);
    let term = Term::all_in(&context.block)
        .into_iter()
        .find(|term| term.name == name)?;
    if let Some((_, meaning)) = term.words.iter().find(|(known, _)| *known == word) {
        return Some(format!("`{word}`: {meaning}."));
    }
    let words: Vec<String> = term
        .words
        .iter()
        .map(|(word, _)| format!("`{word}`"))
        .collect();
    let values = if term.form.is_empty() {
        words.join(", ")
    } else {
        term.form.to_owned()
    };
    let mut help = format!("`{name}`: {}.", term.help);
    if let Some((first, rest)) = values.split_at_checked(1) {
        help += &format!(" {}{rest}.", first.to_uppercase());
    }
    Some(help)
}
