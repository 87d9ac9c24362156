//! Looks for cliffs: every variant's speed as a share of International's.

use std::time::Instant;

use clap::Args;
use draughtsman::Variant;

use crate::Result;

const LONG_ENOUGH_SECONDS: f64 = 0.25;

#[derive(Args)]
pub struct Options {
    /// Rule files to measure as well
    files: Vec<String>,
}

struct Sample {
    depth: u32,
    speed: f64,
    /// Leaves for each position of the last ply. Speed follows it, since those leaves are counted
    /// together.
    branching: f64,
}

/// `None` if the game runs out before it can be timed.
fn sample(variant: &Variant) -> Result<Option<Sample>> {
    let mut before = 1.0;
    for depth in 1..=64 {
        let started = Instant::now();
        let leaves = variant.start().perft(depth)? as f64;
        let seconds = started.elapsed().as_secs_f64();
        if leaves == 0.0 {
            break;
        } else if seconds > LONG_ENOUGH_SECONDS {
            return Ok(Some(Sample {
                depth,
                speed: leaves / seconds,
                branching: leaves / before,
            }));
        }
        before = leaves;
    }
    Ok(None)
}

impl Options {
    pub fn run(self) -> Result {
        let standard = sample(&Variant::bundled("international")?)?
            .ok_or("no count")?
            .speed;
        println!(
            "| variant | load, ms | depth | branching | million/s | times international |\n| --- \
             | --: | --: | --: | --: | --: |"
        );
        let others = Variant::bundled_names().filter(|&name| name != "international");
        for name in &others
            .map(str::to_owned)
            .chain(self.files.clone())
            .collect::<Vec<_>>()
        {
            let started = Instant::now();
            let variant = if self.files.contains(name) {
                Variant::open(name)
            } else {
                Variant::bundled(name)
            }?;
            let load = started.elapsed().as_secs_f64() * 1e3;
            match sample(&variant)? {
                Some(Sample {
                    depth,
                    speed,
                    branching,
                }) => {
                    println!(
                        "| {name} | {load:.1} | {depth} | {branching:.1} | {:.0} | {:.2} |",
                        speed / 1e6,
                        speed / standard
                    );
                }
                None => println!("| {name} | {load:.1} | the game runs out | | | |"),
            }
        }
        Ok(())
    }
}
