//! Looks for cliffs: every variant's speed as a share of International's.

use std::time::Instant;

use clap::Args;
use draughtsman::Variant;

use crate::{Result, product::ROUNDS};

const LONG_ENOUGH_SECONDS: f64 = 0.25;

#[derive(Args)]
pub struct Options {
    /// Rule files to measure as well
    files: Vec<String>,
}

/// A count from a variant's start that is long enough to time.
struct Sample {
    depth: u32,
    leaves: f64,
    /// Leaves for each position of the last ply. Speed follows it, since those leaves are counted
    /// together.
    branching: f64,
    /// The best time so far.
    seconds: f64,
}

impl Sample {
    /// `None` if the game runs out before it can be timed.
    fn of(variant: &Variant) -> Result<Option<Self>> {
        let mut before = 1.0;
        for depth in 1..=64 {
            let (leaves, seconds) = timed_count(variant, depth)?;
            if leaves == 0.0 {
                break;
            } else if seconds > LONG_ENOUGH_SECONDS {
                return Ok(Some(Self {
                    depth,
                    leaves,
                    branching: leaves / before,
                    seconds,
                }));
            }
            before = leaves;
        }
        Ok(None)
    }

    fn speed(&self) -> f64 {
        self.leaves / self.seconds
    }
}

/// The leaves, and the seconds that they took.
fn timed_count(variant: &Variant, depth: u32) -> Result<(f64, f64)> {
    let started = Instant::now();
    let leaves = variant.start().perft(depth)?;
    Ok((leaves as f64, started.elapsed().as_secs_f64()))
}

struct Row {
    name: String,
    variant: Variant,
    load_seconds: f64,
    sample: Option<Sample>,
}

impl Row {
    fn new(name: &str, load: impl FnOnce() -> Result<Variant>) -> Result<Self> {
        let started = Instant::now();
        let variant = load()?;
        Ok(Self {
            name: name.to_owned(),
            load_seconds: started.elapsed().as_secs_f64(),
            sample: Sample::of(&variant)?,
            variant,
        })
    }

    fn time_again(&mut self) -> Result {
        if let Some(sample) = &mut self.sample {
            let (_, seconds) = timed_count(&self.variant, sample.depth)?;
            sample.seconds = sample.seconds.min(seconds);
        }
        Ok(())
    }

    fn print(&self, standard_speed: f64) {
        let (name, load) = (&self.name, self.load_seconds * 1e3);
        match &self.sample {
            Some(sample) => println!(
                "| {name} | {load:.1} | {} | {:.1} | {:.0} | {:.2} |",
                sample.depth,
                sample.branching,
                sample.speed() / 1e6,
                sample.speed() / standard_speed
            ),
            None => println!("| {name} | {load:.1} | the game runs out | | | |"),
        }
    }
}

impl Options {
    pub fn run(self) -> Result {
        let mut rows = Vec::new();
        for name in Variant::bundled_names() {
            rows.push(Row::new(name, || Ok(Variant::bundled(name)?))?);
        }
        for file in &self.files {
            rows.push(Row::new(file, || Ok(Variant::open(file)?))?);
        }
        // Finding the depths was the first round.
        for _ in 1..ROUNDS {
            rows.iter_mut().try_for_each(Row::time_again)?;
        }
        let standard = rows.iter().find(|row| row.name == "international");
        let standard = standard.and_then(|row| row.sample.as_ref());
        let standard_speed = standard.ok_or("no count for International")?.speed();
        println!(
            "| variant | load, ms | depth | branching | million/s | times international |\n| --- \
             | --: | --: | --: | --: | --: |"
        );
        rows.iter().for_each(|row| row.print(standard_speed));
        Ok(())
    }
}
