//! `solve` on some endings, and `diff` over every pair of bundled variants.

use std::collections::BTreeMap;

use draughtsman::Variant;

use crate::{Result, product::measure};

/// A variant and its material.
const ENDINGS: [(&str, &str); 7] = [
    ("english", "2 men vs 2 men"),
    ("russian", "2 men vs 2 men"),
    ("thai", "3 men vs 1 man"),
    ("poddavki", "2 men vs 2 men"),
    ("international", "3 kings vs 2 kings"),
    ("killer", "3 kings vs 2 kings"),
    ("frisian", "3 kings vs 2 kings"),
];

pub fn run() -> Result {
    println!("| ending | positions solved | seconds | peak MB |\n| --- | --: | --: | --: |");
    for (variant, material) in ENDINGS {
        let run = measure(&["solve", variant, material, "--json"])?;
        let positions = &run.json()?["positions_solved"];
        println!(
            "| {variant}, {material} | {positions} | {:.1} | {} |",
            run.seconds,
            run.megabytes()
        );
    }

    let names: Vec<&str> = Variant::bundled_names().collect();
    let mut findings: BTreeMap<String, (usize, f64, String)> = BTreeMap::new();
    for (index, a) in names.iter().enumerate() {
        for b in &names[index + 1..] {
            let run = measure(&["diff", a, b, "--json"])?;
            let (pairs, slowest, pair) = findings
                .entry(
                    run.json()?["finding"]
                        .as_str()
                        .unwrap_or_default()
                        .to_owned(),
                )
                .or_default();
            *pairs += 1;
            if run.seconds > *slowest {
                (*slowest, *pair) = (run.seconds, format!("{a}, {b}"));
            }
        }
    }
    println!(
        "\n| diff finds | pairs | slowest, seconds | slowest pair |\n| --- | --: | --: | --- |"
    );
    findings
        .iter()
        .for_each(|(finding, (pairs, slowest, pair))| {
            println!("| {finding} | {pairs} | {slowest:.2} | {pair} |")
        });
    Ok(())
}
