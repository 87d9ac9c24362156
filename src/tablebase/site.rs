//! Takes the jobs of a plan in turn, and does for each what the folder still needs.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    Job, Plan,
    builder::{Builder, boxed, cache_bytes},
    cache::Caches,
    ending::StoredEnding,
    file::{file_name, owner},
    symbols::Contents,
    verifying,
    writing::unwritable,
};
use crate::{
    Progress,
    diagnostics::{Code, Diagnostic, Error, Result, printable},
    endgame::{Materials, after_one_change, classes_within, pieces},
    envelope::Owner,
    movegen::with_generator,
};

/// A task is what is done for each job.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Task {
    /// Looks at the headers of its files, if it has them.
    Survey,
    /// Tests the checksums of its files, if it has them.
    Check,
    Build,
    Verify,
}

/// A report describes a job that is done.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Report<'a> {
    /// Holds the job.
    pub job: &'a Job,
    /// Counts the positions that its files answer for, with either side to move, mirror images and reversed
    /// colours.
    pub positions: u64,
    /// Counts the bytes of its values.
    pub value_bytes: u64,
    /// Counts the bytes of its distances.
    pub distance_bytes: u64,
    pub(super) is_missing: bool,
}

pub(super) fn run(
    plan: &Plan,
    task: Task,
    folder: &Path,
    progress: &Progress,
    report: &mut dyn FnMut(&Report<'_>),
) -> Result<()> {
    if task == Task::Build {
        fs::create_dir_all(folder).map_err(|cause| unwritable(folder, &cause))?;
    }
    let caches = Arc::new(Caches::new(cache_bytes(plan.options.memory as u64) as usize));
    let owner = owner(&plan.variant);
    let endings = match task != Task::Verify && !folder.exists() {
        true => Vec::new(),
        false => StoredEnding::open_all(folder, &owner, &caches)?,
    };
    let builder =
        with_generator!(plan.variant.generator(), generator => boxed(plan, generator, &endings));
    let mut builder = builder.expect("no plan is made for stacks");
    let has_chosen_distances = |it: &&Arc<StoredEnding>| {
        it.distances.is_some() && !builder.countdown(it.materials).can_be_inherited()
    };
    let with_distances = endings
        .iter()
        .filter(has_chosen_distances)
        .map(|it| pieces(it.materials));
    let only_with_distances = (task == Task::Verify).then(|| with_distances.collect());
    let site = Site {
        plan,
        folder,
        owner,
        caches,
        progress,
        only_with_distances,
    };
    progress.begin(plan.jobs.iter().map(Job::positions).sum());
    for job in &plan.jobs {
        report(&site.do_job(&mut *builder, job, task)?);
    }
    Ok(())
}

/// A site is where a plan is carried out.
struct Site<'a> {
    plan: &'a Plan,
    folder: &'a Path,
    owner: Owner,
    caches: Arc<Caches>,
    progress: &'a Progress,
    /// If there is this list, only the endings with these numbers of pieces are to have distances.
    only_with_distances: Option<Vec<u16>>,
}

impl Site<'_> {
    fn do_job<'j>(
        &self,
        builder: &mut dyn Builder,
        job: &'j Job,
        task: Task,
    ) -> Result<Report<'j>> {
        self.progress.unless_cancelled()?;
        let missing = self.first_missing(builder, job);
        match (task, &missing) {
            (Task::Verify, Some(path)) => return Err(refusal_of_missing(path, "is missing")),
            (Task::Verify, None) | (Task::Build, Some(_)) => self.solve(builder, job, task)?,
            _ => self.progress.advance(job.positions),
        }
        let mut report = Report {
            job,
            positions: 0,
            value_bytes: 0,
            distance_bytes: 0,
            is_missing: missing.is_some(),
        };
        for ending in job.stored.iter().filter_map(|&it| builder.ending(it)) {
            if task == Task::Check {
                ending.files().try_for_each(|file| file.check())?;
            }
            let [white, black] = ending.materials;
            let serves_twice = builder.can_reverse() && white != black;
            report.positions += ending.values.header.totals.positions().iter().sum::<u64>()
                << u8::from(serves_twice);
            report.value_bytes += ending.values.bytes;
            report.distance_bytes += ending.distances.as_ref().map_or(0, |it| it.bytes);
        }
        Ok(report)
    }

    fn path(&self, materials: Materials, contents: Contents) -> PathBuf {
        self.folder
            .join(file_name(&self.owner, materials, contents))
    }

    fn has_distances(&self, pieces: u16) -> bool {
        self.plan.options.has_distances
            && self
                .only_with_distances
                .as_ref()
                .is_none_or(|it| it.contains(&pieces))
    }

    /// Lists the files that an ending is to have. Its values come last, and so show that it is whole.
    fn wanted(&self, builder: &dyn Builder, materials: Materials) -> &'static [Contents] {
        match self.has_distances(pieces(materials))
            || builder.countdown(materials).can_be_inherited()
        {
            true => &[Contents::Distances, Contents::Values],
            false => &[Contents::Values],
        }
    }

    fn first_missing(&self, builder: &dyn Builder, job: &Job) -> Option<PathBuf> {
        job.stored.iter().find_map(|&materials| {
            let lacking = match builder.ending(materials) {
                None => Contents::Values,
                Some(ending) if ending.files().count() < self.wanted(builder, materials).len() => {
                    Contents::Distances
                }
                Some(_) => return None,
            };
            Some(self.path(materials, lacking))
        })
    }

    /// Fails unless the folder has all that the ending of `job` can turn into.
    fn check_needs(&self, builder: &dyn Builder, job: &Job) -> Result<()> {
        let (rules, root) = (self.plan.variant.rules_of_play(), job.class[0]);
        for materials in classes_within(rules, root, pieces(root), builder.can_reverse())
            .into_iter()
            .flatten()
        {
            if job.class.contains(&materials) || materials.iter().any(|army| army.pieces() == 0) {
                continue;
            }
            let lacking = match builder.ending(materials) {
                None => Contents::Values,
                Some(it)
                    if it.distances.is_none()
                        && builder.countdown(materials).can_be_inherited() =>
                {
                    Contents::Distances
                }
                Some(_) => continue,
            };
            let clause = format!("is missing, and {} needs it", self.plan.describe(job));
            return Err(refusal_of_missing(&self.path(materials, lacking), &clause));
        }
        Ok(())
    }

    /// Says whether the job finds every win that comes in time, and so do all that it needs.
    fn is_exact(&self, builder: &dyn Builder, job: &Job) -> bool {
        let (rules, own) = (self.plan.variant.rules_of_play(), job.class[0]);
        let is_exact_before = |&next: &Materials| {
            builder
                .countdown(own)
                .is_exact_before(&builder.countdown(next))
        };
        let later = classes_within(rules, own, pieces(own), false)
            .into_iter()
            .flatten();
        later
            .filter(|it| it.iter().all(|army| army.pieces() > 0))
            .all(|it| is_exact_before(&it))
            && after_one_change(rules, own)
                .into_iter()
                .filter_map(|it| builder.ending(it))
                .all(|it| it.values.header.is_exact)
    }

    fn solve(&self, builder: &mut dyn Builder, job: &Job, task: Task) -> Result<()> {
        self.check_needs(builder, job)?;
        let (is_exact, memory) = (self.is_exact(builder, job), self.plan.options.memory as u64);
        builder.solve(job, memory, self.progress, &|builder, mut table| {
            (table.header.is_exact, table.header.totals) = (is_exact, table.totals(self.progress)?);
            let materials = table.header.materials();
            if task == Task::Verify {
                return builder
                    .ending(materials)
                    .map_or(Ok(()), |it| verifying::compare(&table, it, self.progress));
            }
            for &contents in self.wanted(builder, materials) {
                table.write(
                    &self.path(materials, contents),
                    contents,
                    &self.owner,
                    self.progress,
                )?;
            }
            Ok(())
        })?;
        for &materials in &job.stored {
            match task {
                Task::Verify => builder.check_against_moves(materials)?,
                _ => builder.add(&StoredEnding::open(
                    &self.path(materials, Contents::Values),
                    &self.owner,
                    &self.caches,
                )?),
            }
        }
        Ok(())
    }
}

fn refusal_of_missing(path: &Path, clause: &str) -> Error {
    let name = path.display().to_string();
    let message = format!("`{}` {clause}", printable(&name));
    Diagnostic::error(Code::NoTablebase, message)
        .in_file(name)
        .help("building the tablebases again adds what is missing")
        .into()
}
