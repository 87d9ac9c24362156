//! `fmt`: lays rule files out one way.

use std::path::{Path, PathBuf};

use clap::Args;

use super::{
    check::rule_files,
    console::{Console, Status},
};
use crate::{
    Variant,
    front::save,
    syntax::lay_out,
    text::{Result, Source, printable, read_file},
};

#[derive(Args)]
pub(super) struct Fmt {
    /// Rule files, or folders of them
    #[arg(required = true, value_name = "FILE|FOLDER")]
    targets: Vec<PathBuf>,
    /// Change nothing, and fail if a file would change
    #[arg(long)]
    check: bool,
}

impl Fmt {
    pub fn run(self, console: &mut Console) -> Status {
        for file in self.targets.iter().flat_map(|target| rule_files(target)) {
            match file
                .map_err(Into::into)
                .and_then(|path| Ok((self.format(&path)?, printable(&path.display().to_string()))))
            {
                Ok((false, _)) => {}
                Ok((true, name)) if self.check => {
                    console.fail_later();
                    writeln!(console, "{name} would change")?;
                }
                Ok((true, name)) => writeln!(console, "Laid out {name}")?,
                Err(error) => {
                    console.fail_later();
                    console.report_all(&error);
                }
            }
        }
        Ok(())
    }

    /// Whether the file was not in the layout.
    fn format(&self, path: &Path) -> Result<bool> {
        Variant::open(path)?;
        let bytes = read_file(path)?;
        let name = path.display().to_string();
        let text = lay_out(&Source::decode(&name, &bytes)?);
        if text.as_bytes() == bytes {
            return Ok(false);
        }
        // The layout must not take a file past the limit on size.
        Source::decode(&name, text.as_bytes())?;
        if !self.check {
            save::replace(path, text)?;
        }
        Ok(true)
    }
}
