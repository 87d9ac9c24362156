//! The `puzzles` command finds combinations, or checks composed problems.

mod checking;
mod sources;

use std::{path::PathBuf, time::Duration};

use clap::{Args, value_parser};
use sources::Sources;

use super::{
    console::{Console, Status},
    options::{TablebasesOption, Threads, WeightsOption, duration},
    progress_bar::watching,
};
use crate::{
    Progress, Variant,
    diagnostics::{Result, count, grouped, printable},
    front::{input, interrupt, save},
    puzzles::{Games, Options, Showing, find, to_pdn},
    service::reply,
};

#[derive(Args)]
pub(super) struct Puzzles {
    /// A bundled name, or the path of a .rules file; --check can go by the file's tags
    #[arg(required_unless_present = "check")]
    variant: Option<PathBuf>,
    /// PDN files to look through [default: games that the engine plays]
    #[arg(value_name = "GAMES.pdn", conflicts_with = "check")]
    games: Vec<PathBuf>,
    /// How many puzzles to find
    #[arg(long, value_name = "N", default_value_t = Options::default().count as u32)]
    #[arg(value_parser = value_parser!(u32).range(1..=10_000), conflicts_with = "check")]
    count: u32,
    /// Keep those whose solution fails without this setting, such as king.landing
    #[arg(long, value_name = "SETTING[=VALUE]", conflicts_with = "check")]
    showing: Option<String>,
    /// Check the problems of this PDN file for duals and second solutions
    #[arg(long, value_name = "FILE")]
    check: Option<PathBuf>,
    /// Find puzzles by a search this deep, or with --check, check to it [default: 8, or 16]
    #[arg(long, value_name = "PLIES", value_parser = value_parser!(u32).range(1..=40))]
    depth: Option<u32>,
    /// Stop after this long [default: a minute, and 10 seconds for each puzzle]
    #[arg(long, value_name = "SECONDS", value_parser = duration, conflicts_with = "check")]
    time: Option<Duration>,
    #[command(flatten)]
    weights: WeightsOption,
    #[command(flatten)]
    tablebases: TablebasesOption,
    /// The same seed gives the same puzzles
    #[arg(long, value_name = "N", default_value_t = Options::default().seed)]
    seed: u64,
    /// Save the puzzles in this new PDN file [default: standard output]
    #[arg(
        long,
        visible_alias = "pdn",
        value_name = "FILE",
        conflicts_with = "check"
    )]
    out: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    /// Print one JSON object for each puzzle
    #[arg(long)]
    json: bool,
}

impl Puzzles {
    pub fn run(self, console: &mut Console) -> Status {
        let variant = self.variant.as_deref().map(input::variant).transpose()?;
        match (&self.check, variant) {
            (Some(file), rules) => self.check(console, file, rules),
            (None, Some(variant)) => self.find(console, &variant),
            (None, None) => unreachable!("clap requires a variant or `--check`"),
        }
    }

    fn find(&self, console: &mut Console, variant: &Variant) -> Status {
        let options = self.options(variant)?;
        self.out.as_deref().map(save::check_creatable).transpose()?;
        let mut sources = Sources::open(&self.games, variant)?;
        if let Some(showing) = &options.showing {
            console.remark(printable(&format!(
                "note: each solution fails under `{showing}`"
            )));
        }

        let (pool, progress) = (self.threads.pool()?, &Progress::new());
        interrupt::cancel_first(progress);
        let games = (!self.games.is_empty()).then_some(&mut sources as Games<'_>);
        let puzzles = watching("finding puzzles", progress, || {
            pool.install(|| find(variant, games, &options, progress))
        })?;

        if let Some(path) = self.out.as_ref().filter(|_| !puzzles.is_empty()) {
            save::create(path, |output| output.write(to_pdn(&puzzles)?))?;
            let name = printable(&path.display().to_string());
            console.remark(format!(
                "Wrote {} to {name}",
                count(puzzles.len(), "puzzle")
            ));
        }
        if self.json {
            for puzzle in &puzzles {
                console.json(&reply::Puzzle::new(puzzle)?)?;
            }
        } else if self.out.is_none() {
            write!(console, "{}", to_pdn(&puzzles)?)?;
        }
        sources.warning().inspect(|it| console.report(it));
        if puzzles.len() < options.count {
            let cause = match sources.is_spent() {
                _ if progress.is_interrupted() => "the search was stopped",
                true => "these games have no more",
                false => "the time ran out; `--time` gives more",
            };
            let [found, wanted] = [puzzles.len(), options.count].map(grouped);
            console.remark(format!("note: found {found} of {wanted}: {cause}"));
        }
        console.unless_interrupted(progress)
    }

    fn options(&self, variant: &Variant) -> Result<Options> {
        let parent = input::parent(variant);
        let showing = self
            .showing
            .as_ref()
            .map(|it| Showing::read(it, variant, parent.as_ref()));
        Ok(Options {
            count: self.count as usize,
            depth: self.depth.unwrap_or(Options::default().depth),
            showing: showing.transpose()?,
            time: self.time,
            seed: self.seed,
            evaluation: self.weights.evaluation(variant)?,
            tablebases: self.tablebases.open_for(variant)?,
        })
    }
}
