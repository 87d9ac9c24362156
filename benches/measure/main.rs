//! The figures of `docs/performance.md`: `cargo bench -- perft`, and so on.

mod analysis;
mod engine;
mod general;
mod pdn;
mod peers;
mod perft;
mod product;
mod search;
mod stacks;
mod survey;
mod tablebases;
mod training;
mod whole_games;
mod wider;

use clap::{Parser, Subcommand};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

#[derive(Parser)]
#[command(bin_name = "cargo bench --")]
struct Arguments {
    #[command(subcommand)]
    benchmark: Option<Benchmark>,
    /// Cargo passes this
    #[arg(long, global = true, hide = true)]
    bench: bool,
}

#[derive(Subcommand)]
enum Benchmark {
    /// Perft beside its peers, then with threads and the cache (the default)
    Perft(perft::Options),
    /// The general path beside the batch path, and random games through the library
    General,
    /// Perft and loading for every bundled variant
    Survey(survey::Options),
    /// Perft for Lasca and Bashni, beside English
    Stacks,
    /// Perft and random games for Sholo Guti, Fanorona and others, beside English
    Wider,
    /// Replay a 100 MB file
    Pdn,
    /// Solve on endings, and diff
    Analysis,
    /// Solve on whole games
    Solve(whole_games::Options),
    /// Build tablebases, probe them, win with them, and solve English on 6 x 6
    Tablebases(tablebases::Options),
    /// The nodes that the search visits in a second, with each evaluation and on two threads
    Search,
    /// The engine at depth 6 against random moves and against depth 2
    Ladder(engine::Ladder),
    /// The engine against another that speaks Hub or DXP
    Match(engine::Match),
    /// Train, then play the hand-crafted evaluation at equal time and at equal depth
    Train(training::Options),
}

fn main() -> Result {
    let arguments = Arguments::parse();
    // `cargo test --all-targets` runs this too, without the flag.
    if !arguments.bench {
        return Ok(());
    }
    match arguments
        .benchmark
        .unwrap_or(Benchmark::Perft(perft::Options::default()))
    {
        Benchmark::Perft(options) => options.run(),
        Benchmark::General => general::run(),
        Benchmark::Survey(options) => options.run(),
        Benchmark::Stacks => stacks::run(),
        Benchmark::Wider => wider::run(),
        Benchmark::Pdn => pdn::run(),
        Benchmark::Analysis => analysis::run(),
        Benchmark::Solve(options) => options.run(),
        Benchmark::Tablebases(options) => options.run(),
        Benchmark::Search => search::run(),
        Benchmark::Ladder(options) => options.run(),
        Benchmark::Match(options) => options.run(),
        Benchmark::Train(options) => options.run(),
    }
}
