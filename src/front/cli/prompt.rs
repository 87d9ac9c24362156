//! Reads what a player types, with editing and completion on a terminal.

use std::{
    io::{self, IsTerminal},
    path::Path,
};

use rustyline::{
    CompletionType, Config, Context, Editor, Helper, completion::Completer, error::ReadlineError,
    highlight::Highlighter, hint::Hinter, history::MemHistory, validate::Validator,
};

use super::console::{Console, Status};
use crate::diagnostics::{Lines, printable, unreadable};

const MAX_LINE_BYTES: usize = 4096;

pub(super) enum Prompt {
    /// Input is opened on first use, so that a game between machines never waits for it.
    Unopened,
    Terminal(Box<Editor<Choices, MemHistory>>),
    Pipe(Lines<'static>),
}

impl Prompt {
    /// Asks for a line. It gives `None` at the end of input, and on Ctrl-C.
    pub fn ask(
        &mut self,
        console: &mut Console,
        question: &str,
        choices: Vec<String>,
    ) -> Status<Option<String>> {
        let failed = |cause| unreadable(Path::new("standard input"), &cause);
        console.flush()?;
        match self {
            Self::Unopened => {
                *self = Self::open().map_err(failed)?;
                self.ask(console, question, choices)
            }
            Self::Terminal(editor) => {
                editor.set_helper(Some(Choices(choices)));
                match editor.readline(question) {
                    Ok(line) => Ok(Some(line)),
                    Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
                    Err(cause) => Err(failed(io::Error::other(cause)).into()),
                }
            }
            Self::Pipe(lines) => {
                write!(console, "{question}")?;
                console.flush()?;
                let line = lines.next_line(MAX_LINE_BYTES).map_err(failed)?;
                // Echoed, so that the output reads as it would on a terminal.
                writeln!(
                    console,
                    "{}",
                    printable(line.as_deref().unwrap_or_default())
                )?;
                Ok(line)
            }
        }
    }

    fn open() -> io::Result<Self> {
        if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
            return Ok(Self::Pipe(Lines::stdin(None)));
        }
        let config = Config::builder()
            .auto_add_history(true)
            .completion_type(CompletionType::List)
            .build();
        let editor = Editor::with_history(config, MemHistory::new()).map_err(io::Error::other)?;
        Ok(Self::Terminal(Box::new(editor)))
    }
}

/// The choices are the legal moves and the commands.
pub(super) struct Choices(Vec<String>);

impl Completer for Choices {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = line[..cursor].trim_start().to_lowercase();
        Ok((
            0,
            self.0
                .iter()
                .filter(|choice| choice.starts_with(&typed))
                .cloned()
                .collect(),
        ))
    }
}

impl Hinter for Choices {
    type Hint = String;
}

impl Highlighter for Choices {}
impl Validator for Choices {}
impl Helper for Choices {}
