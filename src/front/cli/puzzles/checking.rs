//! Checks the problems of a file, and prints what is wrong with each.

use std::path::Path;

use super::Puzzles;
use crate::{
    Error, Game, Progress, Variant,
    diagnostics::{Code, Diagnostic, Result, count, grouped},
    front::cli::{
        columns::paragraph,
        console::{Console, Status},
        json, pdn_file,
        progress_bar::with_progress,
    },
    jobs::in_order,
    pdn::{Record, Replayer},
    puzzles::{CheckOptions, Finding, Flaw, Soundness, check},
    render::numbered_line_after,
    service::reply,
    tablebase::Tablebases,
};

/// This many problems are checked before any is printed.
const BATCH: usize = 16;
const PLIES_SHOWN: usize = 7;

impl Puzzles {
    pub(super) fn check(
        &self,
        console: &mut Console,
        file: &Path,
        rules: Option<Variant>,
    ) -> Status {
        let mut reader = pdn_file::open_under(file, rules.as_ref())?;
        let (replayer, pool) = (Replayer::new(rules), self.threads.pool()?);
        let tablebases = self.tablebases.open()?;
        let mut sound = 0_u64;
        loop {
            let records = reader.by_ref().take(BATCH).collect::<Result<Vec<_>>>()?;
            if records.is_empty() {
                break;
            }
            let mut results = Vec::new();
            with_progress(&format!("problem {} on", records[0].number()), |progress| {
                progress.begin(records.len() as u64);
                let check = |nth: u64| {
                    let checked =
                        self.check_one(&records[nth as usize], &replayer, &tablebases, progress);
                    progress.advance(1);
                    Ok(checked)
                };
                pool.install(|| {
                    in_order(records.len() as u64, &check, &mut |_, it| {
                        results.push(it);
                        Ok(())
                    })
                })
            })?;
            for (record, result) in records.iter().zip(results) {
                match result.as_ref().is_ok_and(Soundness::is_sound) {
                    true => sound += 1,
                    false => console.fail_later(),
                }
                self.report(console, record.number(), result)?;
            }
            console.flush()?;
        }
        match reader.games_read() {
            0 => Err(reader.missing_game(None).into()),
            _ if self.json => Ok(()),
            all => writeln!(
                console,
                "\nChecked {}: {} sound.",
                count(all, "problem"),
                grouped(sound)
            ),
        }
    }

    fn check_one(
        &self,
        record: &Record,
        replayer: &Replayer,
        tablebases: &Tablebases,
        progress: &Progress,
    ) -> Result<Soundness> {
        let solution = solution_in(record, replayer)?;
        self.tablebases.check(tablebases, solution.variant())?;
        let options = CheckOptions {
            depth: self.depth.unwrap_or(CheckOptions::default().depth),
            evaluation: self.weights.evaluation(solution.variant())?,
            tablebases: tablebases.clone(),
        };
        check(&solution, &options, progress)
    }

    fn report(&self, console: &mut Console, number: u64, result: Result<Soundness>) -> Status {
        match result {
            Ok(soundness) if self.json => {
                console.json(&json::CheckedProblem::new(number, &soundness))
            }
            Ok(soundness) => write_soundness(console, number, &soundness),
            Err(error) => {
                let error = error.first().clone().within(format!("problem {number}"));
                console.report(&error);
                match self.json {
                    true => console.json(&reply::Failure::from(&error)),
                    false => Ok(()),
                }
            }
        }
    }
}

/// Gives the main line of a problem, which must be legal to its end.
pub(in crate::front::cli) fn solution_in(record: &Record, replayer: &Replayer) -> Result<Game> {
    let replay = replayer.replay(record);
    let no_position = || Diagnostic::error(Code::NoGames, "it has no position and no moves");
    match (replay.error(), replay.game()) {
        (None, Some(game)) => Ok(game.clone()),
        (Some(error), None) if error.code() == Code::VariantNotStated => Err(error
            .clone()
            .more_help("name its variant before `--check`")
            .into()),
        (error, _) => Err(Error::from(error.cloned().unwrap_or_else(no_position))),
    }
}

fn write_soundness(console: &mut Console, number: u64, soundness: &Soundness) -> Status {
    let verdict = if soundness.is_sound() {
        "sound"
    } else {
        "unsound"
    };
    let line = numbered_line_after(&soundness.position, 0, &soundness.line);
    writeln!(
        console,
        "{}",
        paragraph(&format!("Problem {number} is {verdict}: {line}"), 4)
    )?;
    for finding in &soundness.findings {
        writeln!(console, "  {}", paragraph(&describe(finding, soundness), 4))?;
    }
    Ok(())
}

fn describe(finding: &Finding, soundness: &Soundness) -> String {
    let Finding {
        flaw,
        ply,
        line,
        score,
    } = finding;
    let fails_here = |it: &Finding| (it.flaw, it.ply) == (Flaw::Fails, *ply);
    let heading = match flaw {
        Flaw::Fails => "It does not win",
        Flaw::SecondSolution | Flaw::Dual if soundness.findings.iter().any(fails_here) => {
            "But this wins"
        }
        Flaw::SecondSolution => "Second solution",
        Flaw::Dual => "Dual",
        Flaw::Unclear if line[0].as_move() == soundness.line[*ply].as_move() => "It may not win",
        Flaw::Unclear => "This may win too",
    };
    let line = numbered_line_after(
        &soundness.position,
        *ply,
        &line[..line.len().min(PLIES_SHOWN)],
    );
    format!("{heading}: {line} ({score})")
}
