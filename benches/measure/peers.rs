//! Other move generators. None is a dependency: each is a program of its own.

use std::{
    fmt, fs,
    path::{Path, PathBuf},
    process::Command,
    time::Instant,
};

use draughtsman::{Square, Variant};

use crate::{Result, perft::Workload};

/// A slow peer is timed at the first depth that takes this long.
const LONG_ENOUGH_SECONDS: f64 = 2.0;

/// A peer that reads a rare rule otherwise still does the same work, if it is off by less than this
/// share of the count.
const MOST_MISCOUNT: f64 = 1e-4;

#[derive(Clone, Copy, Default)]
pub struct Speed {
    pub leaves_a_second: f64,
    miscounts: bool,
}

impl Speed {
    pub fn or_faster(self, other: Self) -> Self {
        Self {
            leaves_a_second: self.leaves_a_second.max(other.leaves_a_second),
            miscounts: self.miscounts || other.miscounts,
        }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let remark = if self.miscounts { " (miscounts)" } else { "" };
        write!(out, "{:.0}{remark}", self.leaves_a_second / 1e6)
    }
}

/// It fails unless `command` prints `count`, or very nearly.
fn time(command: &mut Command, count: u64) -> Result<Speed> {
    let started = Instant::now();
    let output = command.output()?;
    let seconds = started.elapsed().as_secs_f64();
    let printed = String::from_utf8_lossy(&output.stdout).replace(',', "");
    let numbers = printed.split(|letter: char| !letter.is_ascii_digit());
    let errors = numbers.filter_map(|number| Some(count.abs_diff(number.parse().ok()?)));
    match errors.min() {
        Some(error) if error as f64 <= MOST_MISCOUNT * count as f64 => Ok(Speed {
            leaves_a_second: count as f64 / seconds,
            miscounts: error > 0,
        }),
        _ => Err(format!("it did not count {count}").into()),
    }
}

/// kish counts each pause square apart, so its count of Turkish perft 9 is its own.
const KISH_LEAVES: u64 = 1_454_144_462;

pub struct Peer {
    pub name: String,
    pub variant: String,
    program: Program,
}

enum Program {
    /// With `{depth}` and `{fen}` in it.
    ShellCommand(String),
    Kish(PathBuf),
}

impl Peer {
    pub fn new(words: &[String]) -> Self {
        Self {
            name: words[0].clone(),
            variant: words[1].clone(),
            program: Program::ShellCommand(words[2].clone()),
        }
    }

    /// dame-rs, if `pip install dame-rs` has put it on the path.
    pub fn dame() -> Option<Self> {
        Command::new("dame").args(["perft", "1"]).output().ok()?;
        Some(Self::new(
            &["dame-rs", "international", "dame perft {depth} --fen {fen}"].map(str::to_owned),
        ))
    }

    /// Built from the registry, for this processor and with the profile that kish itself uses.
    pub fn kish() -> Result<Self> {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("kish-perft");
        let manifest = "[package]\nname = 'kish-perft'\nedition = \
                        '2021'\n[workspace]\n[dependencies]\nkish = \
                        '=1.1.7'\n[profile.release]\nlto = true\ncodegen-units = 1\n";
        fs::create_dir_all(folder.join("src"))?;
        fs::write(folder.join("Cargo.toml"), manifest)?;
        fs::write(
            folder.join("src/main.rs"),
            "fn main() { println!(\"{}\", kish::Board::new_default().perft(9)) }",
        )?;
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .args(["build", "--quiet", "--release", "--target-dir", "target"])
            .env("RUSTFLAGS", "-C target-cpu=native");
        if !cargo.current_dir(&folder).status()?.success() {
            return Err("kish did not build".into());
        }
        let program = Program::Kish(folder.join("target/release/kish-perft"));
        Ok(Self {
            name: "kish".to_owned(),
            variant: "turkish".to_owned(),
            program,
        })
    }

    pub fn speed(&self, workload: &Workload) -> Result<Speed> {
        match &self.program {
            Program::ShellCommand(template) => speed_of_command(template, workload),
            Program::Kish(path) => time(&mut Command::new(path), KISH_LEAVES),
        }
    }
}

fn speed_of_command(template: &str, workload: &Workload) -> Result<Speed> {
    let fen = match workload.given_fen() {
        Some(fen) => fen.to_owned(),
        None => numeric_start(workload.variant)?,
    };
    let mut speed = Speed::default();
    for depth in workload.depth - 3..=workload.depth {
        let command = template
            .replace("{depth}", &depth.to_string())
            .replace("{fen}", &fen);
        let leaves = workload.published(depth)?;
        speed = time(Command::new("sh").args(["-c", &command]), leaves)?;
        if leaves as f64 / speed.leaves_a_second > LONG_ENOUGH_SECONDS {
            break;
        }
    }
    Ok(speed)
}

fn numeric_start(name: &str) -> Result<String> {
    let start = Variant::bundled(name)?.start();
    let numbering = numbering(start.variant());
    let [white, black] = [draughtsman::Side::White, draughtsman::Side::Black].map(|side| {
        let own = (1..).zip(&numbering).filter(|&(_, &square)| {
            start
                .piece_at(square)
                .is_some_and(|piece| piece.side() == side)
        });
        own.map(|(number, _): (u32, _)| number.to_string())
            .collect::<Vec<_>>()
            .join(",")
    });
    Ok(format!("{}:W{white}:B{black}", &start.fen()[..1]))
}

/// The squares in the order of their numbers.
fn numbering(variant: &Variant) -> Vec<Square> {
    (1..)
        .map_while(|number| {
            variant
                .position(&format!("W:WK{number}"))
                .ok()?
                .pieces()
                .next()
                .map(|(square, _)| square)
        })
        .collect()
}
