//! Runs the release binary, and measures it.

use std::{
    fs,
    io::Read,
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;

use crate::Result;

pub const BINARY: &str = env!("CARGO_BIN_EXE_draughtsman");
/// Everything is timed once a round and its best time counts, so a spell of noise cannot fall on
/// one side of a ratio.
pub const ROUNDS: usize = 3;

pub struct Measured {
    pub output: String,
    pub seconds: f64,
    /// Only Linux tells it.
    pub peak_bytes: Option<f64>,
}

pub fn measure(arguments: &[&str]) -> Result<Measured> {
    measure_program(BINARY, arguments)
}

/// Does as `measure` does, for another build of the program.
pub fn measure_program(program: &str, arguments: &[&str]) -> Result<Measured> {
    let started = Instant::now();
    let mut child = Command::new(program)
        .args(arguments)
        .env_remove("DRAUGHTSMAN_TABLEBASES")
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let mut stdout = child.stdout.take().ok_or("no output")?;
    let status_file = format!("/proc/{}/status", child.id());
    let reader = thread::spawn(move || {
        let mut output = String::new();
        stdout
            .read_to_string(&mut output)
            .map(|_| (output, started.elapsed().as_secs_f64()))
    });
    let mut peak_bytes = None;
    while !reader.is_finished() {
        // A look any sooner would find a program that has not been loaded yet.
        thread::sleep(Duration::from_millis(10));
        peak_bytes = peak_memory(&status_file).or(peak_bytes);
    }
    let (output, seconds) = reader.join().map_err(|_| "cannot read the output")??;
    if !child.wait()?.success() {
        return Err(format!("`draughtsman {}` failed", arguments.join(" ")).into());
    }
    Ok(Measured {
        output,
        seconds,
        peak_bytes,
    })
}

fn peak_memory(status_file: &str) -> Option<f64> {
    let kilobytes: f64 = fs::read_to_string(status_file)
        .ok()?
        .split("VmHWM:")
        .nth(1)?
        .split_whitespace()
        .next()?
        .parse()
        .ok()?;
    Some(kilobytes * 1024.0)
}

impl Measured {
    pub fn json(&self) -> Result<Value> {
        Ok(serde_json::from_str(&self.output)?)
    }

    pub fn megabytes(&self) -> String {
        self.peak_bytes
            .map_or("?".to_owned(), |bytes| format!("{:.0}", bytes / 1e6))
    }
}
