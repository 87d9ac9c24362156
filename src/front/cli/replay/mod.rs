//! `replay`: checks every game of a PDN file.

mod show;
mod verdict;

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
};

use clap::{Args, value_parser};
use encoding_rs::Encoding;
use rayon::prelude::*;
use show::show;
use verdict::Verdict;

use super::{
    console::{Console, Status},
    pdn_file::{encoding, open},
    progress_bar::with_progress,
    prompt::Prompt,
};
use crate::{
    Variant,
    analysis::Progress,
    front::save::{self, Draft},
    pdn::Replayer,
    pdn::{Reader, Record},
    text::{Result, count, grouped},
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

impl Replay {
    pub fn run(self, console: &mut Console) -> Status {
        let replayer = Replayer::new(self.rules.as_deref().map(Variant::find).transpose()?, self.write.is_some());
        let is_in_place = self.game.is_none()
            && self.write.as_ref().is_some_and(|out| {
                out.canonicalize().is_ok_and(|out| self.file.canonicalize().is_ok_and(|it| it == out))
            });
        let mut output = self
            .write
            .as_deref()
            .map(|path| if is_in_place { Ok(()) } else { save::refuse_existing(path) }.and_then(|()| Draft::new(path)))
            .transpose()?;
        let mut work = |progress: &Progress| self.replay_all(console, &replayer, output.as_mut(), progress);
        // A bar would be drawn over what is printed game by game.
        let prints_games = (self.show || self.json) && io::stdout().is_terminal();
        let totals = if prints_games { work(&Progress::default()) } else { with_progress("replaying", work) }?;
        output.map(if is_in_place { Draft::replace } else { Draft::create }).transpose()?;
        if self.json {
            return Ok(());
        }
        let verdict = if totals.faulty == 0 {
            "all legal".to_owned()
        } else {
            format!("{} with an error", grouped(totals.faulty))
        };
        writeln!(console, "Replayed {} and {}: {verdict}.", count(totals.games, "game"), count(totals.plies, "ply"))
    }

    fn replay_all(
        &self,
        console: &mut Console,
        replayer: &Replayer,
        mut output: Option<&mut Draft>,
        progress: &Progress,
    ) -> Status<Totals> {
        let mut reader = open(&self.file, self.encoding, progress)?;
        let (mut totals, mut games_read, mut prompt) = (Totals::default(), 0, Prompt::Unopened);
        while totals.games == 0 || self.game.is_none() {
            let batches = self.next_verdicts(replayer, &mut reader, &mut games_read);
            if batches.is_empty() {
                break;
            }
            for batch in batches {
                for verdict in batch? {
                    totals.add(&verdict);
                    let goes_on = match &verdict.to_show {
                        Some((record, game)) => show(console, &mut prompt, record, game.as_ref(), verdict.number)?,
                        None => true,
                    };
                    report(console, verdict, output.as_deref_mut())?;
                    if !goes_on {
                        return Ok(totals);
                    }
                }
            }
        }
        if totals.games == 0 { Err(reader.missing_game(self.game, games_read).into()) } else { Ok(totals) }
    }

    /// Threads take turns to read, and each replays what it has read: handing games to another core costs more
    /// than replaying them. The batches come back in the file's order.
    fn next_verdicts(
        &self,
        replayer: &Replayer,
        reader: &mut Reader,
        games_read: &mut u64,
    ) -> Vec<Result<Vec<Verdict>>> {
        let numbered = reader.next_batches().map(|records| {
            let first = *games_read + 1;
            *games_read += records.as_ref().map_or(0, Vec::len) as u64;
            (first, records)
        });
        let judge = |first: u64, records: Vec<Record>| {
            let wanted = (first..).zip(records).filter(|&(number, _)| self.game.is_none_or(|wanted| wanted == number));
            wanted.map(|(number, record)| Verdict::new(self, replayer, number, record)).collect()
        };
        let mut batches: Vec<_> = numbered
            .enumerate()
            .par_bridge()
            .map(|(order, (first, records))| (order, records.map(|records| judge(first, records))))
            .collect();
        batches.sort_by_key(|&(order, _)| order);
        batches.into_iter().map(|(_, verdicts)| verdicts).collect()
    }
}

impl Totals {
    fn add(&mut self, verdict: &Verdict) {
        self.games += 1;
        self.plies += verdict.plies;
        self.faulty += usize::from(verdict.has_error);
    }
}

fn report(console: &mut Console, verdict: Verdict, output: Option<&mut Draft>) -> Status {
    if let Some((output, text)) = output.zip(verdict.text_to_save) {
        output.write(text?)?;
    }
    if verdict.has_error {
        console.fail_later();
    }
    verdict.diagnostics.iter().for_each(|diagnostic| console.report(diagnostic));
    verdict.json.map_or(Ok(()), |object| writeln!(console, "{object}"))
}
