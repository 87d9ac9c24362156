//! `solve` on whole games: some small ones, or English and International on any board.

use std::fs;

use clap::Args;

use crate::{Result, product::measure};

/// A name, and what the file extends and changes.
const SMALL_GAMES: [(&str, &str); 8] = [
    (
        "a race on 6 x 6",
        "english; board 6 x 6 checkered; setup rows 1-2; first white; goal first-king",
    ),
    (
        "English 4 x 6",
        "english; board 4 x 6 checkered; setup rows 1-2",
    ),
    (
        "English 5 x 5",
        "english; board 5 x 5 checkered; setup rows 1-2",
    ),
    (
        "German 5 x 5",
        "german; board 5 x 5 checkered; setup rows 1-2",
    ),
    (
        "giveaway 4 x 6",
        "english; board 4 x 6 checkered; setup rows 1-2; goal giveaway",
    ),
    (
        "Turkish 3 x 5",
        "turkish; board 3 x 5 plain; setup rows 1; draw { ending none }",
    ),
    (
        "stacks on 5 x 4",
        "english; board 5 x 4 checkered; setup rows 1; capture { prisoners stacked }",
    ),
    ("Fox and Hounds", "fox-and-hounds"),
];

#[derive(Args)]
pub struct Options {
    /// Boards for English and International, such as 5x6 [default: the small games]
    boards: Vec<String>,
    /// For each game
    #[arg(long, default_value = "10m")]
    time: String,
    /// In MB
    #[arg(long, default_value = "8000")]
    memory: String,
}

impl Options {
    pub fn run(self) -> Result {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("game.rules").display().to_string();
        println!("| game | first player | plies | first moves proved | seconds | peak MB |");
        println!("| --- | --- | --: | --: | --: | --: |");
        for (name, rules) in self.games()? {
            fs::write(&path, format!("variant \"Small\"; extends {rules}"))?;
            let limits = [
                "--time",
                &self.time,
                "--memory",
                &self.memory,
                "--threads",
                "1",
            ];
            let run = measure(&[&["solve", &path, "--json"], &limits[..]].concat())?;
            let answer = run.json()?;
            let plies = match answer["is_shortest"].as_bool() {
                Some(true) => answer["plies"].to_string(),
                Some(false) => format!("{} at most", answer["plies"]),
                None => String::new(),
            };
            let moves = answer["moves"].as_array().ok_or("no moves")?;
            let proved = moves.iter().filter(|it| it["value"] != "unknown").count();
            println!(
                "| {name} | {} | {plies} | {proved} of {} | {:.1} | {} |",
                answer["value"].as_str().unwrap_or_default(),
                moves.len(),
                run.seconds,
                run.megabytes()
            );
        }
        Ok(())
    }

    fn games(&self) -> Result<Vec<(String, String)>> {
        if self.boards.is_empty() {
            return Ok(SMALL_GAMES
                .map(|(name, rules)| (name.to_owned(), rules.to_owned()))
                .into());
        }
        let mut games = Vec::new();
        for parent in ["english", "international"] {
            for board in &self.boards {
                let (_, height) = board.split_once('x').ok_or("write a board such as 5x6")?;
                // Two rows stay empty between the sides, or one if the height is odd.
                let rows = height.parse::<u8>()?.saturating_sub(1) / 2;
                let rules = format!("{parent}; board {board} checkered; setup rows 1-{rows}");
                games.push((format!("{parent} {board}"), rules));
            }
        }
        Ok(games)
    }
}
