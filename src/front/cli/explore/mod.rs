//! The `explore` command tries many changes of a variant, and ranks them.

mod files;
mod report;

use std::{path::PathBuf, time::Duration};

use clap::{Args, value_parser};
use files::RuleFiles;

use super::{
    console::{Console, Status},
    options::{Threads, duration, search_depth},
    progress_bar::watching,
};
use crate::{
    Progress, Shard,
    diagnostics::{Code, Diagnostic, Result, printable},
    explore::{Aim, Options, VariedSetting, explore},
    front::{input, interrupt, save},
    render,
    service::reply,
};

#[derive(Args)]
pub(super) struct Explore {
    /// A bundled name, or the path of a .rules file
    variant: PathBuf,
    /// Try these values, such as king.landing=anywhere,behind; put | between values that have commas
    /// [default: each single change]
    #[arg(long, value_name = "SETTING=VALUES")]
    vary: Vec<String>,
    /// Rank by fewer-draws (while staying fair), balance or skill
    #[arg(long, value_name = "AIM", default_value_t = Aim::default())]
    aim: Aim,
    /// Play for about this long, such as 20 or 5m [default: 60, or with --games no limit]
    #[arg(long, value_name = "SECONDS", value_parser = duration)]
    time: Option<Duration>,
    /// Play this many games in all; with no --time, the result is the same on any machine
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=100_000_000))]
    games: Option<u64>,
    /// The engine's depth
    #[arg(long, value_name = "PLIES", default_value_t = Options::default().depth)]
    #[arg(value_parser = search_depth())]
    depth: u32,
    /// Decides the openings
    #[arg(long, value_name = "N", default_value_t = Options::default().seed)]
    seed: u64,
    /// Try only part I of N of the candidates; the parts add up to the whole
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Write the best candidates into this folder, as short rule files
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// How many candidates --out writes
    #[arg(long, value_name = "N", default_value_t = 3, requires = "out")]
    #[arg(value_parser = value_parser!(u16).range(1..=1000))]
    keep: u16,
    /// Draw balance against draws as an SVG picture: in a new FILE, or in place of the report
    #[arg(long, value_name = "FILE")]
    svg: Option<Option<PathBuf>>,
    #[command(flatten)]
    threads: Threads,
    /// Print one JSON object for each candidate, the best first
    #[arg(long)]
    json: bool,
}

impl Explore {
    pub fn run(self, console: &mut Console) -> Status {
        if self.json && self.svg == Some(None) {
            let error = Diagnostic::error(
                Code::Unwritable,
                "`--json` and `--svg` cannot both be printed",
            );
            return Err(error.help("give `--svg` a file").into());
        }
        let variant = input::variant(&self.variant)?;
        let varied = self.vary.iter().map(|it| VariedSetting::read(it, &variant));
        let options = Options {
            varied: varied.collect::<Result<_>>()?,
            aim: self.aim,
            time: self.time,
            games: self.games,
            depth: self.depth,
            seed: self.seed,
            shard: self.shard.unwrap_or(Shard::WHOLE),
        };
        // A file that cannot be written is told of before the games, and not after them.
        let files = self
            .out
            .as_deref()
            .map(|it| RuleFiles::in_folder(it, &variant, self.keep));
        let files = files.transpose()?;
        let picture = self.svg.clone().flatten();
        picture.as_deref().map(save::check_creatable).transpose()?;

        let (pool, progress) = (self.threads.pool()?, &Progress::new());
        interrupt::cancel_first(progress);
        let exploration = watching("exploring", progress, || {
            pool.install(|| explore(&variant, &options, progress))
        })?;

        console.outlive_reader();
        if self.json {
            for candidate in exploration.candidates() {
                console.json(&reply::Candidate::new(candidate))?;
            }
        } else if self.svg == Some(None) {
            write!(console, "{}", render::exploration_svg(&exploration))?;
        } else {
            report::write(console, &exploration)?;
        }
        report::tell_of_left_out(console, &exploration);
        if let Some(path) = picture {
            save::create(&path, |it| it.write(render::exploration_svg(&exploration)))?;
        }
        for path in files.map_or(Ok(Vec::new()), |it| it.write(&exploration))? {
            console.remark(format!("Wrote {}", printable(&path.display().to_string())));
        }
        console.unless_interrupted(progress)
    }
}
