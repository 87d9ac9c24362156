//! The `replay` command checks every game of a PDN file.

mod show;
mod verdict;

use std::{
    collections::HashSet,
    io::{self, IsTerminal},
    path::PathBuf,
};

use clap::Args;
use rayon::prelude::*;
use show::show;
use verdict::Verdict;

use super::{
    console::{Console, Status},
    games::{Games, Pass},
    progress_bar::with_progress,
    prompt::Prompt,
};
use crate::{
    Diagnostic,
    diagnostics::{Code, Result, count, grouped},
    front::save::Output,
    jobs::Progress,
    pdn::{Reader, Record, Replayer},
};

#[derive(Args)]
pub(super) struct Replay {
    #[command(flatten)]
    games: Games,
    /// Draw the board after each move; on a terminal, Enter steps on
    #[arg(long, conflicts_with_all = ["json", "write"])]
    show: bool,
    /// Save the games as clean PDN 3.0, in a new file or in place of FILE itself
    #[arg(long, value_name = "FILE")]
    write: Option<PathBuf>,
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
}

#[derive(Default)]
struct Totals {
    games: usize,
    plies: usize,
    with_errors: usize,
}

/// Tells of each game as it is replayed.
struct Reporter<'a> {
    console: &'a mut Console,
    prompt: Prompt,
    /// A variant that is not known is said to be so once, and not for each of its games.
    unknown_variants: HashSet<String>,
}

impl Replay {
    pub fn run(self, console: &mut Console) -> Status {
        let replayer = match self.write {
            Some(_) => Replayer::writing(self.games.rules()?),
            None => Replayer::new(self.games.rules()?),
        };
        if self.write.is_some() {
            console.outlive_reader();
        }
        let mut reporter = Reporter {
            console,
            prompt: Prompt::Unopened,
            unknown_variants: HashSet::new(),
        };
        let mut work = |progress: &Progress| self.replay_file(&replayer, &mut reporter, progress);
        // A bar would be drawn over what is printed game by game.
        let prints_games = (self.show || self.json) && io::stdout().is_terminal();
        let totals = if prints_games {
            work(&Progress::default())
        } else {
            with_progress("replaying", work)
        }?;
        if totals.with_errors > 0 {
            console.fail_later();
        }
        if self.json {
            return Ok(());
        }
        let verdict = match totals.with_errors {
            0 => "all legal".to_owned(),
            with_errors => format!("{} with an error", grouped(with_errors)),
        };
        writeln!(
            console,
            "Replayed {} and {}: {verdict}.",
            count(totals.games, "game"),
            count(totals.plies, "ply")
        )
    }

    fn replay_file(
        &self,
        replayer: &Replayer,
        reporter: &mut Reporter<'_>,
        progress: &Progress,
    ) -> Status<Totals> {
        let replay_all = |pass: Pass<'_, '_, '_>| {
            let reporter = (!pass.is_repeat).then_some(&mut *reporter);
            self.replay_all(pass.reader, replayer, reporter, pass.output)
        };
        let (totals, warning) = self.games.go_through(
            replayer.rules(),
            self.write.as_deref(),
            progress,
            replay_all,
        )?;
        warning.inspect(|warning| reporter.console.report(warning));
        Ok(totals)
    }

    fn replay_all(
        &self,
        reader: &mut Reader<'_>,
        replayer: &Replayer,
        mut reporter: Option<&mut Reporter<'_>>,
        mut output: Option<&mut Output<'_>>,
    ) -> Status<Totals> {
        let mut totals = Totals::default();
        while let batches = self.next_verdicts(replayer, reader)
            && !batches.is_empty()
        {
            for batch in batches {
                for mut verdict in batch? {
                    totals.add(&verdict);
                    if let Some((output, text)) = output.as_mut().zip(verdict.text_to_save.take()) {
                        output.write(text?)?;
                    }
                    if !reporter
                        .as_mut()
                        .map_or(Ok(true), |reporter| reporter.report(verdict))?
                    {
                        return Ok(totals);
                    }
                }
            }
        }
        Ok(totals)
    }

    /// Threads take turns to read, and each replays what it has read: handing games to another core
    /// costs more than replaying them. The batches come back in the file's order.
    fn next_verdicts(
        &self,
        replayer: &Replayer,
        reader: &mut Reader<'_>,
    ) -> Vec<Result<Vec<Verdict>>> {
        let judge = |records: Vec<Record>| {
            records
                .into_iter()
                .map(|record| Verdict::new(self, replayer, record))
                .collect()
        };
        let batches = reader.next_batches().enumerate().par_bridge();
        let mut batches: Vec<_> = batches
            .map(|(order, records)| (order, records.map(judge)))
            .collect();
        batches.sort_by_key(|&(order, _)| order);
        batches.into_iter().map(|(_, verdicts)| verdicts).collect()
    }
}

impl Totals {
    fn add(&mut self, verdict: &Verdict) {
        self.games += 1;
        self.plies += verdict.plies;
        self.with_errors += usize::from(verdict.error.is_some());
    }
}

impl Reporter<'_> {
    /// Reports one game, and gives false if the viewer has had enough.
    fn report(&mut self, verdict: Verdict) -> Status<bool> {
        let goes_on = match &verdict.to_show {
            Some((record, replay)) => show(self.console, &mut self.prompt, record, replay)?,
            None => true,
        };
        if verdict.error.is_some() {
            self.console.fail_later();
        }
        let is_news = |error: &Diagnostic| {
            let said = || format!("{} {:?}", error.message(), error.advice());
            error.code() != Code::VariantNotStated || self.unknown_variants.insert(said())
        };
        for diagnostic in verdict
            .warnings
            .into_iter()
            .chain(verdict.error.filter(is_news))
        {
            self.console
                .report(&diagnostic.within(format!("game {}", verdict.number)));
        }
        if let Some(object) = verdict.json {
            writeln!(self.console, "{}", object?)?;
        }
        Ok(goes_on)
    }
}
