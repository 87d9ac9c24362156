//! Puts results on standard output and diagnostics on standard error, and gives the exit status.

use std::{
    fmt,
    io::{self, BufWriter, Stdout, Write},
};

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use serde::Serialize;

use super::hints::with_hint;
use crate::{Diagnostic, Error, Position, Progress, Route, Side, front::interrupt, render};

pub(super) type Status<T = ()> = Result<T, Failure>;

pub(super) enum Failure {
    Input(Error),
    Output(io::Error),
    /// Ctrl-C stopped the command, after it had kept what it could.
    Interrupted,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Input(error)
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Input(diagnostic.into())
    }
}

pub(super) struct Console {
    out: BufWriter<AutoStream<Stdout>>,
    pub has_colour: bool,
    errors_have_colour: bool,
    has_failed: bool,
    outlives_reader: bool,
}

impl Console {
    pub fn new() -> Self {
        let has_colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let errors_have_colour = AutoStream::choice(&io::stderr()) != ColorChoice::Never;
        Self {
            out: BufWriter::new(AutoStream::new(io::stdout(), passing(has_colour))),
            has_colour,
            errors_have_colour,
            has_failed: false,
            outlives_reader: false,
        }
    }

    /// Makes `write!` and `writeln!` work.
    pub fn write_fmt(&mut self, text: fmt::Arguments<'_>) -> Status {
        let written = self.out.write_fmt(text);
        self.judge(written)
    }

    pub fn flush(&mut self) -> Status {
        let written = self.out.flush();
        self.judge(written)
    }

    /// Suits a command whose real work is to write files: a closed pipe ends what it prints, and
    /// not that work.
    pub fn outlive_reader(&mut self) {
        self.outlives_reader = true;
    }

    fn judge(&self, written: io::Result<()>) -> Status {
        match written {
            Err(cause) if self.outlives_reader && cause.kind() == io::ErrorKind::BrokenPipe => {
                Ok(())
            }
            written => written.map_err(Failure::Output),
        }
    }

    pub fn json(&mut self, object: &impl Serialize) -> Status {
        let written = serde_json::to_writer(&mut self.out, object).map_err(io::Error::from);
        self.judge(written)?;
        writeln!(self)
    }

    pub fn bold(&self, text: impl fmt::Display) -> String {
        let style = if self.has_colour {
            Style::new().bold()
        } else {
            Style::new()
        };
        format!("{style}{text}{style:#}")
    }

    pub fn board(
        &mut self,
        position: &Position,
        last_move: Option<&Route>,
        bottom: Side,
    ) -> Status {
        let options = render::TextOptions {
            last_move,
            bottom,
            has_colour: self.has_colour,
        };
        write!(self, "{}", render::text_with(position, &options))
    }

    /// Prints a diagnostic that is the answer, and so goes with the results.
    pub fn explain(&mut self, diagnostic: &Diagnostic) -> Status {
        let text = diagnostic.render(self.has_colour);
        write!(self, "{text}")
    }

    /// Writes to standard error, after the results so far.
    pub fn remark(&mut self, text: impl fmt::Display) {
        // A failure to write results shows at the next write, and there is nowhere to tell of one
        // to write this.
        let _ = self.out.flush();
        let mut errors = AutoStream::new(io::stderr(), passing(self.errors_have_colour));
        let _ = errors.write_all(format!("{text}\n").as_bytes());
    }

    pub fn report(&mut self, diagnostic: &Diagnostic) {
        self.remark(with_hint(diagnostic).render(self.errors_have_colour));
    }

    pub fn report_all(&mut self, error: &Error) {
        error
            .diagnostics()
            .iter()
            .for_each(|diagnostic| self.report(diagnostic));
    }

    /// Fails if Ctrl-C stopped the work, which has printed what it had.
    pub fn unless_interrupted(&mut self, progress: &Progress) -> Status {
        if !progress.is_interrupted() {
            return Ok(());
        }
        self.flush()?;
        Err(Failure::Interrupted)
    }

    /// Lets the command go on, and end with status 1.
    pub fn fail_later(&mut self) {
        self.has_failed = true;
    }

    /// Gives the exit status.
    pub fn finish(mut self, status: Status) -> u8 {
        match status.and_then(|()| self.flush()) {
            Ok(()) => return self.has_failed.into(),
            Err(Failure::Output(cause)) if cause.kind() == io::ErrorKind::BrokenPipe => {
                return self.has_failed.into();
            }
            Err(Failure::Output(cause)) => {
                self.remark(format!("error: cannot write the results: {cause}"))
            }
            Err(Failure::Input(error)) => self.report_all(&error),
            Err(Failure::Interrupted) => return interrupt::EXIT_STATUS,
        }
        1
    }
}

/// Chooses how a stream passes text on. A Windows console must be told to take colour, and text
/// that has none needs no filter.
fn passing(has_colour: bool) -> ColorChoice {
    match has_colour {
        true => ColorChoice::Always,
        false => ColorChoice::AlwaysAnsi,
    }
}
