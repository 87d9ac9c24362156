//! The `tablebase` command builds the endings of a variant into a folder, or checks them there.

mod scripts;

use std::{
    io::{self, IsTerminal, Write},
    path::PathBuf,
    time::{Duration, Instant},
};

use clap::{Args, value_parser};
use indicatif::{DecimalBytes, HumanDuration};
use scripts::Runner;

use super::{
    columns::paragraph,
    console::{Console, Status},
    json,
    options::{Pool, Threads, megabytes},
    progress_bar::{watching, with_progress},
};
use crate::{
    Progress, Variant,
    diagnostics::{Result, count, grouped, printable},
    endgame::pieces,
    front::{input, interrupt},
    tablebase::{Options, Plan, Report, Tablebases},
};

const EXAMPLES: &str = "\
It can be stopped at any time, and the same command goes on where it was.

Examples:
  draughtsman tablebase english --pieces 5 --out endings
  draughtsman tablebase english --pieces 5 --out endings --verify
  draughtsman tablebase english --pieces 6 --out endings --plan make > Makefile
  draughtsman play english --tablebases endings";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct TablebaseCommand {
    /// A bundled name, or the path of a .rules file
    variant: PathBuf,
    /// Build every ending of up to this many pieces, of both sides together
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(2..=256))]
    #[arg(required_unless_present_any = ["ending", "verify"])]
    pieces: Option<u16>,
    /// Build only this ending, such as "2 kings vs 1 king"; those that it needs must be there
    #[arg(long, value_name = "MATERIAL", conflicts_with_all = ["pieces", "plan"])]
    ending: Option<String>,
    /// The folder of the files, which may hold those of other variants too
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Leave out the distances, which the engine needs to make sure of a long win
    #[arg(long)]
    values_only: bool,
    /// Build nothing, and check the files against the rules [default: all that are there]
    #[arg(long, conflicts_with = "plan")]
    verify: bool,
    /// Build nothing, and print the jobs for this program to run
    #[arg(long, value_name = "RUNNER", num_args = 0..=1, default_missing_value = "make")]
    #[arg(conflicts_with = "json")]
    plan: Option<Runner>,
    /// Use no more memory than this
    #[arg(long, value_name = "MB", default_value = "4096", value_parser = megabytes)]
    memory: usize,
    #[command(flatten)]
    threads: Threads,
    /// Print one JSON object for each ending
    #[arg(long)]
    json: bool,
}

impl TablebaseCommand {
    pub fn run(self, console: &mut Console) -> Status {
        let (variant, pool) = (input::variant(&self.variant)?, self.threads.pool()?);
        let plan = self.plan(&variant)?;
        if let Some(runner) = self.plan {
            return write!(console, "{}", scripts::script(runner, &self, &plan)?);
        }
        console.outlive_reader();
        let remaining = match self.verify {
            true => plan.clone(),
            false => with_progress("checking", |progress| plan.remaining(&self.out, progress))?,
        };
        if !self.json {
            self.write_estimate(console, &variant, [&plan, &remaining], &pool)?;
        }
        let started = Instant::now();
        self.work(console, &remaining, &pool)?;
        self.write_files(console, &plan, started.elapsed())
    }

    fn plan(&self, variant: &Variant) -> Result<Plan> {
        let ending = self
            .ending
            .as_deref()
            .map(|text| variant.read_material(text))
            .transpose()?;
        let all_there = || {
            let tablebases = Tablebases::open(&self.out)?;
            tablebases
                .check(variant)
                .and_then(|()| Ok(tablebases.prober(variant)?.most_pieces()))
        };
        let options = Options {
            pieces: self
                .pieces
                .or(ending.map(pieces))
                .map_or_else(all_there, Ok)?,
            has_distances: !self.values_only,
            memory: self.memory,
        };
        match ending {
            Some([white, black]) => Plan::of_one(variant, white, black, &options),
            None if self.pieces.is_none() => Plan::new(variant, &options)?.stored_in(&self.out),
            None => Plan::new(variant, &options),
        }
    }

    fn write_estimate(
        &self,
        console: &mut Console,
        variant: &Variant,
        [plan, remaining]: [&Plan; 2],
        pool: &Pool,
    ) -> Status {
        let most_pieces = plan.jobs().last().map_or(0, |job| pieces(job.materials()));
        let endings = match plan.jobs() {
            [job] => plan.describe(job),
            jobs => format!(
                "{} of up to {}",
                count(jobs.len(), "ending"),
                count(most_pieces, "piece")
            ),
        };
        writeln!(
            console,
            "{}: {endings}",
            console.bold(printable(variant.title()))
        )?;
        let estimate = pool.install(|| remaining.estimate());
        let mut text = match plan.jobs().len() - remaining.jobs().len() {
            0 => String::new(),
            _ if remaining.jobs().is_empty() => {
                return writeln!(console, "There is nothing left to build.");
            }
            built => format!("The folder has {} of them already. ", grouped(built)),
        };
        text += &format!(
            "Solving {} positions on {} takes roughly {} and {} of memory.",
            grouped(estimate.positions),
            count(self.threads.count(), "thread"),
            HumanDuration(estimate.time.max(Duration::from_secs(1))),
            DecimalBytes(estimate.memory),
        );
        if !self.verify {
            text += &format!(" The files take roughly {}.", DecimalBytes(estimate.disk));
        }
        writeln!(console, "{}", paragraph(&text, 0))?;
        console.flush()
    }

    /// Builds or verifies. A terminal shows a bar, and a log gets a line for each ending.
    fn work(&self, console: &mut Console, plan: &Plan, pool: &Pool) -> Status {
        let progress = &Progress::new();
        interrupt::cancel_first(progress);
        let (mut done, is_logged) = (0, !io::stderr().is_terminal() && !self.json);
        let mut report = |report: &Report<'_>| {
            done += 1;
            if is_logged {
                let _ = writeln!(
                    io::stderr(),
                    "{done}/{} {}",
                    plan.jobs().len(),
                    plan.describe(report.job)
                );
            }
        };
        let ended = watching(
            if self.verify { "verifying" } else { "solving" },
            progress,
            || {
                pool.install(|| match self.verify {
                    true => plan.verify(&self.out, progress, &mut report),
                    false => plan.build(&self.out, progress, &mut report),
                })
            },
        );
        if ended.is_err() && progress.is_interrupted() && !self.verify {
            console.remark(format!(
                "Stopped with {} to go. The same command goes on from there.",
                count(plan.jobs().len() - done, "ending")
            ));
        }
        console.unless_interrupted(progress)?;
        Ok(ended?)
    }

    fn write_files(&self, console: &mut Console, plan: &Plan, time: Duration) -> Status {
        let mut endings = Vec::new();
        plan.survey(&self.out, |report| {
            endings.push(json::StoredEnding::new(plan, report))
        })?;
        if self.json {
            return endings.iter().try_for_each(|it| console.json(it));
        }
        let sum = |figure: fn(&json::StoredEnding) -> u64| endings.iter().map(figure).sum::<u64>();
        let text = format!(
            "{} after {:.1} seconds. The files answer for {} positions, with {} of values and {} of distances.",
            if self.verify {
                "All agree with the rules"
            } else {
                "Done"
            },
            time.as_secs_f64(),
            grouped(sum(|it| it.positions)),
            DecimalBytes(sum(|it| it.value_bytes)),
            DecimalBytes(sum(|it| it.distance_bytes)),
        );
        writeln!(console, "\n{}", paragraph(&text, 0))
    }
}
