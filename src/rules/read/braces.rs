//! Works out what a stray brace or a nested block was meant to be, so that each is one error.

use crate::{
    diagnostics::{Code, Diagnostic, Report, Span, and_list, quote},
    rules::{
        model::{Choice, Kind, KindNames, Pieces, Side},
        vocabulary::block_names,
    },
    syntax::{Block, Entry, Setting, Token, TokenKind},
};

/// Mends `entries`, leaving no stray brace and no block in another.
pub(super) fn mend(entries: Vec<Entry>, report: &mut Report) -> Vec<Entry> {
    let mut mended = Vec::new();
    for entry in entries {
        match entry {
            _ if report.is_full() => break,
            Entry::Setting(_) => mended.push(entry),
            Entry::Block(block) => mended.extend(unnest(block, report).map(Entry::Block)),
            Entry::StrayBrace(brace) => open_block_before(&brace, &mut mended, report),
        }
    }
    mended
}

/// Makes a block of the last of `entries`, from the first of them that has a block's name.
fn open_block_before(brace: &Span, entries: &mut Vec<Entry>, report: &mut Report) {
    let after_blocks = entries.iter().rposition(|it| matches!(it, Entry::Block(_)));
    let names_block = |entry: &Entry| match entry {
        Entry::Setting(line) => block_names().any(|name| line.name.is_word(name)),
        _ => false,
    };
    let start = after_blocks.map_or(0, |last| last + 1);
    let first = entries[start..].iter().position(names_block);
    let lines = entries.split_off(first.map_or(entries.len(), |first| start + first));
    let mut lines = lines.into_iter().filter_map(|entry| match entry {
        Entry::Setting(line) => Some(line),
        _ => None,
    });
    let Some(Setting { name, mut values }) = lines.next() else {
        let error = Diagnostic::error(Code::Syntax, "this `}` closes nothing")
            .at(brace, "no block is open here");
        return report.add(error.help("remove it, or add the `{` that it was meant to close"));
    };
    let heading_length = match &values[..] {
        [_, word, _, ..] if name.is_word("piece") && word.is_word("for") => 3,
        [_, ..] if name.is_word("piece") => 1,
        [title, ..] if title.kind == TokenKind::String => 1,
        [word, _, ..] if word.is_word("for") => 2,
        _ => 0,
    };
    let mut on_same_line = values.split_off(heading_length).into_iter();
    let first_setting = on_same_line.next().map(|name| Setting {
        name,
        values: on_same_line.collect(),
    });
    let head = name.span.to(&values.last().unwrap_or(&name).span);
    report.add(
        Diagnostic::error(
            Code::Syntax,
            format!("the `{}` block has no `{{`", name.text),
        )
        .at(&head, "expected `{` after this")
        .at(brace, "it is closed here")
        .help(format!("write {}", quote(&format!("{} {{", head.text())))),
    );
    entries.push(Entry::Block(Block {
        braces: head.range().end..brace.range().end,
        name,
        heading: values,
        settings: first_setting.into_iter().chain(lines).collect(),
        inner: Vec::new(),
        is_closed: true,
    }));
}

fn unnest(mut outer: Block, report: &mut Report) -> impl Iterator<Item = Block> + use<> {
    let mut blocks = std::mem::take(&mut outer.inner);
    let mut meant = Vec::new();
    for inner in &mut blocks {
        let Some(pieces) = pieces_named(&outer, inner) else {
            let message = format!("the {} block is inside another", quote(&inner.name.text));
            report.add(
                Diagnostic::error(Code::Syntax, message)
                    .at(&inner.name.span, "blocks do not nest")
                    .at(&outer.name.span, "this one is still open")
                    .help("close each block before the next one starts"),
            );
            continue;
        };
        let heading = pieces.heading(&KindNames::default());
        let mut words = heading.split(' ').map(|word| Token {
            text: word.to_owned(),
            ..inner.name.clone()
        });
        let name = words.next();
        inner.heading = words.collect();
        inner.name = name.unwrap_or(inner.name.clone());
        meant.push(format!("`{heading} {{ }}`"));
    }
    if !meant.is_empty() {
        meant.dedup();
        report.add(
            Diagnostic::error(Code::Syntax, "a side's rules go in a block of their own")
                .at(&outer.name.span, "blocks do not nest")
                .help(format!("write {}", and_list(meant.iter().take(4)))),
        );
    }
    let is_dissolved = !meant.is_empty() && side_named(&outer).is_some();
    Some(outer)
        .filter(|_| !is_dissolved)
        .into_iter()
        .chain(blocks)
}

/// Recognises the pieces that `white { king { } }` and `king { white { } }` mean.
fn pieces_named(outer: &Block, inner: &Block) -> Option<Pieces> {
    let kind_named = |block: &Block| {
        Kind::BOTH
            .into_iter()
            .find(|it| block.name.is_word(Pieces::both(*it).first_word()))
    };
    let (side, kind) =
        (side_named(outer).zip(kind_named(inner))).or(side_named(inner).zip(kind_named(outer)))?;
    Some(Pieces::of(side, kind))
}

/// Recognises the side that `white { }` and `for white { }` mean.
fn side_named(block: &Block) -> Option<Side> {
    let word = match &block.heading[..] {
        [] => &block.name,
        [word] if block.name.is_word("for") => word,
        _ => return None,
    };
    Side::BOTH
        .into_iter()
        .find(|side| word.is_word(side.word()))
}
