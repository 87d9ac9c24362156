//! The `hub` command runs an engine for GUIs and bots.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use clap::Args;

use super::{
    console::Status,
    options::{SearchThreads, TablebasesOption, WeightsOption},
};
use crate::{
    diagnostics::{Code, Diagnostic, Lines, unreadable},
    front::{hub, hub::ENGINE_STANDARD, input},
};

#[derive(Args)]
pub(super) struct Hub {
    /// A bundled name, or the path of a .rules file
    #[arg(default_value = ENGINE_STANDARD)]
    variant: PathBuf,
    #[command(flatten)]
    weights: WeightsOption,
    #[command(flatten)]
    tablebases: TablebasesOption,
    #[command(flatten)]
    threads: SearchThreads,
}

impl Hub {
    pub fn run(self) -> Status {
        let variant = hub::if_carried(input::variant(&self.variant)?)
            .map_err(|message| Diagnostic::error(Code::Unsupported, message))?;
        let evaluation = self.weights.evaluation(&variant)?;
        let tablebases = self.tablebases.open_for(&variant)?;
        let served = hub::serve(
            &variant,
            self.threads.engine_options(),
            evaluation,
            tablebases,
            Lines::stdin(None),
            say,
        );
        Ok(served.map_err(|cause| unreadable(Path::new("standard input"), &cause))?)
    }
}

fn say(line: &str) -> bool {
    let mut out = io::stdout().lock();
    writeln!(out, "{line}").and_then(|()| out.flush()).is_ok()
}
