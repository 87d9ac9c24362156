//! Reads the games of a PDN file that the command line names, and writes the file made of them.

use std::path::{Path, PathBuf};

use clap::{Args, value_parser};
use encoding_rs::Encoding;

use super::{console::Status, pdn_file};
use crate::{
    Diagnostic, Progress, Variant,
    diagnostics::{Code, Result, printable},
    front::{
        input,
        save::{self, Output},
    },
    pdn::{MoveForms, ReadOptions, Reader, Record, Replay},
};

#[derive(Args)]
pub(super) struct Games {
    /// A PDN file, or - for standard input
    file: PathBuf,
    /// The variant of every game, whatever its tags say
    #[arg(long, value_name = "VARIANT")]
    rules: Option<PathBuf>,
    /// Only this game, counted from 1
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    game: Option<u64>,
}

/// A pass is one reading of the file.
pub(super) struct Pass<'a, 'r, 'o> {
    pub reader: &'a mut Reader<'r>,
    pub output: Option<&'a mut Output<'o>>,
    /// The file changed while an earlier pass was written, and that one has told of the games.
    pub is_repeat: bool,
}

impl Games {
    pub fn rules(&self) -> Result<Option<Variant>> {
        self.rules.as_deref().map(input::variant).transpose()
    }

    /// Lets `work` write what stands for each game to `target`, a new file or the file itself.
    /// `rules` are those of `--rules`. Its result comes with any warning about the encoding.
    pub fn go_through<T>(
        &self,
        rules: Option<&Variant>,
        target: Option<&Path>,
        progress: &Progress,
        mut work: impl FnMut(Pass<'_, '_, '_>) -> Status<T>,
    ) -> Status<(T, Option<Diagnostic>)> {
        let options = ReadOptions {
            encoding: input::encoding(),
            skips_guess: self.rules.is_some(),
            forms: rules.map(MoveForms::of),
            only: self.game,
        };
        let open = || pdn_file::open(&self.file, options, progress);
        let mut pass = |reader: &mut Reader<'_>,
                        mut output: Option<&mut Output<'_>>,
                        is_repeat|
         -> Status<T> {
            let value = work(Pass {
                reader,
                output: output.as_deref_mut(),
                is_repeat,
            })?;
            if reader.games_read() < self.game.unwrap_or(1) {
                return Err(reader.missing_game(self.game).into());
            }
            if let Some(output) = output {
                output.rests_on(reader.doubt());
                if !reader.remainder().is_empty() {
                    output.write(format!("{}\n", reader.remainder()))?;
                }
            }
            Ok(value)
        };
        let mut read_once = |output: Option<&mut Output<'_>>| {
            let mut reader = open()?;
            let value = pass(&mut reader, output, false)?;
            let warning = reader.doubt().map(|it| guess_warning(&self.file, it));
            Ok((value, warning))
        };
        let Some(path) = target else {
            return read_once(None);
        };
        if !same_file::is_same_file(path, &self.file).unwrap_or(false) {
            return save::create(path, |output| read_once(Some(output)));
        }
        if self.game.is_some() {
            let error = Diagnostic::error(
                Code::Unwritable,
                "writing one game over its file would lose the others",
            );
            return Err(error
                .help("leave out `--game`, or write to a new file")
                .into());
        }
        let rewritten = save::rewrite(path, |old, output| {
            let is_repeat = old.is_repeat;
            let mut reader = pdn_file::read(&self.file, old, options, progress)?;
            pass(&mut reader, Some(output), is_repeat)
        })?;
        Ok((rewritten.value, rewritten.warning))
    }

    /// Gives the text to save for a game. `replay` must have been made for writing.
    pub fn text_to_save(record: &Record, replay: &Replay) -> Result<String> {
        Self::refuse_damage(record)?;
        replay.text_to_save(record)
    }

    /// Refuses a game in which the wrong `--encoding` made bytes U+FFFD, as writing would lose
    /// them.
    fn refuse_damage(record: &Record) -> Result<()> {
        let Some((encoding, offset)) =
            input::encoding().zip(record.source.text.find(char::REPLACEMENT_CHARACTER))
        else {
            return Ok(());
        };
        Err(Diagnostic::error(
            Code::NotText,
            format!("this is not {}, so nothing was written", encoding.name()),
        )
        .at(&record.source.span(offset..offset), "cannot be decoded")
        .help("name another encoding, or none")
        .into())
    }
}

fn guess_warning(file: &Path, guess: &'static Encoding) -> Diagnostic {
    let name = file.display().to_string();
    let message = format!(
        "`{}` was read as {}, which may be wrong",
        printable(&name),
        guess.name()
    );
    Diagnostic::warning(Code::EncodingGuessed, message)
        .in_file(name)
        .help("if letters outside English look wrong, so is the guess")
}

pub(super) fn advise_on_rules(replay: &mut Replay) {
    let is_unstated = replay
        .error
        .as_ref()
        .is_some_and(|error| error.code() == Code::VariantNotStated);
    let advice = match replay.fits.as_deref() {
        Some([only]) => Some(format!("say so with `--rules {only}`")),
        Some([_, ..]) => Some("choose with `--rules`".to_owned()),
        Some([]) if is_unstated => Some("name its rule file with `--rules`".to_owned()),
        _ => None,
    };
    if let Some((error, advice)) = replay.error.as_mut().zip(advice) {
        *error = error.clone().more_help(advice);
    }
    for warning in &mut replay.warnings {
        if warning.code() == Code::VariantGuessed {
            *warning = warning
                .clone()
                .more_help("to say which it is, use `--rules`");
        }
    }
}
