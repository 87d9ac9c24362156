//! `train`: weights for a variant, from the engine's own games.

mod files;
mod quick_match;
mod rounds;

use std::{path::PathBuf, time::Duration};

use clap::{Args, value_parser};

use rounds::Champion;

use super::{
    console::{Console, Failure, Status},
    options::{Threads, duration, weights},
    progress_bar::with_progress,
};
use crate::{
    Variant,
    diagnostics::{Code, Diagnostic, Result, count, printable},
    engine::Weights,
    front::{input, interrupt, save},
    jobs::{Progress, Shard, allowing_cancel},
    service::reply,
    training::{Games, Practice, fit},
};

const DEFAULT_TIME: Duration = Duration::from_secs(600);
const MAX_GAMES: u64 = 1_000_000_000;

const EXAMPLES: &str = "\
Examples:
  draughtsman train mine.rules --time 10m --out mine.weights
  draughtsman play mine.rules --weights mine.weights

One round on several machines:
  draughtsman train mine.rules --weights mine.weights --games 20000 --shard 1/8 --out 1.games
  draughtsman train mine.rules --fit *.games --out next.weights";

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
    /// What new weights must beat; none is the hand-made evaluation [default: built-in, if there
    /// are any]
    #[arg(long, value_name = "FILE|none")]
    weights: Option<PathBuf>,
    /// Decides the games and the order of the fit
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Only play part I of N of the games, and write them to a new --out
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Only fit weights to the games in these files, and write them to a new --out
    #[arg(long, value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with_all = ["time", "games", "weights", "shard"])]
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

    fn time_limit(&self) -> Option<Duration> {
        self.time.or(self.games.is_none().then_some(DEFAULT_TIME))
    }

    /// Cancelled by Ctrl-C as `whole` is, and by the time limit.
    fn timed(&self, whole: &Progress) -> Progress {
        whole
            .clone()
            .with_time_limit(self.time_limit().unwrap_or(Duration::MAX))
    }

    /// Unless it is named, this is the evaluation that the engine would use.
    fn first_champion(&self, variant: &Variant) -> Result<Champion> {
        let (weights, name) = match &self.weights {
            Some(file) => {
                let name = format!("the weights in {}", printable(&file.display().to_string()));
                (weights(file, variant)?, name)
            }
            None => (
                Weights::built_in(variant),
                "the built-in weights".to_owned(),
            ),
        };
        let name = match weights {
            Some(_) => name,
            None => "the hand-made evaluation".to_owned(),
        };
        Ok(Champion { weights, name })
    }

    fn out_name(&self) -> String {
        printable(&self.out.display().to_string())
    }

    fn play_shard(&self, console: &mut Console, variant: &Variant, shard: Shard) -> Status {
        let weights = self.first_champion(variant)?.weights;
        let practice = Practice {
            variant,
            players: [weights.as_ref(); 2],
            seed: self.seed,
            first_game: weights.as_ref().map_or(0, |it| it.contents().games),
            shard,
        };
        let pool = self.threads.pool()?;
        let mut games = Games::default();
        let is_interrupted = save::create(&self.out, |output| {
            with_progress("playing", |progress| {
                interrupt::cancel_first(progress);
                let (most, timed) = (self.games.unwrap_or(MAX_GAMES), self.timed(progress));
                allowing_cancel(
                    pool.install(|| practice.play(most, &timed, |game| games.add(game))),
                )?;
                output.write(games.to_bytes(variant)?)?;
                Ok::<_, crate::Error>(progress.is_cancelled())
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
        let mut games = Games::default();
        save::create(&self.out, |output| {
            for path in &self.fit {
                games.join(Games::open(path, variant)?);
            }
            if games.is_empty() {
                return Err(Diagnostic::error(Code::BadGames, "there are no games to fit").into());
            }
            let fitted = with_progress("fitting", |it| fit(variant, &games, self.seed, it))?;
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
            true => console.json(&reply::Trained {
                file: self.out.display().to_string(),
                games: games as u64,
                is_gain: false,
                closing_match: None,
            }),
            false => writeln!(console, "{sentence}"),
        }
    }
}
