//! Checks the problems of a file, and prints what is wrong with each.

use std::path::Path;

use super::Puzzles;
use crate::{
    Progress, Variant,
    diagnostics::{Code, Result, count, grouped},
    front::cli::{
        columns::paragraph,
        console::{Console, Status},
        json, pdn_file,
        progress_bar::with_progress,
    },
    jobs::in_order,
    pdn::{Record, Replay, Replayer},
    puzzles::{CheckOptions, Problem, Soundness, check},
    render::{findings_of, verdict_on},
    service::reply,
    tablebase::Tablebases,
};

/// This many problems are checked before any is printed.
const BATCH: usize = 16;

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
            let replays = Vec::from_iter(records.iter().map(|it| replayer.replay(it)));
            let mut results = Vec::new();
            with_progress(&format!("problem {} on", records[0].number()), |progress| {
                progress.begin(records.len() as u64);
                let check = |nth: u64| {
                    let checked = problem_in(&records[nth as usize], &replays[nth as usize])
                        .and_then(|it| self.check_one(&it, &tablebases, progress));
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
            for ((record, replay), result) in records.iter().zip(&replays).zip(results) {
                for warning in replay.warnings() {
                    console.report(
                        &warning
                            .clone()
                            .within(format!("problem {}", record.number())),
                    );
                }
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
        problem: &Problem,
        tablebases: &Tablebases,
        progress: &Progress,
    ) -> Result<Soundness> {
        let variant = problem.solution().variant();
        self.tablebases.check(tablebases, variant)?;
        let options = CheckOptions {
            depth: self.depth.unwrap_or(CheckOptions::default().depth),
            evaluation: self.weights.evaluation(variant)?,
            tablebases: tablebases.clone(),
        };
        check(problem, &options, progress)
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

fn problem_in(record: &Record, replay: &Replay) -> Result<Problem> {
    Problem::of_record(record, replay).map_err(|error| match error.first().code() {
        Code::VariantNotStated => {
            let error = error.first().clone();
            error.more_help("name its variant before `--check`").into()
        }
        _ => error,
    })
}

fn write_soundness(console: &mut Console, number: u64, soundness: &Soundness) -> Status {
    let verdict = format!("Problem {number} is {}", verdict_on(soundness));
    writeln!(console, "{}", paragraph(&verdict, 4))?;
    for finding in findings_of(soundness) {
        writeln!(console, "  {}", paragraph(&finding, 4))?;
    }
    Ok(())
}
