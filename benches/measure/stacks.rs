//! Perft with stacks, as a share of English's speed in the same rounds.

use crate::{
    Result,
    product::{ROUNDS, measure},
};

/// Each variant and its depth. The first is the measure of the others.
const WORKLOADS: [(&str, &str); 3] = [("english", "12"), ("lasca", "18"), ("bashni", "11")];

pub fn run() -> Result {
    let mut speeds = [0.0_f64; WORKLOADS.len()];
    for _ in 0..ROUNDS {
        for (best, (variant, depth)) in speeds.iter_mut().zip(WORKLOADS) {
            let run = measure(&["perft", variant, depth, "--threads", "1", "--cache", "0"])?;
            *best = best.max(run.output.trim().parse::<f64>()? / run.seconds);
        }
    }
    println!("| variant | depth | million/s | times english |\n| --- | --: | --: | --: |");
    for (speed, (variant, depth)) in speeds.iter().zip(WORKLOADS) {
        println!(
            "| {variant} | {depth} | {:.0} | {:.2} |",
            speed / 1e6,
            speed / speeds[0]
        );
    }
    Ok(())
}
