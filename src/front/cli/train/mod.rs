//! The `train` command fits weights for a variant to the engine's own games.

mod files;

mod rounds;

use std::{path::PathBuf, time::Duration};

use clap::{Args, value_parser};

use super::{
    console::{Console, Failure, Status},
    json,
    options::{TablebasesOption, Threads, duration},
    progress_bar::with_progress,
};
use crate::{
    Variant,
    diagnostics::{Result, count, printable},
    engine::{Evaluation, Weights},
    front::{input, interrupt, save},
    jobs::Shard,
    training::{MAX_GAMES, Options, TrainingGames, borrow_weights, fit, generate, refit},
};

const EXAMPLES: &str = "\
Examples:
  draughtsman train mine.rules --time 10m --out mine.weights
  draughtsman train mine.rules --from russian --time 1m --out mine.weights
  draughtsman play mine.rules --weights mine.weights

One round on several machines:
  draughtsman train mine.rules --weights mine.weights --games 20000 --shard 1/8 --out 1.games
  draughtsman train mine.rules --fit *.games --from mine.weights --out next.weights";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Train {
    /// A bundled name, or the path of a .rules file
    variant: PathBuf,
    /// The file of weights. If it is there, training goes on from it and from FILE.games
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Train for this long, such as 90 or 10m [default: 10m, unless --games is given]
    #[arg(long, value_name = "SECONDS", value_parser = duration)]
    time: Option<Duration>,
    /// Train for this many games; with the same seed, they give the same weights
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_GAMES))]
    games: Option<u64>,
    /// What new weights must beat; none is the hand-crafted evaluation [default: built-in, if there
    /// are any]
    #[arg(long, value_name = "FILE|none")]
    weights: Option<PathBuf>,
    /// Start from the network of other rules on the same board: a bundled name, or a file of weights
    #[arg(long, value_name = "NAME|FILE", conflicts_with = "shard")]
    from: Option<PathBuf>,
    /// Search each move for about this many positions [default: 150 to 700, as the weights learn]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    nodes: Option<u64>,
    #[command(flatten)]
    tablebases: TablebasesOption,
    /// Decides the games and the order of the fit
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Only play part I of N of the games, and write them to a new --out
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Only fit weights to the games in these files, and write them to a new --out
    #[arg(long, value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with_all = ["time", "games", "weights", "shard", "nodes", "tablebases"])]
    fit: Vec<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    /// Print one JSON object at the end
    #[arg(long)]
    json: bool,
}

impl Train {
    pub fn run(self, console: &mut Console) -> Status {
        let variant = input::variant(&self.variant)?;
        console.outlive_reader();
        match self.shard {
            Some(shard) => self.play_shard(console, &variant, shard),
            None if self.fit.is_empty() => rounds::run(&self, console, &variant),
            None => self.fit_only(console, &variant),
        }
    }

    fn options(&self, variant: &Variant) -> Result<Options> {
        let evaluation = match &self.weights {
            Some(name) => Evaluation::open(name, variant)?,
            None => Evaluation::BuiltIn,
        };
        Ok(Options {
            time: self.time,
            games: self.games,
            evaluation,
            seed: self.seed,
            nodes: self.nodes,
            tablebases: self.tablebases.open_for(variant)?,
            start: self.start(variant)?,
        })
    }

    fn start(&self, variant: &Variant) -> Result<Option<Weights>> {
        self.from
            .as_ref()
            .map(|it| borrow_weights(it, variant))
            .transpose()
    }

    fn out_name(&self) -> String {
        printable(&self.out.display().to_string())
    }

    fn play_shard(&self, console: &mut Console, variant: &Variant, shard: Shard) -> Status {
        let (options, pool) = (self.options(variant)?, self.threads.pool()?);
        let (games, is_interrupted) = save::create(&self.out, |output| {
            with_progress("playing", |progress| {
                interrupt::cancel_first(progress);
                let games = pool.install(|| generate(variant, &options, shard, progress))?;
                output.write(games.to_bytes(variant)?)?;
                Ok::<_, crate::Error>((games, progress.is_cancelled()))
            })
        })?;
        let done = format!(
            "Wrote {} to {}.",
            count(games.len(), "game"),
            self.out_name()
        );
        self.report(console, games.len(), &done)?;
        if is_interrupted {
            return Err(Failure::Interrupted);
        }
        Ok(())
    }

    fn fit_only(&self, console: &mut Console, variant: &Variant) -> Status {
        let (start, pool) = (self.start(variant)?, self.threads.pool()?);
        let mut games = TrainingGames::default();
        save::create(&self.out, |output| {
            for path in &self.fit {
                games.join(TrainingGames::open(path, variant)?);
            }
            let fitted = with_progress("fitting", |progress| {
                pool.install(|| match &start {
                    Some(start) => refit(variant, start, &games, self.seed, progress),
                    None => fit(variant, &games, self.seed, progress),
                })
            })?;
            output.write(fitted.to_bytes()?)
        })?;
        let done = format!(
            "Fitted {} to {}. Only a match can say how good these weights are.",
            self.out_name(),
            count(games.len(), "game")
        );
        self.report(console, games.len(), &done)
    }

    fn report(&self, console: &mut Console, games: usize, sentence: &str) -> Status {
        match self.json {
            true => console.json(&json::Trained {
                file: self.out.display().to_string(),
                games: games as u64,
                is_gain: false,
                closing_match: None,
            }),
            false => writeln!(console, "{sentence}"),
        }
    }
}
