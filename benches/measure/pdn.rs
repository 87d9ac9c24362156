//! Replays a large file of engine games.

use std::fs;

use crate::{
    Result,
    product::{ROUNDS, measure},
};

const BYTES: usize = 100_000_000;
const DISTINCT_GAMES: usize = 1000;

pub fn run() -> Result {
    println!(
        "| variant | MB | games | plies a game | games/s | peak MB |\n| --- | --: | --: | --: | \
         --: | --: |"
    );
    for variant in ["international", "russian", "english"] {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("games.pdn").display().to_string();
        let games = DISTINCT_GAMES.to_string();
        let plies = measure(&[
            "selfplay", variant, "--games", &games, "--depth", "2", "--pdn", &path, "--json",
        ])?
        .json()?["mean_plies"]
            .as_f64();
        let text = fs::read(&path)?;
        let copies = BYTES.div_ceil(text.len());
        fs::write(&path, text.repeat(copies))?;

        let runs = (0..ROUNDS)
            .map(|_| measure(&["replay", &path]))
            .collect::<Result<Vec<_>>>()?;
        let run = runs
            .into_iter()
            .min_by(|a, b| a.seconds.total_cmp(&b.seconds))
            .ok_or("no run")?;
        let games = copies * DISTINCT_GAMES;
        if !run
            .output
            .replace(',', "")
            .starts_with(&format!("Replayed {games} games"))
        {
            return Err(run.output.into());
        }
        let speed = games as f64 / run.seconds;
        let megabytes = copies * text.len() / 1_000_000;
        let plies = plies.unwrap_or_default();
        println!(
            "| {variant} | {megabytes} | {games} | {plies:.0} | {speed:.0} | {} |",
            run.megabytes()
        );
    }
    Ok(())
}
