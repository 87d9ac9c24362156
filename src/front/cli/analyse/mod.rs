//! The `analyse` command shows where a game was lost.

mod report;

use std::{path::PathBuf, time::Duration};

use clap::Args;

use super::{
    console::{Console, Status},
    games::{Games, Pass, advise_on_rules},
    json,
    options::{Pool, TablebasesOption, Threads, WeightsOption, duration, search_depth},
    progress_bar::with_progress,
};
use crate::{
    Progress, Variant,
    analysis::{Analysis, Options, analyse_record},
    diagnostics::Result,
    pdn::{Record, Replay, Replayer},
    render,
    tablebase::Tablebases,
};

#[derive(Args)]
pub(super) struct Analyse {
    #[command(flatten)]
    games: Games,
    /// Search each move this many plies deep [default: 300,000 positions]
    #[arg(long, value_name = "PLIES", value_parser = search_depth())]
    depth: Option<u32>,
    /// Let each search take this long, such as 1 or 200ms
    #[arg(long, value_name = "SECONDS", value_parser = duration)]
    time: Option<Duration>,
    #[command(flatten)]
    weights: WeightsOption,
    #[command(flatten)]
    tablebases: TablebasesOption,
    /// Save the games with scores, marks and better lines, in a new file or in place of FILE itself
    #[arg(long, value_name = "FILE")]
    write: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    /// Print the graph of each game as an SVG picture
    #[arg(long, conflicts_with = "json")]
    svg: bool,
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
}

struct Analysed {
    record: Record,
    replay: Replay,
    analysis: Analysis,
}

impl Analysed {
    /// The game with its notes. Scores rest on the rules, so under an open guess it is only copied.
    fn text_to_save(&self, rules: Option<Variant>) -> Result<String> {
        if self.record.open_guess().is_some() {
            return Games::text_to_save(&self.record, &self.replay);
        }
        Games::text_to_save(&self.record, &self.analysis.annotated(&self.record, rules))
    }
}

impl Analyse {
    pub fn run(self, console: &mut Console) -> Status {
        let (rules, pool) = (self.games.rules()?, self.threads.pool()?);
        let replayer = Replayer::new(rules.clone());
        let tablebases = self.tablebases.open()?;
        if self.write.is_some() {
            console.outlive_reader();
        }
        let mut graphs = Vec::new();
        let analyse_all = |mut pass: Pass<'_, '_, '_>| {
            let mut games_read = 0;
            loop {
                let records = pass.reader.by_ref().take(self.threads.count());
                let records = records.collect::<Result<Vec<_>>>()?;
                if records.is_empty() {
                    return Ok(());
                }
                games_read += records.len();
                let threads = self.search_threads(games_read);
                for game in self.analyse(records, threads, &replayer, &tablebases, &pool)? {
                    if let Some(output) = &mut pass.output {
                        output.write(game.text_to_save(rules.clone())?)?;
                    }
                    if !pass.is_repeat {
                        self.report(console, &game, &mut graphs)?;
                    }
                }
            }
        };
        let target = self.write.as_deref();
        let ((), warning) =
            self.games
                .go_through(rules.as_ref(), target, &Progress::new(), analyse_all)?;
        warning.inspect(|warning| console.report(warning));
        if self.svg {
            write!(console, "{}", render::score_graphs_svg(&graphs))?;
        }
        Ok(())
    }

    /// Analyses each record on a thread of its own. There must be at least one.
    fn analyse(
        &self,
        records: Vec<Record>,
        threads: Option<usize>,
        replayer: &Replayer,
        tablebases: &Tablebases,
        pool: &Pool,
    ) -> Result<Vec<Analysed>> {
        let label = format!("game {}", records[0].number());
        let mut replays: Vec<Replay> = records.iter().map(|it| replayer.replay(it)).collect();
        replays.iter_mut().for_each(advise_on_rules);
        with_progress(&label, |progress| {
            progress.begin(replays.iter().map(|replay| replay.replayed as u64).sum());
            let mut results = Vec::from_iter(records.iter().map(|_| None));
            let games = records.into_iter().zip(replays).zip(&mut results);
            pool.install(|| {
                rayon::scope(|scope| {
                    for ((record, replay), result) in games {
                        scope.spawn(move |_| {
                            *result = Some(
                                self.analyse_one(record, replay, tablebases, threads, progress),
                            )
                        });
                    }
                });
            });
            results.into_iter().flatten().collect()
        })
    }

    /// Gives the threads for each search, in a file of at least so many `games`. Only a number that the user
    /// has given is shared out, and only to searches that the user has made long.
    fn search_threads(&self, games: usize) -> Option<usize> {
        let is_long = self.time.is_some() || self.depth.is_some();
        self.threads
            .given()
            .filter(|_| is_long)
            .map(|all| (usize::from(all) / games).max(1))
    }

    fn analyse_one(
        &self,
        record: Record,
        replay: Replay,
        tablebases: &Tablebases,
        threads: Option<usize>,
        progress: &Progress,
    ) -> Result<Analysed> {
        if let Some(game) = replay.game() {
            self.tablebases.check(tablebases, game.variant())?;
        }
        let evaluation = replay
            .game()
            .map(|it| self.weights.evaluation(it.variant()));
        let options = Options {
            depth: self.depth,
            time: self.time,
            evaluation: evaluation.transpose()?.unwrap_or_default(),
            tablebases: tablebases.clone(),
            threads,
        };
        let analysis = analyse_record(&record, &replay, &options, progress)?;
        Ok(Analysed {
            record,
            replay,
            analysis,
        })
    }

    fn report(
        &self,
        console: &mut Console,
        game: &Analysed,
        graphs: &mut Vec<(String, Analysis)>,
    ) -> Status {
        let Analysed {
            record,
            replay,
            analysis,
        } = game;
        let has_notes = self.write.is_some() && !analysis.moves().is_empty();
        let unwritten = record.open_guess().filter(|_| has_notes).map(|error| {
            error.help("it is copied with no notes; to write them, name the variant with `--rules`")
        });
        let errors = replay.error().into_iter().chain(&unwritten);
        for diagnostic in replay.warnings().iter().chain(errors) {
            console.report(
                &diagnostic
                    .clone()
                    .within(format!("game {}", record.number())),
            );
        }
        if replay.error().is_some() || unwritten.is_some() {
            console.fail_later();
        }
        if self.json {
            console.json(&json::AnalysedGame::new(record, replay, analysis))?;
        } else if self.svg {
            graphs.push((report::heading(record, replay), analysis.clone()));
        } else {
            report::write(console, record, replay, analysis)?;
        }
        console.flush()
    }
}
