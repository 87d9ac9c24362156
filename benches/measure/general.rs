//! The speed of the general path: in perft beside the batch path, and in random games.

use std::time::Instant;

use draughtsman::{Game, Variant};

use crate::{
    Result,
    product::{ROUNDS, measure},
};

/// Each variant that is counted, and its depth.
const WORKLOADS: [(&str, &str); 5] = [
    ("international", "10"),
    ("english", "11"),
    ("russian", "11"),
    ("turkish", "8"),
    ("canadian", "9"),
];
const GAMES: u32 = 50_000;
/// `match` stops a game here too.
pub const MAX_PLIES: usize = 400;

pub fn run() -> Result {
    println!("| variant | depth | general | batch | general / batch |");
    println!("| --- | --: | --: | --: | --: |");
    for (variant, depth) in WORKLOADS {
        let (mut general, mut batch) = (0.0_f64, 0.0_f64);
        for _ in 0..ROUNDS {
            general = general.max(million_leaves(variant, depth, &["--isa", "general"])?);
            batch = batch.max(million_leaves(variant, depth, &[])?);
        }
        let ratio = general / batch;
        println!("| {variant} | {depth} | {general:.0} | {batch:.0} | {ratio:.2} |");
    }

    let (mut library, mut command) = (0.0_f64, 0.0_f64);
    for _ in 0..ROUNDS {
        library = library.max(f64::from(GAMES) / seconds_in_the_library()?);
        command = command.max(f64::from(GAMES) / seconds_in_match()?);
    }
    println!(
        "\nRandom games of English a second: {library:.0} through `Game`, and {command:.0} in \
         `match` ({:.2}).",
        library / command
    );
    Ok(())
}

/// Gives perft's speed on one thread, in million leaves a second.
pub fn million_leaves(variant: &str, depth: &str, options: &[&str]) -> Result<f64> {
    let command = ["perft", variant, depth, "--threads", "1", "--cache", "0"];
    let run = measure(&[&command, options].concat())?;
    Ok(run.output.trim().parse::<f64>()? / run.seconds / 1e6)
}

fn seconds_in_the_library() -> Result<f64> {
    let variant = Variant::bundled("english")?;
    let mut random = fastrand::Rng::with_seed(1);
    let started = Instant::now();
    for _ in 0..GAMES {
        let mut game = Game::new(variant.start());
        while game.outcome().is_none() && game.moves().len() < MAX_PLIES {
            let moves = game.position().moves()?;
            game.play(&moves[random.usize(..moves.len())])?;
        }
    }
    Ok(started.elapsed().as_secs_f64())
}

fn seconds_in_match() -> Result<f64> {
    let command = format!("match english random random --games {GAMES} --opening 0 --threads 1");
    Ok(measure(&Vec::from_iter(command.split(' ')))?.seconds)
}
