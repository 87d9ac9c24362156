//! The `suite` command writes test positions, with their answers.

use std::path::PathBuf;

use clap::{Args, value_parser};

use super::{
    console::{Console, Status},
    json,
    progress_bar::with_progress,
};
use crate::{
    front::input,
    verify::{SuiteOptions, suite},
};

#[derive(Args)]
pub(super) struct Suite {
    /// A bundled name, or the path of a .rules file
    variant: PathBuf,
    /// How many positions to write
    #[arg(long, value_name = "N", default_value_t = SuiteOptions::default().positions as u32)]
    #[arg(value_parser = value_parser!(u32).range(1..=1_000_000))]
    positions: u32,
    /// Count the leaves of each position at each depth up to this
    #[arg(long, value_name = "PLIES", default_value_t = SuiteOptions::default().depth)]
    #[arg(value_parser = value_parser!(u32).range(1..=6))]
    depth: u32,
    /// The same seed gives the same positions
    #[arg(long, value_name = "N", default_value_t = SuiteOptions::default().seed)]
    seed: u64,
    /// Print one JSON object for each position, as it does in any case
    #[arg(long)]
    json: bool,
}

impl Suite {
    pub fn run(self, console: &mut Console) -> Status {
        let variant = input::variant(&self.variant)?;
        let options = SuiteOptions {
            positions: self.positions as usize,
            depth: self.depth,
            seed: self.seed,
        };
        with_progress("choosing positions", |progress| {
            suite(&variant, &options, progress, |test| {
                console.json(&json::TestPosition::new(test)?)
            })
        })
    }
}
