//! Holds the files of `rules/`, which are built into the crate.

use std::sync::{LazyLock, OnceLock};

use include_dir::{Dir, File, include_dir};

use super::RuleFile;
use crate::{
    diagnostics::{Report, Source, or_list, quote, ranked_by_likeness},
    syntax::{self, Entry, TokenKind},
};

static FOLDER: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/rules");

/// Holds the name and the bytes of each file, in the order of their names.
static FILES: LazyLock<Vec<(&str, &[u8])>> = LazyLock::new(|| {
    let named = |file: &'static File<'_>| {
        let name = file.path().to_str()?.strip_suffix(".rules")?;
        (!name.starts_with('.')).then_some((name, file.contents()))
    };
    let mut files: Vec<_> = FOLDER.files().filter_map(named).collect();
    files.sort_unstable();
    files
});

pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    FILES.iter().map(|&(name, _)| name)
}

/// Finds a bundled file by name or alias, in any letter case.
pub(crate) fn find(name: &str) -> Option<RuleFile> {
    let wanted = name.to_lowercase();
    let by_alias = || {
        aliases()
            .iter()
            .find(|(alias, _)| *alias == wanted)
            .map(|&(_, index)| index)
    };
    let (name, bytes) = FILES[names().position(|name| name == wanted).or_else(by_alias)?];
    Some(RuleFile::bundled(
        name,
        Source::decode(&format!("rules/{name}.rules"), bytes).ok()?,
    ))
}

/// Returns the few names and aliases that `typed` is nearest to.
pub(super) fn close_names(typed: &str) -> Vec<&'static str> {
    let known = names().chain(aliases().iter().map(|(alias, _)| alias.as_str()));
    let mut close = ranked_by_likeness(typed, known);
    close.truncate(3);
    close
}

/// Returns what to tell someone who asked for a variant that is not there.
pub(crate) fn advice(typed: &str) -> String {
    match close_names(typed).as_slice() {
        [] => "no bundled variant has a name like that".to_owned(),
        close => format!(
            "did you mean {}?",
            or_list(close.iter().copied().map(quote))
        ),
    }
}

/// Returns each alias with the index of its file.
fn aliases() -> &'static [(String, usize)] {
    static ALIASES: OnceLock<Vec<(String, usize)>> = OnceLock::new();
    ALIASES.get_or_init(|| {
        let mut aliases = Vec::new();
        for (index, &(name, bytes)) in FILES.iter().enumerate() {
            let entries = Source::decode(name, bytes)
                .map(|source| syntax::parse(&source, &mut Report::default()));
            for entry in entries.unwrap_or_default() {
                if let Entry::Setting(line) = entry
                    && line.name.is_word("alias")
                {
                    let items = line.values.split(|token| token.kind == TokenKind::Comma);
                    aliases.extend(items.map(|item| {
                        (
                            item.iter().map(|token| token.text.as_str()).collect(),
                            index,
                        )
                    }));
                }
            }
        }
        aliases
    })
}
