//! Defines the options that several commands take.

use std::{num::NonZero, path::PathBuf, thread};

use clap::{Args, builder::RangedI64ValueParser, value_parser};
use encoding_rs::Encoding;
use rayon::{ThreadPool, ThreadPoolBuilder};

pub(super) use crate::jobs::duration;
use crate::{
    Variant,
    diagnostics::{Code, Diagnostic, Result},
    engine::{Evaluation, MAX_DEPTH, MAX_THREADS, Options},
    tablebase::Tablebases,
};

#[derive(Args)]
pub(super) struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

/// A pool is the threads that a command's work runs on.
pub(super) struct Pool(ThreadPool);

impl Pool {
    /// Runs `work` with these threads as rayon's current pool.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        let (mut work, mut result) = (Some(work), None);
        self.run(&mut || result = work.take().map(|work| work()));
        result.expect("the pool runs its work once")
    }

    /// Takes any closure as one type, since each type adds a copy of rayon's code to the build.
    fn run(&self, work: &mut (dyn FnMut() + Send)) {
        self.0.install(work);
    }
}

impl Threads {
    pub const ONE: Self = Self { threads: Some(1) };

    /// Gives the number that the option names, if it was given.
    pub fn given(&self) -> Option<u16> {
        self.threads
    }

    pub fn count(&self) -> usize {
        self.threads.map_or_else(
            || thread::available_parallelism().map_or(1, NonZero::get),
            usize::from,
        )
    }

    /// Gives how many tasks to run at once, if each takes `threads` of its own. A number that was given stands.
    pub fn shared_by(&self, threads: usize) -> Self {
        let fitting = (self.count() / threads).clamp(1, u16::MAX.into()) as u16;
        Self {
            threads: self.threads.or(Some(fitting)),
        }
    }

    pub fn pool(&self) -> Result<Pool, Diagnostic> {
        ThreadPoolBuilder::new()
            .num_threads(self.count())
            .build()
            .map(Pool)
            .map_err(|cause| {
                Diagnostic::error(
                    Code::Unsupported,
                    format!("cannot start {} threads: {cause}", self.count()),
                )
                .help("ask for fewer with `--threads`")
            })
    }
}

#[derive(Args)]
pub(super) struct SearchThreads {
    /// Search on this many threads; with more than one, a seed no longer repeats the moves
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: u16,
}

impl SearchThreads {
    /// Gives the options of an engine that searches on them.
    pub fn engine_options(&self) -> Options {
        Options::default().with_threads(self.threads.into())
    }
}

#[derive(Args)]
pub(super) struct WeightsOption {
    /// The engine's weights, from `train`; none is the hand-crafted evaluation [default: built-in,
    /// if there are any]
    #[arg(long, value_name = "FILE|none")]
    weights: Option<PathBuf>,
}

impl WeightsOption {
    pub fn evaluation(&self, variant: &Variant) -> Result<Evaluation> {
        self.evaluation_for(|| Ok(variant.clone()))
    }

    /// Gives the evaluation, and loads the rules only if there is a file to hold to them.
    pub fn evaluation_for(&self, variant: impl FnOnce() -> Result<Variant>) -> Result<Evaluation> {
        match &self.weights {
            Some(name) => Evaluation::open_for(name, variant),
            None => Ok(Evaluation::BuiltIn),
        }
    }
}

#[derive(Args)]
pub(super) struct TablebasesOption {
    /// A folder of solved endings, from `tablebase` [default: DRAUGHTSMAN_TABLEBASES, if that is set]
    #[arg(long, value_name = "DIR|none")]
    tablebases: Option<PathBuf>,
}

impl TablebasesOption {
    /// Opens the folder, whatever rules it is for.
    pub fn open(&self) -> Result<Tablebases> {
        self.tablebases
            .as_ref()
            .map_or_else(Tablebases::from_env, Tablebases::named)
    }

    /// Fails if the option names `opened`, and that has nothing for `variant`. The environment's folder need not.
    pub fn check(&self, opened: &Tablebases, variant: &Variant) -> Result<()> {
        self.tablebases
            .as_ref()
            .map_or(Ok(()), |_| opened.check(variant))
    }

    pub fn open_for(&self, variant: &Variant) -> Result<Tablebases> {
        Tablebases::chosen(self.tablebases.as_deref(), variant)
    }
}

/// Parses a depth in plies, as far as the engine can go.
pub(super) fn search_depth() -> RangedI64ValueParser<u32> {
    value_parser!(u32).range(1..=i64::from(MAX_DEPTH))
}

/// Parses a size in MB, and gives it in bytes.
pub(super) fn megabytes(text: &str) -> Result<usize, String> {
    let size = text
        .parse::<usize>()
        .ok()
        .filter(|&size| size <= 1 << 22)
        .and_then(|size| size.checked_mul(1 << 20));
    size.ok_or("write a whole number of megabytes, up to 4194304".to_owned())
}

/// Parses an encoding, by any of its usual names.
pub(super) fn encoding(name: &str) -> Result<&'static Encoding, String> {
    let known = [name, &name.replace(['-', '_'], "")]
        .into_iter()
        .find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()));
    known.ok_or("write a name such as utf-8, utf-16, latin1, windows-1251 or koi8-r".to_owned())
}
