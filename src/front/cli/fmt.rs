//! The `fmt` command lays rule files out one way.

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use clap::Args;

use super::{
    console::{Console, Failure, Status},
    rule_files::{STANDARD_INPUT, is_standard_input, read_standard_input, rule_files},
};
use crate::{
    Variant,
    diagnostics::{
        Result, Source, decode, printable, printable_lines, read_file, read_rule_bytes, unreadable,
    },
    front::{input, save},
    rules::{Files, RuleFile},
    syntax::lay_out,
};

#[derive(Args)]
pub(super) struct Fmt {
    /// Rule files, folders of them, or - to lay standard input out on standard output
    #[arg(required = true, value_name = "FILE|FOLDER")]
    targets: Vec<PathBuf>,
    /// Change nothing, and fail if a file would change
    #[arg(long)]
    check: bool,
}

impl Fmt {
    pub fn run(self, console: &mut Console) -> Status {
        console.outlive_reader();
        let disk = input::files();
        for file in self.targets.iter().flat_map(|target| rule_files(target)) {
            match file
                .map_err(Failure::from)
                .and_then(|path| self.format(console, &path, &disk))
            {
                Err(Failure::Input(error)) => {
                    console.fail_later();
                    console.report_all(&error);
                }
                other => other?,
            }
        }
        Ok(())
    }

    fn format(&self, console: &mut Console, path: &Path, disk: &Files) -> Status {
        let is_piped = is_standard_input(path);
        let named = disk.named(Path::new(""), &path.to_string_lossy()).next();
        let path = named.as_deref().filter(|_| !path.is_file()).unwrap_or(path);
        let own_path = if is_piped {
            Path::new(STANDARD_INPUT)
        } else {
            path
        };
        let bytes = if is_piped {
            read_standard_input()?
        } else {
            read_file(path)?
        };
        let text = laid_out(own_path, &bytes, disk)?;
        let name = printable(&own_path.display().to_string());
        if is_piped && !self.check {
            return write!(
                console,
                "{}",
                if io::stdout().is_terminal() {
                    printable_lines(&text)
                } else {
                    text
                }
            );
        }
        if text.as_bytes() == bytes {
            return Ok(());
        }
        if self.check {
            console.fail_later();
            return writeln!(console, "{name} would change");
        }
        let rewritten = save::rewrite(path, |input, output| {
            let bytes = read_rule_bytes(input).map_err(|cause| unreadable(path, &cause))?;
            output.rests_on(decode(&bytes, disk.encoding).doubt);
            output.write(laid_out(path, &bytes, disk)?)
        })?;
        rewritten
            .warning
            .iter()
            .for_each(|warning| console.report(warning));
        writeln!(console, "Laid out {name}")
    }
}

/// Lays out a rule file, and refuses one with errors.
fn laid_out(path: &Path, bytes: &[u8], disk: &Files) -> Result<String> {
    let file = RuleFile::from_bytes(path, bytes, disk.encoding)?;
    let text = lay_out(&Variant::from_file(file, disk)?.resolved().source);
    // The layout must not take a file past the limit on size.
    Source::decode(&path.display().to_string(), text.as_bytes())?;
    Ok(text)
}
