//! The `perft` command counts the leaves of the move tree.

use std::{
    io::{self, IsTerminal},
    ops::RangeInclusive,
    path::PathBuf,
};

use clap::{Args, builder::PossibleValuesParser};

use super::{
    columns,
    console::{Console, Status},
    json::Count,
    options::{Threads, megabytes},
    progress_bar::with_progress,
    start::Start,
};
use crate::{
    Position,
    diagnostics::{self, Result, grouped},
    front::input,
    jobs::Shard,
    perft::{self, MAX_DEPTH, Options, instruction_sets},
};

#[derive(Args)]
#[command(after_help = "With `--fen -`, each line of standard input is a FEN.")]
pub(super) struct Perft {
    /// A bundled name, or the path of a .rules file
    variant: PathBuf,
    /// A number of plies, or a range such as 1-9 for a table
    #[arg(value_parser = depths, allow_negative_numbers = true)]
    depth: RangeInclusive<u32>,
    #[command(flatten)]
    start: Start,
    /// Count a capture once for each order of its jumps
    #[arg(long)]
    routes: bool,
    /// Give the count under each first move
    #[arg(long)]
    divide: bool,
    #[command(flatten)]
    threads: Threads,
    /// Memory for counts already made; 0 for none
    #[arg(long, value_name = "MB", default_value = "64", value_parser = megabytes)]
    cache: usize,
    /// Count only part I of N; the parts add up to the whole
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Force one way of counting [default: the fastest that the processor has]
    #[arg(long, env = "DRAUGHTSMAN_ISA", value_name = "NAME")]
    #[arg(value_parser = ways_of_counting())]
    isa: Option<String>,
    /// Print one JSON object for each depth
    #[arg(long)]
    json: bool,
}

impl Perft {
    pub fn run(self, console: &mut Console) -> Status {
        let variant = input::variant(&self.variant)?;
        let counter = perft::Perft::new(&variant, self.options()?);
        self.start
            .for_each_game(&variant, console, self.json, |console, game| {
                if self.is_table() {
                    writeln!(
                        console,
                        "{:>5} {:>23} {:>10} {:>12}",
                        "depth", "leaves", "seconds", "million/s"
                    )?;
                }
                for depth in self.depth.clone() {
                    self.write(console, &self.count(&counter, game.position(), depth)?)?;
                    console.flush()?;
                }
                Ok(())
            })
    }

    fn options(&self) -> Result<Options> {
        let options = Options::default()
            .with_threads(self.threads.count())
            .with_cache(self.cache)
            .with_shard(self.shard.unwrap_or(Shard::WHOLE));
        let options = if self.routes {
            options.counting_routes()
        } else {
            options
        };
        let Some(name) = &self.isa else {
            return Ok(options);
        };
        options.with_instruction_set(name).map_err(|error| {
            let advice = "leave out `--isa`, and the fastest that it has is used";
            error.first().clone().help(advice).into()
        })
    }

    fn is_table(&self) -> bool {
        !self.json && self.depth.start() != self.depth.end()
    }

    fn count(&self, counter: &perft::Perft, position: &Position, depth: u32) -> Result<Count> {
        let count = if self.divide {
            Count::divided
        } else {
            Count::whole
        };
        with_progress(&format!("depth {depth}"), |progress| {
            count(counter, position, depth, progress)
        })
    }

    fn write(&self, console: &mut Console, count: &Count) -> Status {
        if self.json {
            return console.json(count);
        }
        let Count {
            depth,
            leaves,
            seconds,
            ..
        } = *count;
        let rows: Vec<_> = count
            .divide
            .iter()
            .flatten()
            .map(|branch| vec![branch.text.clone(), branch.leaves.to_string()])
            .collect();
        write!(console, "{}", columns::table(&rows, |column| column == 1))?;
        let speed = leaves as f64 / seconds.max(1e-9) / 1e6;
        if self.is_table() {
            return writeln!(
                console,
                "{depth:>5} {:>23} {seconds:>10.3} {speed:>12.1}",
                grouped(leaves)
            );
        }
        // The bare number is all that a script reads.
        writeln!(console, "{leaves}")?;
        if io::stdout().is_terminal() && !self.start.reads_input() {
            console.remark(format!(
                "{} in {seconds:.3} s: {speed:.1} million a second",
                diagnostics::count(leaves, "leaf")
            ));
        }
        Ok(())
    }
}

fn ways_of_counting() -> PossibleValuesParser {
    PossibleValuesParser::new(instruction_sets())
}

fn depths(text: &str) -> Result<RangeInclusive<u32>, String> {
    let plain = text.replace("..", "-").replace('–', "-");
    let (first, last) = plain.split_once('-').unwrap_or((&plain, &plain));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first), Ok(last @ ..=MAX_DEPTH)) if first <= last => Ok(first..=last),
        _ => Err(format!(
            "write a depth from 0 to the limit of {MAX_DEPTH}, or a rising range such as 1-9"
        )),
    }
}
