//! Follows `extends` and lays each file's settings over its parent's.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    Block, Key, Origins, Resolved, Rules, bundled,
    read::{Statements, read},
    validate::validate,
    values::Values,
    vocabulary,
};
use crate::{
    syntax::{self, TokenKind},
    text::{Code, Diagnostic, Place, Report, Source, quote, read_file},
};

const MAX_PARENTS: usize = 32;
const EXTENDS: Key = Key(Block::Top, "extends");

/// A rule file's text, and where it came from.
#[derive(Clone, Debug)]
pub(crate) struct RuleFile {
    pub source: Arc<Source>,
    /// Where to look for parents. Without it, a file extends only bundled ones.
    pub path: Option<PathBuf>,
    pub bundled_name: Option<&'static str>,
}

impl RuleFile {
    pub fn open(path: &Path) -> Result<Self, Diagnostic> {
        let source = Source::decode(&path.display().to_string(), &read_file(path)?)?;
        Ok(Self { source, path: Some(path.to_owned()), bundled_name: None })
    }

    pub fn from_text(name: &str, text: &str) -> Result<Self, Diagnostic> {
        Ok(Self { source: Source::decode(name, text.as_bytes())?, path: None, bundled_name: None })
    }

    /// A path, or else a bundled name or alias.
    pub fn find(name: &Path) -> Result<Self, Diagnostic> {
        let typed = name.to_string_lossy();
        let is_path = name.extension().is_some() || typed.contains(std::path::is_separator);
        match bundled::find(&typed) {
            Some(file) if !is_path => Ok(file),
            _ if is_path || name.exists() => Self::open(name),
            _ if name.with_extension("rules").is_file() => Self::open(&name.with_extension("rules")),
            _ => Err(Self::unknown(&typed)),
        }
    }

    pub fn unknown(name: &str) -> Diagnostic {
        Diagnostic::error(Code::UnknownVariant, format!("there is no variant {}", quote(name)))
            .help(bundled::advice(name))
    }

    pub(super) fn bundled(name: &'static str, source: Arc<Source>) -> Self {
        Self { source, path: None, bundled_name: Some(name) }
    }

    fn is_same_file(&self, other: &Self) -> bool {
        match (&self.path, &other.path) {
            (Some(one), Some(other)) => is_same_path(one, other),
            _ => self.bundled_name.is_some() && self.bundled_name == other.bundled_name,
        }
    }
}

fn is_same_path(one: &Path, other: &Path) -> bool {
    one == other || fs::canonicalize(one).is_ok_and(|one| fs::canonicalize(other).is_ok_and(|other| one == other))
}

/// Which files an `extends` may read, besides the bundled ones.
#[derive(Clone, Copy)]
pub(crate) enum Parents<'a> {
    Any,
    /// Other paths are treated as missing, without a look at the disk.
    Only(&'a [PathBuf]),
}

/// Rules on their way to being resolved.
#[derive(Default)]
pub(super) struct Draft {
    pub rules: Rules,
    pub origins: Origins,
    pub in_doubt: Vec<Key>,
}

/// Gives the rules, and the files they came from, only if `report` got no error.
pub(crate) fn load(file: RuleFile, parents: Parents<'_>, report: &mut Report) -> Option<(Resolved, Vec<RuleFile>)> {
    let errors_before = report.errors();
    let (files, mut layers) = read_chain(file, parents, report);
    let mut draft = Draft::default();
    for statements in layers.iter().rev() {
        draft.inherit();
        draft.apply(statements, report);
    }
    let source = Arc::clone(&files[0].source);
    validate(&draft, &source, report);
    let examples = layers.swap_remove(0).examples;
    let resolved = Resolved { rules: draft.rules, origins: draft.origins, examples, source };
    (report.errors() == errors_before).then_some((resolved, files))
}

/// The files on disk that `file` extends, as far as they can be found, whatever faults they have.
pub(crate) fn parent_paths(file: RuleFile) -> Vec<PathBuf> {
    let (files, _) = read_chain(file, Parents::Any, &mut Report::default());
    files.into_iter().skip(1).filter_map(|file| file.path).collect()
}

/// `file` and its parents, with what each states.
fn read_chain(file: RuleFile, parents: Parents<'_>, report: &mut Report) -> (Vec<RuleFile>, Vec<Statements>) {
    let mut files = vec![file];
    let mut layers = Vec::new();
    while let Some(file) = files.get(layers.len()) {
        let mut statements = read(syntax::parse(&file.source, report), report);
        if let Some((_, setting, line)) = statements.lines.iter().find(|(key, ..)| *key == EXTENDS) {
            let read_parent = |values: &mut Values<'_>| read_parent(values, &files, parents);
            match Values::read_all(line, (setting.name, setting.example), report, read_parent) {
                Some(parent) => files.push(parent),
                None => statements.in_doubt.push(EXTENDS),
            }
        }
        layers.push(statements);
    }
    (files, layers)
}

/// Finds the parent of the last of `chain`.
fn read_parent(values: &mut Values<'_>, chain: &[RuleFile], parents: Parents<'_>) -> Option<RuleFile> {
    let quoted = values.take(TokenKind::String).map(|path| (path.text.clone(), path.place.clone()));
    let is_quoted = quoted.is_some();
    let (name, place) = quoted.or_else(|| values.bare_name())?;
    let parent = match find_parent(chain.last()?, &name, (&place, is_quoted), parents) {
        Ok(parent) => parent,
        Err(fault) => return values.fail(fault),
    };
    if let Some(start) = chain.iter().position(|file| file.is_same_file(&parent)) {
        let names: Vec<&str> =
            chain[start..].iter().chain([&chain[start]]).map(|file| file.source.name.as_str()).collect();
        return values.fail(
            Diagnostic::error(Code::ExtendsCycle, format!("`extends` goes round in a cycle: {}", names.join(" → ")))
                .at(&place, "this closes the cycle")
                .help("one of these files must state its rules without `extends`"),
        );
    }
    if chain.len() > MAX_PARENTS {
        let fault =
            Diagnostic::error(Code::ExtendsTooDeep, format!("`extends` passes the limit of {MAX_PARENTS} parents"));
        return values
            .fail(fault.at(&place, "one too many").help("`draughtsman show --flat` writes a chain as one file"));
    }
    Some(parent)
}

fn find_parent(
    child: &RuleFile,
    name: &str,
    (place, is_quoted): (&Place, bool),
    parents: Parents<'_>,
) -> Result<RuleFile, Diagnostic> {
    let is_path = name.contains(['/', '\\']) || name.ends_with(".rules");
    let typed = if is_quoted { name } else { place.text() };
    if let Some(own_path) = &child.path {
        let folder = own_path.parent().unwrap_or(Path::new(""));
        let candidates = match is_path {
            true => vec![folder.join(typed.replace('\\', "/"))],
            false => spellings(folder, typed, parents),
        };
        let is_allowed = |path: &PathBuf| match parents {
            Parents::Any => true,
            Parents::Only(paths) => paths.contains(path),
        };
        let is_wanted =
            |path: &PathBuf| is_allowed(path) && path.is_file() && (is_path || !is_same_path(path, own_path));
        if let Some(path) = candidates.into_iter().find(is_wanted) {
            return RuleFile::open(&path).map_err(|fault| fault.at(place, "extended here"));
        }
    }
    bundled::find(name).filter(|_| !is_path).ok_or_else(|| {
        let help = match (is_path, &child.path, parents) {
            (false, ..) => bundled::advice(name),
            (true, Some(_), Parents::Any) => "the path starts from the folder of this file".to_owned(),
            (true, ..) => {
                "from here, only a bundled variant or one of the file's own parents can be extended".to_owned()
            }
        };
        Diagnostic::error(Code::ExtendsNotFound, format!("there is no variant {} to extend", quote(typed)))
            .at(place, if is_path { "no such file" } else { "neither beside this file nor bundled" })
            .help(help)
    })
}

/// `NAME.rules` in `folder` as typed, then in any other letter case.
fn spellings(folder: &Path, name: &str, parents: Parents<'_>) -> Vec<PathBuf> {
    let file_name = format!("{name}.rules");
    let mut others: Vec<PathBuf> = match parents {
        Parents::Only(paths) => paths.iter().filter(|path| path.parent() == Some(folder)).cloned().collect(),
        Parents::Any => {
            let entries = fs::read_dir(folder.join(".")).into_iter().flatten().flatten();
            entries.map(|entry| folder.join(entry.file_name())).collect()
        }
    };
    others.retain(|path| {
        path.file_name().is_some_and(|it| it.to_string_lossy().to_lowercase() == file_name.to_lowercase())
    });
    others.sort();
    others.insert(0, folder.join(file_name));
    others
}

impl Draft {
    /// Drops what a child does not inherit.
    fn inherit(&mut self) {
        let Rules { title, about, aliases, game_type, .. } = Rules::default();
        self.rules = Rules { title, about, aliases, game_type, ..std::mem::take(&mut self.rules) };
        for (key, _) in vocabulary::keys().filter(|(_, setting)| !setting.is_inherited) {
            self.origins.forget(key);
        }
    }

    fn apply(&mut self, statements: &Statements, report: &mut Report) {
        if statements.lines.iter().any(|(key, ..)| key.1 == "ending") {
            self.rules.endings.clear();
        }
        self.in_doubt.extend(&statements.in_doubt);
        for (key, setting, line) in &statements.lines {
            self.origins.record(*key, line.place());
            let read = |values: &mut Values<'_>| (setting.read)(values, &mut self.rules, key.0);
            if *key != EXTENDS && Values::read_all(line, (setting.name, setting.example), report, read).is_none() {
                self.in_doubt.push(*key);
            }
        }
    }

    /// False if a fault, here or in finding a parent, leaves the setting's value unknown.
    pub fn is_known(&self, key: Key) -> bool {
        !self.in_doubt.contains(&key) && (self.origins.of(key).is_some() || !self.in_doubt.contains(&EXTENDS))
    }
}
