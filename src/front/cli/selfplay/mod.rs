//! `selfplay`: what engine games say of a variant.

use std::{collections::BTreeSet, path::PathBuf};

use clap::{Args, value_parser};

use super::{
    columns::table,
    console::{Console, Status},
    options::{Threads, WeightsOption, search_depth},
    pdn_log::{self, PdnLog},
    progress_bar::with_progress,
    start::Start,
};
use crate::{
    Game, Outcome, Side, Variant,
    arena::{Estimate, Played, Series, Summary},
    front::interrupt,
    service::reply,
    text::{Result, count, grouped, printable},
    work::Shard,
};

const LONGEST_BAR: u64 = 20;

#[derive(Args)]
pub(super) struct Selfplay {
    /// Bundled names or .rules files, to show side by side
    #[arg(required = true, value_name = "VARIANT")]
    variants: Vec<PathBuf>,
    /// Games of each variant
    #[arg(long, value_name = "N", default_value_t = Series::DEFAULT.games)]
    #[arg(value_parser = value_parser!(u64).range(1..=10_000_000))]
    games: u64,
    /// The engine's depth
    #[arg(long, value_name = "PLIES", default_value_t = Series::DEFAULT.depth)]
    #[arg(value_parser = search_depth())]
    depth: u32,
    #[command(flatten)]
    weights: WeightsOption,
    /// The same seed gives the same games
    #[arg(long, value_name = "N", default_value_t = Series::DEFAULT.seed)]
    seed: u64,
    /// Random plies at the start of each game
    #[arg(long, value_name = "PLIES", default_value_t = Series::DEFAULT.random_plies as u8)]
    opening: u8,
    /// Stop a game this long, and count it as unfinished
    #[arg(long, value_name = "PLIES", default_value_t = Series::DEFAULT.max_plies as u16)]
    #[arg(value_parser = value_parser!(u16).range(1..=10_000))]
    max_plies: u16,
    #[command(flatten)]
    start: Start,
    /// Save the games in this new file
    #[arg(long, value_name = "FILE")]
    pdn: Option<PathBuf>,
    /// Play only part I of N; the parts add up to the whole
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    threads: Threads,
    /// Print one JSON object for each variant
    #[arg(long)]
    json: bool,
}

impl Selfplay {
    pub fn run(self, console: &mut Console) -> Status {
        let starts = self
            .variants
            .iter()
            .map(|name| self.start.game(&Variant::find(name)?))
            .collect::<Result<Vec<_>>>()?;
        let all_series = starts
            .iter()
            .map(|start| self.series(start.variant()))
            .collect::<Result<Vec<_>>>()?;
        let mut log = PdnLog::create(self.pdn.as_deref())?;
        let columns = self.play(&starts, &all_series, &mut log);
        let columns = log.close(console, columns)?;
        if self.json {
            return columns
                .iter()
                .try_for_each(|(name, summary)| console.json(&reply::Summary::new(name, summary)));
        }
        write!(console, "{}", table(&rows(&columns), |_| false))?;
        let Self { depth, seed, .. } = self;
        let opening = count(self.opening.into(), "ply");
        let cap = count(self.max_plies.into(), "ply");
        writeln!(
            console,
            "\nDepth {depth}, seed {seed}, {opening} at random. A game is unfinished at {cap}."
        )?;
        writeln!(
            console,
            "Rates are of finished games, with 95% confidence intervals."
        )
    }

    fn series(&self, variant: &Variant) -> Result<Series> {
        Ok(Series {
            games: self.games,
            depth: self.depth,
            evaluation: self.weights.evaluation(variant)?,
            seed: self.seed,
            random_plies: self.opening.into(),
            max_plies: self.max_plies.into(),
            shard: self.shard.unwrap_or(Shard::WHOLE),
        })
    }

    fn play<'a>(
        &self,
        starts: &'a [Game],
        all_series: &[Series],
        log: &mut PdnLog<'_>,
    ) -> Result<Vec<(&'a str, Summary)>> {
        let pool = self.threads.pool()?;
        let mut columns = Vec::new();
        for (start, series) in starts.iter().zip(all_series) {
            let name = start.variant().name();
            let summary = with_progress(&printable(name), |progress| {
                if self.pdn.is_some() {
                    interrupt::cancel_first(progress);
                }
                pool.install(|| {
                    series.run(start, progress, |number, played, _| {
                        log.add(|| record(number, played, series))
                    })
                })
            })?;
            columns.push((name, summary));
        }
        Ok(columns)
    }
}

fn record(number: u64, played: &Played, series: &Series) -> Result<String> {
    let player = format!("Draughtsman depth {}", series.depth);
    let event = format!("Selfplay, seed {}", series.seed);
    let verdict = Outcome::verdict(played.outcome);
    pdn_log::round(
        &event,
        number + 1,
        [&player, &player],
        &played.game,
        verdict,
    )?
    .text()
}

fn rows(columns: &[(&str, Summary)]) -> Vec<Vec<String>> {
    let row = |name: &str, cell: &dyn Fn(&Summary) -> String| {
        [name.to_owned()]
            .into_iter()
            .chain(columns.iter().map(|(_, summary)| cell(summary)))
            .collect::<Vec<_>>()
    };
    let percent = |estimate: Option<Estimate>| estimate.map_or("-".to_owned(), |it| it.to_string());
    let mut rows = vec![
        [String::new()]
            .into_iter()
            .chain(columns.iter().map(|(name, _)| printable(name)))
            .collect(),
        row("games", &|it| grouped(it.games())),
        row("White wins", &|it| grouped(it.wins[Side::White as usize])),
        row("Black wins", &|it| grouped(it.wins[Side::Black as usize])),
        row("draws", &|it| grouped(it.draws)),
        row("unfinished", &|it| grouped(it.unfinished)),
        row("first player scores", &|it| {
            percent(it.first_player_score())
        }),
        row("draw rate", &|it| percent(it.draw_rate())),
        row("mean plies", &|it| format!("{:.1}", it.mean_plies())),
        row("mean legal moves", &|it| format!("{:.1}", it.branching())),
        Vec::new(),
        vec!["ended by".to_owned()],
    ];
    let reasons: BTreeSet<&str> = columns
        .iter()
        .flat_map(|(_, summary)| summary.endings.keys().copied())
        .collect();
    rows.extend(reasons.into_iter().map(|reason| {
        row(&format!("  {reason}"), &|it| {
            grouped(it.endings.get(reason).unwrap_or(&0))
        })
    }));

    let longest = columns
        .iter()
        .map(|(_, summary)| summary.longest())
        .max()
        .unwrap_or(0);
    let width = Summary::bin_width(longest);
    let tallest = columns
        .iter()
        .flat_map(|(_, summary)| summary.histogram(width, longest))
        .max()
        .unwrap_or(0)
        .max(1);
    rows.extend([Vec::new(), vec!["plies".to_owned()]]);
    rows.extend((0..=longest / width).map(|bin| {
        row(
            &format!("  {}-{}", bin * width, (bin + 1) * width - 1),
            &|it| {
                let games = it.histogram(width, longest)[bin];
                format!(
                    "{} {games}",
                    "█".repeat((games * LONGEST_BAR).div_ceil(tallest) as usize)
                )
                .trim_start()
                .to_owned()
            },
        )
    }));
    rows
}
