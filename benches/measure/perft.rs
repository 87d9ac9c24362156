//! Perft's speed beside other generators, in one run. No speed is reported for a wrong count.

use clap::Args;

use crate::{
    Result,
    peers::{Kish, Peer},
    product::{Measured, ROUNDS, measure},
};

const KINGS: &str = "B:BK17,K24:W6,9,10,11,20,21,22,23,30,K31,33,37,41,42,43,44,46";
const WOLDOUBY: &str = "W:B12,13,14,16,18,19,21,23,24,26:W25,27,28,30,32,33,34,35,37,38";
const START: &str = "start";
const ONE_THREAD: &str = "--threads 1 --cache 0";
/// The instructions that the program chooses, then the others.
const INSTRUCTIONS: [&str; 3] = ["", "--isa avx2", "--isa portable"];

/// A name, a variant, a position, a depth, and the target as a multiple of kish's speed.
const WORKLOADS: [(&str, &str, &str, usize, f64); 8] = [
    ("international", "international", START, 11, 1.84),
    ("international, kings", "international", KINGS, 9, 2.22),
    ("international, Woldouby", "international", WOLDOUBY, 15, 0.92),
    ("english", "english", START, 12, 1.32),
    ("russian", "russian", START, 12, 1.37),
    ("frisian", "frisian", START, 11, 0.68),
    ("turkish", "turkish", START, 9, 1.5),
    ("canadian", "canadian", START, 10, 0.75),
];

#[derive(Args, Default)]
pub struct Options {
    /// Another engine: a shell command that prints a count, with {depth} and {fen} in it
    #[arg(long, num_args = 3, value_names = ["NAME", "VARIANT", "COMMAND"])]
    peer: Vec<String>,
}

pub struct Workload {
    pub variant: &'static str,
    pub fen: &'static str,
    pub depth: usize,
    /// `moves` or `routes`.
    pub counted: &'static str,
}

impl Workload {
    pub fn published(&self, depth: usize) -> Result<u64> {
        let start = format!("{}\t{}\t{}\t", self.variant, self.counted, self.fen);
        let counts =
            include_str!("../../tests/data/published-perft.tsv").lines().find_map(|row| row.strip_prefix(&start));
        Ok(counts.and_then(|counts| counts.split(' ').nth(depth - 1)).ok_or("no published count")?.parse()?)
    }

    pub fn given_fen(&self) -> Option<&'static str> {
        Some(self.fen).filter(|&fen| fen != START)
    }

    /// `None` if the run fails, as it does for instructions that the processor lacks.
    fn run(&self, options: &str) -> Result<Option<Measured>> {
        let fen = self.given_fen().map(|fen| format!("--fen {fen}")).unwrap_or_default();
        let routes = if self.counted == "routes" { "--routes" } else { "" };
        let command = format!("perft {} {} {fen} {routes} {options}", self.variant, self.depth);
        let expected = self.published(self.depth)?.to_string();
        match measure(&Vec::from_iter(command.split_whitespace())).ok() {
            Some(run) if run.output.trim() != expected => {
                Err(format!("`{command}` counts {}, not {expected}", run.output.trim()).into())
            }
            run => Ok(run),
        }
    }
}

/// One workload and the best speeds seen on it, in leaves a second.
struct Row<'a> {
    name: &'static str,
    workload: Workload,
    target: f64,
    /// By `INSTRUCTIONS`.
    own: [Option<f64>; 3],
    peers: Vec<(&'a Peer, Result<f64>)>,
}

impl Row<'_> {
    fn time(&mut self) -> Result {
        let leaves = self.workload.published(self.workload.depth)? as f64;
        for (best, instructions) in self.own.iter_mut().zip(INSTRUCTIONS) {
            if let Some(run) = self.workload.run(&format!("{ONE_THREAD} {instructions}"))? {
                *best = Some(best.unwrap_or(0.0).max(leaves / run.seconds));
            }
        }
        for (peer, best) in &mut self.peers {
            if let Ok(so_far) = *best {
                *best = peer.speed(&self.workload).map(|speed| speed.max(so_far));
            }
        }
        Ok(())
    }

    fn print(&self, kish: f64) -> Result {
        let in_kish = |speed: f64| format!("{:.2}", speed / kish);
        let own = self.own.map(|speed| speed.map_or("-".to_owned(), in_kish)).join(" | ");
        let peers = self.peers.iter().map(|(peer, best)| match best {
            Ok(speed) => format!("{} {}", peer.name, in_kish(*speed)),
            Err(fault) => format!("{}: {fault}", peer.name),
        });
        let (peers, millions) = (peers.collect::<Vec<_>>().join(", "), self.own[0].ok_or("perft failed")? / 1e6);
        println!("| {} | {} | {millions:.0} | {:.2} | {own} | {peers} |", self.name, self.workload.depth, self.target);
        Ok(())
    }
}

impl Options {
    pub fn run(self) -> Result {
        let peers: Vec<Peer> = self.peer.chunks(3).map(Peer::new).chain(Peer::installed()).collect();
        let mut rows = WORKLOADS.map(|(name, variant, fen, depth, target)| Row {
            name,
            workload: Workload { variant, fen, depth, counted: "moves" },
            target,
            own: [None; 3],
            peers: peers.iter().filter(|peer| peer.variant == variant).map(|peer| (peer, Ok(0.0))).collect(),
        });
        let (kish, mut kish_speed) = (Kish::build()?, 0.0_f64);
        for round in 1..=ROUNDS {
            eprintln!("round {round} of {ROUNDS}");
            kish_speed = kish_speed.max(kish.speed()?);
            rows.iter_mut().try_for_each(Row::time)?;
        }
        println!("K, the speed of kish on Turkish perft 9: {:.0} million leaves a second\n", kish_speed / 1e6);
        println!("| workload | depth | million/s | target, K | measured, K | AVX2, K | portable, K | peers, K |");
        println!("| --- | --: | --: | --: | --: | --: | --: | --- |");
        rows.iter().try_for_each(|row| row.print(kish_speed))?;
        scaling()
    }
}

fn scaling() -> Result {
    const OPTIONS: [&str; 3] = [ONE_THREAD, "--threads 2 --cache 0", "--threads 2"];
    println!("\n| workload | options | seconds | times the first | peak MB |\n| --- | --- | --: | --: | --: |");
    for (variant, depth) in [("english", 14), ("international", 12)] {
        let workload = Workload { variant, fen: START, depth, counted: "routes" };
        let mut best = OPTIONS.map(|_| (f64::INFINITY, String::new()));
        for _ in 0..ROUNDS {
            for (best, options) in best.iter_mut().zip(OPTIONS) {
                let run = workload.run(options)?.ok_or("perft failed")?;
                *best = (best.0.min(run.seconds), run.megabytes());
            }
        }
        for ((seconds, megabytes), options) in best.iter().zip(OPTIONS) {
            let gain = best[0].0 / seconds;
            println!("| {variant} {depth}, routes | `{options}` | {seconds:.2} | {gain:.2} | {megabytes} |");
        }
    }
    Ok(())
}
