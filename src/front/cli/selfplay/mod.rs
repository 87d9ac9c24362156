//! The `selfplay` command shows what engine games say of a variant.

mod figures;

use std::path::PathBuf;

use clap::{Args, value_parser};

use super::{
    columns::table,
    console::{Console, Status},
    json,
    options::{TablebasesOption, Threads, WeightsOption, search_depth},
    pdn_log::{self, PdnLog},
    progress_bar::with_progress,
    start::Start,
};
use crate::{
    Variant,
    arena::{Openings, SelfPlay, SelfPlayGame, SelfPlayOptions},
    diagnostics::{Result, count, printable},
    engine::Evaluation,
    front::{input, interrupt},
    jobs::Shard,
    service::reply,
    tablebase::Tablebases,
};

#[derive(Args)]
pub(super) struct Selfplay {
    /// Bundled names or .rules files, to show side by side
    #[arg(required = true, value_name = "VARIANT")]
    variants: Vec<PathBuf>,
    /// Games of each variant [default: 200, or one for each of --openings]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=10_000_000))]
    games: Option<u64>,
    /// The engine's depth
    #[arg(long, value_name = "PLIES", default_value_t = SelfPlayOptions::default().depth)]
    #[arg(value_parser = search_depth())]
    depth: u32,
    #[command(flatten)]
    weights: WeightsOption,
    #[command(flatten)]
    tablebases: TablebasesOption,
    /// The same seed gives the same games
    #[arg(long, value_name = "N", default_value_t = SelfPlayOptions::default().seed)]
    seed: u64,
    /// Start the games from those of a PDN file, or from a FEN on each line
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "play"])]
    openings: Option<PathBuf>,
    /// The plies of each opening: random ones, or the first of each game of --openings [default: 6]
    #[arg(long, value_name = "PLIES")]
    opening: Option<u8>,
    /// Stop a game this long, and count it as unfinished
    #[arg(long, value_name = "PLIES", default_value_t = SelfPlayOptions::default().max_plies as u16)]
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

/// A column is one variant's games, with what has come of them so far.
struct Column {
    variant: Variant,
    self_play: SelfPlay,
}

impl Selfplay {
    pub fn run(self, console: &mut Console) -> Status {
        let variants = self.variants.iter().map(|name| input::variant(name));
        let variants = variants.collect::<Result<Vec<_>>>()?;
        let compared: Vec<&Variant> = variants.iter().collect();
        let evaluation = self.weights.evaluation(compared[0])?.shared_by(&compared)?;
        let tablebases = self.tablebases.open()?;
        compared
            .iter()
            .try_for_each(|it| self.tablebases.check(&tablebases, it))?;
        let tablebases = tablebases.shared_by(&compared)?;
        let columns = variants
            .into_iter()
            .map(|it| self.column(it, &evaluation, &tablebases));
        let mut columns = columns.collect::<Result<Vec<_>>>()?;
        let mut log = PdnLog::create(self.pdn.as_deref())?;
        let played = columns
            .iter_mut()
            .try_for_each(|it| self.play(it, &mut log));
        log.close(console, played)?;
        if self.json {
            for Column { variant, self_play } in &columns {
                console.json(&json::Selfplay {
                    summary: reply::Summary::new(variant.name(), self_play.summary()),
                    evaluation: json::evaluation_name(&evaluation),
                })?;
            }
        } else {
            self.write_figures(console, &columns, &evaluation)?;
        }
        for Column { variant, self_play } in columns {
            for warning in self_play.summary().warnings() {
                console.report(&warning.within(printable(variant.name())));
            }
        }
        Ok(())
    }

    fn random_plies(&self) -> usize {
        self.opening.map_or(Openings::USUAL_PLIES, usize::from)
    }

    fn column(
        &self,
        variant: Variant,
        evaluation: &Evaluation,
        tablebases: &Tablebases,
    ) -> Result<Column> {
        let openings = match &self.openings {
            Some(path) => Openings::open_in(path, &variant, self.opening, input::encoding())?,
            None => Openings::random_of(self.start.game(&variant)?, self.random_plies()),
        };
        let options = SelfPlayOptions {
            games: self.games,
            depth: self.depth,
            evaluation: evaluation.clone(),
            tablebases: tablebases.clone(),
            seed: self.seed,
            max_plies: self.max_plies.into(),
            shard: self.shard.unwrap_or(Shard::WHOLE),
        };
        Ok(Column {
            variant,
            self_play: SelfPlay::new(openings, options),
        })
    }

    fn play(&self, column: &mut Column, log: &mut PdnLog<'_>) -> Result<()> {
        let pool = self.threads.pool()?;
        with_progress(&printable(column.variant.name()), |progress| {
            if self.pdn.is_some() {
                interrupt::cancel_first(progress);
            }
            pool.install(|| {
                column
                    .self_play
                    .play(progress, |played, _| log.add(|| self.record(played)))
            })
        })
    }

    fn record(&self, played: &SelfPlayGame) -> Result<String> {
        let player = format!("Draughtsman depth {}", self.depth);
        let event = format!("Selfplay, seed {}", self.seed);
        pdn_log::round(
            &event,
            played.number + 1,
            [&player, &player],
            &played.game,
            played.end.verdict(),
        )?
        .text()
    }

    fn write_figures(
        &self,
        console: &mut Console,
        columns: &[Column],
        evaluation: &Evaluation,
    ) -> Status {
        let named = columns
            .iter()
            .map(|it| (it.variant.name(), it.self_play.summary()));
        let rows = figures::rows(&named.collect::<Vec<_>>());
        write!(console, "{}", table(&rows, |_| false))?;
        let Self { depth, seed, .. } = self;
        let opening = match &self.openings {
            Some(path) => format!("openings from {}", printable(&path.display().to_string())),
            None => format!("{} at random", count(self.random_plies(), "ply")),
        };
        let cap = count(self.max_plies, "ply");

        writeln!(
            console,
            "\nDepth {depth}, the {evaluation} evaluation, seed {seed}, {opening}."
        )?;
        writeln!(
            console,
            "A game is unfinished at {cap}, and the rates count it as a draw."
        )?;
        writeln!(console, "Ranges are 95% confidence intervals.")
    }
}
