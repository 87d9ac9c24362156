//! Tablebases: how fast they are built, how small they are, what a probe costs, and what they win.

use std::{
    cmp::Reverse,
    fs,
    hint::black_box,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use clap::{Args, ValueEnum};
use draughtsman::{
    Game, Piece, Position, Progress, Side, Variant,
    engine::{self, Engine, Limits},
    tablebase::{self, Plan, Prober, Tablebases, Wdl},
};
use serde_json::Value;

use crate::{
    Result,
    product::{BINARY, Measured, ROUNDS, measure, measure_program},
};

/// Each has a variant, the pieces that are built, and an ending for `solve`, which must fit in memory.
const BUILDS: [(&str, &str, &str); 3] = [
    ("international", "4", "2 men vs 2 men"),
    ("international", "5", "2 kings and 1 man vs 2 kings"),
    ("english", "6", "3 kings vs 2 kings and 1 man"),
];
const MEMORY: &str = "4000";
/// The first has several counts at once, and the second has one that many wins come near.
const COUNTED_RULES: [&str; 2] = ["international-fmjd", "international"];
const GAMES: usize = 100;
const RANDOM_POSITIONS: usize = 100_000;

#[derive(Args)]
pub struct Options {
    /// What to measure [default: all]
    parts: Vec<Part>,
    /// Another build of the program, whose `solve` the speed is held against [default: this one]
    #[arg(long, value_name = "PROGRAM")]
    baseline: Option<String>,
    /// Keep the files that `probe`, `wins` and `proof` need in this folder, for the next run
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    /// The time for the proof
    #[arg(long, default_value = "10m")]
    time: String,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Build,
    Probe,
    Wins,
    Proof,
}

impl Options {
    pub fn run(self) -> Result {
        let scratch = tempfile::tempdir()?;
        let folder = self.keep.as_deref().unwrap_or(scratch.path());
        let is_wanted = |part: &&Part| self.parts.is_empty() || self.parts.contains(part);
        for part in Part::value_variants().iter().filter(is_wanted) {
            match part {
                Part::Build => self.build(scratch.path())?,
                Part::Probe => probe(folder)?,
                Part::Wins => COUNTED_RULES
                    .iter()
                    .try_for_each(|name| wins(name, folder))?,
                Part::Proof => self.proof(scratch.path(), folder)?,
            }
        }
        Ok(())
    }

    fn build(&self, scratch: &Path) -> Result {
        println!(
            "| endings | solved | answered for | seconds | peak MB | values, MB | distances, MB | `solve`, a second | times `solve`: solved | answered for |"
        );
        println!("| --- |{}", " --: |".repeat(9));
        for (name, pieces, ending) in BUILDS {
            // With no counts, `solve` spends nothing on checking its wins against them.
            let rules = scratch.join("uncounted.rules").display().to_string();
            fs::write(
                &rules,
                format!("variant \"Uncounted\"; extends {name}; draw {{ no-progress none }}"),
            )?;
            let program = self.baseline.as_deref().unwrap_or(BINARY);
            let baseline = measure_program(
                program,
                &["solve", &rules, ending, "--json", "--memory", MEMORY],
            )?;
            let its_speed = baseline.json()?["positions_solved"]
                .as_f64()
                .ok_or("no count")?
                / baseline.seconds;

            let run = built(name, pieces, tempfile::tempdir()?.path())?;
            let endings: serde_json::Result<Vec<Value>> =
                run.output.lines().map(serde_json::from_str).collect();
            let endings = endings?;
            let [solved, answered, values, distances] = [
                "positions_solved",
                "positions",
                "value_bytes",
                "distance_bytes",
            ]
            .map(|key| {
                endings
                    .iter()
                    .filter_map(|it| it[key].as_f64())
                    .sum::<f64>()
                    / 1e6
            });
            let [ratio_solved, ratio_answered] =
                [solved, answered].map(|it| it * 1e6 / run.seconds / its_speed);
            println!(
                "| {name} to {pieces} | {solved:.0} M | {answered:.0} M | {:.1} | {} | {values:.2} | {distances:.2} | {:.1} M | {ratio_solved:.1} | {ratio_answered:.1} |",
                run.seconds,
                run.megabytes(),
                its_speed / 1e6
            );
        }
        Ok(())
    }

    fn proof(&self, scratch: &Path, folder: &Path) -> Result {
        let rules = scratch.join("six.rules").display().to_string();
        fs::write(
            &rules,
            "variant \"English 6 x 6\"; extends english; board 6 x 6 checkered; setup rows 1-2",
        )?;
        let build = built(&rules, "8", folder)?;
        println!(
            "English 6 x 6 to 8 pieces: {:.0} seconds, {} MB",
            build.seconds,
            build.megabytes()
        );
        let folder = folder.display().to_string();
        let run = measure(&[
            "solve",
            &rules,
            "--tablebases",
            &folder,
            "--time",
            &self.time,
            "--memory",
            MEMORY,
            "--json",
        ])?;
        let answer = run.json()?;
        let moves = answer["moves"].as_array().ok_or("no moves")?.iter();
        let moves = Vec::from_iter(
            moves.map(|it| format!("{} {} to {}", it["text"], it["at_least"], it["at_most"])),
        );
        println!(
            "{} after {:.0} seconds, {} positions and {} MB: {}",
            answer["value"],
            run.seconds,
            answer["positions_searched"],
            run.megabytes(),
            moves.join(", ")
        );
        Ok(())
    }
}

fn built(variant: &str, pieces: &str, folder: &Path) -> Result<Measured> {
    let folder = folder.display().to_string();
    measure(&[
        "tablebase",
        variant,
        "--pieces",
        pieces,
        "--out",
        &folder,
        "--memory",
        MEMORY,
        "--json",
    ])
}

fn five_pieces(name: &str, folder: &Path) -> Result<(Variant, Plan, Tablebases)> {
    let variant = Variant::bundled(name)?;
    let mut options = tablebase::Options::default();
    options.pieces = 5;
    let plan = Plan::new(&variant, &options)?;
    plan.build(folder, &Progress::new(), |_| {})?;
    Ok((variant, plan, Tablebases::open(folder)?))
}

/// Gives endless random positions of five pieces in which there is no capture.
fn quiet_positions(variant: &Variant) -> impl Iterator<Item = Position> {
    let mut random = fastrand::Rng::with_seed(1);
    let sides = [Side::White, Side::Black];
    let scattered = move || {
        let mut builder = Position::builder(variant).side_to_move(random.choice(sides)?);
        for nth in 0..5 {
            let side = sides.get(nth).copied().or_else(|| random.choice(sides))?;
            let piece = if random.bool() {
                Piece::man(side)
            } else {
                Piece::king(side)
            };
            builder = builder.put(*random.choice(variant.squares())?, piece);
        }
        let position = builder.build().ok().filter(|it| it.pieces().count() == 5)?;
        let is_quiet = !position.moves().ok()?.first()?.is_capture();
        is_quiet.then_some(position)
    };
    std::iter::repeat_with(scattered).flatten()
}

fn probe(folder: &Path) -> Result {
    let (variant, _, tablebases) = five_pieces(COUNTED_RULES[0], folder)?;
    let prober = tablebases.with_memory(2 << 30).prober(&variant)?;
    let positions = Vec::from_iter(quiet_positions(&variant).take(RANDOM_POSITIONS));
    let each_probe = |positions: &[Position], times: usize| -> Result<f64> {
        let started = Instant::now();
        for position in std::iter::repeat_n(positions, times).flatten() {
            black_box(
                prober
                    .probe_position(position)?
                    .ok_or("a position is missing")?,
            );
        }
        Ok(started.elapsed().as_secs_f64() / (times * positions.len()) as f64)
    };
    let cold = each_probe(&positions[..1000], 1)?;
    each_probe(&positions, 1)?;
    let [mut node, mut few, mut many] = [f64::MAX; 3];
    for _ in 0..ROUNDS {
        let mut engine = Engine::new(&variant, engine::Options::default());
        let found = engine.search(
            &Game::new(variant.start()),
            Limits::NONE.with_nodes(5_000_000),
        )?;
        node = node.min(found.time().as_secs_f64() / found.nodes() as f64);
        few = few.min(each_probe(&positions[..1000], 500)?);
        many = many.min(each_probe(&positions, 5)?);
    }
    println!("| | nanoseconds | nodes |\n| --- | --: | --: |");
    for (name, time) in [
        ("a node of a search from the start", node),
        ("a warm probe, of 1,000 random positions", few),
        ("a warm probe, of 100,000", many),
        ("a cold probe", cold),
    ] {
        println!("| {name} | {:.0} | {:.1} |", time * 1e9, time / node);
    }
    Ok(())
}

/// Lists the wins of five pieces that take longest to restart the counts: the slowest of each ending, and those
/// among many random positions.
fn slowest_wins(variant: &Variant, plan: &Plan, prober: &Prober) -> Result<Vec<(Position, u16)>> {
    let mut wins = Vec::new();
    for [white, black] in plan.jobs().iter().map(|job| job.materials()) {
        let summaries = prober
            .summary(white, black)?
            .ok_or("an ending is missing")?;
        wins.extend(summaries.into_iter().filter_map(|it| it.longest_distance));
    }
    for position in quiet_positions(variant).take(RANDOM_POSITIONS) {
        if prober.probe_position(&position)?.and_then(|it| it.result()) == Some(Wdl::Win) {
            wins.extend(prober.distance(&position)?.map(|plies| (position, plies)));
        }
    }
    wins.retain(|(position, _)| position.pieces().count() == 5);
    wins.sort_by_key(|&(_, plies)| Reverse(plies));
    Ok(wins)
}

fn wins(name: &str, folder: &Path) -> Result {
    let (variant, plan, tablebases) = five_pieces(name, folder)?;
    let prober = tablebases.prober(&variant)?;
    let slowest = &slowest_wins(&variant, &plan, &prober)?[..GAMES / 2];
    println!(
        "{name}: the slowest take {:?} plies to restart the counts.",
        Vec::from_iter(slowest.iter().map(|it| it.1))
    );
    let is_won = |it: &Position| {
        prober
            .probe_position(it)
            .is_ok_and(|it| it.and_then(|it| it.result()) == Some(Wdl::Win))
    };
    let slowest = slowest.iter().map(|(position, _)| position.clone());
    let starts = Vec::from_iter(
        slowest
            .chain(quiet_positions(&variant).filter(is_won))
            .take(GAMES),
    );

    let engine = || Engine::new(&variant, engine::Options::default());
    let limits = Limits::NONE.with_move_time(Duration::from_millis(10));
    for (name, mut winner) in [
        ("with the files", engine().with_tablebases(&tablebases)?),
        ("without them", engine()),
    ] {
        let mut loser = engine().with_tablebases(&tablebases)?;
        let (mut won, mut longest) = (0, 0);
        for start in &starts {
            let mut game = Game::new(start.clone());
            while game.outcome().is_none() {
                let engine = if game.moves().len().is_multiple_of(2) {
                    &mut winner
                } else {
                    &mut loser
                };
                game.play(&engine.search(&game, limits)?.best_move())?;
            }
            won += usize::from(
                game.outcome().and_then(|it| it.winner()) == Some(start.side_to_move()),
            );
            longest = longest.max(game.moves().len());
        }
        println!("{name}: {won} of {GAMES} won, in games of up to {longest} plies");
    }
    Ok(())
}
