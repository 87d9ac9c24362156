//! Runs a program that the user has named as a player, and finds out how it ended.

use std::{
    process::{ChildStdin, ChildStdout, ExitStatus, Stdio},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use super::{CommandLine, LastWords, Log, group::Group};
use crate::{arena::Foul, diagnostics::Result};

const TIME_TO_EXIT: Duration = Duration::from_millis(300);
const BETWEEN_CHECKS: Duration = Duration::from_millis(5);

/// A process is a running program. When this is dropped it has a moment to end, and is then killed
/// with all that it has started.
pub(in crate::front) struct Process {
    group: Group,
    errors: LastWords,
    /// Holds what it has written to standard output that is no part of its protocol.
    pub remarks: LastWords,
    readers: Vec<JoinHandle<()>>,
}

impl Process {
    pub fn start(command: &CommandLine, log: &Log) -> Result<(Self, ChildStdin, ChildStdout)> {
        let mut piped = command.to_command()?;
        piped
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let group = Group::spawn(piped).map_err(|cause| command.cannot_start(cause))?;
        let pipes = {
            let mut child = group.leader();
            (
                child.stdin().take(),
                child.stdout().take(),
                child.stderr().take(),
            )
        };
        let (Some(input), Some(output), Some(error_output)) = pipes else {
            return Err(command.cannot_start("it has no pipes").into());
        };
        let errors = LastWords::default();
        let process = Self {
            group,
            readers: vec![errors.follow(error_output, log)],
            errors,
            remarks: LastWords::default(),
        };
        Ok((process, input, output))
    }

    /// Takes all of `output` as remarks, for a program whose protocol goes another way.
    pub fn overhear(&mut self, output: ChildStdout, log: &Log) {
        self.readers.push(self.remarks.follow(output, log));
    }

    pub fn has_ended(&mut self) -> bool {
        self.exit_within(Duration::ZERO).is_some()
    }

    /// Finds out what the program has done, now that it no longer answers.
    pub fn fate(&mut self) -> Foul {
        let foul = Foul::new(match self.exit_within(TIME_TO_EXIT) {
            Some(status) if status.success() => "exited".to_owned(),
            Some(status) => format!("crashed ({status})"),
            None => "closed the connection".to_owned(),
        });
        // Its last lines may still be in the pipes.
        poll(TIME_TO_EXIT, || {
            self.readers
                .iter()
                .all(JoinHandle::is_finished)
                .then_some(())
        });
        foul.saying(self.last_words())
    }

    /// Gives the end of its standard error, or else of its remarks.
    pub fn last_words(&self) -> Vec<String> {
        let errors = self.errors.take();
        if errors.is_empty() {
            self.remarks.take()
        } else {
            errors
        }
    }

    fn exit_within(&mut self, time: Duration) -> Option<ExitStatus> {
        poll(time, || self.group.leader().try_wait().ok()?)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.exit_within(TIME_TO_EXIT);
    }
}

/// Asks until there is an answer, or `time` has passed.
fn poll<T>(time: Duration, mut ask: impl FnMut() -> Option<T>) -> Option<T> {
    let started = Instant::now();
    loop {
        let answer = ask();
        if answer.is_some() || started.elapsed() >= time {
            return answer;
        }
        thread::sleep(BETWEEN_CHECKS);
    }
}
