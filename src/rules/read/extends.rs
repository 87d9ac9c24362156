//! Follows `extends` from a file to its parents.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{Files, RuleFile, Statement, Statements, bundled, statements::read};
use crate::{
    diagnostics::{Code, Diagnostic, Report, Source, Span, quote},
    rules::vocabulary::{Key, Values},
    syntax::{self, TokenKind},
};

const MAX_PARENTS: usize = 32;

/// Lists the files that `file` extends, as far as they can be found, whatever errors they have.
pub(crate) fn parents(file: RuleFile, files: &Files) -> Vec<RuleFile> {
    read_chain(file, files, &mut Report::default())
        .0
        .split_off(1)
}

/// Finds the `extends` of `source`, whether or not it finds a file.
pub(crate) fn extends_line(source: &Arc<Source>) -> Option<Span> {
    let report = &mut Report::default();
    let statements = read(syntax::parse(source, report), report);
    let stated = statements.lines.iter().find(|it| it.key == Key::Extends)?;
    Some(stated.line.span())
}

/// Reads what `file` itself states.
pub(crate) fn statements_of(file: &RuleFile, report: &mut Report) -> Statements {
    read(syntax::parse(&file.source, report), report)
}

/// Reads `file` and its parents, with what each states.
pub(crate) fn read_chain(
    file: RuleFile,
    files: &Files,
    report: &mut Report,
) -> (Vec<RuleFile>, Vec<Statements>) {
    let mut chain = vec![file];
    let mut layers = Vec::new();
    while let Some(file) = chain.get(layers.len()) {
        let mut statements = statements_of(file, report);
        if let Some(Statement { key, line }) = statements
            .lines
            .iter()
            .find(|stated| stated.key == Key::Extends)
        {
            let read_parent = |values: &mut Values<'_>| read_parent(values, &chain, files);
            match Values::read_all(line, key.usage(), report, read_parent) {
                Some(parent) => chain.push(parent),
                None => statements.in_doubt.push(Key::Extends),
            }
        }
        layers.push(statements);
    }
    (chain, layers)
}

/// Finds the parent of the last of `chain`.
fn read_parent(values: &mut Values<'_>, chain: &[RuleFile], files: &Files) -> Option<RuleFile> {
    let name = ParentName::read(values)?;
    let parent = match name.find(chain.last()?, files) {
        Ok(parent) => parent,
        Err(error) => return values.fail(error),
    };
    if let Some(start) = chain
        .iter()
        .position(|file| file.is_same_file(&parent, files))
    {
        let names: Vec<&str> = chain[start..]
            .iter()
            .chain([&chain[start]])
            .map(|file| file.source.name.as_str())
            .collect();
        return values.fail(
            Diagnostic::error(
                Code::ExtendsCycle,
                format!("`extends` goes round in a cycle: {}", names.join(" → ")),
            )
            .at(&name.span, "this closes the cycle")
            .help("one of these files must state its rules without `extends`"),
        );
    }
    if chain.len() > MAX_PARENTS {
        let error = Diagnostic::error(
            Code::ExtendsTooDeep,
            format!("`extends` passes the limit of {MAX_PARENTS} parents"),
        );
        return values.fail(
            error
                .at(&name.span, "one too many")
                .help("state the settings of some of them in one file"),
        );
    }
    Some(parent)
}

/// A parent's name is the value of an `extends`.
struct ParentName {
    /// The name is in lower case, unless it was quoted.
    name: String,
    as_typed: String,
    span: Span,
}

impl ParentName {
    fn read(values: &mut Values<'_>) -> Option<Self> {
        if let Some(quoted) = values.take(TokenKind::String) {
            return Some(Self {
                name: quoted.text.clone(),
                as_typed: quoted.text.clone(),
                span: quoted.span.clone(),
            });
        }
        let (name, span) = values.bare_name()?;
        Some(Self {
            name,
            as_typed: span.text().to_owned(),
            span,
        })
    }

    fn is_path(&self) -> bool {
        self.name.contains(['/', '\\']) || self.name.ends_with(".rules")
    }

    fn find(&self, child: &RuleFile, files: &Files) -> Result<RuleFile, Diagnostic> {
        if let Some(own_path) = &child.path {
            self.refuse_withheld(own_path, files)?;
            if let Some(path) = self.find_beside(own_path, files) {
                let parent = RuleFile::open(&path, files);
                return parent
                    .map(|parent| parent.found_by(&self.name))
                    .map_err(|error| error.at(&self.span, "extended here"));
            }
        }
        bundled::find(&self.name)
            .filter(|_| !self.is_path())
            .ok_or_else(|| self.not_found(child.path.is_some() && !files.is_confined()))
    }

    fn not_found(&self, has_folder: bool) -> Diagnostic {
        let message = format!("there is no variant {} to extend", quote(&self.as_typed));
        let error = Diagnostic::error(Code::ExtendsNotFound, message);
        if self.is_path() {
            return error.at(&self.span, "no such file").help(match has_folder {
                true => "the path starts from the folder of this file",
                false => {
                    "from here, only a bundled variant or one of the file's own parents can be \
                     extended"
                }
            });
        }
        let mut error = error
            .at(&self.span, "neither beside this file nor bundled")
            .help(bundled::advice(&self.name));
        for name in bundled::close_names(&self.name) {
            error = error.with_fix(&self.span, name);
        }
        error
    }

    /// Refuses a parent that is on disk but may not be read, since going on without it could mean
    /// other rules, unnoticed.
    fn refuse_withheld(&self, child: &Path, files: &Files) -> Result<(), Diagnostic> {
        if self.is_path() || !files.is_part_of_disk() {
            return Ok(());
        }
        let sibling = self.find_beside(child, &Files::on_disk());
        let Some(withheld) = sibling.filter(|path| !files.has(path)) else {
            return Ok(());
        };
        let name = withheld.file_name().unwrap_or_default().to_string_lossy();
        let message = format!(
            "this means {}, beside this file, which the workbench may not read",
            quote(&name)
        );
        Err(Diagnostic::error(Code::ExtendsNotFound, message)
            .at(&self.span, "not a parent when the workbench was started")
            .help("save this file, then start the workbench on it again"))
    }

    /// Looks for the parent beside `child`. A name finds `NAME.rules` as typed, then in any other
    /// letter case, and never the child itself.
    fn find_beside(&self, child: &Path, files: &Files) -> Option<PathBuf> {
        let folder = child.parent().unwrap_or(Path::new(""));
        if self.is_path() {
            let path = folder.join(self.as_typed.replace('\\', "/"));
            return files.has(&path).then_some(path);
        }
        files
            .named(folder, &self.as_typed)
            .find(|path| !files.are_same(path, child))
    }
}
