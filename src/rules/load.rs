//! Follows `extends` and lays each file's settings over its parent's.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    Disk, Files, Key, Only, Origins, Resolved, Rules, bundled,
    read::{Statement, Statements, read},
    validate::validate,
    values::Values,
};
use crate::{
    syntax::{self, TokenKind},
    text::{Code, Decoded, Diagnostic, Place, Report, Source, printable, quote, read_file},
};

const MAX_PARENTS: usize = 32;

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
        Self::from_bytes(path, &read_file(path)?)
    }

    pub fn from_bytes(path: &Path, bytes: &[u8]) -> Result<Self, Diagnostic> {
        refuse_pdn(path, bytes)?;
        let source = Source::decode(&path.display().to_string(), bytes)?;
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

    fn is_same_file(&self, other: &Self, files: &dyn Files) -> bool {
        match (&self.path, &other.path) {
            (Some(one), Some(other)) => files.identity(one) == files.identity(other),
            _ => self.bundled_name.is_some() && self.bundled_name == other.bundled_name,
        }
    }
}

/// No line of a rule file starts with a tag or a move number.
fn refuse_pdn(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let start = Decoded::new(&bytes[..bytes.len().min(4096)]).text;
    let mut lines = start.lines().map(str::trim).filter(|line| !line.is_empty());
    let is_pdn = |line: &str| {
        (line.starts_with("1.") && !line.starts_with("1..")) || (line.starts_with('[') && line.contains("\"]"))
    };
    let has_settings = lines.clone().any(|line| line.to_lowercase().starts_with("variant"));
    if has_settings || !lines.any(is_pdn) {
        return Ok(());
    }
    let name = path.display().to_string();
    let fault = Diagnostic::error(Code::NotRules, format!("`{}` is a PDN file, not a rule file", printable(&name)));
    Err(fault
        .in_file(name)
        .help("name a variant here; `draughtsman replay` reads games, and `draughtsman play` resumes one"))
}

/// Rules on their way to being resolved.
#[derive(Default)]
pub(super) struct Draft {
    pub rules: Rules,
    pub origins: Origins,
    pub in_doubt: Vec<Key>,
    ancestor_game_type: Option<u16>,
}

/// Gives the rules, and the files they came from, only if `report` got no error.
pub(crate) fn load(file: RuleFile, parents: &dyn Files, report: &mut Report) -> Option<(Resolved, Vec<RuleFile>)> {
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
    let resolved = Resolved {
        rules: draft.rules,
        origins: draft.origins,
        ancestor_game_type: draft.ancestor_game_type,
        examples,
        source,
    };
    (report.errors() == errors_before).then_some((resolved, files))
}

/// The files on disk that `file` extends, as far as they can be found, whatever faults they have.
pub(crate) fn parent_paths(file: RuleFile) -> Vec<PathBuf> {
    let (files, _) = read_chain(file, &Disk::default(), &mut Report::default());
    files.into_iter().skip(1).filter_map(|file| file.path).collect()
}

/// `file` and its parents, with what each states.
fn read_chain(file: RuleFile, parents: &dyn Files, report: &mut Report) -> (Vec<RuleFile>, Vec<Statements>) {
    let mut files = vec![file];
    let mut layers = Vec::new();
    while let Some(file) = files.get(layers.len()) {
        let mut statements = read(syntax::parse(&file.source, report), report);
        if let Some(Statement { key, line }) = statements.lines.iter().find(|stated| stated.key == Key::Extends) {
            let read_parent = |values: &mut Values<'_>| read_parent(values, &files, parents);
            match Values::read_all(line, key.usage(), report, read_parent) {
                Some(parent) => files.push(parent),
                None => statements.in_doubt.push(Key::Extends),
            }
        }
        layers.push(statements);
    }
    (files, layers)
}

/// Finds the parent of the last of `chain`.
fn read_parent(values: &mut Values<'_>, chain: &[RuleFile], parents: &dyn Files) -> Option<RuleFile> {
    let quoted = values.take(TokenKind::String).map(|path| (path.text.clone(), path.place.clone()));
    let is_quoted = quoted.is_some();
    let (name, place) = quoted.or_else(|| values.bare_name())?;
    let parent = match find_parent(chain.last()?, &name, (&place, is_quoted), parents) {
        Ok(parent) => parent,
        Err(fault) => return values.fail(fault),
    };
    if let Some(start) = chain.iter().position(|file| file.is_same_file(&parent, parents)) {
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
    parents: &dyn Files,
) -> Result<RuleFile, Diagnostic> {
    let is_path = name.contains(['/', '\\']) || name.ends_with(".rules");
    let typed = if is_quoted { name } else { place.text() };
    if let Some(own_path) = &child.path {
        let folder = own_path.parent().unwrap_or(Path::new(""));
        let named = folder.join(if is_path { typed.replace('\\', "/") } else { format!("{typed}.rules") });
        let mut candidates = if is_path { Vec::new() } else { parents.other_spellings(&named) };
        candidates.sort();
        for path in [named].into_iter().chain(candidates) {
            let Some(bytes) = parents.read(&path) else { continue };
            if is_path || parents.identity(&path) != parents.identity(own_path) {
                let parent = bytes.and_then(|bytes| RuleFile::from_bytes(&path, &bytes));
                return parent.map_err(|fault| fault.at(place, "extended here"));
            }
        }
    }
    bundled::find(name).filter(|_| !is_path).ok_or_else(|| {
        let help = match (is_path, &child.path) {
            (false, _) => bundled::advice(name),
            (true, Some(_)) => parents.advice().to_owned(),
            (true, None) => Only::default().advice().to_owned(),
        };
        Diagnostic::error(Code::ExtendsNotFound, format!("there is no variant {} to extend", quote(typed)))
            .at(place, if is_path { "no such file" } else { "neither beside this file nor bundled" })
            .help(help)
    })
}

impl Draft {
    /// Drops what a child does not inherit.
    fn inherit(&mut self) {
        self.ancestor_game_type = self.rules.game_type.or(self.ancestor_game_type);
        let Rules { title, about, aliases, game_type, .. } = Rules::default();
        self.rules = Rules { title, about, aliases, game_type, ..std::mem::take(&mut self.rules) };
        for key in Key::all().filter(|key| !key.is_inherited()) {
            self.origins.forget(key);
        }
    }

    fn apply(&mut self, statements: &Statements, report: &mut Report) {
        if statements.lines.iter().any(|stated| stated.key == Key::Ending) {
            self.rules.endings.clear();
        }
        self.in_doubt.extend(&statements.in_doubt);
        for Statement { key, line } in &statements.lines {
            self.origins.record(*key, line.place());
            let read = |values: &mut Values<'_>| (key.setting().read)(values, &mut self.rules, key.kind());
            if *key != Key::Extends && Values::read_all(line, key.usage(), report, read).is_none() {
                self.in_doubt.push(*key);
            }
        }
    }

    /// False if a fault, here or in finding a parent, leaves the setting's value unknown.
    pub fn is_known(&self, key: Key) -> bool {
        !self.in_doubt.contains(&key) && (self.origins.of(key).is_some() || !self.in_doubt.contains(&Key::Extends))
    }
}
