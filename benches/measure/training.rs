//! What training gains on the hand-crafted evaluation.

use clap::Args;

use crate::{Result, engine::score, product::measure};

const VARIANTS: [&str; 9] = [
    "english",
    "turkish",
    "zamma",
    "benches/invented/crossroads.rules",
    "benches/invented/long-march.rules",
    "damone",
    "benches/invented/menagerie.rules",
    "lasca",
    "fox-and-geese",
];

#[derive(Args)]
pub struct Options {
    /// Bundled names or .rules files
    #[arg(default_values = VARIANTS)]
    variants: Vec<String>,
    /// For training each
    #[arg(long, default_value = "10m")]
    time: String,
    /// For each move of the match at equal time
    #[arg(long, default_value = "5ms")]
    move_time: String,
    /// For each match
    #[arg(long, default_value_t = 200)]
    games: u64,
}

impl Options {
    pub fn run(self) -> Result {
        println!("| variant | training games | peak MB | at equal time | at depth 4 |");
        println!("| --- | --: | --: | --- | --- |");
        for variant in &self.variants {
            let folder = tempfile::tempdir()?;
            let file = folder.path().join("trained").display().to_string();
            let trained = measure(&[
                "train",
                variant,
                "--weights",
                "none",
                "--time",
                &self.time,
                "--out",
                &file,
                "--json",
            ])?;
            let against_hand_made = |limit: &str| {
                let [ours, theirs] = [&file, "none"].map(|it| format!("{limit},weights={it}"));
                score(variant, [&ours, &theirs], self.games, 2)
            };
            println!(
                "| {variant} | {} | {} | {} | {} |",
                trained.json()?["games"],
                trained.megabytes(),
                against_hand_made(&format!("time={}", self.move_time))?,
                against_hand_made("depth=4")?
            );
        }
        Ok(())
    }
}
