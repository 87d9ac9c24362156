//! Holds the language reference's tables to the vocabulary.

use super::{Block, vocabulary::Setting};
use crate::text::or_list;

fn setting_row(setting: &Setting) -> String {
    let words = || or_list(setting.words.iter().map(|(word, _)| format!("`{word}`")));
    let value = if setting.form.is_empty() { words() } else { setting.form.to_owned() };
    let default = setting.default_value().map_or("required".to_owned(), |value| format!("`{value}`"));
    let inherited = if setting.is_inherited { "" } else { "; not inherited" };
    format!("| `{}` | {} | {value} | {default}{inherited} |\n", setting.name, setting.help)
}

fn word_rows(setting: &Setting) -> String {
    setting.words.iter().map(|(word, meaning)| format!("| `{word}` | {meaning} |\n")).collect()
}

#[test]
fn the_reference_has_every_setting_and_word() {
    let explained = ["board", "goal", "move", "landing", "removal", "priority", "timing"];
    let blocks = Block::ALL.into_iter().filter(|&block| block != Block::Man);
    let tables = blocks.flat_map(|block| {
        let words = block.settings().filter(|setting| explained.contains(&setting.name)).map(word_rows);
        [block.settings().map(setting_row).collect()].into_iter().chain(words)
    });
    let missing: Vec<String> = tables.filter(|table| !include_str!("../../docs/language.md").contains(table)).collect();
    assert!(missing.is_empty(), "docs/language.md must hold:\n{}", missing.join("\n"));
}
