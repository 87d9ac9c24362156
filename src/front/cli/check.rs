//! `check`: validates rule files and runs their tests.

use std::{
    fs,
    path::{Path, PathBuf},
};

use clap::Args;

use super::{
    console::{Console, Status},
    progress_bar::with_progress,
};
use crate::{
    Diagnostic,
    analysis::check::{Checked, check},
    front::json,
    rules::{Parents, RuleFile, bundled},
    text::{Code, count, printable, unreadable},
};

#[derive(Args)]
pub(super) struct Check {
    /// Rule files, folders of them, or bundled variants
    #[arg(required = true, value_name = "FILE|FOLDER|VARIANT")]
    targets: Vec<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Print one JSON object for each diagnostic, on standard output
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self, console: &mut Console) -> Status {
        let (mut files, mut tests) = (0, 0);
        let mut said: Vec<Diagnostic> = Vec::new();
        for file in self.targets.iter().flat_map(|target| rule_files(target)) {
            let Checked { variant, mut diagnostics } = match file.and_then(|path| RuleFile::find(&path)) {
                Ok(file) => {
                    with_progress(&printable(&file.source.name.clone()), |progress| check(file, Parents::Any, progress))
                }
                Err(fault) => Checked { variant: None, diagnostics: vec![fault] },
            };
            files += 1;
            tests += variant.map_or(0, |variant| variant.resolved().examples.len());
            // A parent's fault is said once, however many files extend it.
            diagnostics.retain(|new| !said.iter().any(|old| old.is_same_fault(new)));
            for diagnostic in &diagnostics {
                if diagnostic.is_error() || self.deny_warnings {
                    console.fail_later();
                }
                if self.json { console.json(&json::diagnostic(diagnostic))? } else { console.report(diagnostic) }
            }
            said.extend(diagnostics);
        }
        if self.json {
            return Ok(());
        }
        let errors = said.iter().filter(|diagnostic| diagnostic.is_error()).count();
        let verdict = match said.len() - errors {
            0 if errors == 0 => "no faults".to_owned(),
            warnings => format!("{}, {}", count(errors, "error"), count(warnings, "warning")),
        };
        writeln!(console, "Checked {} and {}: {verdict}.", count(files, "file"), count(tests, "test"))
    }
}

/// `target` itself, or if it is a folder the rule files in it and below it.
pub(super) fn rule_files(target: &Path) -> Vec<Result<PathBuf, Diagnostic>> {
    if !target.is_dir() {
        return vec![Ok(target.to_owned())];
    }
    let mut files = Vec::new();
    collect(target, &mut files);
    let name = target.display().to_string();
    if files.is_empty() && bundled::find(&name).is_some() {
        files.push(Ok(target.to_owned()));
    } else if files.is_empty() {
        let fault =
            Diagnostic::error(Code::Unreadable, format!("the folder `{}` holds no .rules file", printable(&name)));
        files.push(Err(fault.in_file(name).help("`draughtsman new NAME` writes one")));
    }
    files
}

fn collect(folder: &Path, files: &mut Vec<Result<PathBuf, Diagnostic>>) {
    let mut entries: Vec<fs::DirEntry> = match fs::read_dir(folder).and_then(Iterator::collect) {
        Ok(entries) => entries,
        Err(cause) => return files.push(Err(unreadable(folder, &cause))),
    };
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries.iter().filter(|entry| !entry.file_name().to_string_lossy().starts_with('.')) {
        // Links to folders are not followed, since they can go round in a cycle.
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            collect(&entry.path(), files);
        } else if entry.path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rules")) {
            files.push(Ok(entry.path()));
        }
    }
}
