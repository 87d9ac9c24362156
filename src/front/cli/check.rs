//! The `check` command validates rule files and runs their tests.

use std::{
    collections::HashSet,
    hash::Hash,
    path::{Path, PathBuf},
};

use clap::Args;

use super::{
    console::{Console, Status},
    progress_bar::with_progress,
    rule_files::{STANDARD_INPUT, is_standard_input, read_standard_input, rule_files},
};
use crate::{
    Diagnostic,
    diagnostics::{count, printable},
    explain::{Checked, check_file},
    front::input,
    rules::{Files, RuleFile},
    service::reply,
};

#[derive(Args)]
pub(super) struct Check {
    /// Rule files, folders of them, bundled variants, or - for standard input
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
        let mut files = 0;
        let mut tests = 0;
        let mut errors = 0;
        let mut warnings = 0;
        let disk = input::files();
        let mut said = HashSet::new();
        for file in self.targets.iter().flat_map(|target| rule_files(target)) {
            let Checked {
                variant,
                mut diagnostics,
            } = match file.and_then(|path| read(&path, &disk)) {
                Ok(file) => with_progress(&printable(&file.source.name), |progress| {
                    check_file(file, &disk, progress)
                }),
                Err(error) => Checked {
                    variant: None,
                    diagnostics: vec![error],
                },
            };
            files += 1;
            tests += variant.map_or(0, |variant| variant.resolved().tests.len());
            // A parent's error is said once, however many files extend it.
            diagnostics.retain(|diagnostic| !said.contains(&identity(diagnostic)));
            said.extend(diagnostics.iter().map(identity));
            for diagnostic in &diagnostics {
                *if diagnostic.is_error() {
                    &mut errors
                } else {
                    &mut warnings
                } += 1;
                if diagnostic.is_error() || self.deny_warnings {
                    console.fail_later();
                }
                if self.json {
                    console.json(&reply::Diagnostic::from(diagnostic))?
                } else {
                    console.report(diagnostic)
                }
            }
        }
        if self.json {
            return Ok(());
        }
        let verdict = match errors + warnings {
            0 => "no faults".to_owned(),
            _ => format!("{}, {}", count(errors, "error"), count(warnings, "warning")),
        };
        writeln!(
            console,
            "Checked {} and {}: {verdict}.",
            count(files, "file"),
            count(tests, "test")
        )
    }
}

fn read(path: &Path, disk: &Files) -> Result<RuleFile, Diagnostic> {
    let file = if is_standard_input(path) {
        RuleFile::from_bytes(
            Path::new(STANDARD_INPUT),
            &read_standard_input()?,
            disk.encoding,
        )?
    } else {
        RuleFile::find(path, disk)?
    };
    input::tell_of_shadowing(&file, disk);
    Ok(file)
}

/// Returns a key that is equal for two reports of the same error.
fn identity(error: &Diagnostic) -> impl Eq + Hash + use<> {
    let range = error.spans().next().map(|span| span.range());
    (
        error.message().to_owned(),
        error.file().map(str::to_owned),
        range,
    )
}
