//! Finds the part that each word of a rule file plays, for an editor to colour it by.

use std::{ops::Range, sync::Arc};

use crate::{
    diagnostics::{Report, Source},
    syntax::{self, Block, Entry, Setting, Token, TokenKind},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Block,
    Setting,
    Value,
    Number,
    String,
    Sign,
    Comment,
}

/// Lists the words of `source` with their roles, in order. No range passes the end of a line, or
/// overlaps another.
pub(crate) fn roles(source: &Arc<Source>) -> Vec<(Range<usize>, Role)> {
    let mut roles = Vec::from_iter(syntax::comments(source).map(|range| (range, Role::Comment)));
    for entry in syntax::parse(source, &mut Report::default()) {
        match entry {
            Entry::Setting(setting) => roles.extend(of_setting(&setting)),
            Entry::Block(block) => {
                for block in block.inner.iter().chain([&block]) {
                    roles.extend(of_block(block));
                }
            }
            Entry::StrayBrace(_) => {}
        }
    }
    roles.sort_unstable_by_key(|(range, _)| range.start);
    roles
}

fn of_block(block: &Block) -> impl Iterator<Item = (Range<usize>, Role)> {
    let heading = [&block.name].into_iter().chain(&block.heading);
    let heading = heading.filter_map(|token| of_token(token, Role::Block));
    heading.chain(block.settings.iter().flat_map(of_setting))
}

fn of_setting(setting: &Setting) -> impl Iterator<Item = (Range<usize>, Role)> {
    let values = setting.values.iter();
    let values = values.filter_map(|token| of_token(token, Role::Value));
    values.chain(of_token(&setting.name, Role::Setting))
}

fn of_token(token: &Token, if_word: Role) -> Option<(Range<usize>, Role)> {
    let role = match token.kind {
        TokenKind::Word => if_word,
        TokenKind::Number => Role::Number,
        TokenKind::String => Role::String,
        TokenKind::Range | TokenKind::Times | TokenKind::Plus | TokenKind::Assign => Role::Sign,
        TokenKind::Comma | TokenKind::Other => return None,
    };
    Some((token.span.range(), role))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_word_has_a_role_even_in_a_broken_file() {
        let text =
            "board 8x8 # size\nking for white { move diagonal, // on\n sideways\nabout \"open";
        let found = roles(&Source::new("", text)).into_iter();
        let found: Vec<_> = found.map(|(range, role)| (&text[range], role)).collect();
        let expected = [
            ("board", Role::Setting),
            ("8", Role::Number),
            ("x", Role::Sign),
            ("8", Role::Number),
            ("# size", Role::Comment),
            ("king", Role::Block),
            ("for", Role::Block),
            ("white", Role::Block),
            ("move", Role::Setting),
            ("diagonal", Role::Value),
            ("// on", Role::Comment),
            ("sideways", Role::Value),
            ("about", Role::Setting),
            ("\"open", Role::String),
        ];
        assert_eq!(found, expected);
    }
}
