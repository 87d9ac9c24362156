//! The engine's strength, as `match` measures it.

use clap::Args;
use draughtsman::Variant;

use crate::{Result, product::measure};

#[derive(Args)]
pub struct Ladder {
    /// Bundled variants [default: all]
    variants: Vec<String>,
    #[arg(long, default_value_t = 100)]
    games: u64,
}

#[derive(Args)]
pub struct Match {
    /// The other engine, as `match` takes it; a bare command speaks Hub
    #[arg(default_value = "dame hub")]
    opponent: String,
    /// This engine, as `match` takes it
    #[arg(long, default_value = "time=100ms")]
    player: String,
    #[arg(long, default_value = "international")]
    variant: String,
    #[arg(long, default_value_t = 200)]
    games: u64,
    /// Chooses the openings
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Ladder {
    pub fn run(self) -> Result {
        println!("| variant | against random | against depth 2 |\n| --- | --- | --- |");
        for name in Variant::bundled_names()
            .filter(|name| self.variants.is_empty() || self.variants.iter().any(|it| it == name))
        {
            let against = |opponent| score(name, ["depth=6", opponent], self.games, 1);
            println!(
                "| {name} | {} | {} |",
                against("random")?,
                against("depth=2")?
            );
        }
        Ok(())
    }
}

impl Match {
    pub fn run(self) -> Result {
        let opponent = match self.opponent.contains('=') {
            true => self.opponent,
            false => format!("hub={}", self.opponent),
        };
        let score = score(
            &self.variant,
            [&self.player, &opponent],
            self.games,
            self.seed,
        )?;
        println!(
            "{}, `{}` against `{opponent}`: {score}",
            self.variant, self.player
        );
        Ok(())
    }
}

/// The first player's, with its 95% interval and its results.
pub fn score(variant: &str, [first, second]: [&str; 2], games: u64, seed: u64) -> Result<String> {
    let [games, seed] = [games, seed].map(|number| number.to_string());
    let arguments = [
        "match", variant, first, second, "--games", &games, "--seed", &seed, "--json",
    ];
    let found = measure(&arguments)?.json()?;
    let [value, low, high] = ["value", "low", "high"]
        .map(|key| 100.0 * found["score"][key].as_f64().unwrap_or(f64::NAN));
    let [wins, draws, losses] = ["wins", "draws", "losses"].map(|key| &found[key]);
    let mut text = format!("{value:.1}% ({low:.1} to {high:.1}), +{wins} ={draws} -{losses}");
    if let Some(forfeits) = found["forfeits"].as_array().filter(|it| !it.is_empty()) {
        text += &format!(", {} by forfeit", forfeits.len());
    }
    Ok(text)
}
