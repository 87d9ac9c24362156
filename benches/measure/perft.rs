//! Perft's speed beside other generators, in one run. None of ours is given for a wrong count.

use clap::Args;

use crate::{
    Result,
    peers::{Peer, Speed},
    product::{Measured, ROUNDS, measure},
};

const KINGS: &str = "B:BK17,K24:W6,9,10,11,20,21,22,23,30,K31,33,37,41,42,43,44,46";
const WOLDOUBY: &str = "W:B12,13,14,16,18,19,21,23,24,26:W25,27,28,30,32,33,34,35,37,38";
const START: &str = "start";
const ONE_THREAD: &str = "--threads 1 --cache 0";
/// Each column's title, and the names that `--isa` may have for it.
const PATHS: [(&str, &[&str]); 5] = [
    ("AVX-512", &["avx512"]),
    ("AVX2", &["avx2"]),
    ("128 bits", &["sse4", "neon"]),
    ("no vectors", &["portable"]),
    ("general path", &["general"]),
];

const WORKLOADS: [Workload; 8] = [
    Workload::moves("international", "international", START, 11),
    Workload::moves("international, kings", "international", KINGS, 9),
    Workload::moves("international, Woldouby", "international", WOLDOUBY, 15),
    Workload::moves("english", "english", START, 12),
    Workload::moves("russian", "russian", START, 12),
    Workload::moves("frisian", "frisian", START, 11),
    Workload::moves("turkish", "turkish", START, 9),
    Workload::moves("canadian", "canadian", START, 10),
];

#[derive(Args, Default)]
pub struct Options {
    /// Another engine: a shell command that prints a count, with {depth} and {fen} in it
    #[arg(long, num_args = 3, value_names = ["NAME", "VARIANT", "COMMAND"])]
    peer: Vec<String>,
}

pub struct Workload {
    name: &'static str,
    pub variant: &'static str,
    pub fen: &'static str,
    pub depth: usize,
    /// `moves` or `routes`.
    pub counted: &'static str,
}

impl Workload {
    const fn moves(
        name: &'static str,
        variant: &'static str,
        fen: &'static str,
        depth: usize,
    ) -> Self {
        Self {
            name,
            variant,
            fen,
            depth,
            counted: "moves",
        }
    }

    pub fn published(&self, depth: usize) -> Result<u64> {
        let start = format!("{}\t{}\t{}\t", self.variant, self.counted, self.fen);
        let counts = include_str!("../../tests/data/published-perft.tsv")
            .lines()
            .find_map(|row| row.strip_prefix(&start));
        Ok(counts
            .and_then(|counts| counts.split(' ').nth(depth - 1))
            .ok_or("no published count")?
            .parse()?)
    }

    pub fn given_fen(&self) -> Option<&'static str> {
        Some(self.fen).filter(|&fen| fen != START)
    }

    /// `None` if the run fails, as it does for instructions that the processor lacks.
    fn run(&self, options: &str) -> Result<Option<Measured>> {
        let fen = self
            .given_fen()
            .map(|fen| format!("--fen {fen}"))
            .unwrap_or_default();
        let routes = if self.counted == "routes" {
            "--routes"
        } else {
            ""
        };
        let command = format!(
            "perft {} {} {fen} {routes} {options}",
            self.variant, self.depth
        );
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
    workload: Workload,
    /// By `PATHS`.
    own: [Option<f64>; PATHS.len()],
    peers: Vec<(&'a Peer, Result<Speed>)>,
}

impl Row<'_> {
    fn time(&mut self) -> Result {
        let leaves = self.workload.published(self.workload.depth)? as f64;
        for (best, (_, names)) in self.own.iter_mut().zip(PATHS) {
            for name in names {
                if let Some(run) = self.workload.run(&format!("{ONE_THREAD} --isa {name}"))? {
                    *best = Some(best.unwrap_or(0.0).max(leaves / run.seconds));
                }
            }
        }
        for (peer, best) in &mut self.peers {
            if let Ok(so_far) = *best {
                *best = peer
                    .speed(&self.workload)
                    .map(|speed| speed.or_faster(so_far));
            }
        }
        Ok(())
    }

    fn print(&self) {
        let speeds = self.peers.iter().filter_map(|(_, best)| best.as_ref().ok());
        let fastest_peer = speeds.map(|it| it.leaves_a_second).reduce(f64::max);
        let own = self.own.map(|speed| match (speed, fastest_peer) {
            (None, _) => "-".to_owned(),
            (Some(speed), None) => format!("{:.0}", speed / 1e6),
            (Some(speed), Some(peer)) => format!("{:.0} ({:.2})", speed / 1e6, speed / peer),
        });
        let peers = Vec::from_iter(self.peers.iter().map(|(peer, best)| match best {
            Ok(speed) => format!("{} {speed}", peer.name),
            Err(error) => format!("{}: {error}", peer.name),
        }));
        let Workload { name, depth, .. } = self.workload;
        println!(
            "| {name} | {depth} | {} | {} |",
            own.join(" | "),
            peers.join(", ")
        );
    }
}

impl Options {
    pub fn run(self) -> Result {
        let mut peers: Vec<Peer> = self.peer.chunks(3).map(Peer::new).collect();
        peers.extend(Peer::dame());
        peers.push(Peer::kish()?);
        let mut rows = WORKLOADS.map(|workload| {
            let rivals = peers.iter().filter(|peer| peer.variant == workload.variant);
            Row {
                peers: rivals.map(|peer| (peer, Ok(Speed::default()))).collect(),
                workload,
                own: [None; PATHS.len()],
            }
        });
        for round in 1..=ROUNDS {
            eprintln!("round {round} of {ROUNDS}");
            rows.iter_mut().try_for_each(Row::time)?;
        }
        println!("Million leaves a second, and in brackets times the fastest peer.\n");
        println!(
            "| workload | depth | {} | peers |",
            PATHS.map(|(title, _)| title).join(" | ")
        );
        println!("| --- | --: | --: | --: | --: | --: | --: | --- |");
        rows.iter().for_each(Row::print);
        scaling()
    }
}

fn scaling() -> Result {
    const OPTIONS: [&str; 3] = [ONE_THREAD, "--threads 2 --cache 0", "--threads 2"];
    println!(
        "\n| workload | options | seconds | times the first | peak MB |\n| --- | --- | --: | --: \
         | --: |"
    );
    for (variant, depth) in [("english", 14), ("international", 12)] {
        let workload = Workload {
            counted: "routes",
            ..Workload::moves(variant, variant, START, depth)
        };
        let mut best = OPTIONS.map(|_| (f64::INFINITY, String::new()));
        for _ in 0..ROUNDS {
            for (best, options) in best.iter_mut().zip(OPTIONS) {
                let run = workload.run(options)?.ok_or("perft failed")?;
                *best = (best.0.min(run.seconds), run.megabytes());
            }
        }
        for ((seconds, megabytes), options) in best.iter().zip(OPTIONS) {
            let gain = best[0].0 / seconds;
            println!(
                "| {variant} {depth}, routes | `{options}` | {seconds:.2} | {gain:.2} | \
                 {megabytes} |"
            );
        }
    }
    Ok(())
}
