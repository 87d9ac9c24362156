//! Writes a rule file that lists every setting with its help, for an author to start from.

use crate::{
    rules::{
        model::{Pieces, Rules},
        vocabulary::{Block, Key},
    },
    syntax::string_literal,
};

impl Rules {
    /// Writes the template. With a `parent`, these rules are inherited from it, and so are written
    /// only as comments.
    pub fn template(&self, title: &str, parent: Option<&str>) -> String {
        let mut text = String::from(
            "# To use a setting that is shown as a comment, remove the # before it.\n",
        );
        text += &format!(
            "variant {}\n# about \"What sets it apart.\"\n",
            string_literal(title)
        );
        text.extend(parent.map(|parent| format!("extends {parent}\n")));
        for block in Block::all_of(&self.play.kinds) {
            let is_shown = |key: &Key| key.is_inherited() && key.applies_in(self);
            if !block.keys().any(|key| is_shown(&key)) {
                continue;
            }
            if block == Block::Capture {
                text += "\n## For one side's pieces alone: man for white { }, king for black { } \
                         and so on.\n";
                text += "## For another kind: piece prince { letter P; move diagonal; capture diagonal }\n";
            }
            let indent = if block == Block::Top { "" } else { "  " };
            let settings = block.keys().filter(is_shown).map(|key| {
                let value = key.value_in(self);
                let is_stated = parent.is_none() && key.is_needed_in(self);
                let mark = if is_stated { "" } else { "# " };
                let lines: String = value
                    .lines()
                    .map(|value| format!("{indent}{mark}{} {value}\n", key.name()))
                    .collect();
                format!("{}{lines}", help_comment(key, indent))
            });
            let settings = settings.collect::<Vec<_>>().join("\n");
            text += &if block == Block::Top {
                format!("\n{settings}")
            } else {
                format!("\n{} {{\n{settings}}}\n", block.heading(&self.play.kinds))
            };
        }
        text + "\n# `draughtsman check` runs your own examples:\n# test \"the first moves\" { \
                expect perft 7, 49 }\n"
    }
}

fn help_comment(key: Key, indent: &str) -> String {
    let setting = key.setting();
    let words: Vec<&str> = setting.words.iter().map(|&(word, _)| word).collect();
    let lists_words = setting.form.is_empty()
        || matches!(
            key,
            Key::Alias | Key::Move(Pieces::MEN) | Key::Capture(Pieces::MEN) | Key::Priority
        );
    let values = if lists_words {
        words.join(", ")
    } else {
        setting.form.replace('`', "")
    };
    let (first, rest) = setting.help.split_at(1);
    let help = format!("{}{rest}: {values}.", first.to_uppercase());
    let lead = format!("{indent}## ");
    let options = textwrap::Options::new(100)
        .initial_indent(&lead)
        .subsequent_indent(&lead);
    let options = options
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .word_separator(textwrap::WordSeparator::AsciiSpace);
    textwrap::fill(&help, options) + "\n"
}
