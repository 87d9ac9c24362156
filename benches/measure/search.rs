//! Measures how many nodes the search visits in a second, from the start of each game.

use crate::{
    Result,
    product::{ROUNDS, measure},
};

const VARIANTS: [&str; 4] = ["international", "english", "frisian", "turkish"];
const SECONDS: &str = "1";
/// Holds the options of each column.
const ENGINES: [&[&str]; 3] = [&["--weights", "none"], &[], &["--threads", "2"]];

pub fn run() -> Result {
    println!("Million nodes a second.\n");
    println!("| variant | hand-crafted | built-in weights | on two threads | times one thread |");
    println!("| --- | --: | --: | --: | --: |");
    for variant in VARIANTS {
        let mut best = [0.0_f64; ENGINES.len()];
        for _ in 0..ROUNDS {
            for (best, options) in best.iter_mut().zip(ENGINES) {
                *best = best.max(million_nodes(variant, options)?);
            }
        }
        let [hand_crafted, one, two] = best;
        let gain = two / one;
        println!("| {variant} | {hand_crafted:.1} | {one:.1} | {two:.1} | {gain:.2} |");
    }
    Ok(())
}

fn million_nodes(variant: &str, options: &[&str]) -> Result<f64> {
    let run = measure(&[&["best", variant, "--time", SECONDS, "--json"], options].concat())?;
    let nodes = run.json()?["nodes"].as_f64().ok_or("no count of nodes")?;
    Ok(nodes / run.seconds / 1e6)
}
