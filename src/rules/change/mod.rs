//! Changes one setting at a time: finds a setting by its name, and lists other values for it.

mod alternatives;
mod directions;

use crate::{
    diagnostics::{Code, Diagnostic, Source, nearest, or_list, quote},
    rules::{
        model::{KindNames, Rules},
        vocabulary::{Block, Key, Part},
    },
    syntax::{lay_out, string_literal},
};

pub(crate) use alternatives::Breadth;

/// A change gives one setting another value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Change {
    pub key: Key,
    /// The value is as a file has it. A setting of many lines has a line for each.
    pub value: String,
}

impl Change {
    /// Makes a change from a user's text. It refuses text that would be more than a value.
    pub fn typed(key: Key, value: &str) -> Result<Self, Diagnostic> {
        let value = value.trim();
        if value.is_empty() || value.contains(['{', '}', ';', '#', '/', '\n', '\r']) {
            let message = format!("{} is not a value of `{}`", quote(value), key.name());
            return Err(Diagnostic::error(Code::UnknownValue, message).help(format!(
                "write only what follows the name, as in `{}`",
                key.setting().example
            )));
        }
        Ok(Self {
            key,
            value: value.to_owned(),
        })
    }

    /// Makes the change that gives a setting the value that it has in `rules`.
    pub fn none(key: Key, rules: &Rules) -> Self {
        let value = key.value_in(rules);
        Self { key, value }
    }

    /// Lists the name and the value of each of `changes`.
    pub fn named_values(changes: &[Self], kinds: &KindNames) -> Vec<(String, String)> {
        let named = |it: &Self| (it.key.path(kinds), it.value.clone());
        changes.iter().map(named).collect()
    }

    /// Writes it as one line of a rule file, such as `king { landing behind }`.
    pub fn written(&self, kinds: &KindNames) -> String {
        written_in_block(self.key.block(), &[self], kinds)
    }

    /// Writes a file that makes `changes`. With a `parent`, the file extends that.
    pub fn file(title: &str, parent: Option<&str>, changes: &[Self], kinds: &KindNames) -> String {
        let mut text = format!("variant {}\n", string_literal(title));
        text.extend(parent.map(|parent| format!("extends {parent}\n")));
        text.push('\n');
        for block in Block::all_of(kinds) {
            let own = Vec::from_iter(changes.iter().filter(|it| it.key.block() == block));
            if !own.is_empty() {
                text += &(written_in_block(block, &own, kinds) + "\n");
            }
        }
        lay_out(&Source::new("", &text))
    }
}

fn written_in_block(block: Block, changes: &[&Change], kinds: &KindNames) -> String {
    let mut lines = Vec::new();
    for Change { key, value } in changes {
        lines.extend(value.lines().map(|line| format!("{} {line}", key.name())));
    }
    match block {
        Block::Top => lines.join("; "),
        _ => format!("{} {{ {} }}", block.heading(kinds), lines.join("; ")),
    }
}

impl Key {
    /// Finds the rule of play that a user means by `king.landing`. The block may be left out if
    /// only one has such a setting.
    pub fn named(name: &str, kinds: &KindNames) -> Result<Self, Diagnostic> {
        let words = Vec::from_iter(name.split_whitespace());
        let name = words.join(" ").to_lowercase();
        let keys = || Self::all_of(kinds).filter(|key| key.part() == Part::Play);
        let is_meant = |key: &Self| {
            let path = key.path(kinds);
            path == name || path.strip_prefix("piece ") == Some(&name)
        };
        if let Some(key) = keys().find(is_meant) {
            return Ok(key);
        }

        let has_name = |key: &Self| key.name() == name && !key.block().is_for_one_side();
        let paths = Vec::from_iter(keys().map(|key| key.path(kinds)));
        let meant = match Vec::from_iter(keys().filter(has_name))[..] {
            [only] => return Ok(only),
            [] => Vec::from_iter(nearest(&name, paths.iter().map(String::as_str)).map(quote)),
            ref several => several.iter().map(|key| quote(&key.path(kinds))).collect(),
        };
        let help = match meant.is_empty() {
            true => "write its block and its name, as in `capture.priority`".to_owned(),
            false => format!("did you mean {}?", or_list(meant)),
        };
        let message = format!("{} does not name one rule of play", quote(&name));
        Err(Diagnostic::error(Code::UnknownSetting, message).help(help))
    }
}
