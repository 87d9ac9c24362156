//! Writes a plan for another program to run, with a command for each ending.

use std::{env, path::PathBuf};

use clap::ValueEnum;

use super::TablebaseCommand;
use crate::{
    diagnostics::{Code, Diagnostic, Result, quote},
    tablebase::{Job, Plan},
};

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Runner {
    /// A Makefile, for `make -j`
    Make,
    /// A shell script that gives GNU parallel one round of jobs after another, with the script's own arguments
    Parallel,
    /// A shell script that gives each job to Slurm's `sbatch`, with the script's own arguments
    Slurm,
}

pub(super) fn script(runner: Runner, command: &TablebaseCommand, plan: &Plan) -> Result<String> {
    let commands = plan
        .jobs()
        .iter()
        .map(|job| Ok((job, command_for(command, plan, job)?)));
    let jobs = commands.collect::<Result<Vec<_>>>()?;
    match runner {
        Runner::Make => Ok(makefile(&jobs)),
        Runner::Parallel => Ok(rounds(&jobs)),
        Runner::Slurm => submissions(&jobs, command.memory >> 20),
    }
}

/// Writes the shell command that builds one ending, with the paths as they were typed.
fn command_for(command: &TablebaseCommand, plan: &Plan, job: &Job) -> Result<String> {
    let program = env::args_os()
        .next()
        .map_or_else(|| "draughtsman".into(), PathBuf::from);
    let [program, variant, folder] = [&program, &command.variant, &command.out].map(|path| {
        path.to_str()
            .ok_or_else(|| refusal(&path.to_string_lossy()))
            .and_then(quoted)
    });
    let ending = quoted(&plan.describe(job))?;
    let mut line = format!(
        "{} tablebase {} --ending {ending} --out={} --memory {}",
        program?,
        variant?,
        folder?,
        command.memory >> 20
    );
    if command.values_only {
        line += " --values-only";
    }
    if let Some(threads) = command.threads.given() {
        line += &format!(" --threads {threads}");
    }
    Ok(line)
}

/// Quotes a word for a shell. Every script here has one command on each line.
fn quoted(word: &str) -> Result<String> {
    let quoted = shlex::try_quote(word)
        .ok()
        .filter(|_| !word.contains(char::is_control));
    quoted.map(Into::into).ok_or_else(|| refusal(word))
}

fn refusal(path: &str) -> crate::Error {
    let message = format!("{} has a character that a script cannot hold", quote(path));
    Diagnostic::error(Code::Unsupported, message)
        .help("rename it")
        .into()
}

/// Writes a Makefile. Its targets are no files, since make cannot name every path, and a job that is done ends at once.
fn makefile(jobs: &[(&Job, String)]) -> String {
    let all = Vec::from_iter(jobs.iter().map(|(job, _)| job.name())).join(" ");
    let mut text = format!("ENDINGS = {all}\n.PHONY: all $(ENDINGS)\nall: $(ENDINGS)\n");
    for (job, command) in jobs {
        let needs = String::from_iter(job.needs().iter().map(|name| format!(" {name}")));
        text += &format!(
            "\n{}:{needs}\n\t{}\n",
            job.name(),
            command.replace('$', "$$")
        );
    }
    text
}

fn rounds(jobs: &[(&Job, String)]) -> String {
    let mut text = "#!/bin/sh\nset -e\n".to_owned();
    for round in 1..=jobs.iter().map(|(job, _)| job.round()).max().unwrap_or(0) {
        text += "\nparallel --halt now,fail=1 \"$@\" <<'END'\n";
        for (_, command) in jobs.iter().filter(|(job, _)| job.round() == round) {
            text += &format!("{command}\n");
        }
        text += "END\n";
    }
    text
}

fn submissions(jobs: &[(&Job, String)], megabytes: usize) -> Result<String> {
    let variable = |name: &str| format!("job_{}", name.replace('-', "_"));
    let mut text = "#!/bin/sh\nset -e\n\n".to_owned();
    for (job, command) in jobs {
        // With several clusters, sbatch puts a semicolon and the cluster's name after the job's number.
        let needs = String::from_iter(
            job.needs()
                .iter()
                .map(|name| format!(":${{{}%%;*}}", variable(name))),
        );
        let after = if needs.is_empty() {
            needs
        } else {
            format!(" --dependency=afterok{needs}")
        };
        let name = job.name();
        text += &format!(
            "{}=$(sbatch --parsable --job-name={name} --mem={megabytes}{after} \"$@\" --wrap={})\n",
            variable(&name),
            quoted(command)?
        );
    }
    Ok(text)
}
