//! Holds the language reference's tables to the vocabulary.

use super::{Block, Key};
use crate::{
    diagnostics::or_list,
    rules::model::{Kind, KindNames, Pieces},
};

fn setting_row(key: Key) -> String {
    let setting = key.setting();
    let words = || or_list(setting.words.iter().map(|(word, _)| format!("`{word}`")));
    let value = if setting.form.is_empty() {
        words()
    } else {
        setting.form.to_owned()
    };
    let default = key
        .default_value()
        .map_or("required".to_owned(), |value| format!("`{value}`"));
    let inherited = if key.is_inherited() {
        ""
    } else {
        "; not inherited"
    };
    format!(
        "| `{}` | {} | {value} | {default}{inherited} |\n",
        setting.name, setting.help
    )
}

fn word_rows(key: Key) -> String {
    key.setting()
        .words
        .iter()
        .map(|(word, meaning)| format!("| `{word}` | {meaning} |\n"))
        .collect()
}

#[test]
fn the_reference_has_every_setting_and_word() {
    let explained = [
        "board", "goal", "move", "landing", "removal", "priority", "timing",
    ];
    let men_and_kings = KindNames::default();
    let blocks = Block::all_of(&men_and_kings)
        .filter(|&block| block != Block::Piece(Pieces::MEN) && !block.is_for_one_side());
    let tables = blocks.flat_map(|block| {
        let words = block
            .keys()
            .filter(|key| explained.contains(&key.name()))
            .map(word_rows);
        [block.keys().map(setting_row).collect()]
            .into_iter()
            .chain(words)
    });
    let missing: Vec<String> = tables
        .chain([setting_row(Key::Letter(Pieces::both(Kind::Third)))])
        .filter(|table| !include_str!("../../../docs/language.md").contains(table))
        .collect();
    assert!(
        missing.is_empty(),
        "docs/language.md must hold:\n{}",
        missing.join("\n")
    );
}

#[test]
fn the_grammar_has_every_setting_and_word() {
    for setting in Key::all().map(Key::setting) {
        for word in setting
            .words
            .iter()
            .map(|&(word, _)| word)
            .chain([setting.name])
        {
            let is_there =
                include_str!("../../../docs/grammar.md").contains(&format!("\"{word}\""));
            assert!(
                is_there,
                "docs/grammar.md must have `{word}`, for `{}`",
                setting.name
            );
        }
    }
}
