//! Parses the command that starts another program, as the user wrote it.

use std::{
    env::consts::EXE_EXTENSION,
    path::{self, Path, PathBuf},
    process::Command,
    str::FromStr,
};

use crate::diagnostics::{Code, Diagnostic, Result, printable, quote};

/// A command line is a program, its arguments and the folder that it runs in. No shell reads it.
#[derive(Clone, Debug)]
pub(in crate::front) struct CommandLine {
    program: String,
    arguments: Vec<String>,
    /// Holds the folder to run in. `None` is the current one.
    pub folder: Option<PathBuf>,
}

impl CommandLine {
    /// Reads a command that is given as one argument, or with an argument for each of its words.
    pub fn of_arguments(words: &[String]) -> Result<Self, String> {
        match words {
            [program, arguments @ ..] if !arguments.is_empty() || Path::new(program).is_file() => {
                Ok(Self {
                    program: program.clone(),
                    arguments: arguments.to_vec(),
                    folder: None,
                })
            }
            _ => words.concat().parse(),
        }
    }

    /// Gives the same command, with `value` for each `mark` in its arguments.
    pub fn filled(&self, mark: &str, value: &str) -> Self {
        let arguments = self.arguments.iter().map(|it| it.replace(mark, value));
        Self {
            arguments: arguments.collect(),
            ..self.clone()
        }
    }

    pub(super) fn to_command(&self) -> Result<Command> {
        let mut command = Command::new(self.program_path());
        command.args(&self.arguments);
        if let Some(folder) = &self.folder {
            if !folder.is_dir() {
                let name = printable(&folder.display().to_string());
                let message = format!(
                    "cannot start {}: `{name}` is not a folder",
                    quote(&self.program)
                );
                return Err(Diagnostic::error(Code::EngineFailed, message).into());
            }
            command.current_dir(folder);
        }
        Ok(command)
    }

    pub(super) fn cannot_start(&self, cause: impl std::fmt::Display) -> Diagnostic {
        let message = format!("cannot start `{}`: {cause}", printable(&self.program));
        Diagnostic::error(Code::EngineFailed, message).help(
            "give the program's path, in quotes if it has spaces, or a name on the PATH, and then \
             its arguments",
        )
    }

    /// Finds the program: in its own folder if it is there, and otherwise in the current one.
    /// Systems differ on where a relative path starts once the folder is changed, so it is settled
    /// here.
    fn program_path(&self) -> PathBuf {
        let program = Path::new(&self.program);
        let Some(folder) = &self.folder else {
            return program.to_owned();
        };
        let inside = folder.join(program);
        let is_bare_name = program.components().count() == 1;
        let found = if inside.is_file() || inside.with_added_extension(EXE_EXTENSION).is_file() {
            &inside
        } else if is_bare_name {
            return program.to_owned();
        } else {
            program
        };
        path::absolute(found).unwrap_or_else(|_| found.to_owned())
    }
}

impl FromStr for CommandLine {
    type Err = String;

    /// Splits a command at spaces, except within quotes of either kind. A backslash escapes
    /// nothing, since it is part of every path on Windows.
    fn from_str(text: &str) -> Result<Self, String> {
        let mut words = Vec::new();
        let mut word: Option<String> = None;
        let mut open_quote = None;
        for letter in text.chars() {
            match (open_quote, letter) {
                (Some(quote), _) if letter == quote => open_quote = None,
                (None, '"' | '\'') => {
                    open_quote = Some(letter);
                    word.get_or_insert_default();
                }
                (None, _) if letter.is_ascii_whitespace() => words.extend(word.take()),
                _ => word.get_or_insert_default().push(letter),
            }
        }
        if open_quote.is_some() {
            return Err("a quote is not closed".to_owned());
        }
        let mut words = words.into_iter().chain(word);
        Ok(Self {
            program: words.next().ok_or("write a command")?,
            arguments: words.collect(),
            folder: None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(text: &str) -> Vec<String> {
        let command: CommandLine = text.parse().unwrap();
        [vec![command.program], command.arguments].concat()
    }

    #[test]
    fn backslashes_are_kept_on_every_system() {
        assert_eq!(words(r"C:\Scan\scan.exe hub"), [r"C:\Scan\scan.exe", "hub"]);
        assert_eq!(
            words(r"\\host\share\a.bat C:\b\ #1"),
            [r"\\host\share\a.bat", r"C:\b\", "#1"]
        );
    }

    #[test]
    fn quotes_join_words() {
        assert_eq!(
            words(r#""C:\Program Files\O'Brien\"scan.exe  --name='a "b"' """#),
            [r"C:\Program Files\O'Brien\scan.exe", r#"--name=a "b""#, ""]
        );
        assert!("\"scan hub".parse::<CommandLine>().is_err());
    }
}
