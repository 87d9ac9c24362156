//! All that the page needs before its first board.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Document, Workbench};
use crate::{
    Variant,
    engine::Level,
    rules::{Block, Choice, Example, Verdict},
    text::Result,
};

#[derive(Deserialize)]
pub(super) struct Nothing {}

pub(super) fn start(workbench: &Workbench, _: Nothing) -> Result<Value> {
    let document = &workbench.document;
    let file = document.path.as_ref().map(|path| {
        // A file that has gone must not keep the page from showing the draft.
        let (text, stamp) = Document::read(path).unwrap_or_default();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        json!({ "name": name, "path": std::path::absolute(path).unwrap_or(path.clone()).to_string_lossy(), "text": text, "stamp": stamp })
    });
    let gallery =
        Variant::bundled_names().map(|name| Ok(card(name, &Variant::bundled(name)?))).collect::<Result<Value>>()?;
    Ok(
        json!({ "file": file, "bundled": document.bundled_name, "gallery": gallery, "vocabulary": vocabulary(), "levels": Level::STRONGEST }),
    )
}

fn card(name: &str, variant: &Variant) -> Value {
    let rules = variant.rules();
    json!({
        "name": name,
        "title": rules.labels.title,
        "aliases": rules.labels.aliases,
        "about": rules.labels.about,
        "rules": rules.describe(),
        "worksheet": rules.worksheet(&format!("My {}", rules.labels.title), name),
    })
}

/// The settings of each block, the top level's under the empty name.
fn vocabulary() -> Value {
    let settings = |block: Block| -> Value {
        let entry = |key: crate::rules::Key| key.setting();
        let entry = |key| {
            let setting = entry(key);
            json!({ "name": setting.name, "help": setting.help, "form": setting.form, "example": setting.example, "words": setting.words })
        };
        block.keys().map(entry).collect()
    };
    let test_lines = Example::LINES.iter().map(|&(name, help)| {
        let words = if name == "expect" { [Example::EXPECTATIONS, Verdict::WORDS].concat() } else { Vec::new() };
        json!({ "name": name, "help": help, "form": "", "example": "", "words": words })
    });
    Block::ALL
        .into_iter()
        .map(|block| (block.name(), settings(block)))
        .chain([("test", test_lines.collect())])
        .collect()
}
