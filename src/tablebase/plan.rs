//! Lists the endings of a variant as jobs, each after those whose files it needs.

use std::{collections::HashMap, path::Path, time::Duration};

use super::{
    Report,
    builder::cache_bytes,
    file::short_name,
    site::{self, Task},
};
use crate::{
    Progress, Side, Variant,
    diagnostics::{Code, Diagnostic, Result, count, grouped},
    endgame::{
        Cells, Class, Material, Materials, Symmetries, TableRules, after_one_change,
        classes_within, pieces, refusal_of_stacks, working_bytes,
    },
    movegen::{Generator, Storage, with_generator},
};

/// These options say which files are built, and with how much memory.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The endings have at most this many pieces, of both sides together. The default is 4.
    pub pieces: u16,
    /// With this, which is the default, each ending gets its distances too. Without them the files still say
    /// who wins, but not how to make progress.
    pub has_distances: bool,
    /// No ending may take more than this many bytes while it is built. The default is 4 GB, or on a machine of 32
    /// bits 2 GB.
    pub memory: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            pieces: 4,
            has_distances: true,
            memory: usize::try_from(4_u64 << 30).unwrap_or(2 << 30),
        }
    }
}

/// A plan is the jobs that build the tablebases of one variant. It has every ending that can arise from the
/// setup, up to some number of pieces.
#[derive(Clone, Debug)]
pub struct Plan {
    pub(super) variant: Variant,
    pub(super) options: Options,
    pub(super) jobs: Vec<Job>,
}

/// A job builds one ending, or a few that can turn into each other. Where the rules treat the sides alike, it
/// serves for the colours reversed too.
#[derive(Clone, Debug)]
pub struct Job {
    pub(super) class: Class,
    /// Holds those of its sets that get files, which leaves out any that is another with the colours reversed.
    pub(super) stored: Class,
    pub(super) positions: u64,
    pub(super) bytes: u64,
    needs: Vec<String>,
    round: usize,
}

/// An estimate says roughly what a plan will take. The rules bear much on the time and the disk.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Estimate {
    /// Counts the positions to solve. Mirror images are left out.
    pub positions: u64,
    /// Holds the time on rayon's current thread pool.
    pub time: Duration,
    /// Counts the bytes of the files.
    pub disk: u64,
    /// Counts the bytes of memory that the largest job takes.
    pub memory: u64,
}

/// One thread solves about this many positions a second, on a board of one word with men and kings.
const POSITIONS_PER_SECOND: f64 = 7e6;
/// A file takes about a byte for this many positions.
const POSITIONS_PER_BYTE_OF_VALUES: u64 = 50;
const POSITIONS_PER_BYTE_OF_DISTANCES: u64 = 12;
/// A job's files take about this many bytes more, and the program this much memory.
const BYTES_OF_HEADERS: u64 = 500;
const BYTES_OF_PROGRAM: u64 = 16 << 20;

impl Job {
    /// Gives its name, which starts those of its files: `2k1m-1k` is two kings and a man against a king.
    pub fn name(&self) -> String {
        short_name(self.class[0])
    }

    /// Gives White's material, and then Black's.
    pub fn materials(&self) -> [Material; 2] {
        self.class[0]
    }

    /// Counts the positions that it solves. Mirror images are left out.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// Names the jobs that must be done before it. Each of those has its own needs.
    pub fn needs(&self) -> &[String] {
        &self.needs
    }

    /// Gives its round, from 1. The jobs of a round need only those of earlier rounds, and so can run at once.
    pub fn round(&self) -> usize {
        self.round
    }
}

impl Plan {
    /// Makes the plan for `variant`. It fails at once for stacks, and if an ending needs more memory than
    /// `options` allow.
    pub fn new(variant: &Variant, options: &Options) -> Result<Self> {
        let mut plan = Self {
            variant: variant.clone(),
            options: options.clone(),
            jobs: Vec::new(),
        };
        with_generator!(variant.generator(), generator => plan.list_jobs(generator))?;
        Ok(plan)
    }

    fn list_jobs<const N: usize, S: Storage>(&mut self, generator: &Generator<N, S>) -> Result<()> {
        if const { S::HAS_STACKS } {
            return Err(refusal_of_stacks(&self.variant));
        }
        let rules = TableRules::new(&self.variant, generator);
        let most_pieces = self.options.pieces.min(generator.playable.len() as u16);
        self.add_jobs(
            most_pieces,
            rules.symmetries.reversal.is_some(),
            &|materials| {
                let index = rules.index(materials);
                (index.size(), working_bytes(&index))
            },
        )
    }

    /// Adds the jobs a piece at a time, so that too many pieces are refused at the first ending that is too large.
    /// `measure` gives an ending's positions, and the bytes that solving it takes besides its cells.
    fn add_jobs(
        &mut self,
        most_pieces: u16,
        can_reverse: bool,
        measure: &dyn Fn(Materials) -> (u64, u64),
    ) -> Result<()> {
        let (rules, start) = (self.variant.rules_of_play(), self.variant.start());
        let start = Side::each(|side| start.material(side));
        let mut indices = HashMap::new();
        for level in 2..=most_pieces.min(pieces(start)) {
            for class in classes_within(rules, start, level, can_reverse) {
                if pieces(class[0]) < level || class[0].iter().any(|army| army.pieces() == 0) {
                    continue;
                }
                let is_reversal = |&[white, black]: &Materials| {
                    can_reverse && white < black && class.contains(&[black, white])
                };
                let mut job = Job {
                    stored: class
                        .iter()
                        .copied()
                        .filter(|it| !is_reversal(it))
                        .collect(),
                    class,
                    positions: 0,
                    bytes: 0,
                    needs: Vec::new(),
                    round: 1,
                };
                for &materials in &job.class {
                    let (positions, working) = measure(materials);
                    job.positions = job.positions.saturating_add(positions);
                    // A third byte for each position is room for its files.
                    let bytes = positions
                        .saturating_mul(Cells::BYTES_EACH + 1)
                        .saturating_add(working);
                    job.bytes = job.bytes.saturating_add(bytes);
                    for earlier in after_one_change(rules, materials)
                        .iter()
                        .filter_map(|it| indices.get(it))
                    {
                        let earlier: &Job = &self.jobs[*earlier];
                        job.round = job.round.max(earlier.round + 1);
                        job.needs
                            .extend(Some(earlier.name()).filter(|it| !job.needs.contains(it)));
                    }
                }
                self.check_room(&job)?;
                if job.positions == 0 {
                    continue;
                }
                for &[white, black] in &job.class {
                    indices.insert([white, black], self.jobs.len());
                    indices.extend(can_reverse.then_some(([black, white], self.jobs.len())));
                }
                self.jobs.push(job);
            }
        }
        Ok(())
    }

    fn check_room(&self, job: &Job) -> Result<()> {
        let memory = self.options.memory as u64;
        let bytes = job.bytes.saturating_add(cache_bytes(memory));
        if bytes <= memory {
            return Ok(());
        }
        let message = format!(
            "{} needs about {} MB of memory, past the limit of {} MB",
            self.describe(job),
            grouped(bytes.div_ceil(1 << 20)),
            grouped(memory >> 20)
        );
        let fewer = count(pieces(job.class[0]) - 1, "piece");
        Err(Diagnostic::error(Code::OutOfMemory, message)
            .help(format!("the endings of up to {fewer} fit"))
            .into())
    }

    /// Gives its jobs, each after those that it needs.
    pub fn jobs(&self) -> &[Job] {
        &self.jobs
    }

    /// Writes the material of one of its jobs, as in `2 kings vs 1 king`.
    pub fn describe(&self, job: &Job) -> String {
        job.class[0]
            .map(|army| self.variant.describe_material(army))
            .join(" vs ")
    }

    /// Makes the plan of the one job that builds `white` against `black`, whatever number of pieces `options` have.
    /// It fails as [`new`](Self::new) does, and if no plan has that job.
    pub fn of_one(
        variant: &Variant,
        white: Material,
        black: Material,
        options: &Options,
    ) -> Result<Self> {
        let options = Options {
            pieces: pieces([white, black]),
            ..options.clone()
        };
        let plan = Self::new(variant, &options)?;
        let with = |materials| plan.jobs.iter().find(|job| job.class.contains(&materials));
        let can_reverse = || Symmetries::new(variant).reversal.is_some();
        let Some(job) =
            with([white, black]).or_else(|| with([black, white]).filter(|_| can_reverse()))
        else {
            let [white, black] = [white, black].map(|army| variant.describe_material(army));
            let message = format!("{white} vs {black} is not an ending of these rules");
            let help = "an ending must be able to arise from the setup, with a piece for each side";
            return Err(Diagnostic::error(Code::OutOfRange, message)
                .help(help)
                .into());
        };
        Ok(Self {
            jobs: vec![job.clone()],
            ..plan
        })
    }

    /// Gives the plan of the jobs whose files are not yet in `folder`. It fails if one that is there is damaged.
    pub fn remaining(&self, folder: impl AsRef<Path>, progress: &Progress) -> Result<Self> {
        let mut jobs = Vec::new();
        site::run(
            self,
            Task::Check,
            folder.as_ref(),
            progress,
            &mut |report| {
                jobs.extend(report.is_missing.then(|| report.job.clone()));
            },
        )?;
        Ok(Self {
            jobs,
            ..self.clone()
        })
    }

    /// Gives the plan of the jobs whose values are in `folder`.
    pub fn stored_in(&self, folder: impl AsRef<Path>) -> Result<Self> {
        let mut jobs = Vec::new();
        self.survey(folder, |report| {
            jobs.extend((report.value_bytes > 0).then(|| report.job.clone()))
        })?;
        Ok(Self {
            jobs,
            ..self.clone()
        })
    }

    /// Gives `report` each job with the files that `folder` has for it. It reads only their headers.
    pub fn survey(
        &self,
        folder: impl AsRef<Path>,
        mut report: impl FnMut(&Report<'_>),
    ) -> Result<()> {
        site::run(
            self,
            Task::Survey,
            folder.as_ref(),
            &Progress::new(),
            &mut report,
        )
    }

    /// Says roughly what its jobs will take.
    pub fn estimate(&self) -> Estimate {
        let positions: u64 = self.jobs.iter().map(Job::positions).sum();
        let rules = self.variant.rules_of_play();
        let is_slow = [
            !rules.board.fits_one_word(),
            rules.has_kinds_or_removals(),
            !rules.board.has_two_colours(),
            rules.streak.is_some(),
        ];
        let speed =
            POSITIONS_PER_SECOND / (1 + is_slow.into_iter().filter(|&it| it).count()) as f64;
        let distances =
            u64::from(self.options.has_distances) * positions / POSITIONS_PER_BYTE_OF_DISTANCES;
        let memory = self.jobs.iter().map(|job| job.bytes).max().unwrap_or(0);
        Estimate {
            positions,
            time: Duration::from_secs_f64(
                positions as f64 / speed / rayon::current_num_threads() as f64,
            ),
            disk: positions / POSITIONS_PER_BYTE_OF_VALUES
                + distances
                + BYTES_OF_HEADERS * self.jobs.len() as u64,
            memory: memory + BYTES_OF_PROGRAM,
        }
    }

    /// Builds the files that `folder` lacks, on rayon's current thread pool, and gives `report` each job as it is
    /// done. If it is cancelled or killed, the files so far stay, and the next call goes on from there.
    pub fn build(
        &self,
        folder: impl AsRef<Path>,
        progress: &Progress,
        mut report: impl FnMut(&Report<'_>),
    ) -> Result<()> {
        site::run(self, Task::Build, folder.as_ref(), progress, &mut report)
    }

    /// Solves each job again, and fails at the first file in `folder` that is missing or says otherwise. An ending may
    /// lack its distances if the options leave them out, or all the endings of as many pieces lack them.
    pub fn verify(
        &self,
        folder: impl AsRef<Path>,
        progress: &Progress,
        mut report: impl FnMut(&Report<'_>),
    ) -> Result<()> {
        site::run(self, Task::Verify, folder.as_ref(), progress, &mut report)
    }
}
