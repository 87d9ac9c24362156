//! Perft's speed beside other generators, in one run. No speed is reported for a wrong count.

use clap::Args;

use crate::{
    Result,
    peers::{Kish, Peer},
    product::{Measured, measure},
};

const KINGS: &str = "B:BK17,K24:W6,9,10,11,20,21,22,23,30,K31,33,37,41,42,43,44,46";
const WOLDOUBY: &str = "W:B12,13,14,16,18,19,21,23,24,26:W25,27,28,30,32,33,34,35,37,38";
const START: &str = "start";
/// The best of this many runs counts, since noise only ever slows one.
const RUNS: usize = 3;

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
    fn fastest(&self, options: &str) -> Result<Option<Measured>> {
        let fen = self.given_fen().map(|fen| format!("--fen {fen}")).unwrap_or_default();
        let routes = if self.counted == "routes" { "--routes" } else { "" };
        let command = format!("perft {} {} {fen} {routes} {options}", self.variant, self.depth);
        let runs: Vec<Measured> =
            (0..RUNS).flat_map(|_| measure(&Vec::from_iter(command.split_whitespace()))).collect();
        let expected = self.published(self.depth)?.to_string();
        if let Some(wrong) = runs.iter().find(|run| run.output.trim() != expected) {
            return Err(format!("`{command}` counts {}, not {expected}", wrong.output.trim()).into());
        }
        Ok(runs.into_iter().min_by(|one, other| one.seconds.total_cmp(&other.seconds)))
    }

    fn speed(&self, options: &str) -> Result<Option<f64>> {
        let leaves = self.published(self.depth)? as f64;
        Ok(self.fastest(options)?.map(|run| leaves / run.seconds))
    }
}

impl Options {
    pub fn run(self) -> Result {
        let peers: Vec<Peer> = self.peer.chunks(3).map(Peer::new).chain(Peer::installed()).collect();
        let kish = Kish::build()?.speed(RUNS)?;
        println!("K, the speed of kish on Turkish perft 9: {:.0} million leaves a second\n", kish / 1e6);
        println!(
            "| workload | depth | million/s | times K | target | AVX2, times K | portable, times K | times each peer |"
        );
        println!("| --- | --: | --: | --: | --: | --: | --: | --- |");
        for (name, variant, fen, depth, target) in WORKLOADS {
            let workload = Workload { variant, fen, depth, counted: "moves" };
            let speed = workload.speed("--threads 1 --cache 0")?.ok_or("perft failed")?;
            let forced = |isa| -> Result<String> {
                let speed = workload.speed(&format!("--threads 1 --cache 0 --isa {isa}"))?;
                Ok(speed.map_or("-".to_owned(), |speed| format!("{:.2}", speed / kish)))
            };
            let (avx2, portable) = (forced("avx2")?, forced("portable")?);
            let ratios = peers.iter().filter(|peer| peer.variant == variant).map(|peer| match peer.speed(&workload) {
                Ok(theirs) => format!("{} {:.1}", peer.name, speed / theirs),
                Err(fault) => format!("{}: {fault}", peer.name),
            });
            let ratios = ratios.collect::<Vec<_>>().join(", ");
            println!(
                "| {name} | {depth} | {:.0} | {:.2} | {target:.2} | {avx2} | {portable} | {ratios} |",
                speed / 1e6,
                speed / kish
            );
        }
        scaling()
    }
}

fn scaling() -> Result {
    println!("\n| workload | options | seconds | times the first | peak MB |\n| --- | --- | --: | --: | --: |");
    for (variant, depth) in [("english", 14), ("international", 12)] {
        let workload = Workload { variant, fen: START, depth, counted: "routes" };
        let mut first = None;
        for options in ["--threads 1 --cache 0", "--threads 2 --cache 0", "--threads 2"] {
            let run = workload.fastest(options)?.ok_or("perft failed")?;
            let gain = *first.get_or_insert(run.seconds) / run.seconds;
            println!(
                "| {variant} {depth}, routes | `{options}` | {:.2} | {gain:.2} | {} |",
                run.seconds,
                run.megabytes()
            );
        }
    }
    Ok(())
}
