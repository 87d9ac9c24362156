//! The `verify` command holds another program's move generator to a variant's rules.

use std::{path::PathBuf, time::Duration};

use clap::{Args, value_parser};

use super::{
    columns::{paragraph, table},
    console::{Console, Status},
    json,
    options::duration,
    progress_bar::with_progress,
};
use crate::{
    Progress, Side, Variant,
    diagnostics::{Code, Diagnostic, Result, count, grouped, printable},
    front::{
        input,
        subprocess::{CommandLine, Framing, Link, Log, Process},
    },
    verify::{Disagreement, Options, Report, verify},
};

/// No more than this many wrong moves of each sort are listed.
const MOST_LISTED: usize = 12;

#[derive(Args)]
pub(super) struct Verify {
    /// A bundled name, or the path of a .rules file
    variant: PathBuf,
    /// The generator, such as "python3 moves.py". For each FEN that it reads, it writes a line with
    /// the FEN after each legal move, or with their number
    #[arg(required = true, value_name = "COMMAND")]
    command: Vec<String>,
    /// How many positions to ask about
    #[arg(long, value_name = "N", default_value_t = Options::default().positions as u32)]
    #[arg(value_parser = value_parser!(u32).range(1..=1_000_000))]
    positions: u32,
    /// Number the squares in the FENs that are sent [default: algebraic squares]
    #[arg(long)]
    numeric: bool,
    /// Wait this long for each answer
    #[arg(long, value_name = "SECONDS", value_parser = duration, default_value = "10")]
    timeout: Duration,
    /// The same seed gives the same positions
    #[arg(long, value_name = "N", default_value_t = Options::default().seed)]
    seed: u64,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

impl Verify {
    pub fn run(self, console: &mut Console) -> Status {
        let variant = input::variant(&self.variant)?;
        let report = with_progress("verifying", |progress| self.examine(&variant, progress))?;
        if report.disagreement.is_some() {
            console.fail_later();
        }
        match &report.disagreement {
            _ if self.json => console.json(&json::Verified::new(&report)?),
            Some(disagreement) => write_disagreement(console, report.positions, disagreement),
            None => write_agreement(console, &variant, &report),
        }
    }

    fn examine(&self, variant: &Variant, progress: &Progress) -> Result<Report> {
        let command = CommandLine::of_arguments(&self.command)
            .map_err(|why| Diagnostic::error(Code::EngineFailed, format!("bad command: {why}")))?;
        let log = Log::default();
        let (mut process, input, output) = Process::start(&command, &log)?;
        let mut link = Link::new(output, input, Framing::LongLines, &log);
        let generator = |fen: &str| {
            link.send(fen);
            let line = link.wait_for(self.timeout, progress, |line| Some(line.to_owned()));
            line.map_err(|silence| silence.foul("answer", Some(&mut process)))
        };
        let options = Options {
            positions: self.positions as usize,
            seed: self.seed,
            is_numeric: self.numeric,
        };
        let report = verify(variant, generator, &options, progress);
        link.close();
        report
    }
}

fn write_agreement(console: &mut Console, variant: &Variant, report: &Report) -> Status {
    let mut text = format!(
        "The generator agrees with {} in {}.",
        printable(variant.name()),
        count(report.positions, "position")
    );
    if report.has_only_counts {
        text += " It gave only numbers of moves, so what the moves do, such as crowning, is not checked.";
    }
    writeln!(console, "{}", paragraph(&text, 0))
}

fn write_disagreement(console: &mut Console, nth: usize, found: &Disagreement) -> Status {
    let position = &found.position;
    writeln!(
        console,
        "The generator disagrees in position {}. Cut down, that is:\n",
        grouped(nth)
    )?;
    console.board(position, None, Side::White)?;
    writeln!(console, "\n{}", position.written_fen())?;

    if let Some(given) = found.count {
        let legal = position.routes()?;
        let texts = Vec::from_iter(legal.iter().map(ToString::to_string)).join(" ");
        let (given, legal) = (count(given, "move"), grouped(legal.len()));
        writeln!(console, "It counts {given}, and the rules allow {legal}.")?;
        if !texts.is_empty() {
            writeln!(console, "  {}", paragraph(&texts, 2))?;
        }
    }
    let missing = found.missing.iter();
    let missing = missing.map(|it| {
        vec![
            it.position_after().written_fen(),
            format!("after {it}{}", it.effect_clause()),
        ]
    });
    write_list(console, "It leaves out:", missing.collect())?;
    let as_sent = |fen: &String| match position.variant().position(fen) {
        Ok(read) if read.fen() == *fen => read.written_fen(),
        _ => fen.clone(),
    };
    let extra = found.extra.iter().map(|fen| vec![as_sent(fen)]);
    write_list(
        console,
        "It gives these, which no legal move leads to:",
        extra.collect(),
    )?;
    writeln!(console, "\n{}", paragraph(&found.explanation, 0))
}

fn write_list(console: &mut Console, heading: &str, mut rows: Vec<Vec<String>>) -> Status {
    if rows.is_empty() {
        return Ok(());
    }
    if rows.len() > MOST_LISTED {
        let more = rows.drain(MOST_LISTED - 1..).count();
        rows.push(vec![format!("and {more} more")]);
    }
    writeln!(console, "{heading}")?;
    let lines = table(&rows, |_| false);
    lines
        .lines()
        .try_for_each(|line| writeln!(console, "  {line}"))
}
