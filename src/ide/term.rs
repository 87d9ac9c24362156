//! Lists the words that can start a line, with their help and their values.

use crate::{
    Variant,
    rules::{Block, Choice, Key, KindNames, RuleTest, TEST_BLOCK, Verdict},
};

/// A term is a word that can start a line: a setting, or a line of a test.
pub(super) struct Term {
    pub name: &'static str,
    pub help: &'static str,
    pub form: &'static str,
    /// Pairs each word of the term's values with its meaning.
    pub words: Vec<(&'static str, &'static str)>,
}

impl Term {
    pub fn all_in(block: &str) -> Vec<Self> {
        if block == TEST_BLOCK {
            return RuleTest::LINES
                .iter()
                .map(|&(name, help)| Self::of_test(name, help))
                .collect();
        }
        let known = Block::with_heading(block, &mut KindNames::default());
        known
            .into_iter()
            .flat_map(Block::keys)
            .map(Self::of_setting)
            .collect()
    }

    fn of_test(name: &'static str, help: &'static str) -> Self {
        let words = match name {
            "expect" => [RuleTest::EXPECTATIONS, Verdict::WORDS].concat(),
            _ => Vec::new(),
        };
        Self {
            name,
            help,
            form: "",
            words,
        }
    }

    fn of_setting(key: Key) -> Self {
        let setting = key.setting();
        let parents = || {
            Variant::all_bundled()
                .iter()
                .map(|parent| (parent.name(), parent.title()))
        };
        let words = if key == Key::Extends {
            parents().collect()
        } else {
            setting.words.to_vec()
        };
        Self {
            name: setting.name,
            help: setting.help,
            form: setting.form,
            words,
        }
    }
}
