//! Finds what a rule file takes from its parents. The file itself may have errors.

use std::sync::Arc;

use crate::{
    Files, Variant,
    diagnostics::{Report, Source, Span},
    rules::{self, Block, Key, KindNames, RuleFile},
    syntax::{self, Entry, Setting},
};

/// A lineage holds the parents of one file.
pub(crate) struct Lineage {
    /// The parents come nearest first, as far as they can be found.
    pub parents: Vec<RuleFile>,
    /// Holds the compiled parent, unless there is none or it has errors.
    pub parent: Option<Variant>,
    /// Marks the file's `extends`, whether or not that finds a file.
    pub extends: Option<Span>,
}

/// An inheritance is what would hold if the file had no line for a setting.
pub(crate) struct Inheritance {
    pub key: Key,
    /// The value is as a file would give it, on one line or several.
    pub value: String,
    /// Gives the line that states the value, and its file. A default has none.
    pub origin: Option<(Span, RuleFile)>,
}

impl Lineage {
    pub fn of(file: RuleFile, files: &Files) -> Self {
        let extends = rules::extends_line(&file.source);
        let parents = rules::parents(file, files);
        let compile = |parent: &RuleFile| Variant::from_file(parent.clone(), files).ok();
        Self {
            parent: parents.first().and_then(compile),
            parents,
            extends,
        }
    }

    /// Returns what `key` inherits, unless nothing would hold or a parent's errors hide what would.
    pub fn inheritance(&self, key: Key) -> Option<Inheritance> {
        if !key.is_inherited() {
            return None;
        }
        let has_kind = |it: &&Variant| it.rules_of_play().kinds.has(key.pieces().kind);
        let Some(parent) = self.parent.as_ref().filter(has_kind) else {
            return Some(Inheritance {
                key,
                value: key
                    .default_value()
                    .filter(|_| self.extends.is_none() || self.parent.is_some())?,
                origin: None,
            });
        };
        let origins = &parent.resolved().origins;
        let with_file = |span: &Span| {
            let file = parent.files().iter().find(|it| span.is_in(&it.source))?;
            Some((span.clone(), file.clone()))
        };
        Some(Inheritance {
            key,
            value: key.value_in(parent.rules()),
            origin: origins.of(origins.deciding(key)).and_then(with_file),
        })
    }
}

/// A subject is what a span of a rule file is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Subject {
    Setting(Key),
    /// The span is the heading of this block.
    Block(Block),
}

/// Lists the known settings and blocks of `source`, each with its span. It adds the file's own kinds
/// to `kinds`.
pub(super) fn subjects(source: &Arc<Source>, kinds: &mut KindNames) -> Vec<(Span, Subject)> {
    let of_setting = |block: Block, line: &Setting| {
        let key = block.keys().find(|key| line.name.is_word(key.name()))?;
        Some((line.span(), Subject::Setting(key)))
    };
    let mut subjects = Vec::new();
    for entry in syntax::parse(source, &mut Report::default()) {
        match entry {
            Entry::Setting(line) => subjects.extend(of_setting(Block::Top, &line)),
            Entry::Block(tree) => {
                let Some(block) = Block::with_heading(&tree.full_name(), kinds) else {
                    continue;
                };
                let last = tree.heading.last().unwrap_or(&tree.name);
                subjects.push((tree.name.span.to(&last.span), Subject::Block(block)));
                subjects.extend(tree.settings.iter().filter_map(|it| of_setting(block, it)));
            }
            Entry::StrayBrace(_) => {}
        }
    }
    subjects
}

#[cfg(test)]
mod tests {
    use super::*;

    fn inheritance(text: &str, key: Key) -> Option<(String, Option<String>)> {
        let files = Files::in_memory()
            .with(
                "house.rules",
                "variant \"House\"\nextends russian\nfirst black",
            )
            .with(
                "broken.rules",
                "variant \"Broken\"\nextends russian\nfirst blue",
            );
        let file = RuleFile::from_bytes("child.rules".as_ref(), text.as_bytes(), None).unwrap();
        let found = Lineage::of(file, &files).inheritance(key)?;
        let origin = found.origin.map(|(span, _)| format!("{span:?}"));
        Some((found.value, origin))
    }

    #[test]
    fn a_value_comes_from_the_nearest_parent_that_states_it() {
        let found = inheritance("extends house\nfirst green", Key::First);
        let origin = Some("house.rules:3:1".to_owned());
        assert_eq!(found, Some(("black".to_owned(), origin)));
        let (value, origin) = inheritance("extends house", Key::Timing).unwrap();
        assert_eq!(value, "immediate");
        assert!(origin.unwrap().starts_with("rules/russian.rules:"));
    }

    #[test]
    fn a_default_is_given_only_where_it_would_hold() {
        let white = Some(("white".to_owned(), None));
        assert_eq!(inheritance("board 8 x 8", Key::First), white);
        assert_eq!(inheritance("board 8 x 8", Key::Board), None);
        assert_eq!(inheritance("extends house", Key::About), None);
        assert_eq!(inheritance("extends broken", Key::First), None);
        assert_eq!(inheritance("extends missing", Key::First), None);
    }
}
