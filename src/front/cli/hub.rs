//! `hub`: an engine for GUIs and bots.

use std::path::{Path, PathBuf};

use clap::Args;

use super::console::Status;
use crate::{Variant, front::hub, text::unreadable};

#[derive(Args)]
pub(super) struct Hub {
    /// A bundled name, or the path of a .rules file
    variant: PathBuf,
}

impl Hub {
    pub fn run(self) -> Status {
        Ok(hub::serve(&Variant::find(&self.variant)?)
            .map_err(|cause| unreadable(Path::new("standard input"), &cause))?)
    }
}
