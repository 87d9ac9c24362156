//! Works out where in a rule file the word at a cursor stands.

use crate::{
    diagnostics::{Report, Source},
    syntax::{self, Entry, Token, TokenKind},
};

/// Stands for the word at the cursor, so that the parser says where a word there belongs.
const PROBE: &str = "probe";

/// Another word must follow each of these.
const PREFIXES: [&str; 8] = [
    "flying",
    "in-line",
    "hopping",
    "approaching",
    "withdrawing",
    "becomes",
    "not",
    "on",
];

/// A cursor context says where in a file a word stands.
pub(super) struct CursorContext {
    /// The block's name is empty for the top level.
    pub block: String,
    /// The word is a value of this setting. Without one, it would start a setting.
    pub setting: Option<String>,
    /// Says whether the line cannot end before the word.
    pub is_value_due: bool,
    pub is_in_string: bool,
}

impl CursorContext {
    /// Finds the context of a word after `text`, unless that is in a comment.
    pub fn after(text: &str) -> Option<Self> {
        let source = Source::new("", &format!("{text}{PROBE}"));
        let (block, line) = match syntax::parse(&source, &mut Report::default()).pop()? {
            Entry::Setting(line) => (String::new(), line),
            Entry::StrayBrace(_) => return None,
            Entry::Block(mut block) => (block.full_name(), block.settings.pop()?),
        };
        let tokens: Vec<&Token> = [&line.name].into_iter().chain(&line.values).collect();
        let (probe, earlier) = tokens.split_last()?;
        let calls_for_more = |token: &&Token| {
            token.kind == TokenKind::Comma || PREFIXES.iter().any(|word| token.is_word(word))
        };
        (probe.span.range().end == source.text.len()).then(|| Self {
            block,
            setting: earlier.first().map(|name| name.text.clone()),
            is_value_due: earlier.len() == 1 || earlier.last().is_some_and(calls_for_more),
            is_in_string: probe.kind == TokenKind::String,
        })
    }
}

/// Names the setting whose values the cursor at `offset` is among.
pub(crate) fn setting_at(text: &str, offset: usize) -> Option<String> {
    CursorContext::after(&text[..start_of_last_word(&text[..offset])])?.setting
}

/// Returns the word that `text` starts with, which may be empty.
pub(super) fn first_word(text: &str) -> &str {
    &text[..text.len() - text.trim_start_matches(is_word_letter).len()]
}

/// Returns the offset at which the word that `text` ends with starts.
pub(super) fn start_of_last_word(text: &str) -> usize {
    text.trim_end_matches(is_word_letter).len()
}

fn is_word_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '-' || letter == '_'
}
