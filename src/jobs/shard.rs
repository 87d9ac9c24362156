//! Divides a job into equal parts, so that several machines can share it.

use std::str::FromStr;

const MAX_SHARDS: u64 = 100_000;

/// A shard is one of several equal parts of a job, for one machine of many. It is read from `I/N`,
/// which is every `N`th task from the `I`th.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u64,
    pub(crate) count: u64,
}

impl Shard {
    /// Stands for the whole job.
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    /// Gives the number, in the whole job, of this part's `nth` task.
    pub(crate) fn task(self, nth: u64) -> u64 {
        nth * self.count + self.index
    }

    /// Says whether the task of this number, in the whole job, belongs to this shard.
    pub(crate) fn has(self, task: u64) -> bool {
        task % self.count == self.index
    }

    /// Counts how many of the job's `tasks` belong to this shard.
    pub(crate) fn share_of(self, tasks: u64) -> u64 {
        tasks.saturating_sub(self.index).div_ceil(self.count)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.split_once('/').and_then(|(index, count)| {
            Some((index.trim().parse().ok()?, count.trim().parse().ok()?))
        });
        match numbers {
            Some((index @ 1.., count @ ..=MAX_SHARDS)) if index <= count => Ok(Self {
                index: index - 1,
                count,
            }),
            _ => Err(format!(
                "write I/N, with I from 1 to N and N at most {MAX_SHARDS}, as in 3/8"
            )),
        }
    }
}
