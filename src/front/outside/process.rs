//! A program that the user has named as a player.

use std::{
    process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio},
    thread,
    time::{Duration, Instant},
};

use crate::text::{Code, Diagnostic, Result, quote};

const TIME_TO_EXIT: Duration = Duration::from_millis(300);

/// It is killed when this is dropped, unless it ends by itself at once.
pub(in crate::front) struct Process(Child);

impl Process {
    /// No shell reads `command`.
    pub fn start(command: &[String]) -> Result<(Self, ChildStdin, ChildStdout)> {
        let (program, arguments) = match command {
            [program, arguments @ ..] => (program.as_str(), arguments),
            [] => ("", command),
        };
        let failed = |cause: String| {
            let message = format!("cannot start {}: {cause}", quote(program));
            Diagnostic::error(Code::EngineFailed, message)
                .help("give the program's path, or a name on the PATH, and then its arguments")
        };
        let mut child = Command::new(program)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map_err(|cause| failed(cause.to_string()))?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (input, output) = pipes.ok_or_else(|| failed("it has no pipes".to_owned()))?;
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
