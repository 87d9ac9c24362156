//! `replay`: checks every game of a PDN file.

mod show;
mod verdict;

use std::{
    collections::HashSet,
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use clap::{Args, value_parser};
use encoding_rs::Encoding;
use rayon::prelude::*;
use show::show;
use verdict::Verdict;

use super::{
    console::{Console, Status},
    pdn_file::{self, encoding},
    progress_bar::with_progress,
    prompt::Prompt,
};
use crate::{
    Diagnostic, Variant,
    front::save::{self, Output},
    pdn::{ReadOptions, Reader, Record, Replayer},
    text::{Code, Result, count, grouped, printable},
    work::Progress,
};

#[derive(Args)]
pub(super) struct Replay {
    /// A PDN file, or - for standard input
    file: PathBuf,
    /// The variant of every game, whatever its tags say
    #[arg(long, value_name = "VARIANT")]
    rules: Option<PathBuf>,
    /// The file's encoding, such as windows-1251 [default: worked out from the file]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
    /// Only this game, counted from 1
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    game: Option<u64>,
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
    faulty: usize,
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
            Some(_) => Replayer::writing(self.rules.as_deref().map(Variant::find).transpose()?),
            None => Replayer::new(self.rules.as_deref().map(Variant::find).transpose()?),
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
        if totals.faulty > 0 {
            console.fail_later();
        }
        if self.json {
            return Ok(());
        }
        let verdict = match totals.faulty {
            0 => "all legal".to_owned(),
            faulty => format!("{} with an error", grouped(faulty)),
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
        let options = ReadOptions {
            encoding: self.encoding,
            skips_guess: self.rules.is_some(),
            only: self.game,
        };
        let open = || pdn_file::open(&self.file, options, progress);
        let Some(path) = &self.write else {
            return self.replay_all(&mut open()?, replayer, Some(reporter), None);
        };
        let is_in_place = same_file::is_same_file(path, &self.file).unwrap_or(false);
        if is_in_place && self.game.is_some() {
            let fault = Diagnostic::error(
                Code::Unwritable,
                "writing one game over its file would lose the others",
            );
            return Err(fault
                .help("leave out `--game`, or write to a new file")
                .into());
        }
        if !is_in_place {
            let (totals, guess) = save::create(path, |output| -> Status<_> {
                let mut reader = open()?;
                Ok((
                    self.replay_all(&mut reader, replayer, Some(reporter), Some(output))?,
                    reader.guessed_encoding(),
                ))
            })?;
            guess.inspect(|guess| reporter.console.report(&guess_warning(&self.file, guess)));
            return Ok(totals);
        }
        let rewritten = save::rewrite(path, |input, output| {
            // The games were told of the first time round.
            let reporter = (!input.is_repeat).then_some(&mut *reporter);
            self.replay_all(
                &mut pdn_file::read(&self.file, input, options, progress)?,
                replayer,
                reporter,
                Some(output),
            )
        })?;
        if let Some(warning) = rewritten.warning {
            reporter
                .console
                .report(&warning.more_help("if not, replay that copy with `--encoding`"));
        }
        Ok(rewritten.value)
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
        if totals.games == 0 {
            return Err(reader.missing_game(self.game).into());
        }
        if let Some(output) = output {
            output.rests_on(reader.guessed_encoding());
            if !reader.remainder().is_empty() {
                output.write(format!("{}\n", reader.remainder()))?;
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

fn guess_warning(file: &Path, guess: &'static Encoding) -> Diagnostic {
    let name = file.display().to_string();
    let message = format!(
        "`{}` was read as {}, which may be wrong",
        printable(&name),
        guess.name()
    );
    let help =
        "if letters outside English are wrong in the new file, write it again with `--encoding`";
    Diagnostic::warning(Code::EncodingGuessed, message)
        .in_file(name)
        .help(help)
}

impl Totals {
    fn add(&mut self, verdict: &Verdict) {
        self.games += 1;
        self.plies += verdict.plies;
        self.faulty += usize::from(verdict.error.is_some());
    }
}

impl Reporter<'_> {
    /// False if the viewer has had enough.
    fn report(&mut self, verdict: Verdict) -> Status<bool> {
        let goes_on = match &verdict.to_show {
            Some((record, game)) => show(self.console, &mut self.prompt, record, game.as_ref())?,
            None => true,
        };
        if verdict.error.is_some() {
            self.console.fail_later();
        }
        let is_news = |error: &Diagnostic| {
            error.kind() != Code::VariantNotStated
                || self.unknown_variants.insert(error.message().to_owned())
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
