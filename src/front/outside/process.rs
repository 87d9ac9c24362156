//! A program that the user has named as a player.

use std::{
    process::{Child, ChildStdin, ChildStdout, ExitStatus, Stdio},
    thread,
    time::{Duration, Instant},
};

use super::CommandLine;
use crate::text::Result;

const TIME_TO_EXIT: Duration = Duration::from_millis(300);

/// It is killed when this is dropped, unless it ends by itself at once.
pub(in crate::front) struct Process(Child);

impl Process {
    pub fn start(command: &CommandLine) -> Result<(Self, ChildStdin, ChildStdout)> {
        let mut child = command
            .to_command()?
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map_err(|cause| command.cannot_start(cause))?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (input, output) = pipes.ok_or_else(|| command.cannot_start("it has no pipes"))?;
        Ok((Self(child), input, output))
    }

    pub fn has_ended(&mut self) -> bool {
        self.exit_within(Duration::ZERO).is_some()
    }

    /// What it has done, now that it no longer answers.
    pub fn fate(&mut self) -> String {
        match self.exit_within(TIME_TO_EXIT) {
            Some(status) if status.success() => "exited".to_owned(),
            Some(status) => format!("crashed ({status})"),
            None => "closed the connection".to_owned(),
        }
    }

    fn exit_within(&mut self, time: Duration) -> Option<ExitStatus> {
        let started = Instant::now();
        loop {
            let status = self.0.try_wait().ok()?;
            if status.is_some() || started.elapsed() >= time {
                return status;
            }
            thread::sleep(Duration::from_millis(5));
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.exit_within(TIME_TO_EXIT).is_none() {
            let _ = self.0.kill();
            let _ = self.0.wait();
        }
    }
}
