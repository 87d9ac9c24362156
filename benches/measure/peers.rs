//! Other move generators. None is a dependency: each is a program of its own.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    time::Instant,
};

use draughtsman::{Square, Variant};

use crate::{Result, perft::Workload};

/// A slow peer is timed at the first depth that takes this long.
const LONG_ENOUGH_SECONDS: f64 = 2.0;

/// The seconds that `command` takes, if it prints `count`.
fn time(command: &mut Command, count: u64) -> Result<f64> {
    let started = Instant::now();
    let output = command.output()?;
    let seconds = started.elapsed().as_secs_f64();
    let printed = String::from_utf8_lossy(&output.stdout).replace(',', "");
    let has_count = printed
        .split(|letter: char| !letter.is_ascii_digit())
        .any(|number| number == count.to_string());
    if has_count {
        Ok(seconds)
    } else {
        Err(format!("it did not count {count}").into())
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

    pub fn speed(&self, workload: &Workload) -> Result<f64> {
        match &self.program {
            Program::ShellCommand(template) => speed_of_command(template, workload),
            Program::Kish(path) => {
                Ok(KISH_LEAVES as f64 / time(&mut Command::new(path), KISH_LEAVES)?)
            }
        }
    }
}

fn speed_of_command(template: &str, workload: &Workload) -> Result<f64> {
    let fen = match workload.given_fen() {
        Some(fen) => fen.to_owned(),
        None => numeric_start(workload.variant)?,
    };
    let mut speed = 0.0;
    for depth in workload.depth - 3..=workload.depth {
        let command = template
            .replace("{depth}", &depth.to_string())
            .replace("{fen}", &fen);
        let leaves = workload.published(depth)?;
        let seconds = time(Command::new("sh").args(["-c", &command]), leaves)?;
        speed = leaves as f64 / seconds;
        if seconds > LONG_ENOUGH_SECONDS {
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
